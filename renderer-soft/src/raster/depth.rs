//! Fills the depth buffer from spans.

use fearless_simd::prelude::*;
use quake_simd::{SimdLevel, dispatch};

use super::Rows;
use super::perspective::gradient_at;
use crate::camera::{DEPTH_SCALE, Gradient};
use crate::kernel::{lane_numbers, lanes, load, store, top_halves, truncate};
use crate::scan::{COLUMN_BITS, COLUMN_MASK, Spans};

/// Writes each surface's spans, given with its gradient of 1/z. If it `clamps`, no depth overflows.
pub fn write_depth<'a>(
    level: SimdLevel,
    rows: &mut Rows<u16>,
    surfaces: impl Iterator<Item = (Gradient, Spans<'a>)>,
    clamps: bool,
) {
    dispatch!(level, simd => {
        for (gradient, spans) in surfaces {
            write_surface(simd, rows, &gradient, spans, clamps);
        }
    });
}

#[inline(always)]
fn write_surface<S: Simd>(simd: S, rows: &mut Rows<u16>, gradient: &Gradient, spans: Spans, clamps: bool) {
    let width = S::u16s::LEN;
    // Quirk: a depth that overflows, within one unit of the eye, is the farthest and not the nearest. So the weapon
    // shows over the surface of the water that a swimmer's eyes are level with.
    let step = truncate(simd, S::f32s::splat(simd, gradient.per_x * DEPTH_SCALE))[0];
    let (even_ramp, vector_step) = (lane_numbers(simd) * step.wrapping_mul(2), step.wrapping_mul(width as i32));
    let pixel_numbers = S::u16s::from_fn(simd, |lane| lane as u16);
    for first in (0..spans.count).step_by(lanes::<S>()) {
        let starts = truncate(simd, gradient_at::<S>(gradient, load(simd, spans.places, first)) * DEPTH_SCALE);
        let group = spans.places[first..spans.count].iter().zip(&spans.lengths[first..]).zip(starts.as_slice());
        for ((&place, &length), &start) in group {
            let (x, y) = (place & COLUMN_MASK, place >> COLUMN_BITS);

            if length as usize >= width {
                // Whole vectors from the start, and then one that ends with the span.
                let values = &mut rows.starting_at(x, y)[..length as usize];
                let (mut even, last) = (even_ramp + start, values.len() - width);
                for chunk in values[..length as usize - 1].chunks_exact_mut(width) {
                    top_halves::<S>(even, even + step).store_slice(chunk);
                    even += vector_step;
                }
                let even = even_ramp + start.wrapping_add(step.wrapping_mul(last as i32));
                store(top_halves::<S>(even, even + step), values, last);
            } else {
                let before = (x + width as i32 - rows.columns.end).max(0);
                let values = rows.starting_at(x - before, y);
                let in_span = (pixel_numbers - before as u16).simd_lt(length as u16);
                let even = even_ramp + start.wrapping_sub(step.wrapping_mul(before));
                store(
                    in_span.select(top_halves::<S>(even, even + step), load::<S, S::u16s>(simd, values, 0)),
                    values,
                    0,
                );
            }

            let end = i64::from(start) + i64::from(step) * i64::from(length - 1);
            if (i64::from(start) | end) >> 31 != 0 {
                let values = &mut rows.starting_at(x, y)[..length as usize];
                if clamps {
                    clamp_to_nearest(values, gradient, x, y)
                } else {
                    spread_signs(&mut values[x as usize % 2..])
                }
            }
        }
    }
}

/// Writes a span again, pixel by pixel, if it comes within one unit of the eye.
#[cold]
fn clamp_to_nearest(values: &mut [u16], gradient: &Gradient, x: i32, y: i32) {
    let nearness =
        |pixel: usize| y as f32 * gradient.per_y + gradient.origin + (x + pixel as i32) as f32 * gradient.per_x;
    // With some room for the rounding of the steps.
    if nearness(0).max(nearness(values.len() - 1)) > 0.99 {
        for (pixel, value) in values.iter_mut().enumerate() {
            *value = ((nearness(pixel) * (DEPTH_SCALE / 65536.0)) as i16).max(0) as u16;
        }
    }
}

/// Quirk: id stores depths in pairs, and the sign of a negative first one runs over the second.
#[cold]
fn spread_signs(values: &mut [u16]) {
    for [first, second] in values.as_chunks_mut().0 {
        *second |= (*first as i16 >> 15) as u16;
    }
}
