//! Sweeping against a box body, which is one brush at the end of a chain of six nodes.

use fearless_simd::prelude::*;
use quake_formats::quake2::Contents;
use quake_math::{Bounds, Plane, Vec3};

use super::brush::{Contact, clip};
use super::motion::{LARGEST, Motion, lanes};
use super::walk::{Division, Stretch};
use super::{CLEARANCE, Outcome, Side, Sides};
use crate::quake2::Sweep;
use crate::quake2::map::Node;

const CHAIN_LENGTH: u32 = 6;

#[inline(always)]
fn axial(axis: usize, sign: f32, dist: f32) -> Plane {
    let along = |this: usize| if this == axis { sign } else { 0.0 };
    Plane { normal: Vec3::new(along(0), along(1), along(2)), dist }
}

#[inline(always)]
fn brush(Bounds { min, max }: Bounds) -> Sides {
    let upper = |axis: usize| Side::new(axial(axis, 1.0, max[axis]), axis as u8, 0);
    let lower = |axis: usize| Side::new(axial(axis, -1.0, -min[axis]), 3 + axis as u8, 0);
    Sides::new(&[upper(0), lower(0), upper(1), lower(1), upper(2), lower(2)])
}

/// Whether the walk gets to the end of the chain.
#[inline(always)]
fn walk_reaches<S: Simd>(simd: S, body: &Bounds, sweep: &Sweep) -> bool {
    let (mut stretch, extents) = (Stretch::whole(simd, sweep), sweep.extents());
    for link in 0..CHAIN_LENGTH as usize {
        // The body is behind its greatest coordinate and in front of its least.
        let axis = link / 2;
        let (dist, onward) = if link % 2 == 0 { (body.max[axis], 1) } else { (body.min[axis], 0) };
        let node = Node {
            plane: axial(axis, 1.0, dist),
            children: [0; 2],
            axis: Some(axis as u8),
            contents: Contents::MONSTER,
        };
        let goes_on = match stretch.divide(&node, &extents) {
            _ if sweep.start == sweep.end => node.sides_met(&sweep.resting_box())[onward],
            Division::Whole(side) => side == onward,
            Division::Split { first, stretches } => {
                stretch = stretches[first ^ onward];
                stretch.first_fraction() < 1.0
            }
        };
        if !goes_on {
            return false;
        }
    }
    true
}

/// Whether the box is well inside the body's leaf just after the contact: see [`super::cell`].
#[inline(always)]
fn plainly_reaches<S: Simd>(simd: S, body: &Bounds, motion: &Motion, contact: Contact) -> bool {
    let margin = CLEARANCE + motion.error;
    let moment = match contact {
        Contact::Inside(_) => 0.0,
        Contact::Hit { fraction, slowness, .. } => (fraction + 3.0 * margin * slowness).min(1.0),
    };
    let sweep = motion.sweep;
    let (centre, extents) = (lanes(simd, sweep.at(moment)), lanes(simd, sweep.extents()));
    let depth = (centre + extents - lanes(simd, body.min)).min(lanes(simd, body.max) - (centre - extents));
    // A box at rest is inside the brush, and is grown by more than the margin.
    let deep = if motion.at_rest { margin < 0.5 } else { depth.simd_ge(margin).to_bitmask() & 7 == 7 };
    deep & lanes(simd, sweep.bounds.min).simd_le(lanes(simd, sweep.bounds.max)).all_true()
}

/// Sweeps against a box at the origin.
#[inline(always)]
pub fn sweep_cuboid<S: Simd>(simd: S, body: &Bounds, sweep: &Sweep) -> Outcome {
    let Some(motion) = Motion::new(simd, sweep, CHAIN_LENGTH) else { return Outcome::NOWHERE };
    let mut outcome = Outcome::CLEAR;
    let is_sane = (lanes(simd, body.min).abs() + lanes(simd, body.max).abs()).simd_le(LARGEST).all_true();
    if sweep.mask.contains(Contents::MONSTER) & is_sane
        && let Some(contact) = clip(simd, &[brush(*body)], sweep)
        && (plainly_reaches(simd, body, &motion, contact) || walk_reaches(simd, body, sweep))
    {
        outcome.meet(contact, Contents::MONSTER, motion.at_rest);
    }
    outcome
}
