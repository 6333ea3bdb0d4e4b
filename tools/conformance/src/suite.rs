//! What the subsystems' checks and benchmarks have in common.

use std::ffi::CStr;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use quake::status::{QUAKE_OK, QuakeError, QuakeStatus, quake_status_message};

use crate::options::Options;
use crate::vectors::VectorFile;

/// The checks and benchmarks of one subsystem.
pub struct Suite {
    /// The values of the header's `kind` that it handles.
    pub kinds: &'static [&'static str],
    pub check: fn(&VectorFile, &Options) -> Result<Tally>,
    /// Returns nanoseconds a case.
    pub time: fn(&[VectorFile], &Options) -> Result<f64>,
}

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub total: usize,
    pub first_mismatch: Option<String>,
}

impl Tally {
    /// Counts the case on `line`. `describe` is called only for the first that fails.
    pub fn record(&mut self, line: usize, passed: bool, describe: impl FnOnce() -> String) {
        self.total += 1;
        if passed {
            self.passed += 1;
        } else if self.first_mismatch.is_none() {
            self.first_mismatch = Some(format!("line {line}: {}", describe()));
        }
    }
}

/// The least of the times that `pass` reports, over at least three passes and one second.
pub fn best_pass(mut pass: impl FnMut() -> Result<Duration>) -> Result<Duration> {
    let began = Instant::now();
    let mut best = pass()?.min(pass()?).min(pass()?);
    while began.elapsed() < Duration::from_secs(1) {
        best = best.min(pass()?);
    }
    Ok(best)
}

/// How long `work` takes.
pub fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let began = Instant::now();
    work()?;
    Ok(began.elapsed())
}

/// The result of a C function that takes no `QuakeError`.
#[inline]
pub fn c_status(status: QuakeStatus) -> Result<()> {
    if status != QUAKE_OK {
        // SAFETY: the message is a static C string.
        bail!("{}", unsafe { CStr::from_ptr(quake_status_message(status)) }.to_string_lossy());
    }
    Ok(())
}

/// Calls a C function that takes a `QuakeError`.
pub fn c_call(call: impl FnOnce(*mut QuakeError) -> QuakeStatus) -> Result<()> {
    let mut error = QuakeError::default();
    if call(&raw mut error) == QUAKE_OK { Ok(()) } else { Err(error.into()) }
}
