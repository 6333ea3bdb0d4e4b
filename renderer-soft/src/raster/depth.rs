//! Fills the depth buffer from spans.

use fearless_simd::prelude::*;
use quake_simd::{SimdLevel, dispatch};

use super::Rows;
use super::perspective::gradient_at;
use crate::camera::{DEPTH_SCALE, Gradient};
use crate::kernel::{lane_numbers, lanes, load, store};
use crate::scan::{COLUMN_BITS, COLUMN_MASK, Spans};

/// Writes each surface's spans, given with its gradient of 1/z.
pub fn write_depth<'a>(level: SimdLevel, rows: &mut Rows<u16>, surfaces: impl Iterator<Item = (Gradient, Spans<'a>)>) {
    dispatch!(level, simd => {
        for (gradient, spans) in surfaces {
            write_surface(simd, rows, &gradient, spans);
        }
    });
}

#[inline(always)]
fn write_surface<S: Simd>(simd: S, rows: &mut Rows<u16>, gradient: &Gradient, spans: Spans) {
    let width = S::u16s::LEN;
    let step = (gradient.per_x * DEPTH_SCALE) as i32;
    let (even_ramp, vector_step) = (lane_numbers(simd) * step.wrapping_mul(2), step.wrapping_mul(width as i32));
    let pixel_numbers = S::u16s::from_fn(simd, |lane| lane as u16);
    for first in (0..spans.count).step_by(lanes::<S>()) {
        let starts: S::i32s =
            (gradient_at::<S>(gradient, load(simd, spans.places, first)) * DEPTH_SCALE).to_int_precise();
        let group = spans.places[first..spans.count].iter().zip(&spans.lengths[first..]).zip(starts.as_slice());
        for ((&place, &length), &start) in group {
            let (x, y) = (place & COLUMN_MASK, place >> COLUMN_BITS);

            // One vector that ends with the span, merged with what is there. Then plain ones from its start.
            let before = x - (x + length - width as i32).max(rows.columns.start);
            let values = rows.starting_at(x - before, y);
            let in_span = (pixel_numbers - before.max(0) as u16).simd_lt(length as u16);
            let last = top_halves::<S>(even_ramp + start.wrapping_sub(step.wrapping_mul(before)), step);
            store(in_span.select(last, load::<S, S::u16s>(simd, values, 0)), values, 0);

            let values = &mut rows.starting_at(x, y)[..length as usize];
            let mut even = even_ramp + start;
            for chunk in values.chunks_exact_mut(width) {
                top_halves::<S>(even, step).store_slice(chunk);
                even += vector_step;
            }

            let end = i64::from(start) + i64::from(step) * i64::from(length - 1);
            if (i64::from(start) | end) >> 31 != 0 {
                spread_signs(&mut values[x as usize % 2..]);
            }
        }
    }
}

/// The top halves of `even` and of `even + step`, in turn.
#[inline(always)]
fn top_halves<S: Simd>(even: S::i32s, step: i32) -> S::u16s {
    ((even.cast_unsigned() >> 16) | ((even + step).cast_unsigned() & 0xFFFF_0000)).bitcast()
}

/// Quirk: id stores depths in pairs, and the sign of a negative first one runs over the second.
#[cold]
fn spread_signs(values: &mut [u16]) {
    for [first, second] in values.as_chunks_mut().0 {
        *second |= (*first as i16 >> 15) as u16;
    }
}
