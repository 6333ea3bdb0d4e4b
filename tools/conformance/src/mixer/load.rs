//! `mixer-load`: WAV files, and the samples that they become.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use super::interface::{Interface, Mode, SampleFacts, Setup, WavFacts};
use super::read_sound;
use crate::options::Options;
use crate::suite::{Tally, timed};
use crate::vectors::VectorFile;

#[derive(Deserialize)]
struct Header {
    data: String,
}

#[derive(Deserialize)]
struct Line {
    path: String,
    expect: Expect,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Expect {
    Refused {
        error: String,
    },
    Read {
        #[serde(flatten)]
        facts: WavFacts,
        resampled: Vec<Resampled>,
    },
}

#[derive(Deserialize)]
struct Resampled {
    rate: u32,
    as_8bit: bool,
    #[serde(flatten)]
    facts: SampleFacts,
}

/// Each line, with its file's bytes.
pub struct Loads(Vec<(Line, Vec<u8>)>);

fn mixer_at<M: Interface>(rate: u32, mode: Mode, options: &Options) -> Result<M> {
    M::create(Setup { mode, rate, channels: 2, seed: 1 }, options)
}

impl Loads {
    pub fn read(file: &VectorFile, options: &Options) -> Result<Self> {
        let Header { data } = file.header()?;
        let with_bytes = |line: Line| read_sound(file, options, &data, &line.path).map(|bytes| (line, bytes));
        file.lines()?.into_iter().map(with_bytes).collect::<Result<_>>().map(Self)
    }

    pub fn check<M: Interface>(&self, options: &Options) -> Result<Tally> {
        let mut tally = Tally::default();
        for ((line, bytes), number) in self.0.iter().zip(2..) {
            let mismatch = check_line::<M>(&line.expect, bytes, options).err();
            tally.record(number, mismatch.is_none(), || {
                mismatch.iter().map(|cause| format!("{}: {cause}", line.path)).collect()
            });
        }
        Ok(tally)
    }

    /// The time of every load that a line lists, and the frames that they make.
    pub fn time<M: Interface>(&self, mode: Mode, options: &Options) -> Result<(Duration, usize)> {
        let (mut time, mut frames) = (Duration::ZERO, 0);
        for (line, bytes) in &self.0 {
            let Expect::Read { resampled, .. } = &line.expect else { continue };
            for case in resampled {
                let mixer = mixer_at::<M>(case.rate, mode, options)?;
                time += timed(|| black_box(mixer.load(bytes, case.as_8bit)).map(drop))?;
                frames += case.facts.frames;
            }
        }
        Ok((time, frames))
    }
}

fn check_line<M: Interface>(expect: &Expect, bytes: &[u8], options: &Options) -> Result<()> {
    let load = |rate, as_8bit| mixer_at::<M>(rate, Mode::Exact, options)?.load(bytes, as_8bit);
    match expect {
        Expect::Refused { error } => {
            let Ok(sample) = load(11_025, false) else { return Ok(()) };
            // A loop past the end is fatal to id; the specification also allows a load that mends it.
            let loaded = M::describe(&sample)?;
            if error != "bad_loop_length" || loaded.loop_start >= loaded.frames as i64 {
                bail!("expected the error {error}, got {loaded:?}");
            }
        }
        Expect::Read { facts, resampled } => {
            let read = M::parse(bytes)?;
            ensure!(read == *facts, "expected {facts:?}, got {read:?}");
            ensure!(!resampled.is_empty() || load(11_025, false).is_err(), "expected a refusal, but it loads");
            for Resampled { rate, as_8bit, facts } in resampled {
                let loaded = M::describe(&load(*rate, *as_8bit)?)?;
                ensure!(loaded == *facts, "at {rate} Hz with as_8bit {as_8bit}: expected {facts:?}, got {loaded:?}");
            }
        }
    }
    Ok(())
}
