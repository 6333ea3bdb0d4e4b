//! Sweeping a box through one model.
//!
//! The game walks the model's tree and clips the move to each brush in each leaf that it reaches. Here it is the other
//! way round, because the walk is nearly all of the cost and rarely decides anything:
//!
//! 1. [`group`] finds the few brushes near the move, in a hierarchy of boxes that is 16 wide.
//! 2. [`brush`] clips the move to each, with the game's arithmetic, and [`search`] keeps the contacts that could count.
//! 3. [`cell`] shows that the walk would reach a leaf that lists the winning brush, before anything else stops it.
//! 4. Where that cannot be shown, or the order of the leaves breaks a tie, [`walk`] asks the tree.

mod brush;
mod build;
mod cell;
mod cuboid;
mod group;
mod motion;
mod search;
mod shortlist;
#[cfg(test)]
mod tests;
mod walk;

use fearless_simd::Simd;
use quake_formats::quake2::Contents;
use quake_math::{Bounds, Vec3};

pub(super) use brush::{Side, Sides};
pub(super) use build::{build_groups, enclose};
pub(super) use cell::{Cell, Path};
pub(super) use cuboid::sweep_cuboid;
pub(super) use group::{Group, Item};
pub(super) use search::Detail;
pub(super) use shortlist::Shortlist;

use super::{Map, Model, Surface, Sweep, Trace, TracePlane};
use motion::Motion;
use search::Search;

/// How far short of a plane a move stops.
const CLEARANCE: f32 = 1.0 / 32.0;

/// `f32::min` in one instruction: a NaN gives `other`.
#[inline(always)]
pub(super) fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// The corner of a box that is the first to meet a plane with this normal.
#[inline(always)]
pub(super) fn corner_against(normal: Vec3, bounds: Bounds) -> Vec3 {
    let along = |axis: usize| if normal[axis] < 0.0 { bounds.max[axis] } else { bounds.min[axis] };
    Vec3::new(along(0), along(1), along(2))
}

/// How much of a move lies inside a brush.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Embedding {
    None,
    Start,
    All,
}

/// The result of a sweep, in the frame of what it was swept through.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub fraction: f32,
    pub embedding: Embedding,
    pub contents: Contents,
    pub side: Side,
}

impl Outcome {
    pub const CLEAR: Self =
        Self { fraction: 1.0, embedding: Embedding::None, contents: Contents::empty(), side: Side::NONE };

    /// That of a sweep whose numbers make no sense.
    pub const NOWHERE: Self = Self::stuck_in(Contents::empty());

    /// That of a box that does not fit where it is.
    pub const fn stuck_in(contents: Contents) -> Self {
        Self { fraction: 0.0, embedding: Embedding::All, contents, ..Self::CLEAR }
    }

    #[inline(always)]
    pub fn into_trace<'map>(self, end: Vec3, surface: &'map Surface) -> Trace<'map> {
        let normal = self.side.plane.normal;
        let sign_bits = u8::from(normal.x < 0.0) | u8::from(normal.y < 0.0) << 1 | u8::from(normal.z < 0.0) << 2;
        Trace {
            fraction: self.fraction,
            end,
            start_solid: self.embedding >= Embedding::Start,
            all_solid: self.embedding == Embedding::All,
            contents: self.contents,
            plane: TracePlane { normal, dist: self.side.plane.dist, kind: self.side.kind(), sign_bits },
            surface,
        }
    }
}

impl Map {
    /// Sweeps a box through the world.
    ///
    /// A sweep with a NaN, or a number beyond 10¹⁵, is stuck where it starts.
    pub fn trace(&self, sweep: &Sweep) -> Trace<'_> {
        quake_simd::dispatch!(self.simd, simd => {
            self.world_trace(sweep, self.sweep_model(simd, self.world(), sweep, Detail::Everything))
        })
    }

    /// Sweeps each box through the world, into the trace with the same index.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn trace_many<'map>(&'map self, sweeps: &[Sweep], traces: &mut [Trace<'map>]) {
        assert_eq!(sweeps.len(), traces.len(), "each sweep needs one trace");
        for (sweep, trace) in sweeps.iter().zip(traces) {
            *trace = self.trace(sweep);
        }
    }

    #[inline(always)]
    pub(super) fn root_of(&self, model: &Model) -> &Group {
        &self.groups[model.root as usize]
    }

    /// The trace that an outcome in the world stands for.
    #[inline(always)]
    pub(super) fn world_trace(&self, sweep: &Sweep, outcome: Outcome) -> Trace<'_> {
        let end = match outcome {
            Outcome { fraction: 0.0, embedding: Embedding::All, .. } if outcome.side.plane.normal == Vec3::ZERO => {
                sweep.start
            }
            Outcome { fraction: 1.0, .. } if sweep.start == sweep.end => sweep.start,
            Outcome { fraction: 1.0, .. } => sweep.end,
            Outcome { fraction, .. } => sweep.at(fraction),
        };
        outcome.into_trace(end, &self.surfaces[outcome.side.surface()])
    }

    #[inline(always)]
    pub(super) fn sweep_model<S: Simd>(&self, simd: S, model: &Model, sweep: &Sweep, detail: Detail) -> Outcome {
        let Some(motion) = Motion::new(simd, sweep, model.depth) else { return Outcome::NOWHERE };
        let mut search = Search::new(self, &motion, detail);
        search.run(simd, self.root_of(model));
        search.conclude(simd, model)
    }
}
