//! `quaketool pak`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quake_formats::pak::{Layout, NAME_SIZE, PakFile};
use walkdir::WalkDir;

use crate::output;
use crate::terminal::{self, printable, say};
use crate::unpack::{Unpacker, check_expansion};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print each file's size and name
    List { pak: PathBuf },
    /// Write every file into a folder
    Extract {
        pak: PathBuf,
        /// The folder to fill
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
    /// Pack every file under a folder
    Create {
        dir: PathBuf,
        /// The archive to write
        #[arg(short, long, value_name = "PAK")]
        output: PathBuf,
    },
}

pub fn run(arguments: Arguments) -> Result<()> {
    match arguments.action {
        Action::List { pak } => list(&open(&pak)?),
        Action::Extract { pak, output } => extract(&open(&pak)?, &output),
        Action::Create { dir, output } => create(&dir, &output),
    }
}

fn open(path: &Path) -> Result<PakFile> {
    let pak = PakFile::open(path)?;
    terminal::warning_lines(pak.directory().warnings()).for_each(terminal::warn);
    Ok(pak)
}

fn list(pak: &PakFile) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    for entry in pak.directory().entries() {
        writeln!(out, "{:>10}  {}", entry.size, printable(entry.name))?;
    }
    Ok(out.flush()?)
}

fn extract(pak: &PakFile, folder: &Path) -> Result<()> {
    let length = pak.path().metadata()?.len();
    let sizes = pak.directory().entries().filter(|entry| entry.place(length).is_ok()).map(|entry| entry.size.into());
    check_expansion(sizes.clone(), length)?;
    let mut unpacker = Unpacker::new(folder)?;
    let bar = terminal::progress("extracting", sizes.sum());
    for entry in pak.directory().entries() {
        unpacker.add(entry.name, |file| copy_exactly(bar.wrap_read(pak.stream(entry)?), entry.size.into(), file));
    }
    drop(bar);
    unpacker.finish()
}

struct Source {
    name: Vec<u8>,
    path: PathBuf,
    size: u64,
}

fn create(folder: &Path, archive: &Path) -> Result<()> {
    let sources = sources(folder, archive)?;
    let layout = Layout::new(sources.iter().map(|source| (&source.name, source.size)))?;
    output::write_with(archive, |out| {
        let bar = terminal::progress("packing", sources.iter().map(|source| source.size).sum());
        out.write_all(layout.header())?;
        for Source { path, size, .. } in &sources {
            let file = File::open(path).with_context(|| path.display().to_string())?;
            copy_exactly(bar.wrap_read(file), *size, out).with_context(|| path.display().to_string())?;
        }
        Ok(out.write_all(layout.directory())?)
    })?;
    Ok(say!("packed {} files into {}", sources.len(), terminal::path(archive))?)
}

/// The files under `folder` in the order of their names, without an earlier `archive`.
fn sources(folder: &Path, archive: &Path) -> Result<Vec<Source>> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let archive = fs::canonicalize(archive).ok();
    let mut sources = Vec::new();
    for file in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let file = file?;
        if !file.file_type().is_file() || (archive.is_some() && fs::canonicalize(file.path()).ok() == archive) {
            continue;
        }
        let steps: Vec<_> = file.path().strip_prefix(folder)?.iter().map(|step| step.as_encoded_bytes()).collect();
        let name = steps.join(&b'/');
        ensure!(name.len() < NAME_SIZE, "the name {} is longer than {} bytes", printable(&name), NAME_SIZE - 1);
        sources.push(Source { name, size: file.metadata()?.len(), path: file.into_path() });
    }
    Ok(sources)
}

fn copy_exactly(mut from: impl Read, size: u64, to: &mut impl Write) -> Result<()> {
    ensure!(io::copy(&mut from, to)? == size, "the file changed while it was being read");
    Ok(())
}
