//! Cuts spans into runs. A lane holds a span, since the sums that step along one must be made in order.

use fearless_simd::prelude::*;
use quake_math::Vec3;

use super::runs::{RUN, Runs};
use crate::camera::{DEPTH_SCALE, Gradient, Lens};
use crate::kernel::{lane_numbers, lanes, load, pinned, truncate};
use crate::scan::{COLUMN_BITS, COLUMN_MASK, Spans};

/// For fewer spans than this, a second batch costs more than its quicker stores save.
const WORTH_SORTING: usize = 32;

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
    /// Whether a depth that overflows, within one unit of the eye, is the farthest and not the nearest.
    pub overflow_is_far: bool,
    /// Draws and empties a batch, which is the whole one if the flag is set.
    pub draw: &'a mut dyn FnMut(&mut Runs, bool),
}

/// A vector of spans at their next pixel.
#[derive(Clone, Copy)]
struct Front<S: Simd> {
    places: S::i32s,
    /// The pixels still to come.
    left: S::i32s,
    linear: [S::f32s; 3],
    coordinates: [S::i32s; 2],
    depth: S::i32s,
}

/// What is the same for all spans. Where it is known at compile time, the loops fold around it.
#[derive(Clone, Copy)]
struct Pace {
    stride: i32,
    with_depth: bool,
    depth_step: i32,
    /// Whether whole runs get a batch of their own.
    sorts: bool,
}

