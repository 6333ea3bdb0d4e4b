//! Reads the texels along runs. A lane holds a run.

use fearless_simd::prelude::*;
use quake_simd::{SimdLevel, dispatch};

use super::runs::{RUN, Runs};
use crate::kernel::{Table, lanes, load};
use crate::pixel::Pixel;

/// Rows of texels. A coordinate that is off it reads some other texel of it.
#[derive(Clone, Copy)]
pub struct Image<'a, T> {
    /// Never empty.
    pub texels: &'a [T],
    /// Below 2^15.
    pub stride: i32,
    /// The bits of a whole coordinate that count: all of them, unless the image repeats.
    pub wrap: u16,
}

impl<'a, T> Image<'a, T> {
    pub fn new(texels: &'a [T], stride: i32) -> Self {
        Self { texels, stride, wrap: u16::MAX }
    }
}

/// Fills a row of `out` for each run, after moving both coordinates by `shift`.
#[inline(never)]
pub fn fetch<T: Pixel>(level: SimdLevel, image: Image<T>, runs: &Runs, shift: i32, out: &mut [[T; RUN]]) {
    dispatch!(level, simd => fetch_with(simd, image, runs, shift, &mut out[..runs.len]));
}

#[inline(always)]
fn fetch_with<S: Simd, T: Copy>(simd: S, image: Image<T>, runs: &Runs, shift: i32, out: &mut [[T; RUN]]) {
    let table = Table::new(image.texels);
    let pitches: S::i16s = S::i32s::splat(simd, 1 | image.stride << 16).bitcast();
    for (group, out) in out.chunks_mut(lanes::<S>()).enumerate() {
        let at = group * lanes::<S>();
        let s_step: S::u32s = load::<S, S::i32s>(simd, &runs.s.step, at).bitcast();
        let t_step: S::u32s = load::<S, S::i32s>(simd, &runs.t.step, at).bitcast();
        let mut s: S::u32s = (load::<S, S::i32s>(simd, &runs.s.start, at) + shift).bitcast();
        let mut t: S::u32s = (load::<S, S::i32s>(simd, &runs.t.start, at) + shift).bitcast();
        let mut offsets = [s; RUN];
        for offsets in &mut offsets {
            let columns_and_rows = ((s >> 16) | (t & 0xFFFF_0000)).bitcast::<S::i16s>() & image.wrap as i16;
            *offsets = columns_and_rows.pairwise_dot_product(pitches).bitcast();
            (s, t) = (s + s_step, t + t_step);
        }
        table.gather_transposed::<S>(offsets, out);
    }
}
