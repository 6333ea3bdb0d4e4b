//! `quaketool entities`.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use quake_formats::entities::Entities;

use crate::game::GameArguments;
use crate::terminal::{self, printable, say};
use crate::{formats, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A path, or a name in the game such as e1m1
    map: PathBuf,
    /// Write a copy of the map with the entities of this text file
    #[arg(long, value_name = "FILE", requires = "output")]
    replace: Option<PathBuf>,
    /// Where the text goes, byte for byte; with --replace, where the map goes, which can be where it came from
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    game: GameArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let input = arguments.game.open(&arguments.map)?;
    let format = formats::of_input(&input)?;
    let read_text = format.entity_text.with_context(|| format!("{} is not a map", input.label))?;
    let text = read_text(&input.bytes).with_context(|| input.label.clone())?;
    let Some(path) = arguments.output else { return print(text) };
    if let Some(replacement) = arguments.replace {
        let replace = format.with_entities.with_context(|| format!("{} files cannot be rewritten", format.name))?;
        let label = || replacement.display().to_string();
        let text = fs::read(&replacement).with_context(label)?;
        let entities = Entities::parse(&text).with_context(label)?;
        ensure!(!entities.is_empty(), "{} has no entities, and a map needs at least its world", label());
        output::write(&path, &replace(&input.bytes, &entities).with_context(|| input.label.clone())?)?;
    } else {
        ensure!(
            !output::is_same_file(&path, &arguments.map),
            "the text would overwrite the map; is --replace missing?"
        );
        output::write(&path, text)?;
    }
    Ok(say!("wrote {}", terminal::path(&path))?)
}

fn print(text: &[u8]) -> Result<()> {
    const ESCAPE: u8 = 0x1b;
    let mut out = io::BufWriter::new(io::stdout());
    if out.get_ref().is_terminal() {
        for line in text.trim_ascii_end().split(|&byte| byte == b'\n') {
            writeln!(out, "{}", printable(line.trim_ascii_end()))?;
        }
    } else {
        // A file needs the text's own bytes, but a pipe may still end at a terminal.
        out.write_all(&Vec::from_iter(text.split(|&byte| byte == ESCAPE)).join(printable([ESCAPE]).as_bytes()))?;
        if text.contains(&ESCAPE) {
            terminal::warn("the text has escape characters, which only --output writes as they are");
        }
    }
    Ok(out.flush()?)
}
