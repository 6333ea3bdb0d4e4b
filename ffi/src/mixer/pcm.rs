//! Uncompressed sound, and WAV files.

use core::ffi::c_void;

use quake_formats::wav::{Encoding, LoopSource, Pcm, Wav};

use crate::pointer::{borrow, output, slice};
use crate::status::{Failure, QuakeError, QuakeStatus, guard_explaining};

/// Unsigned, with silence at 128.
pub const QUAKE_PCM_U8: u32 = 0;
/// Signed, in two bytes.
pub const QUAKE_PCM_I16: u32 = 1;
/// Signed, in three bytes.
pub const QUAKE_PCM_I24: u32 = 2;
/// Signed, in the low three of four bytes.
pub const QUAKE_PCM_I24_IN_32: u32 = 3;
/// Signed, in four bytes.
pub const QUAKE_PCM_I32: u32 = 4;
/// A float from -1 to 1.
pub const QUAKE_PCM_F32: u32 = 5;
/// A double from -1 to 1.
pub const QUAKE_PCM_F64: u32 = 6;

/// The `loop_start` of a sound that does not loop.
pub const QUAKE_NO_LOOP: u32 = 0xffff_ffff;

/// The file has no loop.
pub const QUAKE_LOOP_NONE: u32 = 0;
/// The loop is from a `cue ` chunk, as in id's files.
pub const QUAKE_LOOP_CUE: u32 = 1;
/// The loop is from a `smpl` chunk, which id's engines ignore.
pub const QUAKE_LOOP_SAMPLER: u32 = 2;

/// Frames of sound, each with one little-endian value for every channel.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakePcm {
    /// The frames, which stay the caller's and need no alignment.
    pub data: *const c_void,
    /// Their size, in bytes.
    pub data_size: usize,
    /// One of the QUAKE_PCM_* values.
    pub encoding: u32,
    /// The values in a frame.
    pub channels: u32,
    /// Frames a second.
    pub rate: u32,
}

pub(super) unsafe fn borrow_pcm<'a>(pcm: *const QuakePcm) -> Result<Pcm<'a>, Failure> {
    // SAFETY: the header's rules.
    let pcm = unsafe { borrow(pcm, "pcm")? };
    Ok(Pcm {
        encoding: match pcm.encoding {
            QUAKE_PCM_U8 => Encoding::U8,
            QUAKE_PCM_I16 => Encoding::I16,
            QUAKE_PCM_I24 => Encoding::I24,
            QUAKE_PCM_I24_IN_32 => Encoding::I24In32,
            QUAKE_PCM_I32 => Encoding::I32,
            QUAKE_PCM_F32 => Encoding::F32,
            QUAKE_PCM_F64 => Encoding::F64,
            _ => return Err(Failure::argument("`encoding` is not one of the QUAKE_PCM_* values")),
        },
        channels: pcm.channels.try_into().map_err(|_| Failure::argument("`channels` is over 65,535"))?,
        rate: pcm.rate,
        // SAFETY: the header's rules.
        data: unsafe { slice(pcm.data.cast(), pcm.data_size, "pcm->data")? },
    })
}

/// What a WAV file holds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeWav {
    /// Every whole frame. It points into the file's bytes, and is valid as long as they are.
    pub pcm: QuakePcm,
    /// How many frames are heard: all of them, or those up to the end of the loop.
    pub frames: u32,
    /// The first frame of the loop, or QUAKE_NO_LOOP.
    pub loop_start: u32,
    /// One of the QUAKE_LOOP_* values.
    pub loop_source: u32,
}

/// Reads the header of a WAV file of `size` bytes. The error for a compressed file names its encoding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_wav_parse(
    bytes: *const u8,
    size: usize,
    wav: *mut QuakeWav,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (bytes, wav) = (slice(bytes, size, "bytes")?, output(wav, "wav")?);
            wav.write(describe(&Wav::parse(bytes).map_err(Failure::format)?));
            Ok(())
        })
    }
}

fn describe(wav: &Wav<'_>) -> QuakeWav {
    let Pcm { encoding, channels, rate, data } = wav.pcm;
    let encoding = match encoding {
        Encoding::U8 => QUAKE_PCM_U8,
        Encoding::I16 => QUAKE_PCM_I16,
        Encoding::I24 => QUAKE_PCM_I24,
        Encoding::I24In32 => QUAKE_PCM_I24_IN_32,
        Encoding::I32 => QUAKE_PCM_I32,
        Encoding::F32 => QUAKE_PCM_F32,
        Encoding::F64 => QUAKE_PCM_F64,
    };
    QuakeWav {
        pcm: QuakePcm { data: data.as_ptr().cast(), data_size: data.len(), encoding, channels: channels.into(), rate },
        frames: wav.played().frames().try_into().unwrap_or(u32::MAX),
        loop_start: wav.looped.map_or(QUAKE_NO_LOOP, |looped| looped.start as u32),
        loop_source: match wav.looped.map(|looped| looped.source) {
            None => QUAKE_LOOP_NONE,
            Some(LoopSource::Cue) => QUAKE_LOOP_CUE,
            Some(LoopSource::Sampler) => QUAKE_LOOP_SAMPLER,
        },
    }
}
