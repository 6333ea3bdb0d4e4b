//! What the vectors need of either ABI.

use anyhow::Result;
use quake_mixer::{AMBIENTS, Listener, Sound, StaticSound, Volumes};
use serde::Deserialize;

use crate::options::Options;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Exact,
    Default,
}

#[derive(Clone, Copy)]
pub struct Setup {
    pub mode: Mode,
    pub rate: u32,
    pub channels: usize,
    pub seed: u32,
}

/// A WAV file's header.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct WavFacts {
    pub rate: u32,
    pub width: usize,
    pub channels: u32,
    pub loop_start: i64,
    pub frames: usize,
    pub data_offset: usize,
}

impl WavFacts {
    /// `frames` as id's reader counts it. Unless a marker gives the end, that is every value, so twice the frames of a
    /// stereo file.
    pub fn count_frames(played: usize, in_file: usize, channels: u32) -> usize {
        if played < in_file { played } else { in_file * channels as usize }
    }
}

/// A loaded sample.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct SampleFacts {
    pub frames: usize,
    pub loop_start: i64,
    pub width: u32,
    pub crc: u32,
}

impl SampleFacts {
    pub fn new(frames: &[i16], loop_start: i64, bits: u32) -> Self {
        // An 8-bit sample's value is the high byte.
        let skipped = usize::from(bits == 8);
        let bytes: Vec<u8> = frames.iter().flat_map(|frame| frame.to_le_bytes().into_iter().skip(skipped)).collect();
        Self { frames: frames.len(), loop_start, width: bits / 8, crc: crc32fast::hash(&bytes) }
    }
}

pub trait Interface: Sized {
    type Sample;

    fn parse(wav: &[u8]) -> Result<WavFacts>;
    fn describe(sample: &Self::Sample) -> Result<SampleFacts>;

    fn create(setup: Setup, options: &Options) -> Result<Self>;
    fn load(&self, wav: &[u8], as_8bit: bool) -> Result<Self::Sample>;
    fn set_sample(&mut self, number: u32, sample: Option<&Self::Sample>) -> Result<()>;
    fn change_volumes(&mut self, change: impl FnOnce(Volumes) -> Volumes) -> Result<()>;
    fn set_ambient_samples(&mut self, samples: [Option<u32>; AMBIENTS]) -> Result<()>;
    fn start(&mut self, sound: Sound) -> Result<()>;
    fn start_local(&mut self, sample: u32) -> Result<()>;
    fn add_static(&mut self, sound: StaticSound) -> Result<()>;
    fn stop(&mut self, entity: i32, channel: i32) -> Result<()>;
    fn stop_all(&mut self) -> Result<()>;
    fn update(&mut self, listener: Listener, seconds: f64) -> Result<()>;
    fn mix_i16(&mut self, values: &mut [i16]) -> Result<()>;
    fn mix_u8(&mut self, values: &mut [u8]) -> Result<()>;
    /// Each voice as slot, sample, left, right, position and end.
    fn list_voices(&self) -> Result<Vec<[u64; 6]>>;
}
