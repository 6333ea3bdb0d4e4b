//! From a sound's own rate to the output's.

use alloc::vec::Vec;

use bytemuck::Pod;
use fearless_simd::{prelude::*, u8x16, u32x16};

use super::{Resampler, SampleOptions};
use crate::Faults;
use crate::paint::{MAX_HOLD, TILE};

/// Positions in the source have this many bits of fraction.
const FRACTION: u32 = 32;
const ONE: u64 = 1 << FRACTION;

pub(super) struct Conversion {
    source_rate: u32,
    options: SampleOptions,
    /// Source frames for each output frame.
    step: u64,
}

impl Conversion {
    pub(super) fn new(source_rate: u32, options: SampleOptions) -> Self {
        let step = if options.faults.contains(Faults::STEP) {
            // Quirk: only 8 bits of fraction.
            ((source_rate as f32 / options.rate as f32 * 256.0) as u64) << (FRACTION - 8)
        } else {
            // Rounding up keeps a frame that is due exactly on an output frame from coming one late.
            (u64::from(source_rate) << FRACTION).div_ceil(options.rate.into())
        };
        Self { source_rate, options, step }
    }

    pub(super) fn output_frames(&self, source_frames: usize) -> usize {
        if self.options.faults.contains(Faults::STEP) {
            // Quirk: rounded as f32, and by the true ratio rather than by the step that is taken.
            (source_frames as f32 / (self.source_rate as f32 / self.options.rate as f32)) as usize
        } else {
            let frames = (source_frames as u64).saturating_mul(self.options.rate.into()) / u64::from(self.source_rate);
            frames.try_into().unwrap_or(usize::MAX)
        }
    }

    /// The output changes only every `1 << hold` frames.
    pub(super) fn hold(&self) -> usize {
        if self.options.resampler == Resampler::Step && self.step.is_power_of_two() {
            (FRACTION.saturating_sub(self.step.ilog2()) as usize).min(MAX_HOLD)
        } else {
            0
        }
    }

    /// The padded cells of `frames` output frames, each a copy of the source frame that is due.
    pub(super) fn step<T: Pod>(&self, mut source: Vec<T>, frames: usize) -> Vec<T> {
        let (count, step) = (frames.div_ceil(1 << self.hold()), self.step << self.hold());
        if step == ONE {
            source.resize(count + TILE, T::zeroed());
            return source;
        }
        let mut cells = bytemuck::zeroed_vec(count + TILE);
        source.resize(source.len() + TILE, T::zeroed());
        if step < ONE {
            quake_simd::dispatch!(self.options.simd, simd => stretch(simd, &source, step, &mut cells));
        } else {
            for (index, cell) in (0..).zip(&mut cells[..count]) {
                *cell = source.get(((index * step) >> FRACTION) as usize).copied().unwrap_or(T::zeroed());
            }
        }
        cells
    }

    /// The padded cells of `frames` output frames, each on the line between two source frames.
    pub(super) fn interpolate(&self, mut source: Vec<i16>, loop_start: Option<usize>, frames: usize) -> Vec<i16> {
        source.push(loop_start.map_or(0, |start| source[start]));
        let mut cells = bytemuck::zeroed_vec(frames + TILE);
        for (index, cell) in (0..).zip(&mut cells[..frames]) {
            let position = index * self.step;
            if let Some(&[from, to, ..]) = source.get((position >> FRACTION) as usize..) {
                *cell = between(from, to, position as u32);
            }
        }
        cells
    }
}

/// The value `fraction / 2³²` of the way from one value to another.
pub(crate) fn between(from: i16, to: i16, fraction: u32) -> i16 {
    let rise = (i32::from(to) - i32::from(from)) * (fraction >> 17) as i32;
    (i32::from(from) + ((rise + (1 << 14)) >> 15)) as i16
}

/// Steps by less than a frame: 16 bytes of output come from at most 16 of the source, so one byte shuffle makes them.
#[inline(always)]
fn stretch<S: Simd, T: Pod>(simd: S, source: &[T], step: u64, cells: &mut [T]) {
    /// Within one shuffle, this much fraction leaves room for the byte's index.
    const KEPT: u32 = 24;
    let width = size_of::<T>();
    let offsets = u32x16::from_fn(simd, |byte| ((byte / width) as u64 * step).div_ceil(1 << (FRACTION - KEPT)) as u32);
    let byte_in_frame = u8x16::from_fn(simd, |byte| (byte % width) as u8);
    let source: &[u8] = bytemuck::cast_slice(source);
    let mut position = 0;
    for output in bytemuck::cast_slice_mut::<T, u8>(cells).as_chunks_mut::<16>().0 {
        let first = (position >> FRACTION) as usize * width;
        let Some(window) = source.get(first..first + 16) else { break };
        let (low, high) = ((offsets + (position as u32).div_ceil(1 << (FRACTION - KEPT))) >> KEPT).split();
        let (low, high) = low.relaxed_narrow(high).split();
        let frames = low.relaxed_narrow(high);
        let bytes = if width == 1 { frames } else { frames + frames + byte_in_frame };
        u8x16::from_slice(simd, window).swizzle_dyn(bytes).store_array(output);
        position += (16 / width) as u64 * step;
    }
}
