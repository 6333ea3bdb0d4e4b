//! `quaketool check`.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use quake_formats::pak::{Entry, PakFile};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::formats::{self, File, HEAD_SIZE, PAK, Report};
use crate::game::{read_beside, with_ending};
use crate::terminal::{self, printable};
use crate::unpack::check_expansion;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders and archives
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

/// What came of one file.
struct Outcome {
    label: String,
    /// `None` if it is in no known format, or could not be read far enough to tell.
    format: Option<&'static str>,
    warnings: Vec<String>,
    errors: Vec<String>,
}

impl Outcome {
    fn new(label: String, format: Option<&'static str>, report: Result<Report>) -> Self {
        match report {
            Ok(Report { warnings, errors, .. }) => Self { label, format, warnings, errors },
            Err(error) => Self { label, format, warnings: Vec::new(), errors: vec![format!("{error:#}")] },
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (mut files, mut outcomes) = (Vec::new(), Vec::new());
    for found in arguments.paths.iter().flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name()) {
        match found {
            Ok(file) if file.file_type().is_file() => files.push(file.into_path()),
            Ok(_) => {}
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let label = error.path().unwrap_or(Path::new("")).display().to_string();
                outcomes.push(Outcome::new(
                    label,
                    None,
                    Err(error.into_io_error().unwrap_or(io::ErrorKind::Other.into()).into()),
                ));
            }
        }
    }
    let bar = terminal::progress("checking", files.len() as u64);
    outcomes.par_extend(files.par_iter().flat_map_iter(|path| check_path(path, &bar)));
    drop(bar);
    summarize(&outcomes, arguments.strict)
}

fn check_path(path: &Path, bar: &ProgressBar) -> Vec<Outcome> {
    let label = path.display().to_string();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let opened = fs::File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))).map_err(Into::into);
    let mut members = Vec::new();
    let outcome = check_stream(label, &name, opened, &|ending| read_beside(path, ending).ok().flatten(), || {
        let pak = PakFile::open(path).map_err(|error| error.cause)?;
        members = check_members(&pak, bar)?;
        let mut report = Report::new(PAK.name);
        formats::describe_pak(pak.directory(), &mut report);
        Ok(Some(report))
    });
    bar.inc(1);
    [outcome].into_iter().chain(members).collect()
}

fn check_members(pak: &PakFile, bar: &ProgressBar) -> Result<Vec<Outcome>> {
    let length = pak.path().metadata()?.len();
    let entries: Vec<_> = pak.directory().entries().collect();
    check_expansion(entries.iter().filter(|entry| entry.place(length).is_ok()).map(|entry| entry.size.into()), length)?;
    bar.inc_length(entries.len() as u64);
    let check = |entry: Entry| {
        let name = String::from_utf8_lossy(entry.name).replace('\\', "/");
        let companion = |ending: &str| pak.read(pak.directory().find(with_ending(&name, ending))?).ok();
        let opened = pak.stream(entry).map(|stream| (entry.size.into(), stream)).map_err(|error| error.cause.into());
        let label = format!("{}/{name}", pak.path().display());
        bar.inc(1);
        check_stream(label, name.rsplit('/').next().unwrap_or(&name), opened, &companion, || Ok(None))
    };
    Ok(entries.into_par_iter().map(check).collect())
}

/// Reads no more than the start of a file that is in no known format, or of a PAK that `check_pak` reports on.
fn check_stream(
    label: String,
    name: &str,
    opened: Result<(u64, impl Read)>,
    companion: &dyn Fn(&str) -> Option<Vec<u8>>,
    check_pak: impl FnOnce() -> Result<Option<Report>>,
) -> Outcome {
    let mut format_name = None;
    let report = opened.and_then(|(length, mut stream)| {
        let mut bytes = Vec::new();
        stream.by_ref().take(HEAD_SIZE as u64).read_to_end(&mut bytes)?;
        let Some(format) = formats::identify(name, &bytes, length) else { return Ok(Report::new("")) };
        format_name = Some(format.name);
        if let Some(report) = (format.name == PAK.name).then(check_pak).transpose()?.flatten() {
            return Ok(report);
        }
        bytes.try_reserve_exact(length as usize)?;
        stream.read_to_end(&mut bytes)?;
        format.report(&File { name, bytes: &bytes, companion })
    });
    Outcome::new(label, format_name, report)
}

fn summarize(outcomes: &[Outcome], strict: bool) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    let mut counts = BTreeMap::<_, usize>::new();
    let [mut skipped, mut warned, mut failed] = [0; 3];
    for Outcome { label, format, warnings, errors } in outcomes {
        let label = printable(label);
        for (kind, lines) in [("warning", warnings), ("error", errors)] {
            lines.iter().try_for_each(|line| writeln!(out, "{kind}: {label}: {}", printable(line)))?;
        }
        match format {
            Some(format) => *counts.entry(format).or_default() += 1,
            None if errors.is_empty() => {
                writeln!(out, "skipped: {label}")?;
                skipped += 1;
            }
            None => {}
        }
        warned += usize::from(!warnings.is_empty());
        failed += usize::from(!errors.is_empty());
    }
    counts.iter().try_for_each(|(format, count)| writeln!(out, "{count:>7}  {format}"))?;
    let checked = outcomes.len() - skipped;
    writeln!(out, "{checked} checked, {warned} with warnings, {failed} unusable, {skipped} skipped")?;
    out.flush()?;
    ensure!(failed == 0, "{failed} of {checked} files cannot be used");
    ensure!(!strict || warned == 0, "{warned} of {checked} files have warnings");
    Ok(())
}
