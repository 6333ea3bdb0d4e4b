//! `quaketool wad`.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use quake_formats::doom::{self, WadKind};
use quake_formats::wad::{self, LumpType, Version, Wad};

use crate::game::GameArguments;
use crate::output;
use crate::terminal::{self, printable, say};
use crate::unpack::{Distinct, Unpacker, check_expansion, escape_name, unescape_name};

/// The file in which `extract` leaves the kind of WAD, then the lumps' files in order, a line each.
const ORDER_FILE: &str = ".order";

/// The extension that stands for each type of lump. Other types go by their number, as in `.x45`.
const EXTENSIONS: [(LumpType, &str); 6] = [
    (LumpType::TEXTURE, "mip"),
    (LumpType::HALF_LIFE_TEXTURE, "hlmip"),
    (LumpType::PICTURE, "lmp"),
    (LumpType::PALETTE, "pal"),
    (LumpType::FONT, "fnt"),
    (LumpType::NONE, "bin"),
];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print each lump's size, type and name
    List {
        wad: PathBuf,
        #[command(flatten)]
        game: GameArguments,
    },
    /// Write every lump into a folder as it is stored (`convert` makes PNGs)
    Extract {
        wad: PathBuf,
        /// The folder to fill
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        #[command(flatten)]
        game: GameArguments,
    },
    /// Make a lump of every file in a folder
    Create {
        dir: PathBuf,
        /// The file to write
        #[arg(short, long, value_name = "WAD")]
        output: PathBuf,
        /// Which kind [default: the one that was extracted, or else wad3 for Half-Life's textures and wad2 for others]
        #[arg(long, ignore_case = true)]
        format: Option<Kind>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Wad2,
    Wad3,
    Iwad,
    Pwad,
}

struct Lump<'a> {
    name: &'a [u8],
    extension: String,
    size: u32,
    bytes: quake_formats::Result<&'a [u8]>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    match arguments.action {
        Action::List { wad, game } => {
            let input = game.open(&wad)?;
            list(&lumps(&input.bytes).with_context(|| input.label.clone())?)
        }
        Action::Extract { wad, output, game } => {
            let input = game.open(&wad)?;
            extract(&input.bytes, &output).with_context(|| input.label.clone())
        }
        Action::Create { dir, output, format } => create(&dir, &output, format),
    }
}

fn lumps(bytes: &[u8]) -> Result<Vec<Lump<'_>>> {
    if [WadKind::Game, WadKind::Patch].iter().any(|kind| bytes.starts_with(&kind.magic())) {
        let wad = doom::Wad::parse(bytes)?;
        let lumps = wad.lumps().iter();
        return Ok(lumps
            .map(|&lump| Lump { name: lump.name, extension: "lmp".into(), size: lump.size, bytes: wad.read(lump) })
            .collect());
    }
    let wad = Wad::parse(bytes)?;
    let lumps = wad.lumps();
    Ok(lumps
        .map(|lump| Lump {
            name: lump.name,
            extension: extension(lump.lump_type),
            size: lump.size,
            bytes: wad.read(lump),
        })
        .collect())
}

fn extension(lump_type: LumpType) -> String {
    let known = EXTENSIONS.iter().find(|(known, _)| *known == lump_type);
    known.map_or_else(|| format!("x{:02x}", lump_type.0), |(_, extension)| extension.to_string())
}

fn list(lumps: &[Lump]) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    for Lump { name, extension, size, bytes } in lumps {
        writeln!(out, "{size:>10}  {extension:<5}  {}", printable(name))?;
        bytes.as_ref().err().into_iter().for_each(terminal::warn);
    }
    Ok(out.flush()?)
}

fn extract(bytes: &[u8], folder: &Path) -> Result<()> {
    let lumps = lumps(bytes)?;
    check_expansion(lumps.iter().filter(|lump| lump.bytes.is_ok()).map(|lump| lump.size.into()), bytes.len() as u64)?;
    let mut unpacker = Unpacker::new(folder)?;
    let (mut names, mut order) = (Distinct::default(), printable(&bytes[..4]) + "\n");
    let bar = terminal::progress("extracting", lumps.len() as u64);
    for lump in bar.wrap_iter(lumps.into_iter()) {
        let file_name = names.file_name(&escape_name(lump.name), &lump.extension);
        unpacker.add_bytes(file_name.as_bytes(), lump.bytes.map_err(Into::into));
        order += &(file_name + "\n");
    }
    output::replace(&folder.join(ORDER_FILE), |file| Ok(file.write_all(order.as_bytes())?))?;
    unpacker.finish()
}

fn create(folder: &Path, path: &Path, kind: Option<Kind>) -> Result<()> {
    let order = match fs::read_to_string(folder.join(ORDER_FILE)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        order => order.with_context(|| format!("cannot read {}", folder.join(ORDER_FILE).display()))?,
    };
    let mut lines = order.trim_start_matches('\u{feff}').lines();
    let extracted = lines.next().map(|line| Kind::from_str(line.trim(), true)).transpose();
    let kind = kind.or(extracted.map_err(|error| anyhow!("{ORDER_FILE}: {error}"))?);
    let places: HashMap<_, _> = lines.zip(0..).collect();

    let mut files = Vec::new();
    for file in folder.read_dir().with_context(|| format!("cannot read the folder {}", folder.display()))? {
        let file = file?;
        let name = file.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !output::is_same_file(&file.path(), path) {
            let bytes = fs::read(file.path()).with_context(|| format!("cannot read {}", file.path().display()))?;
            files.push((places.get(name.as_str()).copied().unwrap_or(usize::MAX), name, bytes));
        }
    }
    files.sort();

    let split = |name: &str| {
        name.rsplit_once('.').map_or((unescape_name(name), "bin".into()), |(stem, extension)| {
            (unescape_name(stem), extension.to_ascii_lowercase())
        })
    };
    let lumps: Vec<_> = files.iter().map(|(_, name, bytes)| (split(name), name, bytes)).collect();
    let doom = |kind| doom::write(kind, &Vec::from_iter(lumps.iter().map(|((name, _), _, bytes)| (name, bytes))));
    let quake = |version: Option<Version>| -> Result<_> {
        let typed = lumps.iter().map(|((name, extension), file, bytes)| {
            Ok((name, lump_type(extension).with_context(|| file.to_string())?, bytes))
        });
        let typed = typed.collect::<Result<Vec<_>>>()?;
        let half_life = typed.iter().any(|lump| [LumpType::HALF_LIFE_TEXTURE, LumpType::FONT].contains(&lump.1));
        Ok(wad::write(version.unwrap_or(if half_life { Version::Wad3 } else { Version::Wad2 }), &typed)?)
    };
    let wad = match kind {
        Some(Kind::Iwad) => doom(WadKind::Game)?,
        Some(Kind::Pwad) => doom(WadKind::Patch)?,
        Some(Kind::Wad2) => quake(Some(Version::Wad2))?,
        Some(Kind::Wad3) => quake(Some(Version::Wad3))?,
        None => quake(None)?,
    };
    output::write(path, &wad)?;
    Ok(say!("packed {} lumps into {}", files.len(), terminal::path(path))?)
}

fn lump_type(extension: &str) -> Result<LumpType> {
    let known = EXTENSIONS.iter().find(|(_, known)| *known == extension).map(|&(lump_type, _)| lump_type);
    let numbered = || u8::from_str_radix(extension.strip_prefix('x')?, 16).ok().map(LumpType);
    let lump_type = known.or_else(numbered);
    lump_type.with_context(|| format!("the extension is none of {}", EXTENSIONS.map(|(_, known)| known).join(", ")))
}
