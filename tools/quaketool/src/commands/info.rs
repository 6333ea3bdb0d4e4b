//! `quaketool info`.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quake_formats::pak::{self, PakFile};
use serde::Serializer;
use serde_json::Value;

use crate::formats::{self, File, Report, text};
use crate::game::GameArguments;
use crate::terminal::{printable, say};

#[derive(clap::Args)]
pub struct Arguments {
    /// A path, or a name in the game such as e1m1
    file: PathBuf,
    #[command(flatten)]
    game: GameArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (label, size, report) = inspect(&arguments.file, &arguments.game)?;
    let heading = [("file", text(&label)), ("format", text(&report.format)), ("bytes", size.into())];
    let facts = heading.into_iter().chain(report.facts);
    if arguments.json {
        let list = |lines: &[String]| lines.iter().map(text).collect();
        let all = facts.chain([("warnings", list(&report.warnings)), ("errors", list(&report.errors))]);
        let mut json = Vec::new();
        serde_json::Serializer::pretty(&mut json).collect_map(all)?;
        say!("{}", String::from_utf8(json)?)?;
    } else {
        let line = |key: &str, value: &str| say!("{:<17} {value}", key.replace('_', " "));
        facts.into_iter().try_for_each(|(key, value)| line(key, &plain(&value)))?;
        report.warnings.iter().try_for_each(|warning| line("warning", &printable(warning)))?;
        report.errors.iter().try_for_each(|error| line("error", &printable(error)))?;
    }
    ensure!(report.errors.is_empty(), "{label}: {}", report.errors[0]);
    Ok(())
}

fn inspect(path: &Path, game: &GameArguments) -> Result<(String, u64, Report)> {
    if path.is_file() && is_pak(path).with_context(|| format!("cannot read {}", path.display()))? {
        let mut report = Report::new(formats::PAK.name);
        formats::describe_pak(PakFile::open(path)?.directory(), &mut report);
        return Ok((path.display().to_string(), path.metadata()?.len(), report));
    }
    let input = game.open(path)?;
    let companion = |ending: &str| input.companion(ending).ok().flatten();
    let file = File { name: &input.file_name, bytes: &input.bytes, companion: &companion };
    let report = formats::of_input(&input)?.report(&file).with_context(|| input.label.clone())?;
    Ok((input.label.clone(), input.bytes.len() as u64, report))
}

/// Archives can be large, and their directory says all that is wanted.
fn is_pak(path: &Path) -> io::Result<bool> {
    let mut signature = Vec::new();
    fs::File::open(path)?.take(pak::MAGIC.len() as u64).read_to_end(&mut signature)?;
    Ok(signature == pak::MAGIC)
}

pub(super) fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) => {
            let separator = if items[0].is_number() { " " } else { ", " };
            items.iter().map(plain).collect::<Vec<_>>().join(separator)
        }
        other => other.to_string(),
    }
}
