//! Quake II's vectors: traces, points and commands.

mod api;
mod c;
mod movement;
mod points;
mod rust;
mod traces;

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use quake::quake2::trace::{QUAKE_Q2_BOX, QuakeQ2Body};
use serde::Deserialize;

use crate::options::{Abi, Options};
use crate::suite::{Suite, Tally, best_pass};
use crate::vectors::VectorFile;
use api::Api;

const TRACE: &str = "quake2-trace";
const POINT: &str = "quake2-point";
const BENCHES: &str = "trace-world, trace-body, contents, pmove-world and pmove-bodies";
const PMOVE: &str = "quake2-pmove";

pub const SUITE: Suite = Suite {
    kinds: &[TRACE, POINT, PMOVE],
    check: |file, options| match options.abi {
        Abi::Rust => check::<rust::Rust>(file, options),
        Abi::C => check::<c::C>(file, options),
    },
    time: |files, options| match options.abi {
        Abi::Rust => time::<rust::Rust>(files, options),
        Abi::C => time::<c::C>(files, options),
    },
};

fn check<A: Api>(file: &VectorFile, options: &Options) -> Result<Tally> {
    let map = load::<A>(file, options)?;
    match file.kind.as_str() {
        TRACE => traces::check(&map, file, options),
        POINT => points::check(&map, file),
        _ => movement::check(&map, file),
    }
}

fn time<A: Api>(files: &[VectorFile], options: &Options) -> Result<f64> {
    let maps = files.iter().map(|file| load::<A>(file, options)).collect::<Result<Vec<_>>>()?;
    let (kind, bench) = (files[0].kind.as_str(), options.bench.as_deref());
    let with_bodies = match (kind, bench) {
        (_, None) | (POINT, Some("contents")) => None,
        (TRACE, Some("trace-world" | "world")) | (PMOVE, Some("pmove-world" | "world")) => Some(false),
        (TRACE, Some("trace-body" | "body")) | (PMOVE, Some("pmove-bodies" | "bodies")) => Some(true),
        (_, Some(bench)) => bail!("{kind} has no benchmark {bench:?}: there are {BENCHES}"),
    };
    let keep = |has_bodies| with_bodies.is_none_or(|wanted| wanted == has_bodies);
    let mut jobs = Vec::new();
    for (map, file) in maps.iter().zip(files) {
        jobs.push(match kind {
            TRACE => traces::job(map, file, keep, options.batch)?,
            POINT => points::job(map, file)?,
            _ => movement::job(map, file, keep)?,
        });
    }
    let cases: usize = jobs.iter().map(|job| job.cases).sum();
    ensure!(cases != 0, "the files have no case for that benchmark");
    let best: Duration = best_pass(|| crate::suite::timed(|| jobs.iter_mut().try_for_each(|job| (job.run)())))?;
    Ok(best.as_secs_f64() * 1e9 / cases as f64)
}

/// One file's share of a benchmark.
struct Job<'a> {
    cases: usize,
    run: Box<dyn FnMut() -> Result<()> + 'a>,
}

fn load<A: Api>(file: &VectorFile, options: &Options) -> Result<A> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
        data: String,
        map: String,
        checksum: u32,
    }
    let header: Header = file.header()?;
    ensure!(header.version == 1, "unknown version {}", header.version);
    let bytes = options.read_data(&header.data, &header.map)?;
    let checksum = A::checksum(&bytes)?;
    ensure!(checksum == header.checksum, "{} has the checksum {checksum}, not {}", header.map, header.checksum);
    A::load(&bytes, options)
}

/// A float that equals another only if their bits do.
#[derive(Clone, Copy, Deserialize)]
pub struct Exact(f32);

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl std::fmt::Debug for Exact {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
struct BodyLine {
    model: Option<u32>,
    #[serde(default)]
    mins: [f32; 3],
    #[serde(default)]
    maxs: [f32; 3],
    origin: [f32; 3],
    angles: [f32; 3],
}

impl From<BodyLine> for QuakeQ2Body {
    fn from(BodyLine { model, mins, maxs, origin, angles }: BodyLine) -> Self {
        Self { model: model.unwrap_or(QUAKE_Q2_BOX), origin, angles, mins, maxs, ..Self::default() }
    }
}

fn compare<T: PartialEq + std::fmt::Debug>(tally: &mut Tally, line: usize, expected: &T, got: &T) {
    tally.record(line, expected == got, || format!("\nexpected {expected:?}\n     got {got:?}"));
}
