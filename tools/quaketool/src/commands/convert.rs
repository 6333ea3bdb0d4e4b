//! `quaketool convert`.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use quake_formats::palette::Palette;
use quake_formats::wav::{Encoding, Pcm};
use rayon::prelude::*;

use crate::formats::{self, Asset, Format, Item, Items, Source};
use crate::game::GameArguments;
use crate::output;
use crate::terminal::{self, say};
use crate::unpack::{Distinct, Unpacker, escape_name};

/// How many pixels and samples a file may turn into, for each of its bytes and on top of that.
const MAX_COST: (u64, u64) = (256, 1 << 29);
/// How many items are held in memory at once.
const BATCH: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// A path, or a name in the game such as e1m1
    input: PathBuf,
    /// A .png, .wav, .gltf or .glb file, or a folder for all the pictures and sounds
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Convert only the picture or sound with this name, such as skin1, DSPISTOL or flats/FLOOR0_1
    #[arg(long, value_name = "NAME")]
    item: Option<String>,
    /// Take the colours from this palette.lmp instead of the game's
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// The game that a Doom PWAD adds to, for its palette and patches
    #[arg(long, value_name = "FILE")]
    iwad: Option<PathBuf>,
    #[command(flatten)]
    game: GameArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let read = |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let palette = arguments.palette.as_deref().map(read).transpose()?;
    let source = Source {
        input: arguments.game.open(&arguments.input)?,
        palette: palette.map(|bytes| Palette::parse(&bytes).cloned()).transpose()?,
        iwad: arguments.iwad.as_deref().map(read).transpose()?,
    };
    let format = formats::of_input(&source.input)?;
    convert(format, &source, arguments.item.as_deref(), &arguments.output).with_context(|| source.input.label.clone())
}

fn convert(format: &Format, source: &Source, wanted: Option<&str>, path: &Path) -> Result<()> {
    let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let extension = path.extension().filter(|_| !is_folder).map(|extension| extension.to_string_lossy().to_lowercase());
    match extension.as_deref() {
        None => return write_all(&select(format, source, wanted)?.0, path),
        Some(kind @ ("png" | "wav")) => {
            let (mut items, first_will_do) = select(format, source, wanted)?;
            items.retain(|item| item_extension(item) == kind);
            let first = items.first().with_context(|| format!("nothing in it can become a .{kind} file"))?;
            let choice = format!("choose one with --item, such as {}, or give a folder for all", first.name);
            ensure!(items.len() == 1 || first_will_do, "{} things in it could become that file: {choice}", items.len());
            output::write(path, &encode(first)?)?;
            if items.len() > 1 {
                terminal::warn(format_args!("this is the first of {} pictures: {choice}", items.len()));
            }
        }
        Some(kind @ ("gltf" | "glb")) => {
            let scene =
                format.scene.with_context(|| format!("{} files have no geometry for glTF", format.name))?(source)?;
            output::write_with(
                path,
                |file| if kind == "glb" { scene.write_binary(file) } else { scene.write_text(file) },
            )?;
        }
        Some(other) => {
            bail!("cannot write .{other} files, only .png, .wav, .gltf and .glb; end a folder's name with /")
        }
    }
    Ok(say!("wrote {}", terminal::path(path))?)
}

/// The items to convert, and whether the first can stand for them all.
fn select<'a>(format: &Format, source: &'a Source, wanted: Option<&str>) -> Result<(Vec<Item<'a>>, bool)> {
    let list = format.items.with_context(|| format!("{} files have no pictures or sounds to convert", format.name))?;
    let (mut items, first_will_do) = match list(source)? {
        Items::Series(items) => (items, true),
        Items::Collection(items) => (items, false),
    };
    if let Some(wanted) = wanted {
        let escaped = escape_name(wanted.as_bytes());
        let is_wanted = |name: &str| name.eq_ignore_ascii_case(wanted) || name.eq_ignore_ascii_case(&escaped);
        items
            .retain(|item| is_wanted(&item.name) || item.name.split_once('/').is_some_and(|(_, name)| is_wanted(name)));
        ensure!(!items.is_empty(), "it has no picture or sound called {wanted}");
    }
    let cost = items.iter().map(|item| item.cost).sum::<u64>();
    let limit = MAX_COST.0 * source.input.bytes.len() as u64 + MAX_COST.1;
    ensure!(cost <= limit, "its pictures come to {cost} pixels, over the limit of {limit}");
    Ok((items, first_will_do))
}

fn write_all(items: &[Item], folder: &Path) -> Result<()> {
    let mut unpacker = Unpacker::new(folder)?;
    let mut names = Distinct::default();
    let bar = terminal::progress("converting", items.len() as u64);
    for batch in items.chunks(BATCH) {
        for (item, encoded) in batch.iter().zip(batch.par_iter().map(encode).collect::<Vec<_>>()) {
            let name = names.file_name(&item.name, item_extension(item));
            unpacker.add_bytes(name.as_bytes(), encoded);
            bar.inc(1);
        }
    }
    drop(bar);
    unpacker.finish()
}

fn item_extension(item: &Item) -> &'static str {
    if item.is_sound { "wav" } else { "png" }
}

fn encode(item: &Item) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    match (item.make)()? {
        Asset::Picture(picture) => picture.encode(&mut file)?,
        Asset::Sound { format: Pcm { encoding, channels, rate: sample_rate, .. }, data } => {
            let (sample_format, bits_per_sample) =
                (hound::SampleFormat::Int, if encoding == Encoding::U8 { 8 } else { 16 });
            let spec = hound::WavSpec { channels, sample_rate, bits_per_sample, sample_format };
            let mut writer = hound::WavWriter::new(Cursor::new(&mut file), spec)?;
            let mut samples = vec![0; data.len() / encoding.size()];
            let samples = encoding.decode(&data, &mut samples);
            samples.iter().try_for_each(|&sample| writer.write_sample(sample >> (16 - bits_per_sample)))?;
            writer.finalize()?;
        }
    }
    Ok(file)
}
