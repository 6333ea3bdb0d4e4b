//! The mixer through the functions of `quake.h`.

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use anyhow::Result;
use quake::mixer::{handle::*, output::*, pcm::*, sample::*, voices::*};
use quake_mixer::{AMBIENTS, Listener, MAX_VOICES, Sound, StaticSound, Volumes};

use super::interface::{Interface, Mode, SampleFacts, Setup, WavFacts};
use crate::options::Options;
use crate::suite::{c_call, c_status};

pub struct CMixer {
    handle: *mut QuakeMixer,
    desc: QuakeMixerDesc,
}

impl Drop for CMixer {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { quake_mixer_free(self.handle) }
    }
}

pub struct CSample(*mut QuakeSample);

impl Drop for CSample {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { quake_sample_free(self.0) }
    }
}

fn loop_start(frame: u32) -> i64 {
    if frame == QUAKE_NO_LOOP { -1 } else { frame.into() }
}

// Every call passes live handles, and pointers to values and slices that outlive it.
#[expect(clippy::undocumented_unsafe_blocks)]
impl Interface for CMixer {
    type Sample = CSample;

    fn parse(bytes: &[u8]) -> Result<WavFacts> {
        let mut wav = MaybeUninit::uninit();
        c_call(|error| unsafe { quake_wav_parse(bytes.as_ptr(), bytes.len(), wav.as_mut_ptr(), error) })?;
        let wav = unsafe { wav.assume_init() };
        let width = match wav.pcm.encoding {
            QUAKE_PCM_U8 => 1,
            QUAKE_PCM_I16 => 2,
            QUAKE_PCM_I24 => 3,
            QUAKE_PCM_F64 => 8,
            _ => 4,
        };
        let in_file = wav.pcm.data_size / (width * wav.pcm.channels as usize);
        // The vectors record id's reader, which knows no loops but a cue's.
        let (loop_start, played) = match wav.loop_source {
            QUAKE_LOOP_CUE => (wav.loop_start.into(), wav.frames as usize),
            _ => (-1, in_file),
        };
        let frames = WavFacts::count_frames(played, in_file, wav.pcm.channels);
        let data_offset = wav.pcm.data.addr() - bytes.as_ptr().addr();
        Ok(WavFacts { rate: wav.pcm.rate, width, channels: wav.pcm.channels, loop_start, frames, data_offset })
    }

    fn describe(sample: &CSample) -> Result<SampleFacts> {
        let mut info = QuakeSampleInfo::default();
        c_status(unsafe { quake_sample_info(sample.0, &raw mut info) })?;
        let mut frames = vec![0; info.frames as usize];
        c_status(unsafe { quake_sample_read(sample.0, 0, frames.as_mut_ptr(), frames.len()) })?;
        Ok(SampleFacts::new(&frames, loop_start(info.loop_start), info.bits))
    }

    fn create(Setup { mode, rate, channels, seed }: Setup, options: &Options) -> Result<Self> {
        let base = if mode == Mode::Exact { quake_mixer_desc_exact(rate) } else { quake_mixer_desc_default(rate) };
        let desc = QuakeMixerDesc { channels: channels as u32, seed, simd: options.c_simd(), ..base };
        let mut handle = null_mut();
        c_call(|error| unsafe { quake_mixer_new(&desc, &raw mut handle, error) })?;
        Ok(Self { handle, desc })
    }

    fn load(&self, wav: &[u8], as_8bit: bool) -> Result<CSample> {
        let mut sample = null_mut();
        c_call(|error| unsafe {
            quake_sample_load(&self.desc, wav.as_ptr(), wav.len(), as_8bit.into(), &raw mut sample, error)
        })?;
        Ok(CSample(sample))
    }

    fn set_sample(&mut self, number: u32, sample: Option<&CSample>) -> Result<()> {
        let sample = sample.map_or(null(), |sample| sample.0.cast_const());
        c_call(|error| unsafe { quake_mixer_set_sample(self.handle, number, sample, error) })
    }

    fn change_volumes(&mut self, change: impl FnOnce(Volumes) -> Volumes) -> Result<()> {
        let mut volumes = QuakeVolumes::default();
        c_status(unsafe { quake_mixer_volumes(self.handle, &raw mut volumes) })?;
        let QuakeVolumes { master, stream, ambient, ambient_fade } = volumes;
        let Volumes { master, stream, ambient, ambient_fade } =
            change(Volumes { master, stream, ambient, ambient_fade });
        c_status(unsafe {
            quake_mixer_set_volumes(self.handle, &QuakeVolumes { master, stream, ambient, ambient_fade })
        })
    }

    fn set_ambient_samples(&mut self, samples: [Option<u32>; AMBIENTS]) -> Result<()> {
        let samples = samples.map(|sample| sample.unwrap_or(QUAKE_NO_SAMPLE));
        c_status(unsafe { quake_mixer_set_ambient_samples(self.handle, samples.as_ptr()) })
    }

    fn start(&mut self, Sound { sample, entity, channel, origin, volume, attenuation }: Sound) -> Result<()> {
        let sound = QuakeSound { sample, entity, channel, origin: origin.into(), volume, attenuation };
        c_status(unsafe { quake_mixer_start(self.handle, &sound, null_mut()) })
    }

    fn start_local(&mut self, sample: u32) -> Result<()> {
        c_status(unsafe { quake_mixer_start_local(self.handle, sample, null_mut()) })
    }

    fn add_static(&mut self, StaticSound { sample, origin, level, attenuation }: StaticSound) -> Result<()> {
        let sound = QuakeStaticSound { sample, origin: origin.into(), level: level.into(), attenuation };
        c_status(unsafe { quake_mixer_add_static(self.handle, &sound, null_mut()) })
    }

    fn stop(&mut self, entity: i32, channel: i32) -> Result<()> {
        c_status(unsafe { quake_mixer_stop(self.handle, entity, channel) })
    }

    fn stop_all(&mut self) -> Result<()> {
        c_status(unsafe { quake_mixer_stop_all(self.handle) })
    }

    fn update(&mut self, Listener { origin, right, entity, ambient_levels }: Listener, seconds: f64) -> Result<()> {
        let listener = QuakeListener {
            origin: origin.into(),
            right: right.into(),
            entity,
            has_ambient_levels: ambient_levels.is_some().into(),
            ambient_levels: ambient_levels.unwrap_or_default(),
        };
        c_status(unsafe { quake_mixer_update(self.handle, &listener, seconds) })
    }

    fn mix_i16(&mut self, values: &mut [i16]) -> Result<()> {
        let frames = values.len() / self.desc.channels as usize;
        c_status(unsafe { quake_mixer_mix_i16(self.handle, values.as_mut_ptr(), frames) })
    }

    fn mix_u8(&mut self, values: &mut [u8]) -> Result<()> {
        let frames = values.len() / self.desc.channels as usize;
        c_status(unsafe { quake_mixer_mix_u8(self.handle, values.as_mut_ptr(), frames) })
    }

    fn list_voices(&self) -> Result<Vec<[u64; 6]>> {
        let (mut voices, mut count) = (vec![QuakeVoiceInfo::default(); MAX_VOICES], 0);
        c_status(unsafe { quake_mixer_voices(self.handle, voices.as_mut_ptr(), voices.len(), &raw mut count) })?;
        let rows = voices[..count].iter().map(|voice| {
            let [left, right] = voice.sides.map(u64::from);
            [voice.slot.into(), voice.sample.into(), left, right, voice.position, voice.end]
        });
        Ok(rows.collect())
    }
}