impl Cutter<'_> {
    /// Cuts `spans`, with exact coordinates every `stride` pixels: a power of two.
    #[inline(always)]
    pub fn cut<S: Simd>(&mut self, simd: S, mapping: &impl Mapping, stride: i32, spans: Spans) {
        let depth_step = (mapping.gradients()[2].per_x * DEPTH_SCALE) as i32;
        let sorts = spans.count >= WORTH_SORTING;
        match (stride == RUN as i32, self.with_depth) {
            (true, false) => {
                self.cut_at(simd, mapping, Pace { stride: RUN as i32, with_depth: false, depth_step, sorts }, spans)
            }
            (_, with_depth) => self.cut_at(simd, mapping, Pace { stride, with_depth, depth_step, sorts }, spans),
        }
        (self.draw)(self.whole, true);
        (self.draw)(self.ragged, false);
    }

    #[inline(always)]
    fn cut_at<S: Simd>(&mut self, simd: S, mapping: &impl Mapping, pace: Pace, spans: Spans) {
        let (gradients, one) = (mapping.gradients(), pinned(S::i32s::splat(simd, 1)));
        for first in (0..spans.count).step_by(lanes::<S>()) {
            let places: S::i32s = load(simd, spans.places, first);
            let is_span = lane_numbers(simd).simd_lt((spans.count - first) as i32);
            let linear = [
                gradient_at::<S>(&gradients[0], places),
                gradient_at::<S>(&gradients[1], places),
                gradient_at::<S>(&gradients[2], places),
            ];
            let depth = linear[2] * DEPTH_SCALE;
            let mut front = Front::<S> {
                places,
                left: load::<S, S::i32s>(simd, spans.lengths, first) & is_span.to_vector(),
                linear,
                coordinates: mapping.coordinates(simd, linear, 0),
                depth: if self.overflow_is_far { truncate(simd, depth) } else { depth.to_int_precise() },
            };

            while front.left.simd_gt(pace.stride).all_true() {
                front = self.stride(simd, mapping, pace, front, None);
            }
            while front.left.simd_gt(pace.stride).any_true() {
                let goes_on = front.left.simd_gt(pace.stride);
                front = self.stride(simd, mapping, pace, front, Some(goes_on)).or_else(goes_on, front);
            }

            // Quirk: the last stretch aims at its own last pixel, even if it is a whole stride long.
            let gaps = (front.left - 1).to_float::<S::f32s>();
            for (value, gradient) in front.linear.iter_mut().zip(gradients) {
                *value += gaps * gradient.per_x;
            }
            let ([s, t], [last_s, last_t]) = (front.coordinates, mapping.coordinates(simd, front.linear, pace.stride));
            let divisor = Divisor::new(simd, (front.left - 1).max(one));
            let steps = [divisor.divide(last_s - s), divisor.divide(last_t - t)];
            loop {
                let chosen = Some(front.left.simd_gt(0));
                front = self.add(pace, front, steps, chosen, false);
                if pace.stride <= RUN as i32 || !front.left.simd_gt(0).any_true() {
                    break;
                }
            }
        }
    }

    /// Adds the runs of one stride for the chosen lanes, and returns the front after it.
    #[inline(always)]
    fn stride<S: Simd>(
        &mut self,
        simd: S,
        mapping: &impl Mapping,
        pace: Pace,
        front: Front<S>,
        chosen: Option<S::mask32s>,
    ) -> Front<S> {
        let (mut linear, stride) = (front.linear, pace.stride);
        for (value, gradient) in linear.iter_mut().zip(mapping.gradients()) {
            *value += gradient.per_x * stride as f32;
        }
        // Steps are rounded down, and must not take a run off the texture: hence the floor of `stride`.
        let ([s, t], coordinates) = (front.coordinates, mapping.coordinates(simd, linear, stride));
        let steps = [(coordinates[0] - s) >> stride.trailing_zeros(), (coordinates[1] - t) >> stride.trailing_zeros()];
        let mut piece = Front { left: S::i32s::splat(simd, stride), ..front };
        for _ in 0..(stride as usize).div_ceil(RUN) {
            piece = self.add(pace, piece, steps, chosen, pace.sorts && stride >= RUN as i32);
        }
        let depth = front.depth + pace.depth_step.wrapping_mul(stride);
        Front { places: front.places + stride, left: front.left - stride, linear, coordinates, depth }
    }

    /// Adds a run for each chosen lane, and returns the front a run further on.
    #[inline(always)]
    fn add<S: Simd>(
        &mut self,
        pace: Pace,
        front: Front<S>,
        steps: [S::i32s; 2],
        chosen: Option<S::mask32s>,
        is_whole: bool,
    ) -> Front<S> {
        let runs = if is_whole { &mut *self.whole } else { &mut *self.ragged };
        let ([s, t], at) = (front.coordinates, runs.end());
        runs.s.put::<S>(at, chosen, s, steps[0]);
        runs.t.put::<S>(at, chosen, t, steps[1]);
        if pace.with_depth {
            runs.depth.put_parallel::<S>(at, chosen, front.depth, pace.depth_step);
        }
        runs.commit::<S>(chosen, front.places, front.left);
        if runs.is_full() {
            flush(self.draw, runs, is_whole);
        }
        Front {
            places: front.places + RUN as i32,
            left: front.left - RUN as i32,
            coordinates: [s + (steps[0] << RUN.ilog2()), t + (steps[1] << RUN.ilog2())],
            depth: front.depth + pace.depth_step.wrapping_mul(RUN as i32),
            ..front
        }
    }
}

/// Being cold keeps the loops around it in registers.
#[cold]
#[inline(never)]
fn flush(draw: &mut dyn FnMut(&mut Runs, bool), runs: &mut Runs, is_whole: bool) {
    draw(runs, is_whole);
}

impl<S: Simd> Front<S> {
    /// The chosen lanes of this front, and the rest of `other`.
    #[inline(always)]
    fn or_else(self, chosen: S::mask32s, other: Self) -> Self {
        let (linear, coordinates) = (self.linear, self.coordinates);
        Self {
            places: chosen.select(self.places, other.places),
            left: chosen.select(self.left, other.left),
            linear: [
                chosen.select(linear[0], other.linear[0]),
                chosen.select(linear[1], other.linear[1]),
                chosen.select(linear[2], other.linear[2]),
            ],
            coordinates: [
                chosen.select(coordinates[0], other.coordinates[0]),
                chosen.select(coordinates[1], other.coordinates[1]),
            ],
            depth: chosen.select(self.depth, other.depth),
        }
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
