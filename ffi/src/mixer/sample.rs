//! Samples, and a mixer's table of them.

use quake_mixer::{Sample, SampleOptions};

use super::handle::{QuakeMixer, QuakeMixerDesc};
use super::pcm::{QUAKE_NO_LOOP, QuakePcm, borrow_pcm};
use super::{failure, file_failure};
use crate::pointer::{borrow, borrow_mut, descriptor, free_handle, into_handle, output, slice, slice_mut};
use crate::status::{Failure, QuakeError, QuakeStatus, guard, guard_explaining};

/// A mono sound, prepared for one output rate. It never changes, so any threads and mixers may share it.
pub struct QuakeSample(Sample);

unsafe fn options(desc: *const QuakeMixerDesc, as_8bit: u32) -> Result<SampleOptions, Failure> {
    // SAFETY: the header's rules.
    let config = unsafe { descriptor(desc, "desc")? }.config()?;
    Ok(SampleOptions { as_8bit: as_8bit != 0, ..config.sample_options() })
}

/// Loads a WAV file of `size` bytes for the mixers made from `desc`, and copies what it needs. Several channels are
/// averaged into one. `as_8bit` keeps only 8 bits, like Quake's `loadas8bit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_sample_load(
    desc: *const QuakeMixerDesc,
    bytes: *const u8,
    size: usize,
    as_8bit: u32,
    sample: *mut *mut QuakeSample,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (bytes, sample) = (slice(bytes, size, "bytes")?, output(sample, "sample")?);
            let loaded = Sample::from_wav(bytes, options(desc, as_8bit)?).map_err(file_failure)?;
            sample.write(into_handle(QuakeSample(loaded)));
            Ok(())
        })
    }
}

/// As quake_sample_load, for sound that the host has decoded. `loop_start` is a frame of `pcm`, or QUAKE_NO_LOOP.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_sample_new(
    desc: *const QuakeMixerDesc,
    pcm: *const QuakePcm,
    loop_start: u32,
    as_8bit: u32,
    sample: *mut *mut QuakeSample,
    error: *mut QuakeError,
) -> QuakeStatus {
    let loop_start = (loop_start != QUAKE_NO_LOOP).then_some(loop_start as usize);
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (pcm, sample) = (borrow_pcm(pcm)?, output(sample, "sample")?);
            let loaded = Sample::from_pcm(pcm, loop_start, options(desc, as_8bit)?).map_err(failure)?;
            sample.write(into_handle(QuakeSample(loaded)));
            Ok(())
        })
    }
}

/// Gives up the caller's share of a sample. A mixer that holds it keeps its own: see quake_mixer_set_sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_sample_free(sample: *mut QuakeSample) {
    // SAFETY: the header's rules.
    unsafe { free_handle(sample) }
}

/// What a sample is like.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeSampleInfo {
    /// The output rate that it was prepared for, in Hz.
    pub rate: u32,
    /// Its length, in output frames.
    pub frames: u32,
    /// The output frame that follows the last one, or QUAKE_NO_LOOP.
    pub loop_start: u32,
    /// The bits kept of each frame: 8 or 16.
    pub bits: u32,
}

/// Describes a sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_sample_info(sample: *const QuakeSample, info: *mut QuakeSampleInfo) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeSample(sample), info) = unsafe { (borrow(sample, "sample")?, output(info, "info")?) };
        let loop_start = sample.loop_start().map_or(QUAKE_NO_LOOP, |start| start as u32);
        info.write(QuakeSampleInfo {
            rate: sample.rate(),
            frames: sample.frames() as u32,
            loop_start,
            bits: sample.bits(),
        });
        Ok(())
    })
}

/// Copies `count` output frames from the frame `first` on, scaled to 16 bits. Those past the end are 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_sample_read(
    sample: *const QuakeSample,
    first: usize,
    frames: *mut i16,
    count: usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (sample, frames) = unsafe { (borrow(sample, "sample")?, slice_mut(frames, count, "frames")?) };
        for (index, frame) in frames.iter_mut().enumerate() {
            *frame = sample.0.frame(first.saturating_add(index));
        }
        Ok(())
    })
}

/// Makes `sample` the mixer's sample `number`, or with NULL removes that one. The voices that played it stop.
///
/// The host chooses the numbers, below the descriptor's `samples`. The mixer takes a share of the sample, so the caller
/// may free its handle at once. The memory is freed by whoever gives up the last share: a host that keeps its handle
/// until the sample has been removed never makes this call use the allocator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_set_sample(
    mixer: *mut QuakeMixer,
    number: u32,
    sample: *const QuakeSample,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let sample = if sample.is_null() { None } else { Some(borrow(sample, "sample")?.0.clone()) };
            borrow_mut(mixer, "mixer")?.0.set_sample(number, sample).map(drop).map_err(failure)
        })
    }
}

/// Loads a WAV file of `size` bytes as sample `number`: quake_sample_load and quake_mixer_set_sample in one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_load_sample(
    mixer: *mut QuakeMixer,
    number: u32,
    bytes: *const u8,
    size: usize,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            borrow_mut(mixer, "mixer")?.0.load_sample(number, slice(bytes, size, "bytes")?).map_err(file_failure)
        })
    }
}
