//! Mixing, and the stream that is added to it.

use quake_mixer::Output;

use super::failure;
use super::handle::QuakeMixer;
use super::pcm::{QuakePcm, borrow_pcm};
use crate::pointer::{borrow, borrow_mut, output, slice_mut};
use crate::status::{QuakeError, QuakeStatus, guard, guard_explaining};

unsafe fn mix<T: Output>(mixer: *mut QuakeMixer, values: *mut T, frames: usize) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let QuakeMixer(mixer) = borrow_mut(mixer, "mixer")?;
        mixer.mix(slice_mut(values, frames.saturating_mul(mixer.config().channels.count()), "values")?);
        Ok(())
    })
}

/// Overwrites `values` with the next `frames`, clipped. It has room for `frames` times the channels, interleaved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_mix_i16(mixer: *mut QuakeMixer, values: *mut i16, frames: usize) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { mix(mixer, values, frames) }
}

/// As quake_mixer_mix_i16, with silence at 128.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_mix_u8(mixer: *mut QuakeMixer, values: *mut u8, frames: usize) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { mix(mixer, values, frames) }
}

/// As quake_mixer_mix_i16, from -1 to just under 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_mix_f32(mixer: *mut QuakeMixer, values: *mut f32, frames: usize) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { mix(mixer, values, frames) }
}

/// As quake_mixer_mix_i16 and on the same scale, but not clipped, so that the host can add to it first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_mix_i32(mixer: *mut QuakeMixer, values: *mut i32, frames: usize) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { mix(mixer, values, frames) }
}

/// Moves on as if `frames` had been mixed, in a time that does not depend on their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_skip(mixer: *mut QuakeMixer, frames: u64) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { borrow_mut(mixer, "mixer") }.map(|mixer| mixer.0.skip(frames)))
}

/// Gets how many frames have been mixed or skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_clock(mixer: *const QuakeMixer, frames: *mut u64) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(frames, "frames")?.write(borrow(mixer, "mixer")?.0.clock());
        Ok(())
    })
}

/// Queues a copy of mono or stereo music or film sound, interpolated to the output rate. `taken` becomes how many of
/// its frames there was room for: offer the rest again after mixing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_queue_stream(
    mixer: *mut QuakeMixer,
    pcm: *const QuakePcm,
    taken: *mut usize,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (mixer, taken) = (borrow_mut(mixer, "mixer")?, output(taken, "taken")?);
            taken.write(mixer.0.queue_stream(borrow_pcm(pcm)?).map_err(failure)?);
            Ok(())
        })
    }
}

/// Gets how many output frames of the stream are waiting. When they run out it is silent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_stream_frames(mixer: *const QuakeMixer, frames: *mut usize) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(frames, "frames")?.write(borrow(mixer, "mixer")?.0.stream_frames());
        Ok(())
    })
}

/// Drops what is waiting in the stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_clear_stream(mixer: *mut QuakeMixer) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { borrow_mut(mixer, "mixer") }.map(|mixer| mixer.0.clear_stream()))
}
