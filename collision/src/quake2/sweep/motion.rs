//! A sweep, with what its tests against boxes need.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use quake_math::{Bounds, Vec3};

use super::CLEARANCE;
use crate::quake2::Sweep;

/// Below this no sum or product in a trace overflows, so there is never a NaN, which CPUs order differently.
pub(super) const LARGEST: f32 = 1e15;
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
    /// For each axis, 1 if the move goes down it.
    pub descending: [usize; 3],
    /// One over the distance moved along each axis.
    pub slowness: [f32; 4],
    /// The fractions at which the box's leading and trailing sides pass 0, with room for the clearance and the error.
    pub phases: [[f32; 4]; 2],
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
        let slack = magnitude * (16.0 * f32::EPSILON) + CLEARANCE;
        let (high, low) = (start + max + slack, start + min - slack);
        let descending = delta.simd_lt(0.0);
        let slowness = f32x4::splat(simd, 1.0) / descending.select(delta.min(-CREEP), delta.max(CREEP));
        let signs = descending.to_bitmask() as usize;
        Some(Self {
            sweep,
            at_rest: start.simd_eq(end).all_true(),
            error: magnitude.reduce_max() * ((depth + 16) as f32 * f32::EPSILON),
            descending: [signs & 1, signs >> 1 & 1, signs >> 2 & 1],
            slowness: slowness.to_array(),
            phases: [
                (-descending.select(low, high) * slowness).to_array(),
                (-descending.select(high, low) * slowness).to_array(),
            ],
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
