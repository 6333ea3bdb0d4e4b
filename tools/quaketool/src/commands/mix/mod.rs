//! `quaketool mix`: a map's ambient and static sounds, as heard along a walk.

mod sources;
mod walk;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use quake_collision::CollisionMap;
use quake_formats::bsp::Bsp;
use quake_mixer::{Config, Listener, Mixer, Resampler};

use crate::game::GameArguments;
use crate::{output, terminal};
use walk::Walk;

const UPDATES_A_SECOND: u32 = 72;
/// Quake's walking speed, in units a second.
const SPEED: f32 = 200.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The map: a path, or a name in the game
    map: PathBuf,
    /// The WAV file to write, in 16-bit stereo
    #[arg(short, long, value_name = "OUT.wav")]
    output: PathBuf,
    /// How long to walk
    #[arg(long, default_value_t = 30.0)]
    seconds: f64,
    /// Frames a second
    #[arg(long, value_name = "HZ", default_value_t = 44_100)]
    rate: u32,
    /// Interpolate sounds to that rate, where Quake steps
    #[arg(long)]
    interpolate: bool,
    /// Mix as WinQuake does, with its faults
    #[arg(long, conflicts_with = "interpolate")]
    exact: bool,
    #[command(flatten)]
    game: GameArguments,
}

impl Arguments {
    fn config(&self) -> Config {
        let resampler = if self.interpolate { Resampler::Linear } else { Resampler::Step };
        if self.exact { Config::exact(self.rate) } else { Config { resampler, ..Config::new(self.rate) } }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut mixer = Mixer::new(arguments.config())?;
    let longest = (u32::MAX / 4 - 16) / arguments.rate;
    ensure!(
        arguments.seconds > 0.0 && arguments.seconds <= longest.into(),
        "--seconds must be above 0, and at most the {longest} that a WAV file holds at this rate"
    );
    let frames = (arguments.seconds * f64::from(arguments.rate)).round() as u64;

    let input = arguments.game.open(&arguments.map)?;
    let bsp = Bsp::parse(&input.bytes).context(input.label.clone())?;
    let entities = bsp.entities().context(input.label.clone())?;
    let map = CollisionMap::new(&bsp, mixer.config().simd).context(input.label.clone())?;
    let mut walk = Walk::new(&map, &entities).with_context(|| format!("{} has no place to start from", input.label))?;
    let statics = sources::add_all(&mut mixer, &input.game, &bsp, &entities)?;

    let mut peak = 0;
    output::write_with(&arguments.output, |file| {
        let spec =
            WavSpec { channels: 2, sample_rate: arguments.rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut writer = WavWriter::new(file, spec)?;
        let mut values: Vec<i16> = Vec::new();
        for update in 1..=(frames * u64::from(UPDATES_A_SECOND)).div_ceil(arguments.rate.into()) {
            let (origin, right) = walk.advance(SPEED / UPDATES_A_SECOND as f32);
            let ambient_levels = map.ambient_levels(map.leaf_at(origin));
            let listener = Listener { origin, right, ambient_levels, ..Listener::default() };
            mixer.update(listener, 1.0 / f64::from(UPDATES_A_SECOND));

            let due = frames.min(update * u64::from(arguments.rate) / u64::from(UPDATES_A_SECOND));
            values.resize(2 * (due - mixer.clock()) as usize, 0);
            mixer.mix(&mut values);
            peak = values.iter().map(|value| value.unsigned_abs()).fold(peak, u16::max);
            let mut block = writer.get_i16_writer(values.len() as u32);
            values.iter().for_each(|&value| block.write_sample(value));
            block.flush()?;
        }
        Ok(writer.finalize()?)
    })?;
    if peak == 0 {
        terminal::warn("nothing was heard on this walk");
    }
    let (path, percent) = (terminal::path(&arguments.output), u32::from(peak) * 100 / 32_767);
    Ok(terminal::say!("{path}: {} s, {statics} static sounds, peak {percent}%", arguments.seconds)?)
}
