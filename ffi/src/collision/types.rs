//! The plain values of collision.

use bytemuck::{Pod, Zeroable};
use quake_collision::{BodyId, Bounds, Hit, Plane, Segment, Side, Trace, TraceRule, Vec3};

use crate::pointer::borrow;
use crate::status::Failure;

/// What fills a place: one of the `QUAKE_CONTENTS_*` values, or another negative number from the map.
pub type QuakeContents = i32;
/// Air.
pub const QUAKE_CONTENTS_EMPTY: QuakeContents = -1;
/// Wall.
pub const QUAKE_CONTENTS_SOLID: QuakeContents = -2;
/// Water.
pub const QUAKE_CONTENTS_WATER: QuakeContents = -3;
/// Slime.
pub const QUAKE_CONTENTS_SLIME: QuakeContents = -4;
/// Lava.
pub const QUAKE_CONTENTS_LAVA: QuakeContents = -5;
/// The inside of a sky brush.
pub const QUAKE_CONTENTS_SKY: QuakeContents = -6;

/// Whose hull trace to reproduce: one of the `QUAKE_TRACE_*` values.
pub type QuakeTraceRule = u32;
/// id's, in NetQuake and QuakeWorld.
pub const QUAKE_TRACE_ID: QuakeTraceRule = 0;
/// mvdsv's and ezQuake's.
pub const QUAKE_TRACE_MVDSV: QuakeTraceRule = 1;

/// In place of a body's or a node's number: none.
pub const QUAKE_NONE: i32 = -1;

/// A straight path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct QuakeSegment {
    /// Where it begins.
    pub start: [f32; 3],
    /// Where it ends if nothing is in the way.
    pub end: [f32; 3],
}

/// An axis-aligned box.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct QuakeBox {
    /// The least corner.
    pub mins: [f32; 3],
    /// The greatest corner.
    pub maxs: [f32; 3],
}

/// How far a segment got, and what it met.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct QuakeTrace {
    /// The share of the segment that is free, from 0 to 1. It is also 1 if the trace never left solid.
    pub fraction: f32,
    /// Where it stopped: 1/32 short of what it hit.
    pub end: [f32; 3],
    /// The normal of the surface hit, facing the start, or zeros.
    pub normal: [f32; 3],
    /// That surface's distance from the body's own origin.
    pub dist: f32,
    /// Flag: it never left solid.
    pub all_solid: u8,
    /// Flag: it began in solid.
    pub start_solid: u8,
    /// Flag: it passed through empty space.
    pub in_open: u8,
    /// Flag: it passed through liquid or sky.
    pub in_water: u8,
    /// The node hit (a clip node but in hull 0; 0 to 5 for a box), or `QUAKE_NONE`.
    pub node: i32,
    /// The side that it was hit from: 0 for the front, 1 for the back.
    pub side: u32,
    /// The body hit or started in, or `QUAKE_NONE`. A trace of one hull or one obstacle names none.
    pub body: i32,
}

impl From<QuakeSegment> for Segment {
    #[inline]
    fn from(segment: QuakeSegment) -> Self {
        bytemuck::cast(segment)
    }
}

impl From<Segment> for QuakeSegment {
    #[inline]
    fn from(segment: Segment) -> Self {
        bytemuck::cast(segment)
    }
}

impl From<QuakeBox> for Bounds {
    #[inline]
    fn from(bounds: QuakeBox) -> Self {
        bytemuck::cast(bounds)
    }
}

impl From<Bounds> for QuakeBox {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        bytemuck::cast(bounds)
    }
}

impl From<Trace> for QuakeTrace {
    #[inline]
    fn from(trace: Trace) -> Self {
        Self {
            fraction: trace.fraction,
            end: trace.end.into(),
            normal: trace.plane.normal.into(),
            dist: trace.plane.dist,
            all_solid: trace.all_solid.into(),
            start_solid: trace.start_solid.into(),
            in_open: trace.in_open.into(),
            in_water: trace.in_water.into(),
            node: number(trace.hit.map(|hit| hit.node)),
            side: trace.hit.is_some_and(|hit| hit.side == Side::Back).into(),
            body: number(trace.body),
        }
    }
}

impl From<QuakeTrace> for Trace {
    #[inline]
    fn from(trace: QuakeTrace) -> Self {
        let side = if trace.side == 0 { Side::Front } else { Side::Back };
        Self {
            fraction: trace.fraction,
            end: trace.end.into(),
            plane: Plane { normal: trace.normal.into(), dist: trace.dist },
            all_solid: trace.all_solid != 0,
            start_solid: trace.start_solid != 0,
            in_open: trace.in_open != 0,
            in_water: trace.in_water != 0,
            hit: optional(trace.node).map(|node| Hit { node, side }),
            body: optional(trace.body),
        }
    }
}

#[inline]
pub(crate) fn number(index: Option<u32>) -> i32 {
    index.map_or(QUAKE_NONE, u32::cast_signed)
}

#[inline]
pub(crate) fn optional(number: i32) -> Option<BodyId> {
    number.try_into().ok()
}

#[inline]
pub(crate) fn rule(rule: QuakeTraceRule) -> Result<TraceRule, Failure> {
    match rule {
        QUAKE_TRACE_ID => Ok(TraceRule::Id),
        QUAKE_TRACE_MVDSV => Ok(TraceRule::Mvdsv),
        _ => Err(Failure::argument("`rule` is not one of the QUAKE_TRACE_* values")),
    }
}

/// Three floats.
#[inline]
pub(crate) unsafe fn vector(pointer: *const f32, name: &'static str) -> Result<Vec3, Failure> {
    // SAFETY: the caller promises three floats.
    unsafe { borrow(pointer.cast::<Vec3>(), name).copied() }
}
