//! What a trace asks and what it answers.

use bytemuck::{Pod, Zeroable};
use quake_math::{Bounds, Plane, Vec3};

use crate::BodyId;
use crate::lanes::Piece;

/// A straight path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Segment {
    /// Where it begins.
    pub start: Vec3,
    /// Where it ends if nothing is in the way.
    pub end: Vec3,
}

impl Segment {
    /// The path from `start` to `end`.
    #[inline]
    pub const fn new(start: Vec3, end: Vec3) -> Self {
        Self { start, end }
    }

    /// A box around every point that a trace of this path can look at.
    #[inline]
    pub fn envelope(self) -> Bounds {
        Piece::whole(self).envelope().bounds()
    }

    /// The same path as seen from `origin`.
    #[inline]
    pub fn relative_to(self, origin: Vec3) -> Self {
        Self::new(self.start - origin, self.end - origin)
    }
}

/// Whose hull trace to reproduce. They differ in the last bits, and where a segment starts in solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TraceRule {
    /// id's, in NetQuake and QuakeWorld.
    #[default]
    Id,
    /// mvdsv's and ezQuake's.
    Mvdsv,
}

/// A side of a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Where the normal points: side 0.
    Front,
    /// Side 1.
    Back,
}

/// The part of a hull that stopped a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// An index into the nodes for hull 0, else into the clip nodes. A box has nodes 0 to 5: +x, -x, +y, -y, +z, -z.
    pub node: u32,
    /// The side that the trace came from.
    pub side: Side,
}

/// How far a segment got, and what it met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Trace {
    /// Where it stopped: 1/32 short of what it hit.
    pub end: Vec3,
    /// The share of the segment that is free, from 0 to 1. It is also 1 if the trace never left solid.
    pub fraction: f32,
    /// The surface hit, facing the start, or zeros. `dist` is in the body's own coordinates.
    pub plane: Plane,
    /// It never left solid.
    pub all_solid: bool,
    /// It began in solid.
    pub start_solid: bool,
    /// It passed through empty space.
    pub in_open: bool,
    /// It passed through liquid or sky.
    pub in_water: bool,
    /// The node hit.
    pub hit: Option<Hit>,
    /// The body hit or started in. A trace of one hull or one obstacle names none.
    pub body: Option<BodyId>,
}

impl Trace {
    /// A trace that reached `end` through empty space.
    #[inline]
    pub const fn clear(end: Vec3) -> Self {
        Self {
            fraction: 1.0,
            end,
            plane: Plane { normal: Vec3::ZERO, dist: 0.0 },
            all_solid: false,
            start_solid: false,
            in_open: true,
            in_water: false,
            hit: None,
            body: None,
        }
    }
}

impl Default for Trace {
    fn default() -> Self {
        Self::clear(Vec3::ZERO)
    }
}
