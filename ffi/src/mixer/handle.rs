//! Making a mixer, and its settings.

use quake_mixer::{Channels, Config, Faults, Mixer, Resampler, Volumes};

use super::failure;
use crate::pointer::{borrow, borrow_mut, descriptor, free_handle, into_handle, output};
use crate::simd::{self, QUAKE_SIMD_AUTO, QuakeSimd};
use crate::status::{Failure, QuakeError, QuakeStatus, guard, guard_explaining};

/// Voices in, PCM out. One thread at a time may use it. No quake_mixer_* function takes a lock, and when they succeed
/// only _new, _free, _load_sample and _set_sample use the allocator: the rest are safe in an audio callback.
pub struct QuakeMixer(pub(super) Mixer);

/// What follows a loop's restart is added at the start of a 512-frame block: a click on every lap.
pub const QUAKE_MIXER_FAULT_SEAM: u32 = 1;
/// Resampling steps in 256ths, which plays 11,025 Hz sounds 1.4% flat at 48,000 Hz.
pub const QUAKE_MIXER_FAULT_STEP: u32 = 2;
/// Above 100 updates a second an ambient never fades in.
pub const QUAKE_MIXER_FAULT_AMBIENT: u32 = 4;
/// Half of the dynamic voices cannot be stopped, and entity 0 stops an ambient.
pub const QUAKE_MIXER_FAULT_STOP: u32 = 8;
/// The random start of a doubled sound can pass the sample's end.
pub const QUAKE_MIXER_FAULT_OFFSET: u32 = 16;
/// A voice out of earshot stands still, then jumps.
pub const QUAKE_MIXER_FAULT_SILENT: u32 = 32;
/// A very loud sum wraps around.
pub const QUAKE_MIXER_FAULT_WRAP: u32 = 64;
/// Only plain mono WAV files of 8 or 16 bits load, and loops in `smpl` chunks are ignored.
pub const QUAKE_MIXER_FAULT_FORMATS: u32 = 128;

/// Each frame is held until the next is due: Quake's sound.
pub const QUAKE_RESAMPLER_STEP: u32 = 0;
/// Frames are interpolated.
pub const QUAKE_RESAMPLER_LINEAR: u32 = 1;

/// What is fixed when a mixer is made.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeMixerDesc {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// Output frames a second, from 1,000 to 768,000.
    pub rate: u32,
    /// 1, or 2 (the default) for left and right.
    pub channels: u32,
    /// How many started sounds can play at once. Default 8.
    pub dynamic_voices: u32,
    /// How many static sounds a level can have. Default 1,024; with the dynamic voices, at most 4,092.
    pub static_voices: u32,
    /// Sample numbers are below this. Default 2,048, at most 65,536.
    pub samples: u32,
    /// How many output frames the stream can hold. Default 16,384, at most 2^24.
    pub stream_frames: u32,
    /// One of the QUAKE_RESAMPLER_* values. Default QUAKE_RESAMPLER_STEP.
    pub resampler: u32,
    /// The QUAKE_MIXER_FAULT_* bits of id's faults to reproduce. Default none.
    pub faults: u32,
    /// The seed of the random offsets that keep two copies of a sound apart. Default 1.
    pub seed: u32,
    /// The instruction set. Default QUAKE_SIMD_AUTO.
    pub simd: QuakeSimd,
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

impl QuakeMixerDesc {
    fn of(config: Config) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            rate: config.rate,
            channels: config.channels.count() as u32,
            dynamic_voices: config.dynamic_voices as u32,
            static_voices: config.static_voices as u32,
            samples: config.samples as u32,
            stream_frames: config.stream_frames as u32,
            resampler: QUAKE_RESAMPLER_STEP,
            faults: config.faults.bits(),
            seed: config.seed,
            simd: QUAKE_SIMD_AUTO,
            reserved: [0; 8],
        }
    }

    pub(super) fn config(&self) -> Result<Config, Failure> {
        let config = Config {
            rate: self.rate,
            channels: match self.channels {
                1 => Channels::Mono,
                2 => Channels::Stereo,
                _ => return Err(Failure::argument("`channels` is neither 1 nor 2")),
            },
            dynamic_voices: self.dynamic_voices as usize,
            static_voices: self.static_voices as usize,
            samples: self.samples as usize,
            stream_frames: self.stream_frames as usize,
            resampler: match self.resampler {
                QUAKE_RESAMPLER_STEP => Resampler::Step,
                QUAKE_RESAMPLER_LINEAR => Resampler::Linear,
                _ => return Err(Failure::argument("`resampler` is not one of the QUAKE_RESAMPLER_* values")),
            },
            faults: Faults::from_bits(self.faults).ok_or_else(|| Failure::argument("`faults` has an unknown bit"))?,
            seed: self.seed,
            simd: simd::level(self.simd)?,
        };
        config.check().map_err(failure)?;
        Ok(config)
    }
}

/// The defaults for an output of `rate` frames a second: id's sound, with its faults mended.
#[unsafe(no_mangle)]
pub extern "C" fn quake_mixer_desc_default(rate: u32) -> QuakeMixerDesc {
    QuakeMixerDesc::of(Config::new(rate))
}

/// WinQuake's mixer, bit for bit: its voice counts and all of its faults.
#[unsafe(no_mangle)]
pub extern "C" fn quake_mixer_desc_exact(rate: u32) -> QuakeMixerDesc {
    QuakeMixerDesc::of(Config::exact(rate))
}

/// Makes a silent mixer. Its listener is entity 1, at the origin and facing east.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_new(
    desc: *const QuakeMixerDesc,
    mixer: *mut *mut QuakeMixer,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (config, mixer) = (descriptor(desc, "desc")?.config()?, output(mixer, "mixer")?);
            mixer.write(into_handle(QuakeMixer(Mixer::new(config).map_err(failure)?)));
            Ok(())
        })
    }
}

/// Frees a mixer, and its share of its samples.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_free(mixer: *mut QuakeMixer) {
    // SAFETY: the header's rules.
    unsafe { free_handle(mixer) }
}

/// The settings that a player can change while sound plays. Negative values and NaN count as 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeVolumes {
    /// The gain of all voices, Quake's `volume`. At first 0.7.
    pub master: f32,
    /// The gain of the stream, to which `master` does not apply. At first 1.
    pub stream: f32,
    /// The gain of the ambients, Quake's `ambient_level`. At first 0.3.
    pub ambient: f32,
    /// How fast the ambients fade, in 255ths of full level a second, Quake's `ambient_fade`. At first 100.
    pub ambient_fade: f32,
}

/// Gets the volumes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_volumes(mixer: *const QuakeMixer, volumes: *mut QuakeVolumes) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (mixer, volumes) = unsafe { (borrow(mixer, "mixer")?, output(volumes, "volumes")?) };
        let Volumes { master, stream, ambient, ambient_fade } = mixer.0.volumes();
        volumes.write(QuakeVolumes { master, stream, ambient, ambient_fade });
        Ok(())
    })
}

/// Changes the volumes. Those of the ambients take effect at the next quake_mixer_update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_set_volumes(mixer: *mut QuakeMixer, volumes: *const QuakeVolumes) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (mixer, volumes) = unsafe { (borrow_mut(mixer, "mixer")?, borrow(volumes, "volumes")?) };
        let &QuakeVolumes { master, stream, ambient, ambient_fade } = volumes;
        mixer.0.set_volumes(Volumes { master, stream, ambient, ambient_fade });
        Ok(())
    })
}
