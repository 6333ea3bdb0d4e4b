//! The mixer, behind a lock so that an audio callback and the game can share it.

use std::sync::{Mutex, MutexGuard};

use bytemuck::Pod;
use numpy::prelude::*;
use numpy::{Element, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use quake_mixer::{
    AMBIENTS, Channels, Config, Encoding, Listener, Output, Pcm, Resampler, Sample, SampleOptions, Sound, StaticSound,
    Volumes,
};

use crate::convert::{Any, Column, Result, Vector, check_index, in_place, invalid, tuple, unpoisoned};

/// Mixing fewer frames than this takes a microsecond or two.
const WORTH_RELEASING: usize = 256;

/// Samples, whether they are `f32` rather than `i16`, their channels and their rate.
type Audio<'a> = (&'a [u8], bool, u16, u32);

fn pcm((data, is_float, channels, rate): Audio) -> Pcm {
    Pcm { encoding: if is_float { Encoding::F32 } else { Encoding::I16 }, channels, rate, data }
}

#[pyclass(frozen, module = "libquake._native")]
pub struct Mixer(Mutex<quake_mixer::Mixer>, Config);

impl Mixer {
    fn lock(&self) -> MutexGuard<'_, quake_mixer::Mixer> {
        unpoisoned(self.0.lock())
    }

    /// The mixer, if it has this sample. To the crate a missing one is merely silent.
    fn having(&self, sample: u32) -> Result<MutexGuard<'_, quake_mixer::Mixer>> {
        let mixer = Some(self.lock()).filter(|mixer| mixer.sample(sample).is_some());
        mixer.ok_or_else(|| invalid(format_args!("sample {sample} is not loaded")))
    }

    /// Gives a sample the first free number.
    fn keep(&self, sample: Sample) -> Result<u32> {
        let mut mixer = self.lock();
        let free = (0..self.1.samples as u32).find(|&number| mixer.sample(number).is_none());
        let number = free.ok_or_else(|| invalid(format_args!("all {} samples are in use", self.1.samples)))?;
        mixer.set_sample(number, Some(sample))?;
        Ok(number)
    }

    fn mix_as<T: Element + Pod + Output>(&self, out: &Any) -> Result<()> {
        let (py, mut out, channels) = (out.py(), in_place::<T>("out", out)?, self.1.channels.count());
        if out.ndim() != 2 || out.shape()[1] != channels {
            return Err(invalid(format_args!("out must have shape (frames, {channels}), not {}", tuple(out.shape()))));
        }
        let values = out.as_slice_mut().map_err(invalid)?;
        let is_short = values.len() < WORTH_RELEASING * channels;
        let mut mix = || self.lock().mix(values);
        if is_short {
            mix()
        } else {
            py.detach(mix)
        }
        Ok(())
    }
}

#[pymethods]
impl Mixer {
    #[new]
    fn new(rate: u32, channels: i64, exact: bool, interpolate: bool, voices: usize, seed: u32) -> Result<Self> {
        let channels = match channels {
            1 => Channels::Mono,
            2 => Channels::Stereo,
            _ => return Err(invalid(format_args!("channels must be 1 or 2, not {channels}"))),
        };
        let preset = if exact { Config::exact(rate) } else { Config::new(rate) };
        let resampler = if interpolate { Resampler::Linear } else { Resampler::Step };
        let config = Config { channels, resampler, dynamic_voices: voices, seed, ..preset };
        Ok(Self(Mutex::new(quake_mixer::Mixer::new(config)?), config))
    }

    fn load(&self, py: Python, wav: &[u8], as_8bit: bool) -> Result<u32> {
        self.keep(py.detach(|| Sample::from_wav(wav, SampleOptions { as_8bit, ..self.1.sample_options() }))?)
    }

    fn load_pcm(&self, py: Python, audio: Audio, loop_start: Option<usize>) -> Result<u32> {
        let pcm = pcm(audio);
        loop_start.map(|start| check_index("frame", start.try_into().unwrap_or(i64::MAX), pcm.frames())).transpose()?;
        self.keep(py.detach(|| Sample::from_pcm(pcm, loop_start, self.1.sample_options()))?)
    }

    fn unload(&self, sample: u32) -> Result<()> {
        Ok(self.having(sample)?.set_sample(sample, None).map(drop)?)
    }

    fn play(&self, sample: u32, origin: Vector, source: (i32, i32), volume: f32, attenuation: f32) -> Result<bool> {
        let (entity, channel) = source;
        Ok(self.having(sample)?.start(Sound { sample, entity, channel, origin: origin.0, volume, attenuation }))
    }

    fn play_local(&self, sample: u32) -> Result<bool> {
        Ok(self.having(sample)?.start_local(sample))
    }

    fn add_loop(&self, sample: u32, origin: Vector, volume: f32, attenuation: f32) -> Result<bool> {
        let level = (volume * 255.0).round() as u8;
        Ok(self.having(sample)?.add_static(StaticSound { sample, origin: origin.0, level, attenuation }))
    }

    fn set_ambients(&self, samples: [Option<u32>; AMBIENTS]) {
        self.lock().set_ambient_samples(samples);
    }

    fn stop(&self, entity: i32, channel: i32) {
        self.lock().stop(entity, channel);
    }

    fn stop_all(&self) {
        self.lock().stop_all();
    }

    fn listen(&self, origin: Vector, right: Vector, entity: i32, levels: Option<&Any>, seconds: f64) -> Result<()> {
        let levels = levels.map(|levels| Column::<u8>::read("ambient_levels", levels)).transpose()?;
        let levels = levels.map(|levels| levels.items().try_into()).transpose();
        let ambient_levels = levels.map_err(|_| invalid("ambient_levels must be four numbers"))?;
        self.lock().update(Listener { origin: origin.0, right: right.0, entity, ambient_levels }, seconds);
        Ok(())
    }

    fn set_volumes(&self, master: Option<f32>, stream: Option<f32>, ambient: Option<f32>, fade: Option<f32>) {
        let mut mixer = self.lock();
        let old = mixer.volumes();
        mixer.set_volumes(Volumes {
            master: master.unwrap_or(old.master),
            stream: stream.unwrap_or(old.stream),
            ambient: ambient.unwrap_or(old.ambient),
            ambient_fade: fade.unwrap_or(old.ambient_fade),
        });
    }

    fn queue(&self, py: Python, audio: Audio) -> Result<usize> {
        Ok(py.detach(|| self.lock().queue_stream(pcm(audio)))?)
    }

    fn mix(&self, out: &Bound<PyUntypedArray>) -> Result<()> {
        let dtype = out.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            (b'i', 2) => self.mix_as::<i16>(out),
            (b'u', 1) => self.mix_as::<u8>(out),
            (b'i', 4) => self.mix_as::<i32>(out),
            (b'f', 4) => self.mix_as::<f32>(out),
            _ => Err(PyTypeError::new_err(format!("sound is int16, uint8, int32 or float32, not {dtype}")).into()),
        }
    }

    fn skip(&self, frames: u64) {
        self.lock().skip(frames);
    }

    fn clock(&self) -> u64 {
        self.lock().clock()
    }
}
