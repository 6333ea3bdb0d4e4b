//! Fades runs into the fog. It is exact at the ends of a run, and linear between them.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use quake_simd::{SimdLevel, dispatch};

use super::runs::{COUNT_SHIFT, ROOM, RUN, Runs};
use crate::kernel::{lanes, load, pinned, store};
use crate::pixel::{Haze, Pixel};

/// The bits of fraction in a weight, along a run.
const CLARITY_BITS: u32 = 7;

#[inline(never)]
pub fn apply_fog<P: Pixel>(level: SimdLevel, haze: &Haze, runs: &Runs, colors: &mut [[P; RUN]]) {
    dispatch!(level, simd => apply_with(simd, haze, runs, colors));
}

#[inline(always)]
fn apply_with<S: Simd, P: Pixel>(simd: S, haze: &Haze, runs: &Runs, colors: &mut [[P; RUN]]) {
    let (mut starts, mut steps) = ([0; ROOM], [0; ROOM]);
    let one = pinned(S::i32s::splat(simd, 1));
    for at in (0..colors.len()).step_by(lanes::<S>()) {
        let gaps = load::<S, S::i32s>(simd, &runs.places, at) >> COUNT_SHIFT;
        let depth: S::i32s = load(simd, &runs.depth.start, at);
        let first = clarity(simd, haze, depth.max(one));
        let last = clarity(simd, haze, (depth + gaps * load::<S, S::i32s>(simd, &runs.depth.step, at)).max(one));
        store(first.to_int::<S::i32s>(), &mut starts, at);
        store(((last - first) / gaps.max(one).to_float::<S::f32s>()).to_int::<S::i32s>(), &mut steps, at);
    }
    let pixel_numbers = pinned(u16x16::from_fn(simd, |lane| lane as u16 / 2));
    for ((pixels, start), step) in colors.iter_mut().zip(&starts).zip(&steps) {
        P::fog(haze.color, (pixel_numbers * *step as u16 + *start as u16) >> CLARITY_BITS, pixels);
    }
}

/// The weight that a colour keeps, with `CLARITY_BITS` of fraction and a half for rounding. `depth` is positive.
#[inline(always)]
fn clarity<S: Simd>(simd: S, haze: &Haze, depth: S::i32s) -> S::f32s {
    const UNIT: f32 = (1 << CLARITY_BITS) as f32;
    // exp(-x) as (1 - x/16)^16, which is within 0.02.
    let root = S::f32s::splat(simd, haze.thickness) / depth.to_float::<S::f32s>();
    // As an integer, a float keeps its sign, and wasm's maximum of floats is slow.
    let mut clear: S::f32s = (-(root * root) + 1.0).bitcast::<S::i32s>().max(0).bitcast();
    for _ in 0..4 {
        clear *= clear;
    }
    clear * (haze.most_clear * UNIT) + UNIT / 2.0
}
