//! Sounds, prepared for one output rate.

mod resample;

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use quake_formats::wav::{Encoding, LoopSource, Pcm, Wav};
use quake_simd::SimdLevel;

use crate::config::{check_limit, check_rate};
use crate::paint::TILE;
use crate::{Error, Faults};
use resample::Conversion;
pub(crate) use resample::between;

/// The longest sample, in output frames: 46 minutes at 48,000 Hz.
pub const MAX_SAMPLE_FRAMES: usize = 1 << 27;

/// How a sound is brought to the output rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resampler {
    /// Each frame is held until the next is due: Quake's bright, gritty sound.
    #[default]
    Step,
    /// Frames are interpolated, also across a loop's seam. An 8-bit sound becomes a 16-bit one.
    Linear,
}

/// How to prepare a sample. [`Config::sample_options`](crate::Config::sample_options) gives those of a mixer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SampleOptions {
    /// The mixer's rate, in Hz.
    pub rate: u32,
    /// How to convert to that rate.
    pub resampler: Resampler,
    /// Whether to keep only 8 bits and save memory, like Quake's `loadas8bit`.
    pub as_8bit: bool,
    /// Of these, [`Faults::STEP`] and [`Faults::FORMATS`] concern loading.
    pub faults: Faults,
    /// The instruction set.
    pub simd: SimdLevel,
}

/// A sample's stored frames, and then a tile of padding so that kernels can always load whole vectors.
#[derive(Debug)]
pub(crate) enum Cells {
    Narrow(Vec<i8>),
    Wide(Vec<i16>),
}

/// A mono sound, ready to mix. It copies what it needs from its source, and its clones share that memory.
#[derive(Clone, Debug)]
pub struct Sample {
    pub(crate) cells: Arc<Cells>,
    /// A cell lasts for `1 << hold` output frames, so an 11,025 Hz sound is stored and mixed as it is at 44,100 Hz.
    pub(crate) hold: usize,
    frames: usize,
    loop_start: Option<usize>,
    rate: u32,
}

impl Sample {
    /// Loads a WAV file, with its loop. Several channels are averaged into one.
    pub fn from_wav(bytes: &[u8], options: SampleOptions) -> Result<Self, Error> {
        let mut wav = Wav::parse(bytes)?;
        if options.faults.contains(Faults::FORMATS) {
            if wav.extensible || wav.pcm.channels != 1 || !matches!(wav.pcm.encoding, Encoding::U8 | Encoding::I16) {
                return Err(Error::NotPlainMono);
            }
            wav.looped = wav.looped.filter(|looped| looped.source == LoopSource::Cue);
        }
        Self::from_pcm(wav.played(), wav.looped.map(|looped| looped.start), options)
    }

    /// Loads sound that the host has decoded. It loops from its end to the frame `loop_start`, if it has that frame.
    pub fn from_pcm(pcm: Pcm<'_>, loop_start: Option<usize>, options: SampleOptions) -> Result<Self, Error> {
        check_rate(options.rate)?;
        check_rate(pcm.rate)?;
        if pcm.channels == 0 {
            return Err(Error::Channels(0));
        }
        let conversion = Conversion::new(pcm.rate, options);
        let frames = conversion.output_frames(pcm.frames());
        check_limit("frames of one sample", frames, MAX_SAMPLE_FRAMES)?;
        let loop_start = loop_start.filter(|&start| start < pcm.frames() && frames > 0);

        let cells = match options.resampler {
            Resampler::Step if options.as_8bit || pcm.encoding == Encoding::U8 => {
                Cells::Narrow(conversion.step(decode_mono(pcm, high_byte), frames))
            }
            Resampler::Step => Cells::Wide(conversion.step(decode_mono(pcm, |value| value), frames)),
            Resampler::Linear => {
                let smooth = conversion.interpolate(decode_mono(pcm, |value| value), loop_start, frames);
                if options.as_8bit {
                    Cells::Narrow(smooth.into_iter().map(high_byte).collect())
                } else {
                    Cells::Wide(smooth)
                }
            }
        };
        Ok(Self {
            cells: Arc::new(cells),
            hold: conversion.hold(),
            frames,
            // A short loop can shrink to nothing at a lower rate.
            loop_start: loop_start.map(|start| conversion.output_frames(start).min(frames - 1)),
            rate: options.rate,
        })
    }

    /// The length, in output frames.
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// The output frame that follows the last one, if the sample loops.
    pub fn loop_start(&self) -> Option<usize> {
        self.loop_start
    }

    /// The output rate that it was prepared for, in Hz.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The bits kept of each frame: 8 or 16.
    pub fn bits(&self) -> u32 {
        match *self.cells {
            Cells::Narrow(_) => 8,
            Cells::Wide(_) => 16,
        }
    }

    /// The value of an output frame, scaled to 16 bits, or 0 past the end.
    pub fn frame(&self, index: usize) -> i16 {
        match &*self.cells {
            _ if index >= self.frames => 0,
            Cells::Narrow(cells) => i16::from(cells[index >> self.hold]) << 8,
            Cells::Wide(cells) => cells[index >> self.hold],
        }
    }
}

fn high_byte(value: i16) -> i8 {
    (value >> 8) as i8
}

/// One value for each frame, with room for the padding.
fn decode_mono<T>(pcm: Pcm<'_>, convert: impl Fn(i16) -> T) -> Vec<T> {
    const FRAMES_AT_ONCE: usize = 2048;
    let channels = usize::from(pcm.channels);
    let pcm = pcm.first(pcm.frames());
    let mut mono = Vec::with_capacity(pcm.frames() + TILE);
    let mut scratch = vec![0; FRAMES_AT_ONCE.min(pcm.frames()) * channels];
    for bytes in pcm.data.chunks(FRAMES_AT_ONCE * pcm.frame_size()) {
        let values = pcm.encoding.decode(bytes, &mut scratch);
        if channels == 1 {
            mono.extend(values.iter().map(|&value| convert(value)));
        } else {
            let sums = values.chunks_exact(channels).map(|frame| frame.iter().copied().map(i32::from).sum::<i32>());
            mono.extend(sums.map(|sum| convert((sum / channels as i32) as i16)));
        }
    }
    mono
}
