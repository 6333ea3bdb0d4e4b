//! A sweep, with what its tests against boxes need.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use quake_math::{Bounds, Vec3};

use super::CLEARANCE;
use crate::quake2::Sweep;

/// Below this no sum or product in a trace overflows, so there is never a NaN, which CPUs order differently.
const LARGEST: f32 = 1e15;
/// Stands in for no movement along an axis, so that it can be divided by.
const CREEP: f32 = 1e-20;

#[inline(always)]
pub(super) fn lanes<S: Simd>(simd: S, vector: Vec3) -> f32x4<S> {
    f32x4::load_array(simd, [vector.x, vector.y, vector.z, 0.0])
}

pub(super) struct Motion<'a> {
    pub sweep: &'a Sweep,
    /// Whether the ends are equal.
    pub at_rest: bool,
    /// More than the rounding error, as a distance, of any point that the game computes along the way.
    pub error: f32,
    /// Where the box's greatest and least corners start, with room for the clearance and the error.
    pub corners: [[f32; 4]; 2],
    /// One over the distance moved along each axis.
    pub slowness: [f32; 4],
}

impl<'a> Motion<'a> {
    /// `None` if a number is too large or NaN. `depth` is that of the tree, each node of which rounds the move again.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, sweep: &'a Sweep, depth: u32) -> Option<Self> {
        let (start, end) = (lanes(simd, sweep.start), lanes(simd, sweep.end));
        let (min, max) = (lanes(simd, sweep.bounds.min), lanes(simd, sweep.bounds.max));
        let delta = end - start;
        let magnitude = start.abs() + min.abs() + max.abs() + delta.abs() * 4.0;
        if !magnitude.simd_le(LARGEST).all_true() {
            return None;
        }
        let error = magnitude.reduce_max() * ((depth + 16) as f32 * f32::EPSILON);
        let slack = CLEARANCE + error;
        Some(Self {
            sweep,
            at_rest: start.simd_eq(end).all_true(),
            error,
            corners: [(start + max + slack).to_array(), (start + min - slack).to_array()],
            slowness: (f32x4::splat(simd, 1.0) / delta.abs().max(CREEP).copysign(delta)).to_array(),
        })
    }
}

impl Sweep {
    /// Half the size of the box as the tree sees it. Quirk: that one is centred on the moving point.
    #[inline(always)]
    pub(super) fn extents(&self) -> Vec3 {
        (-self.bounds.min).zip(self.bounds.max, |low, high| if low > high { low } else { high })
    }

    /// The box whose leaves are searched when the ends are equal.
    #[inline(always)]
    pub(super) fn resting_box(&self) -> Bounds {
        self.bounds.translated(self.start).grown(1.0)
    }
}
