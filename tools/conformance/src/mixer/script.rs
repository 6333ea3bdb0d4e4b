//! `mixer-script`: calls, and the sound that they paint.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use quake_mixer::{AMBIENTS, Listener, Sound, StaticSound, Vec3, Volumes};
use serde::Deserialize;

use super::interface::{Interface, Mode, SampleFacts, Setup};
use super::read_sound;
use crate::options::Options;
use crate::suite::{Tally, timed};
use crate::vectors::VectorFile;

#[derive(Deserialize)]
struct Header {
    data: String,
    rate: u32,
    random_seed: u32,
    output_channels: Option<usize>,
    output_bits: Option<u32>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Op {
    Load {
        sample: u32,
        path: String,
        #[serde(default)]
        as_8bit: bool,
        expect: Option<Loaded>,
    },
    Set {
        volume: Option<f32>,
        ambient_level: Option<f32>,
        ambient_fade: Option<f32>,
        ambient_samples: Option<[Option<u32>; AMBIENTS]>,
    },
    Start {
        sample: u32,
        entity: i32,
        channel: i32,
        origin: [f32; 3],
        volume: f32,
        attenuation: f32,
    },
    Local {
        sample: u32,
    },
    Static {
        sample: u32,
        origin: [f32; 3],
        volume: f32,
        attenuation: f32,
    },
    Stop {
        entity: i32,
        channel: i32,
    },
    StopAll,
    Listener {
        origin: [f32; 3],
        right: [f32; 3],
        view_entity: i32,
        ambient: Option<[u8; AMBIENTS]>,
        frame_time: f64,
    },
    Paint {
        frames: usize,
        expect: Option<Painted>,
    },
}

#[derive(Deserialize)]
struct Loaded {
    loaded: bool,
    #[serde(flatten)]
    facts: Option<SampleFacts>,
}

#[derive(Deserialize)]
struct Painted {
    crc: u32,
    channels: Option<Vec<[i64; 6]>>,
}

pub struct Script {
    header: Header,
    ops: Vec<Op>,
    sounds: HashMap<String, Vec<u8>>,
}

impl Script {
    pub fn read(file: &VectorFile, options: &Options) -> Result<Self> {
        let (header, ops): (Header, Vec<Op>) = (file.header()?, file.lines()?);
        ensure!(matches!(header.output_channels, None | Some(1 | 2)), "`output_channels` is neither 1 nor 2");
        ensure!(matches!(header.output_bits, None | Some(8 | 16)), "`output_bits` is neither 8 nor 16");
        let mut sounds = HashMap::new();
        for op in &ops {
            if let Op::Load { path, .. } = op {
                sounds.insert(path.clone(), read_sound(file, options, &header.data, path)?);
            }
        }
        Ok(Self { header, ops, sounds })
    }

    pub fn check<M: Interface>(&self, options: &Options) -> Result<Tally> {
        let mut player = Player::<M>::new(self, Mode::Exact, options)?;
        let mut tally = Tally::default();
        for (op, line) in self.ops.iter().zip(2..) {
            player.run(op)?;
            match op {
                Op::Load { expect: Some(Loaded { loaded, facts }), .. } => {
                    let got = player.last_loaded.as_ref().map(M::describe).transpose()?;
                    let passed = got.is_some() == *loaded && got == *facts;
                    tally.record(line, passed, || format!("expected {facts:?}, got {got:?}"));
                }
                Op::Paint { frames, expect: Some(Painted { crc, channels }) } => {
                    let got = player.crc(*frames);
                    tally.record(line, got == *crc, || {
                        let voices = player.mixer.list_voices();
                        format!("expected CRC {crc} with the voices {channels:?}, got {got} with {voices:?}")
                    });
                }
                _ => {}
            }
        }
        Ok(tally)
    }

