//! What the user sees. Text from files passes through [`printable`], so that it cannot steer the terminal.

use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};
use std::path::Path;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quake_formats::Warnings;

/// Like `println!`, but gives a `Result` where that would panic, as when the reader of a pipe has gone.
macro_rules! say {
    ($($format:tt)*) => {
        std::io::Write::write_fmt(&mut std::io::stdout(), format_args!("{}\n", format_args!($($format)*)))
    };
}
pub(crate) use say;

/// `text` on one line, with escapes for control and invisible characters and for bytes that are not UTF-8.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '"' | '\'' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        let _ = write!(shown, "{}", chunk.invalid().escape_ascii());
    }
    shown
}

/// A path, made [`printable`].
pub fn path(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

fn report(kind: &str, message: impl Display) {
    // There is nowhere to report a failure to write to standard error.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(format!("{message:#}")));
}

/// Prints a warning on standard error.
pub fn warn(message: impl Display) {
    report("warning", message);
}

/// A line for each described warning, and one for the rest.
pub fn warning_lines(warnings: &Warnings) -> impl Iterator<Item = String> {
    let more = warnings.count() - warnings.iter().len();
    warnings.iter().map(ToString::to_string).chain((more > 0).then(|| format!("{more} more warnings")))
}

/// Prints a command's error, if it has one.
pub fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        report("error", error);
    }
    ExitCode::FAILURE
}

/// A bar on standard error for `length` steps of work. It shows only on a terminal, and vanishes when dropped.
pub fn progress(label: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta})").expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_message(label).with_finish(ProgressFinish::AndClear)
}
