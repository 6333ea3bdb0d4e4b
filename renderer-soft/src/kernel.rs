//! The few vector operations that `fearless_simd` lacks, and the crate's only `unsafe`.
#![allow(unsafe_code)]

use core::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x16, u16x16};

use quake_formats::palette::Colormap;

/// The most 32-bit lanes that any instruction set has. Arrays that are read a vector at a time have this much slack.
pub const MAX_LANES: usize = 16;

/// The 32-bit lanes of `S`.
#[inline(always)]
pub const fn lanes<S: Simd>() -> usize {
    S::i32s::LEN
}

/// Whether `S` can rearrange bytes by a vector of indices. SSE2 and plain scalar code only pretend to.
#[inline(always)]
pub fn can_shuffle<S: Simd>() -> bool {
    let pretends = cfg!(not(any(target_arch = "aarch64", target_feature = "simd128")));
    lanes::<S>() > 4 || !pretends
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> S::i32s {
    S::i32s::from_fn(simd, |lane| lane as i32)
}

/// The vector at `at`.
#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>>(simd: S, values: &[V::Element], at: usize) -> V {
    V::from_slice(simd, &values[at..at + V::LEN])
}

/// Writes the vector at `at`.
#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>>(vector: V, values: &mut [V::Element], at: usize) {
    vector.store_slice(&mut values[at..at + V::LEN]);
}

/// Writes the chosen lanes side by side at `at`. What follows them, up to a whole vector, is overwritten.
#[inline(always)]
pub fn store_chosen<S: Simd>(vector: S::i32s, chosen: S::mask32s, values: &mut [i32], at: usize) {
    if can_shuffle::<S>() {
        return store(vector.compress(chosen), values, at);
    }
    let (values, bits) = (&mut values[at..at + lanes::<S>()], chosen.to_bitmask());
    let mut next = 0;
    for lane in 0..lanes::<S>() {
        values[next % lanes::<S>()] = vector[lane];
        next += (bits >> lane & 1) as usize;
    }
}

/// Each lane's point, given as x, y and z, times `direction`.
#[inline(always)]
pub fn dot<S: Simd>([x, y, z]: [S::f32s; 3], direction: quake_math::Vec3) -> S::f32s {
    x * direction.x + y * direction.y + z * direction.z
}

/// Truncates as x86 does, on every CPU: what does not fit becomes `i32::MIN`.
#[inline(always)]
pub fn truncate<S: Simd>(simd: S, values: S::f32s) -> S::i32s {
    if cfg!(target_feature = "sse2") {
        return values.to_int();
    }
    values.abs().simd_lt(2_147_483_648.0).select(values.to_int(), S::i32s::splat(simd, i32::MIN))
}

/// 2 to the power of each lane, which is from 0 to 31.
#[inline(always)]
pub fn power_of_two<S: Simd>(simd: S, exponents: S::i32s) -> S::i32s {
    if can_shuffle::<S>() {
        return S::i32s::splat(simd, 1) << exponents;
    }
    // SSE2 has no shift by lane either.
    truncate(simd, ((exponents + 127) << 23).bitcast())
}

/// The position of each lane's lowest set bit, which is below bit 31.
#[inline(always)]
pub fn lowest_bit<S: Simd>(bits: S::i32s) -> S::i32s {
    ((bits & -bits).to_float::<S::f32s>().bitcast::<S::i32s>() >> 23) - 127
}

/// A slice that is not empty, to be read at offsets that are clamped to it.
#[derive(Clone, Copy)]
pub struct Table<'a, T> {
    values: &'a [T],
    last: u32,
}

impl<'a, T: Copy> Table<'a, T> {
    /// Panics if `values` is empty.
    #[inline(always)]
    pub fn new(values: &'a [T]) -> Self {
        assert!(!values.is_empty());
        Self { values, last: (values.len() - 1).min(i32::MAX as usize) as u32 }
    }

    /// The value at one offset.
    #[inline(always)]
    pub fn get(self, offset: i32) -> T {
        // SAFETY: the offset is clamped to the last index.
        unsafe { *self.values.get_unchecked((offset as u32).min(self.last) as usize) }
    }

    /// Passes the value at each of a vector's offsets to `take`, with its lane.
    #[inline(always)]
    pub fn gather<S: Simd, V: SimdInt<S, Element = u32>>(self, offsets: V, mut take: impl FnMut(usize, T)) {
        let offsets = offsets.min(self.last);
        for (lane, &offset) in black_box(&offsets).as_slice().iter().enumerate() {
            // SAFETY: the offsets were clamped to the last index.
            take(lane, unsafe { *self.values.get_unchecked(offset as usize) });
        }
    }

    /// Sets `rows[lane][k]` to the value at `offsets[k][lane]`.
    ///
    /// Plain loads beat gather instructions on most CPUs, provided that the offsets come from memory too: hence the
    /// `black_box`, without which they would be extracted from registers.
    #[inline(always)]
    pub fn gather_transposed<S: Simd>(self, mut offsets: [S::u32s; 8], rows: &mut [[T; 8]]) {
        for offsets in &mut offsets {
            *offsets = offsets.min(self.last);
        }
        let offsets = black_box(&offsets);
        for (lane, row) in rows.iter_mut().enumerate().take(lanes::<S>()) {
            for (value, offsets) in row.iter_mut().zip(offsets) {
                // SAFETY: the offsets were clamped to the last index.
                *value = unsafe { *self.values.get_unchecked(offsets[lane] as usize) };
            }
        }
    }
}

impl Table<'_, i32> {
    /// The values at a vector's offsets.
    #[inline(always)]
    pub fn lookup<S: Simd, V: SimdInt<S, Element = i32, Unsigned: SimdInt<S, Element = u32>>>(self, offsets: V) -> V {
        let mut values = offsets;
        self.gather(offsets.cast_unsigned(), |lane, value| values[lane] = value);
        values
    }
}

/// The shades of 16 colours, each at the level in bits 8 to 13 of its darkness.
#[inline(always)]
pub fn shade<S: Simd>(table: &Colormap, colors: u8x16<S>, darkness: i16x16<S>, shades: &mut [u8; 16]) {
    let (low, high) = colors.widen();
    let offsets = (darkness.bitcast::<u16x16<S>>() & 0x3F00) | low.combine(high);
    for (shade, &offset) in shades.iter_mut().zip(black_box(&offsets).as_slice()) {
        // SAFETY: the offset has 14 bits, and the table 2^14 entries.
        *shade = unsafe { *table.0.as_flattened().get_unchecked(usize::from(offset)) };
    }
}
