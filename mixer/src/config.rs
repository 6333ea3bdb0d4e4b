//! A mixer's settings.

use quake_simd::SimdLevel;

use crate::{AMBIENTS, Error, Resampler, SampleOptions};

/// The lowest rate of an output or a source, in Hz.
pub const MIN_RATE: u32 = 1_000;
/// The highest rate of an output or a source, in Hz.
pub const MAX_RATE: u32 = 768_000;
/// The most voices that a mixer can have, with the four ambients. That many at their loudest still fit a 32-bit sum.
pub const MAX_VOICES: usize = 4096;
/// The most sample numbers that a mixer can have: as many as any protocol can name.
pub const MAX_SAMPLES: usize = 65_536;
const MAX_STREAM_FRAMES: usize = 1 << 24;

bitflags::bitflags! {
    /// The faults of id's mixer. Each is mended unless its flag is set.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Faults: u32 {
        /// What follows a loop's restart is added at the start of a 512-frame block: a click on every lap.
        const SEAM = 1 << 0;
        /// Resampling steps in 256ths, which plays 11,025 Hz sounds 1.4% flat at 48,000 Hz and cuts their tail.
        const STEP = 1 << 1;
        /// An ambient's level is cut to a whole number at each update, so above 100 a second it never fades in.
        const AMBIENT = 1 << 2;
        /// Half of the dynamic voices cannot be stopped, and entity 0 stops an ambient.
        const STOP = 1 << 3;
        /// The random start of a doubled sound can pass the sample's end, and the sound is lost.
        const OFFSET = 1 << 4;
        /// A voice out of earshot stands still while its end draws near, then jumps.
        const SILENT = 1 << 5;
        /// A very loud sum wraps around when the master volume is applied.
        const WRAP = 1 << 6;
        /// Only plain mono WAV files of 8 or 16 bits load, and loops in `smpl` chunks are ignored.
        const FORMATS = 1 << 7;
    }
}

/// The channels of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// One value a frame. Sounds are not panned.
    Mono = 1,
    /// Two values a frame: left, then right.
    Stereo = 2,
}

impl Channels {
    /// The number of values in a frame.
    pub const fn count(self) -> usize {
        self as usize
    }
}

/// What is fixed when a mixer is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Output frames a second, from [`MIN_RATE`] to [`MAX_RATE`].
    pub rate: u32,
    /// Stereo by default.
    pub channels: Channels,
    /// How many started sounds can play at once: 8 by default, as in Quake.
    pub dynamic_voices: usize,
    /// How many static sounds a level can have: 1,024 by default, and 116 in Quake.
    pub static_voices: usize,
    /// Sample numbers are below this: 2,048 by default.
    pub samples: usize,
    /// How many output frames the stream can hold: 16,384 by default, and at most 2²⁴.
    pub stream_frames: usize,
    /// How [`Mixer::load_sample`](crate::Mixer::load_sample) converts rates.
    pub resampler: Resampler,
    /// Which of id's faults to reproduce: none by default.
    pub faults: Faults,
    /// The seed of the random offsets that keep two copies of a sound apart.
    pub seed: u32,
    /// The instruction set: the best one by default.
    pub simd: SimdLevel,
}

impl Config {
    /// The defaults, for an output of `rate` frames a second.
    pub fn new(rate: u32) -> Self {
        Self {
            rate,
            channels: Channels::Stereo,
            dynamic_voices: 8,
            static_voices: 1024,
            samples: 2048,
            stream_frames: 16_384,
            resampler: Resampler::Step,
            faults: Faults::empty(),
            seed: 1,
            simd: SimdLevel::best(),
        }
    }

    /// WinQuake's mixer: its voice counts and all of its faults.
    pub fn exact(rate: u32) -> Self {
        Self { static_voices: 116, faults: Faults::all(), ..Self::new(rate) }
    }

    /// The options that prepare a [`Sample`](crate::Sample) for a mixer with these settings, on any thread.
    pub fn sample_options(&self) -> SampleOptions {
        let &Self { rate, resampler, faults, simd, .. } = self;
        SampleOptions { rate, resampler, as_8bit: false, faults, simd }
    }

    /// Whether a mixer can be made with these settings.
    pub fn check(&self) -> Result<(), Error> {
        check_rate(self.rate)?;
        let voices = self.dynamic_voices.saturating_add(self.static_voices);
        check_limit("dynamic and static voices", voices, MAX_VOICES - AMBIENTS)?;
        check_limit("samples", self.samples, MAX_SAMPLES)?;
        check_limit("stream frames", self.stream_frames, MAX_STREAM_FRAMES)
    }
}

pub(crate) fn check_rate(rate: u32) -> Result<(), Error> {
    if (MIN_RATE..=MAX_RATE).contains(&rate) { Ok(()) } else { Err(Error::Rate(rate)) }
}

pub(crate) fn check_limit(what: &'static str, count: usize, limit: usize) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::TooMany { what, count, limit }) }
}

/// The settings that a player can change while sound plays. Negative values and NaN count as 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// The gain of all voices, Quake's `volume`: 0.7 by default.
    pub master: f32,
    /// The gain of the stream, to which `master` does not apply: 1 by default.
    pub stream: f32,
    /// The gain of the ambients, Quake's `ambient_level`: 0.3 by default.
    pub ambient: f32,
    /// How fast the ambients fade, in 255ths of full level a second, Quake's `ambient_fade`: 100 by default.
    pub ambient_fade: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.7, stream: 1.0, ambient: 0.3, ambient_fade: 100.0 }
    }
}

/// A gain in 256ths, small enough to multiply any 16-bit value by.
pub(crate) fn fixed_gain(gain: f32) -> i32 {
    i32::from((gain * 256.0) as u16)
}
