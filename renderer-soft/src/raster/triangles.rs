//! Cuts the triangles of alias models into runs. A lane holds a row.

use core::hint::select_unpredictable;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4};
use quake_simd::{SimdLevel, dispatch};

use super::runs::{RUN, Runs};
use crate::kernel::{lane_numbers, lanes};
use crate::scan::COLUMN_BITS;

/// A triangle's corner, at a whole pixel.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corner {
    pub x: i32,
    pub y: i32,
    /// The skin's s and t in 16.16, darkness, and 1/z times `DEPTH_SCALE`.
    pub values: [i32; 4],
}

impl Corner {
    pub const DARKNESS: usize = 2;
    pub const DEPTH: usize = 3;

    /// Twice the triangle's area: negative if it faces the eye.
    #[inline(always)]
    pub fn winding([a, b, c]: [&Self; 3]) -> i32 {
        (a.y - b.y) * (a.x - c.x) - (a.x - b.x) * (a.y - c.y)
    }
}

/// A triangle that faces the eye and lies on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Of the corners, from the top down.
    x: [i16; 3],
    y: [i16; 3],
    /// Whether the middle corner is on the left.
    bends_left: bool,
    /// What the values would be at pixel (0, 0), for the rows above the middle corner and for the rest.
    origins: [[i32; 4]; 2],
    per_x: [i32; 4],
    per_y: [i32; 4],
}

impl Triangle {
    /// `winding` is that of the corners, and negative.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, corners: &[Corner; 3], winding: i32) -> Self {
        let [a, b, c] = corners;
        let from_a: f32x4<S> = (values(simd, a) - values(simd, c)).to_float();
        let from_b: f32x4<S> = (values(simd, b) - values(simd, c)).to_float();
        let inverse = 1.0 / winding as f32;
        let per_x = round_slopes((from_b * (a.y - c.y) as f32 - from_a * (b.y - c.y) as f32) * inverse);
        let per_y = round_slopes((from_b * (a.x - c.x) as f32 - from_a * (b.x - c.x) as f32) * -inverse);

        let [a, b, c] = [a.y * 4, b.y * 4 + 1, c.y * 4 + 2];
        let (first, last) = (a.min(b).min(c) & 3, a.max(b).max(c) & 3);
        let [top, middle, bottom] = [first, 3 - first - last, last].map(|index| &corners[index as usize]);
        let bends_left = Corner::winding([top, middle, bottom]) > 0;
        // Quirk: where the left side turns its corner, the skin's fractions start again from 0.
        let kept = select_unpredictable(middle.y > top.y, !0xFFFF, !0);
        let turned = values(simd, middle) & i32x4::simd_from(simd, [kept, kept, !0, !0]);
        let upper = values(simd, top) - per_x * top.x - per_y * top.y;
        let lower = turned - per_x * middle.x - per_y * middle.y;
        Self {
            x: [top.x as i16, middle.x as i16, bottom.x as i16],
            y: [top.y as i16, middle.y as i16, bottom.y as i16],
            bends_left,
            origins: [upper.into(), select_unpredictable(bends_left, lower, upper).into()],
            per_x: per_x.into(),
            per_y: per_y.into(),
        }
    }

    #[inline(always)]
    fn cut<S: Simd>(&self, simd: S, band: &Range<i32>, runs: &mut Runs, draw: &mut dyn FnMut(&mut Runs)) {
        let ([top_x, middle_x, bottom_x], [top, middle, bottom]) = (self.x.map(i32::from), self.y.map(i32::from));
        let end = bottom.min(band.end);
        for first in (top.max(band.start)..end).step_by(lanes::<S>()) {
            let y = lane_numbers(simd) + first;
            let is_upper = y.simd_lt(middle);
            let short_x = either::<S>(is_upper, top_x, middle_x);
            let short = side_at::<S>(
                y - either::<S>(is_upper, top, middle),
                either::<S>(is_upper, middle_x - top_x, bottom_x - middle_x),
                either::<S>(is_upper, middle - top, bottom - middle),
            );
            let long =
                side_at::<S>(y - top, S::i32s::splat(simd, bottom_x - top_x), S::i32s::splat(simd, bottom - top));
            let bends_left = S::mask32s::splat(simd, self.bends_left);
            let x = bends_left.select(short + short_x, long + top_x);
            let mut counts = (bends_left.select(long + top_x, short + short_x) - x) & y.simd_lt(end).to_vector();

            let mut values = [x; 4];
            for (index, value) in values.iter_mut().enumerate() {
                let origin = either::<S>(is_upper, self.origins[0][index], self.origins[1][index]);
                *value = origin + x * self.per_x[index] + y * self.per_y[index];
            }
            // Quirk: a left side that leans left takes its darkness with a slope that is one less.
            values[Corner::DARKNESS] -= bends_left.select(short, long).min(0);

            let mut places = x | (y << COLUMN_BITS);
            loop {
                let (chosen, at) = (Some(counts.simd_gt(0)), runs.end());
                let ramps = [&mut runs.s, &mut runs.t, &mut runs.darkness, &mut runs.depth];
                for ((ramps, value), step) in ramps.into_iter().zip(&mut values).zip(self.per_x) {
                    ramps.put_parallel::<S>(at, chosen, *value, step);
                    *value += step.wrapping_mul(RUN as i32);
                }
                runs.commit::<S>(chosen, places, counts);
                if runs.is_full() {
                    draw(runs);
                }
                (places, counts) = (places + RUN as i32, counts - RUN as i32);
                if !counts.simd_gt(0).any_true() {
                    break;
                }
            }
        }
    }
}

/// Cuts what lies in the `band` of rows, and has all of it drawn.
#[inline(never)]
pub fn cut(
    level: SimdLevel,
    triangles: &[Triangle],
    band: Range<i32>,
    runs: &mut Runs,
    draw: &mut dyn FnMut(&mut Runs),
) {
    dispatch!(level, simd => {
        for triangle in triangles {
            triangle.cut(simd, &band, runs, draw);
        }
    });
    draw(runs);
}

#[inline(always)]
fn either<S: Simd>(is_first: S::mask32s, first: i32, second: i32) -> S::i32s {
    is_first.select(S::i32s::splat(is_first.token(), first), S::i32s::splat(is_first.token(), second))
}

#[inline(always)]
fn values<S: Simd>(simd: S, corner: &Corner) -> i32x4<S> {
    i32x4::load_array_ref(simd, &corner.values)
}

/// Quirk: the slope of darkness is rounded up, and the others towards zero.
#[inline(always)]
fn round_slopes<S: Simd>(slopes: f32x4<S>) -> i32x4<S> {
    let is_darkness = i32x4::from_fn(slopes.simd, |lane| lane as i32).simd_eq(Corner::DARKNESS as i32);
    is_darkness.select(slopes.ceil(), slopes).to_int_precise()
}

/// How far right of its top a side is after `rows`, rounded up.
#[inline(always)]
fn side_at<S: Simd>(rows: S::i32s, width: S::i32s, height: S::i32s) -> S::i32s {
    // Exact while the width times the height has 24 bits. Beyond that, neighbours still agree on the side they share.
    (rows.to_float::<S::f32s>() * width.to_float::<S::f32s>() / height.to_float::<S::f32s>()).ceil().to_int()
}
