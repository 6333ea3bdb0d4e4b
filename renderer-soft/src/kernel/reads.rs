//! Reads at offsets that were checked a vector at a time. This is the crate's only `unsafe`.
#![allow(unsafe_code)]

use core::hint::black_box;

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x16, u16x16};
use quake_formats::palette::Colormap;

use super::{can_shuffle, lanes};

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
        for (lane, &offset) in in_memory(&offsets).as_slice().iter().enumerate() {
            // SAFETY: the offsets were clamped to the last index.
            take(lane, unsafe { *self.values.get_unchecked(offset as usize) });
        }
    }

    /// Reads a group of runs, one for each lane, for each eight vectors of `offsets`: the first holds every run's first
    /// pixel, and so on. A group goes to `runs` from its place in `firsts` on.
    #[inline(always)]
    pub fn gather_runs<S: Simd>(self, simd: S, offsets: &mut [u32], firsts: &[u8], runs: &mut [[T; 8]])
    where
        T: Pod,
    {
        let (offsets, filler) = (self.clamp(offsets), Filler::new(simd));
        for (offsets, &first) in offsets.chunks_exact(8 * lanes::<S>()).zip(firsts) {
            for (pair, runs) in runs[first.into()..][..lanes::<S>()].chunks_exact_mut(2).enumerate() {
                let offset = |at: usize| offsets[at % 8 * lanes::<S>() + 2 * pair + at / 8] as usize;
                // SAFETY: the offsets were clamped to the last index.
                filler.fill(runs.as_flattened_mut(), |at| unsafe { *self.values.get_unchecked(offset(at)) });
            }
        }
    }

    /// Reads the value at each of `offsets`, of which there are a multiple of sixteen.
    #[inline(always)]
    pub fn gather_all<S: Simd>(self, simd: S, offsets: &mut [u32], out: &mut [T])
    where
        T: Pod,
    {
        let (offsets, filler) = (self.clamp(offsets), Filler::new(simd));
        for (offsets, out) in offsets.chunks_exact(16).zip(out.chunks_exact_mut(16)) {
            // SAFETY: the offsets were clamped to the last index.
            filler.fill(out, |at| unsafe { *self.values.get_unchecked(offsets[at] as usize) });
        }
    }

    #[inline(always)]
    fn clamp(self, offsets: &mut [u32]) -> &[u32] {
        let mut most = 0;
        for &offset in &*offsets {
            most = offset.max(most);
        }
        if most > self.last {
            offsets.iter_mut().for_each(|offset| *offset = self.last.min(*offset));
        }
        offsets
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

/// The places in a slice from which `ROWS` rows of eight values can be read.
pub struct Windows<'a, T, const ROWS: usize> {
    values: &'a [T],
    stride: usize,
    /// The first offset that is too late.
    limit: u32,
}

impl<'a, T: Pod, const ROWS: usize> Windows<'a, T, ROWS> {
    #[inline(always)]
    pub fn new(values: &'a [T], stride: u16) -> Self {
        let stride = usize::from(stride);
        Self {
            values,
            stride,
            limit: values.len().saturating_sub((ROWS - 1) * stride + 7).min(i32::MAX as usize) as u32,
        }
    }

    /// Which windows lie within the slice.
    #[inline(always)]
    pub fn fit<S: Simd>(&self, offsets: S::u32s) -> S::mask32s {
        offsets.simd_lt(self.limit)
    }

    /// The rows of a window. Panics unless it fits.
    #[inline(always)]
    pub fn get(&self, offset: u32) -> [&'a [T; 8]; ROWS] {
        assert!(offset < self.limit);
        let mut rows = [self.values.as_ptr(); ROWS];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = row.wrapping_add(index * self.stride).wrapping_add(offset as usize);
        }
        // SAFETY: below the limit, eight values can be read in the last row, and so in every one.
        core::array::from_fn(|index| unsafe { &*rows[index].cast() })
    }

    /// For each row, that row of as many windows of bytes as fill a vector.
    #[inline(always)]
    pub fn side_by_side<S: Simd>(&self, simd: S, offsets: &[u32]) -> [S::u8s; ROWS] {
        let (offsets, mut rows) = (&offsets[..S::u64s::LEN], [S::u8s::splat(simd, 0); ROWS]);
        for (index, row) in rows.iter_mut().enumerate() {
            *row = S::u64s::from_fn(
                simd,
                #[inline(always)]
                |lane| bytemuck::cast(*self.get(offsets[lane])[index]),
            )
            .bitcast();
        }
        rows
    }
}

/// Plain loads beat gather instructions on most CPUs, provided that their offsets are loaded too. Left alone, the
/// compiler extracts those from registers.
#[inline(always)]
fn in_memory<T>(offsets: &T) -> &T {
    black_box(offsets)
}

/// Fills sixteen values at a time. Bytes go through a vector where they can be loaded into a lane, which saves stores.
#[derive(Clone, Copy)]
pub struct Filler<S: Simd> {
    /// Zero, but the compiler must not know, or it goes back to storing bytes.
    nothing: u8x16<S>,
}

impl<S: Simd> Filler<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { nothing: black_box(u8x16::splat(simd, 0)) }
    }

    #[inline(always)]
    fn fill<T: Pod>(self, out: &mut [T], value: impl Fn(usize) -> T) {
        if size_of::<T>() == 1 && can_shuffle::<S>() {
            let bytes = u8x16::from_fn(self.nothing.simd, |at| bytemuck::cast(value(at)));
            (bytes | self.nothing).store_slice(bytemuck::cast_slice_mut(out));
        } else {
            for (at, out) in out[..16].iter_mut().enumerate() {
                *out = value(at);
            }
        }
    }
}

/// Sixteen places in a light table.
#[derive(Clone, Copy, Default)]
pub struct Shades([u16; 16]);

impl Shades {
    /// Each colour at the level in bits 8 to 13 of its darkness.
    #[inline(always)]
    pub fn new<S: Simd>(colors: u8x16<S>, darkness: i16x16<S>) -> Self {
        let (low, high) = colors.widen();
        Self(((darkness.bitcast::<u16x16<S>>() & 0x3F00) | low.combine(high)).into())
    }

    #[inline(always)]
    pub fn look_up<S: Simd>(&self, filler: Filler<S>, table: &Colormap, out: &mut [u8; 16]) {
        // SAFETY: a place has 14 bits, and the table 2^14 entries.
        filler.fill(out, |at| unsafe { *table.0.as_flattened().get_unchecked(usize::from(self.0[at])) });
    }
}
