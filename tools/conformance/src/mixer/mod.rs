//! The mixer vectors.
//!
//! They are checked in the exact mode. `--bench` picks the mode that is timed: `exact`, as without it, or `default`.

mod c_abi;
mod interface;
mod load;
mod rust_abi;
mod script;

use std::time::Duration;

use anyhow::{Result, bail};

use crate::options::{Abi, Options};
use crate::suite::{Suite, Tally, best_pass};
use crate::vectors::VectorFile;
use c_abi::CMixer;
use interface::{Interface, Mode};
use load::Loads;
use quake_mixer::Mixer;
use script::Script;

const SCRIPT: &str = "mixer-script";

pub const SUITE: Suite = Suite {
    kinds: &[SCRIPT, "mixer-load"],
    check: |file, options| match options.abi {
        Abi::Rust => check::<Mixer>(file, options),
        Abi::C => check::<CMixer>(file, options),
    },
    time: |files, options| match options.abi {
        Abi::Rust => time::<Mixer>(files, options),
        Abi::C => time::<CMixer>(files, options),
    },
};

fn check<M: Interface>(file: &VectorFile, options: &Options) -> Result<Tally> {
    if file.kind == SCRIPT {
        Script::read(file, options)?.check::<M>(options)
    } else {
        Loads::read(file, options)?.check::<M>(options)
    }
}

fn time<M: Interface>(files: &[VectorFile], options: &Options) -> Result<f64> {
    let mode = match options.bench.as_deref() {
        None | Some("exact") => Mode::Exact,
        Some("default") => Mode::Default,
        Some(other) => bail!("the mixer's benchmarks are `exact` and `default`, not {other:?}"),
    };
    if files[0].kind == SCRIPT {
        let scripts = files.iter().map(|file| Script::read(file, options)).collect::<Result<Vec<_>>>()?;
        per_frame(&scripts, |script| script.time::<M>(mode, options))
    } else {
        let loads = files.iter().map(|file| Loads::read(file, options)).collect::<Result<Vec<_>>>()?;
        per_frame(&loads, |loads| loads.time::<M>(mode, options))
    }
}

/// Nanoseconds an output frame. `run` returns a file's time and its frames.
fn per_frame<T>(files: &[T], run: impl Fn(&T) -> Result<(Duration, usize)>) -> Result<f64> {
    let mut frames = 0;
    let best = best_pass(|| {
        let runs = files.iter().map(&run).collect::<Result<Vec<_>>>()?;
        frames = runs.iter().map(|run| run.1).sum();
        Ok(runs.iter().map(|run| run.0).sum())
    })?;
    Ok(best.as_nanos() as f64 / frames.max(1) as f64)
}

/// The bytes of a sound that a vector file names.
fn read_sound(file: &VectorFile, options: &Options, folder: &str, path: &str) -> Result<Vec<u8>> {
    if path.starts_with("synthetic/") { file.read_beside(path) } else { options.read_data(folder, path) }
}
