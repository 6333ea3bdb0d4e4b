//! Times scripts' frames.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;

use super::play;
use super::script::Script;
use crate::options::{Abi, Options};
use crate::suite::{best_pass, timed};
use crate::vectors::VectorFile;

/// What `--bench` can name.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Bench {
    /// The reference benchmark: the frames in order, starting with no surface cached.
    Play,
    /// Each frame is drawn twice and timed the second time, with every surface cached.
    Warm,
    /// The default preset in place of the classic one, with every model between two poses.
    Default,
    /// The same in 32 bits, with coloured light and fog.
    Color,
    /// No drawing, but only filling the colour and depth buffers.
    Fill,
}

pub fn time(files: &[VectorFile], options: &Options) -> Result<f64> {
    let name = options.bench.as_deref().unwrap_or("play");
    let bench = Bench::from_str(name, true).map_err(|_| anyhow!("frames have no benchmark {name:?}"))?;
    let is_classic = !matches!(bench, Bench::Default | Bench::Color);
    ensure!(is_classic || options.abi == Abi::Rust, "the benchmark {name:?} runs through Rust only");
    let mut frame_times = Vec::new();
    for file in files {
        let script = Script::read(file, options)?;
        let mut best: Option<Vec<Duration>> = None;
        play(&script, options, bench, |player, screens| {
            best_pass(|| {
                player.clear_cache()?;
                let times = script.frames.iter().enumerate().map(|(index, frame)| {
                    let screen = &mut screens[frame.view];
                    let mut draw = || {
                        if bench == Bench::Fill {
                            black_box(&mut screen.color).fill(index as u8);
                            black_box(&mut screen.depth).fill(index as u16);
                            return Ok(());
                        }
                        player.draw(index, screen).map(drop)
                    };
                    if bench == Bench::Warm {
                        draw()?;
                    }
                    timed(draw)
                });
                let times = times.collect::<Result<Vec<_>>>()?;
                let total = times.iter().sum();
                if best.as_ref().is_none_or(|best| total < best.iter().sum()) {
                    best = Some(times);
                }
                Ok(total)
            })
            .map(drop)
        })?;
        frame_times.extend(best.into_iter().flatten());
    }

    ensure!(!frame_times.is_empty(), "there are no frames to time");
    frame_times.sort();
    let mean = frame_times.iter().sum::<Duration>() / frame_times.len() as u32;
    println!(
        "{} frames: mean {mean:.3?}, 99th percentile {:.3?}",
        frame_times.len(),
        frame_times[(frame_times.len() * 99).div_ceil(100) - 1]
    );
    Ok(mean.as_nanos() as f64)
}
