//! From sums to the host's format.

use fearless_simd::{f32x16, i16x32, i32x16, prelude::*};

use super::TILE;
use crate::Channels;

/// A type of output value.
///
/// | Type | Silence | Range |
/// |---|---|---|
/// | `i16` | 0 | clipped |
/// | `u8` | 128 | clipped |
/// | `f32` | 0 | clipped, from -1 to just under 1 |
/// | `i32` | 0 | on the scale of `i16` but not clipped, so that the host can add to it first |
pub trait Output: Convert {}

impl Output for i16 {}
impl Output for u8 {}
impl Output for f32 {}
impl Output for i32 {}

/// The part of [`Output`] that is not exported, which also seals it.
pub trait Convert: Copy + Default {
    fn convert<S: Simd>(low: i32x16<S>, high: i32x16<S>, output: &mut [Self; TILE]);
}

impl Convert for i16 {
    #[inline(always)]
    fn convert<S: Simd>(low: i32x16<S>, high: i32x16<S>, output: &mut [Self; TILE]) {
        low.saturating_narrow(high).store_array(output);
    }
}

impl Convert for u8 {
    #[inline(always)]
    fn convert<S: Simd>(low: i32x16<S>, high: i32x16<S>, output: &mut [Self; TILE]) {
        let clipped: i16x32<S> = low.saturating_narrow(high);
        let (low, high) = ((clipped >> 8) + 128).cast_unsigned().split();
        low.relaxed_narrow(high).store_array(output);
    }
}

impl Convert for f32 {
    #[inline(always)]
    fn convert<S: Simd>(low: i32x16<S>, high: i32x16<S>, output: &mut [Self; TILE]) {
        for (values, output) in [low, high].into_iter().zip(output.as_chunks_mut().0) {
            (values.clamp(-32_768, 32_767).to_float::<f32x16<S>>() * (1.0 / 32_768.0)).store_array(output);
        }
    }
}

impl Convert for i32 {
    #[inline(always)]
    fn convert<S: Simd>(low: i32x16<S>, high: i32x16<S>, output: &mut [Self; TILE]) {
        low.store_slice(&mut output[..TILE / 2]);
        high.store_slice(&mut output[TILE / 2..]);
    }
}

/// Multiplies whole tiles of sums by `gain` 256ths. A product past 32 bits is held there, unless it `wraps`.
#[inline(always)]
pub(crate) fn apply_gain<S: Simd>(simd: S, sums: &mut [i32], gain: i32, wraps: bool) {
    let limit = if wraps { i32::MAX } else { i32::MAX / gain.max(1) };
    for sums in sums.as_chunks_mut().0 {
        ((i32x16::load_array_ref(simd, sums).clamp(-limit, limit) * gain) >> 8).store_array(sums);
    }
}

/// Fills `output` from the left and right sums, which are padded to whole tiles.
#[inline(always)]
pub(crate) fn write<S: Simd, T: Output>(simd: S, sums: [&[i32]; 2], channels: Channels, output: &mut [T]) {
    let (tiles, rest) = output.as_chunks_mut();
    for (index, tile) in tiles.iter_mut().enumerate() {
        write_tile(simd, sums, channels, index, tile);
    }
    if !rest.is_empty() {
        let mut last = [T::default(); TILE];
        write_tile(simd, sums, channels, tiles.len(), &mut last);
        rest.copy_from_slice(&last[..rest.len()]);
    }
}

#[inline(always)]
fn write_tile<S: Simd, T: Output>(simd: S, sums: [&[i32]; 2], channels: Channels, index: usize, tile: &mut [T; TILE]) {
    let (left, right) = (sums[0].as_chunks().0, sums[1].as_chunks().0);
    let (low, high) = match channels {
        Channels::Mono => (i32x16::load_array(simd, left[2 * index]), i32x16::load_array(simd, left[2 * index + 1])),
        Channels::Stereo => i32x16::load_array(simd, left[index]).interleave(i32x16::load_array(simd, right[index])),
    };
    T::convert(low, high, tile);
}