    /// The time of every line but the loads, and the frames painted.
    pub fn time<M: Interface>(&self, mode: Mode, options: &Options) -> Result<(Duration, usize)> {
        let is_load = |op: &Op| matches!(op, Op::Load { .. });
        let mut player = Player::<M>::new(self, mode, options)?;
        let mut time = Duration::ZERO;
        for ops in self.ops.chunk_by(|first, second| is_load(first) == is_load(second)) {
            let taken = timed(|| ops.iter().try_for_each(|op| player.run(op)))?;
            if !is_load(&ops[0]) {
                time += taken;
            }
        }
        Ok((time, self.painted().sum()))
    }

    fn painted(&self) -> impl Iterator<Item = usize> {
        self.ops.iter().filter_map(|op| if let Op::Paint { frames, .. } = op { Some(*frames) } else { None })
    }
}

enum Buffer {
    U8(Vec<u8>),
    I16(Vec<i16>),
}

struct Player<'a, M: Interface> {
    script: &'a Script,
    mixer: M,
    channels: usize,
    buffer: Buffer,
    last_loaded: Option<M::Sample>,
}

impl<'a, M: Interface> Player<'a, M> {
    fn new(script: &'a Script, mode: Mode, options: &Options) -> Result<Self> {
        let Header { rate, random_seed: seed, output_channels, output_bits, .. } = script.header;
        let channels = output_channels.unwrap_or(2);
        let values = script.painted().max().unwrap_or(0) * channels;
        let buffer = if output_bits == Some(8) { Buffer::U8(vec![0; values]) } else { Buffer::I16(vec![0; values]) };
        let mut mixer = M::create(Setup { mode, rate, channels, seed }, options)?;
        // id's listener is all zeros until it is first set.
        mixer.update(Listener { origin: Vec3::ZERO, right: Vec3::ZERO, entity: 0, ambient_levels: None }, 0.0)?;
        Ok(Self { script, mixer, channels, buffer, last_loaded: None })
    }

    fn run(&mut self, op: &Op) -> Result<()> {
        let mixer = &mut self.mixer;
        match *op {
            Op::Load { sample, ref path, as_8bit, .. } => {
                self.last_loaded = mixer.load(&self.script.sounds[path], as_8bit).ok();
                mixer.set_sample(sample, self.last_loaded.as_ref())
            }
            Op::Set { volume, ambient_level, ambient_fade, ambient_samples } => {
                mixer.change_volumes(|old| Volumes {
                    master: volume.unwrap_or(old.master),
                    ambient: ambient_level.unwrap_or(old.ambient),
                    ambient_fade: ambient_fade.unwrap_or(old.ambient_fade),
                    ..old
                })?;
                ambient_samples.map_or(Ok(()), |samples| mixer.set_ambient_samples(samples))
            }
            Op::Start { sample, entity, channel, origin, volume, attenuation } => {
                mixer.start(Sound { sample, entity, channel, origin: origin.into(), volume, attenuation })
            }
            Op::Local { sample } => mixer.start_local(sample),
            Op::Static { sample, origin, volume, attenuation } => {
                let (level, attenuation) = (volume as u8, attenuation / 64.0);
                mixer.add_static(StaticSound { sample, origin: origin.into(), level, attenuation })
            }
            Op::Stop { entity, channel } => mixer.stop(entity, channel),
            Op::StopAll => mixer.stop_all(),
            Op::Listener { origin, right, view_entity: entity, ambient: ambient_levels, frame_time } => mixer
                .update(Listener { origin: origin.into(), right: right.into(), entity, ambient_levels }, frame_time),
            Op::Paint { frames, .. } => match black_box(&mut self.buffer) {
                Buffer::U8(values) => mixer.mix_u8(&mut values[..frames * self.channels]),
                Buffer::I16(values) => mixer.mix_i16(&mut values[..frames * self.channels]),
            },
        }
    }

    fn crc(&self, frames: usize) -> u32 {
        let count = frames * self.channels;
        match &self.buffer {
            Buffer::U8(values) => crc32fast::hash(&values[..count]),
            Buffer::I16(values) => {
                crc32fast::hash(&values[..count].iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())
            }
        }
    }
}
