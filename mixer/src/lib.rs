//! Quake's sound mixer, sample for sample.
//!
//! - `no_std` with `alloc`, and no `unsafe`. No globals, clocks or threads; the random seed is a setting.
//! - Only [`Mixer::new`] and loading a [`Sample`] allocate, and nothing takes a lock, so every other call can be made
//!   in an audio callback.
//! - No input panics or hangs: not a NaN position, an empty sample, a loop of one frame or a clock past 2³².
//! - The output is the same on every CPU and SIMD level.
//! - By default id's [`Faults`] are mended, loud sums clip, and the output does not depend on how calls are cut.
//!   With [`Config::exact`] it is WinQuake's, bit for bit.
//!
//! ```
//! use quake_mixer::{Config, Encoding, Mixer, Pcm, Sample, Sound, Vec3};
//!
//! let config = Config::new(44_100);
//! let mut mixer = Mixer::new(config)?;
//! // `mixer.load_sample(1, bytes)` does the same for a WAV file.
//! let buzz = Pcm { encoding: Encoding::U8, channels: 1, rate: 11_025, data: &[192, 64].repeat(500) };
//! mixer.set_sample(1, Some(Sample::from_pcm(buzz, None, config.sample_options())?))?;
//!
//! // The listener starts at the origin and faces east, so south is to the right.
//! mixer.start(Sound { entity: 7, origin: Vec3::new(100.0, -100.0, 0.0), ..Sound::new(1) });
//! let mut output = [0i16; 2 * 512];
//! mixer.mix(&mut output);
//! assert!(output[1] > output[0]);
//! # Ok::<(), quake_mixer::Error>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod config;
mod error;
mod mixer;
mod paint;
mod sample;
mod stream;
mod voices;

pub use config::{Channels, Config, Faults, MAX_RATE, MAX_SAMPLES, MAX_VOICES, MIN_RATE, Volumes};
pub use error::Error;
pub use mixer::Mixer;
pub use paint::Output;
pub use quake_formats::wav::{Encoding, Pcm};
pub use quake_math::Vec3;
pub use quake_simd::SimdLevel;
pub use sample::{MAX_SAMPLE_FRAMES, Resampler, Sample, SampleOptions};
pub use voices::{AMBIENTS, Listener, Sound, StaticSound, VoiceInfo};
