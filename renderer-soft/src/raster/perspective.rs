//! Cuts spans into runs. A lane holds a span, since the sums that step along one must be made in order.

use fearless_simd::prelude::*;
use quake_math::Vec3;

use super::runs::{RUN, Runs};
use crate::camera::{DEPTH_SCALE, Gradient, Lens};
use crate::kernel::{lane_numbers, lanes, load, truncate};
use crate::scan::{COLUMN_BITS, COLUMN_MASK, Spans};

/// A way from the screen to a texture, through three quantities that are linear on the screen.
pub trait Mapping {
    /// The last is 1/z, if the mapping has a depth.
    fn gradients(&self) -> &[Gradient; 3];

    /// The texture coordinates in 16.16, not below `least` if the texture has borders.
    fn coordinates<S: Simd>(&self, simd: S, linear: [S::f32s; 3], least: i32) -> [S::i32s; 2];
}

/// A texture on a plane.
pub struct TextureMapping {
    /// s/z, t/z and 1/z.
    gradients: [Gradient; 3],
    /// Where the eye is on the texture, in 16.16.
    pub offsets: [i32; 2],
    /// The greatest coordinates, in 16.16.
    limits: [i32; 2],
}

impl TextureMapping {
    /// `axes` and `eye` are in view space, and `size` is in texels of mip level 0. The offsets are measured from the
    /// model's origin.
    pub fn new(lens: &Lens, depth: Gradient, axes: [Vec3; 2], eye: Vec3, size: [i32; 2], mip: u32) -> Self {
        let shrink = 1.0 / (1 << mip) as f32;
        let [per_x, per_y] = lens.inverse_scale.map(|scale| scale * shrink);
        let [s, t] = axes.map(|axis| lens.gradient(axis.z * shrink, axis.x * per_x, -axis.y * per_y));
        Self {
            gradients: [s, t, depth],
            // Far from the origin this wraps, and comes right again when the face's corner is taken off.
            offsets: axes.map(|axis| (f64::from((eye * shrink).dot(axis) * 65536.0) + 0.5) as i64 as i32),
            limits: size.map(|size| (size << 16 >> mip) - 1),
        }
    }
}

impl Mapping for TextureMapping {
    #[inline(always)]
    fn gradients(&self) -> &[Gradient; 3] {
        &self.gradients
    }

    #[inline(always)]
    fn coordinates<S: Simd>(&self, simd: S, [s, t, nearness]: [S::f32s; 3], least: i32) -> [S::i32s; 2] {
        let distance = S::f32s::splat(simd, 65536.0) / nearness;
        [
            (truncate(simd, s * distance) + self.offsets[0]).max(least).min(self.limits[0]),
            (truncate(simd, t * distance) + self.offsets[1]).max(least).min(self.limits[1]),
        ]
    }
}

/// The two batches that spans are cut into, and who draws them.
pub struct Cutter<'a> {
    /// Runs of exactly eight pixels.
    pub whole: &'a mut Runs,
    /// Runs of any length.
    pub ragged: &'a mut Runs,
    pub with_depth: bool,
    /// Draws and empties a batch, which is the whole one if the flag is set.
    pub draw: &'a mut dyn FnMut(&mut Runs, bool),
}

/// The state of a vector of spans at their next pixel.
#[derive(Clone, Copy)]
struct Front<S: Simd> {
    places: S::i32s,
    coordinates: [S::i32s; 2],
    depth: S::i32s,
    depth_step: i32,
}

