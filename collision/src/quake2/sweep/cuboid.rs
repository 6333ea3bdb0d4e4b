//! Sweeping against a box body, which is one brush at the end of a chain of six nodes.

use fearless_simd::prelude::*;
use quake_formats::quake2::Contents;
use quake_math::{Bounds, Plane, Vec3};

use super::brush::{Contact, clip};
use super::motion::{Motion, lanes};
use super::walk::{Division, Stretch};
use super::{CLEARANCE, Outcome, Side, Sides};
use crate::quake2::map::Node;
use crate::quake2::{Map, Sweep};

const CHAIN_LENGTH: u32 = 6;

#[inline(always)]
fn axial(axis: usize, sign: f32, dist: f32) -> Plane {
    let mut normal = Vec3::ZERO;
    normal[axis] = sign;
    Plane { normal, dist }
}

#[inline(always)]
fn brush(Bounds { min, max }: Bounds) -> Sides {
    let upper = |axis: usize| Side::new(axial(axis, 1.0, max[axis]), axis as u8, 0);
    let lower = |axis: usize| Side::new(axial(axis, -1.0, -min[axis]), 3 + axis as u8, 0);
    Sides::new(&[upper(0), lower(0), upper(1), lower(1), upper(2), lower(2)])
}

/// Whether the walk gets to the end of the chain.
#[inline(never)]
fn walk_reaches<S: Simd>(simd: S, body: &Bounds, sweep: &Sweep) -> bool {
    // Each node, and the index of the child that leads on.
    let mut chain = (0..3).flat_map(|axis| {
        [(body.max[axis], 1), (body.min[axis], 0)].map(|(dist, onward)| {
            let plane = axial(axis, 1.0, dist);
            (Node { plane, children: [0; 2], axis: Some(axis as u8), solids: Contents::MONSTER }, onward)
        })
    });
    if sweep.start == sweep.end {
        return chain.all(|(node, onward)| node.sides_met(&sweep.resting_box())[onward]);
    }
    chain
        .try_fold(Stretch::whole(simd, sweep), |stretch, (node, onward)| {
            match stretch.divide(&node, &sweep.extents()) {
                Division::Whole(side) => (side == onward).then_some(stretch),
                Division::Split { first, stretches } => {
                    Some(stretches[first ^ onward]).filter(|kept| kept.first_fraction() < 1.0)
                }
            }
        })
        .is_some()
}

/// Whether the box is well inside the body's leaf just after the contact: see [`super::cell`].
#[inline(always)]
fn plainly_reaches<S: Simd>(simd: S, body: &Bounds, motion: &Motion, contact: Contact) -> bool {
    let margin = CLEARANCE + motion.error;
    let moment = match contact {
        Contact::Inside(_) => 0.0,
        Contact::Hit { fraction, approach, .. } => (fraction + 3.0 * margin / approach).min(1.0),
    };
    let sweep = motion.sweep;
    let (centre, extents) = (lanes(simd, sweep.at(moment)), lanes(simd, sweep.extents()));
    let depth = (centre + extents - lanes(simd, body.min)).min(lanes(simd, body.max) - (centre - extents));
    // A box at rest is inside the brush, and is grown by more than the margin.
    let deep = if motion.at_rest { margin < 0.5 } else { depth.simd_ge(margin).to_bitmask() & 7 == 7 };
    deep & lanes(simd, sweep.bounds.min).simd_le(lanes(simd, sweep.bounds.max)).all_true()
}

impl Map {
    /// Sweeps against a box at the origin.
    pub(in crate::quake2) fn sweep_cuboid(&self, body: &Bounds, sweep: &Sweep) -> Outcome {
        if !(sweep.mask.contains(Contents::MONSTER) && body.min.is_finite() && body.max.is_finite()) {
            return Outcome::CLEAR;
        }
        quake_simd::dispatch!(self.simd, simd => {
            let Some(motion) = Motion::new(simd, sweep, CHAIN_LENGTH) else { return Outcome::stuck_in(Contents::empty()) };
            let mut outcome = Outcome::CLEAR;
            if let Some(contact) = clip(simd, &[brush(*body)], sweep)
                && (plainly_reaches(simd, body, &motion, contact) || walk_reaches(simd, body, sweep))
            {
                outcome.meet(contact, Contents::MONSTER, motion.at_rest);
            }
            outcome
        })
    }
}
