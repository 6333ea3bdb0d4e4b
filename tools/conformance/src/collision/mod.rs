//! The collision vectors.

pub mod maps;
pub mod moves;
mod points;
mod traces;

use std::fmt::Debug;

use anyhow::Result;

use crate::options::{Abi, Options};
use crate::suite::{Suite, Tally};
use crate::vectors::VectorFile;
use maps::{CMap, RustMap};

pub const SUITE: Suite = Suite { kinds: &["trace", "mvdsv-trace", "point", "move"], check, time };

fn check(file: &VectorFile, options: &Options) -> Result<Tally> {
    match (file.kind.as_str(), options.abi) {
        ("point", Abi::Rust) => points::check::<RustMap>(file, options),
        ("point", Abi::C) => points::check::<CMap>(file, options),
        ("move", Abi::Rust) => moves::check::<quake_collision::World>(file, options),
        ("move", Abi::C) => moves::check::<moves::CWorld>(file, options),
        (_, Abi::Rust) => traces::check::<RustMap>(file, options),
        (_, Abi::C) => traces::check::<CMap>(file, options),
    }
}

fn time(files: &[VectorFile], options: &Options) -> Result<f64> {
    match (files[0].kind.as_str(), options.abi) {
        ("point", Abi::Rust) => points::time::<RustMap>(files, options),
        ("point", Abi::C) => points::time::<CMap>(files, options),
        ("move", Abi::Rust) => moves::time::<quake_collision::World>(files, options),
        ("move", Abi::C) => moves::time::<moves::CWorld>(files, options),
        (_, Abi::Rust) => traces::time::<RustMap>(files, options),
        (_, Abi::C) => traces::time::<CMap>(files, options),
    }
}

/// Counts the case at `index` among a file's lines. Floats print in their shortest exact form, with the sign of zero,
/// so equal text is equal bits.
pub fn compare<T: Debug>(tally: &mut Tally, index: usize, got: &T, expected: &T) {
    let (got, expected) = (format!("{got:?}"), format!("{expected:?}"));
    tally.record(index + 2, got == expected, || format!("\n  expected {expected}\n  got      {got}"));
}

/// Refuses `--bench` for a kind that has only one benchmark, unless it is one of that one's `names`.
pub fn only_bench(options: &Options, names: &[&str]) -> Result<()> {
    match options.bench.as_deref() {
        Some(name) if name != "all" && !names.contains(&name) => anyhow::bail!("there is no benchmark {name:?}"),
        _ => Ok(()),
    }
}