impl Cutter<'_> {
    /// Cuts `spans`, with exact coordinates every `stride` pixels: a power of two.
    #[inline(always)]
    pub fn cut<S: Simd>(&mut self, simd: S, mapping: &impl Mapping, stride: i32, spans: Spans) {
        let gradients = mapping.gradients();
        let shift = stride.trailing_zeros();
        let depth_step = (gradients[2].per_x * DEPTH_SCALE) as i32;
        for first in (0..spans.count).step_by(lanes::<S>()) {
            let places: S::i32s = load(simd, spans.places, first);
            let is_span = lane_numbers(simd).simd_lt((spans.count - first) as i32);
            let mut left = load::<S, S::i32s>(simd, spans.lengths, first) & is_span.to_vector();
            let mut linear = [
                gradient_at::<S>(&gradients[0], places),
                gradient_at::<S>(&gradients[1], places),
                gradient_at::<S>(&gradients[2], places),
            ];
            let coordinates = mapping.coordinates(simd, linear, 0);
            let mut front =
                Front::<S> { places, coordinates, depth: (linear[2] * DEPTH_SCALE).to_int_precise(), depth_step };

            loop {
                let goes_on = left.simd_gt(stride);
                if !goes_on.any_true() {
                    break;
                }
                for (value, gradient) in linear.iter_mut().zip(gradients) {
                    *value = goes_on.select(*value + gradient.per_x * stride as f32, *value);
                }
                // Steps are rounded down, and must not take a run off the texture: hence the floor of `stride`.
                let ([s, t], [next_s, next_t]) = (front.coordinates, mapping.coordinates(simd, linear, stride));
                let (mut piece, steps) = (front, [(next_s - s) >> shift, (next_t - t) >> shift]);
                for _ in 0..(stride as usize).div_ceil(RUN) {
                    self.add(&mut piece, steps, goes_on, S::i32s::splat(simd, stride), stride >= RUN as i32);
                }
                front.coordinates = [goes_on.select(next_s, s), goes_on.select(next_t, t)];
                front.places += goes_on.to_vector() & stride;
                front.depth += goes_on.to_vector() & depth_step.wrapping_mul(stride);
                left -= goes_on.to_vector() & stride;
            }

            // Quirk: the last stretch aims at its own last pixel, even if it is a whole stride long.
            let gaps = (left - 1).to_float::<S::f32s>();
            for (value, gradient) in linear.iter_mut().zip(gradients) {
                *value += gaps * gradient.per_x;
            }
            let ([s, t], [last_s, last_t]) = (front.coordinates, mapping.coordinates(simd, linear, stride));
            let divisor = Divisor::new(simd, (left - 1).max(1));
            let steps = [divisor.divide(last_s - s), divisor.divide(last_t - t)];
            loop {
                self.add(&mut front, steps, left.simd_gt(0), left, false);
                left -= RUN as i32;
                if !left.simd_gt(0).any_true() {
                    break;
                }
            }
        }
        (self.draw)(self.whole, true);
        (self.draw)(self.ragged, false);
    }

    /// Adds a run for each chosen lane, and moves all lanes on by a run.
    #[inline(always)]
    fn add<S: Simd>(
        &mut self,
        front: &mut Front<S>,
        steps: [S::i32s; 2],
        chosen: S::mask32s,
        counts: S::i32s,
        is_whole: bool,
    ) {
        let runs = if is_whole { &mut *self.whole } else { &mut *self.ragged };
        let [s, t] = front.coordinates;
        runs.s.put::<S>(runs.len, chosen, s, steps[0]);
        runs.t.put::<S>(runs.len, chosen, t, steps[1]);
        if self.with_depth {
            runs.depth.put_parallel::<S>(runs.len, chosen, front.depth, front.depth_step);
        }
        runs.commit::<S>(chosen, front.places, counts);
        if runs.is_full() {
            (self.draw)(runs, is_whole);
        }
        front.places += RUN as i32;
        front.coordinates = [s + (steps[0] << RUN.ilog2()), t + (steps[1] << RUN.ilog2())];
        front.depth += front.depth_step.wrapping_mul(RUN as i32);
    }
}

/// A gradient's value at packed places.
#[inline(always)]
pub fn gradient_at<S: Simd>(gradient: &Gradient, places: S::i32s) -> S::f32s {
    let (x, y): (S::f32s, S::f32s) = ((places & COLUMN_MASK).to_float(), (places >> COLUMN_BITS).to_float());
    y * gradient.per_y + gradient.origin + x * gradient.per_x
}

/// Truncating division by numbers from 1 to 64, which no instruction set has for vectors.
struct Divisor<S: Simd> {
    value: S::i32s,
    reciprocal: S::f32s,
}

impl<S: Simd> Divisor<S> {
    #[inline(always)]
    fn new(simd: S, value: S::i32s) -> Self {
        Self { value, reciprocal: S::f32s::splat(simd, 1.0) / value.to_float::<S::f32s>() }
    }

    /// Exact for dividends of up to 30 bits.
    #[inline(always)]
    fn divide(&self, dividend: S::i32s) -> S::i32s {
        // The estimate is off by less than 256. What it leaves is small enough for floats to divide exactly.
        let magnitude = dividend.abs();
        let estimate = (magnitude.to_float::<S::f32s>() * self.reciprocal).to_int::<S::i32s>() - 256;
        let rest = (magnitude - estimate * self.value).to_float::<S::f32s>();
        let quotient = estimate + ((rest + 0.5) * self.reciprocal).to_int::<S::i32s>();
        let sign = dividend >> 31;
        (quotient ^ sign) - sign
    }
}
