//! The player movement vectors.

mod netquake;
mod netquake_lines;
mod quakeworld;
mod quakeworld_lines;

use anyhow::Result;
use serde::Deserialize;

use crate::collision::only_bench;
use crate::options::{Abi, Options};
use crate::suite::{Suite, Tally};
use crate::vectors::VectorFile;
use quakeworld::{CMvdsv, CQuakeWorld, RustMvdsv, RustQuakeWorld};

pub const SUITE: Suite = Suite { kinds: &["quakeworld", "mvdsv", "netquake", "netquake-stages"], check, time };

#[derive(Clone, Copy, Deserialize)]
struct Moved {
    body: u32,
    origin: [f32; 3],
}

fn check(file: &VectorFile, options: &Options) -> Result<Tally> {
    match (file.kind.as_str(), options.abi) {
        ("quakeworld", Abi::Rust) => quakeworld::check::<RustQuakeWorld>(file, options),
        ("quakeworld", Abi::C) => quakeworld::check::<CQuakeWorld>(file, options),
        ("mvdsv", Abi::Rust) => quakeworld::check::<RustMvdsv>(file, options),
        ("mvdsv", Abi::C) => quakeworld::check::<CMvdsv>(file, options),
        (_, Abi::Rust) => netquake::check::<quake_collision::World>(file, options),
        (_, Abi::C) => netquake::check::<crate::collision::moves::CWorld>(file, options),
    }
}

fn time(files: &[VectorFile], options: &Options) -> Result<f64> {
    only_bench(options, &["command", &files[0].kind])?;
    match (files[0].kind.as_str(), options.abi) {
        ("quakeworld", Abi::Rust) => quakeworld::time::<RustQuakeWorld>(files, options),
        ("quakeworld", Abi::C) => quakeworld::time::<CQuakeWorld>(files, options),
        ("mvdsv", Abi::Rust) => quakeworld::time::<RustMvdsv>(files, options),
        ("mvdsv", Abi::C) => quakeworld::time::<CMvdsv>(files, options),
        (_, Abi::Rust) => netquake::time::<quake_collision::World>(files, options),
        (_, Abi::C) => netquake::time::<crate::collision::moves::CWorld>(files, options),
    }
}
