//! Where a piece is cut.

use fearless_simd::prelude::*;

use crate::lanes::{Lanes, Piece, axes, last};

/// How far short of a surface a trace stops.
pub(crate) const CLEARANCE: f32 = 1.0 / 32.0;

/// The share of `piece` that lies `clearance` short of `plane`.
#[inline(always)]
pub(super) fn share(piece: Piece, plane: Lanes, clearance: f32) -> f32 {
    let distances = piece.distances(plane);
    let (near, drop) = (distances[0], distances[0] - distances[1]);
    // Neither zero, nor huge, nor NaN.
    let is_usual = near.abs().to_bits().wrapping_sub(1) < 524_288f32.to_bits() - 1;
    let share = if is_usual {
        (near - clearance.copysign(near)) / drop
    } else {
        unusual_share(piece.from, plane, clearance, near, drop)
    };
    let share = if share < 0.0 { 0.0 } else { share };
    if share > 1.0 { 1.0 } else { share }
}

#[cold]
#[inline(always)]
fn unusual_share(from: Lanes, plane: Lanes, clearance: f32, near: f32, drop: f32) -> f32 {
    // Quirk: the distance from an axial plane is one subtraction, which can give a negative zero.
    let axis = axes(plane.simd_eq(1.0)).trailing_zeros() as usize;
    let near = if near == 0.0 && axis < 3 { (from - last(plane))[axis] * 0.0 } else { near };
    // Quirk: this is f64, which shows only so far from the plane that f32 cannot hold the clearance.
    ((f64::from(near) - f64::from(if near < 0.0 { -clearance } else { clearance })) / f64::from(drop)) as f32
}
