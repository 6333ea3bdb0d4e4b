//! Points, planes and boxes that stay in vector registers.
//!
//! Three floats that are stored one by one and then loaded together stall the CPU. So each call turns its arguments
//! into lanes while it is still inlined in its caller, and everything below passes those.

use fearless_simd::{f32x4, mask32x4, prelude::*};
use quake_math::{Bounds, Plane, Vec3};
use quake_simd::token::{Baseline, baseline};

use crate::{MAX_DEPTH, Segment};

/// x, y, z and one more: a plane's distance, or a point's fraction of the segment that it lies on.
pub(crate) type Lanes = f32x4<Baseline>;
pub(crate) type Mask = mask32x4<Baseline>;

#[inline(always)]
pub(crate) fn lanes(Vec3 { x, y, z }: Vec3, last: f32) -> Lanes {
    in_one_piece(f32x4::load_array(baseline(), [x, y, z, last]))
}

/// Compiles to nothing, but keeps the optimiser from splitting a variable that is also read or written by the lane.
#[inline(always)]
fn in_one_piece(lanes: Lanes) -> Lanes {
    lanes * 1.0
}

#[inline(always)]
pub(crate) fn splat(value: f32) -> Lanes {
    f32x4::splat(baseline(), value)
}

#[inline(always)]
pub(crate) fn vector(lanes: Lanes) -> Vec3 {
    let [x, y, z, _] = in_one_piece(lanes).to_array();
    Vec3::new(x, y, z)
}

#[inline(always)]
pub(crate) fn last(lanes: Lanes) -> f32 {
    in_one_piece(lanes)[3]
}

#[inline(always)]
pub(crate) fn plane(lanes: Lanes) -> Plane {
    Plane { normal: vector(lanes), dist: last(lanes) }
}

/// Bits 0 to 2 say where `mask` holds for x, y and z.
#[inline(always)]
pub(crate) fn axes(mask: Mask) -> u32 {
    mask.to_bitmask() as u32 & ALL_AXES
}

pub(crate) const ALL_AXES: u32 = 0b111;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) min: Lanes,
    pub(crate) max: Lanes,
}

impl Extent {
    #[inline(always)]
    pub(crate) fn of(Bounds { min, max }: Bounds) -> Self {
        Self { min: lanes(min, 0.0), max: lanes(max, 0.0) }
    }

    #[inline(always)]
    pub(crate) fn bounds(self) -> Bounds {
        Bounds::new(vector(self.min), vector(self.max))
    }

    #[inline(always)]
    pub(crate) fn grown(self, margin: Lanes) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline(always)]
    pub(crate) fn relative_to(self, origin: Lanes) -> Self {
        Self { min: self.min - origin, max: self.max - origin }
    }

    /// Whether there is a gap between the two along some axis.
    #[inline(always)]
    pub(crate) fn is_apart_from(self, other: Self) -> bool {
        axes(self.min.simd_gt(other.max) | self.max.simd_lt(other.min)) != 0
    }

    #[inline(always)]
    pub(crate) fn holds(self, Piece { from, to }: Piece) -> bool {
        axes(from.simd_ge(self.min) & from.simd_le(self.max) & to.simd_ge(self.min) & to.simd_le(self.max)) == ALL_AXES
    }
}

/// Part of a segment. A cut moves a point and its fraction alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(crate) from: Lanes,
    pub(crate) to: Lanes,
}

impl Piece {
    #[inline(always)]
    pub(crate) fn whole(segment: Segment) -> Self {
        Self { from: lanes(segment.start, 0.0), to: lanes(segment.end, 1.0) }
    }

    #[inline(always)]
    pub(crate) fn point(point: Lanes) -> Self {
        Self { from: point, to: point }
    }

    #[inline(always)]
    pub(crate) fn relative_to(self, origin: Lanes) -> Self {
        Self { from: self.from - origin, to: self.to - origin }
    }

    #[inline(always)]
    pub(crate) fn at(self, share: f32) -> Lanes {
        self.from + (self.to - self.from) * share
    }

    /// How far in front of `plane` its two ends are, in the first two lanes.
    #[inline(always)]
    pub(crate) fn distances(self, plane: Lanes) -> Lanes {
        let (across, up) = (self.from * plane).interleave(self.to * plane);
        across + across.rotate_elements_left::<2>() + up - last(plane)
    }

    /// The box between its ends.
    #[inline(always)]
    pub(crate) fn extent(self) -> Extent {
        Extent { min: self.from.min(self.to), max: self.from.max(self.to) }
    }

    /// A box around every point that its cuts can give.
    #[inline(always)]
    pub(crate) fn envelope(self) -> Extent {
        // Each cut can overshoot by 2^-23 of the length, and cuts nest no deeper than `MAX_DEPTH`.
        self.extent().grown((self.to - self.from).abs() * (MAX_DEPTH as f32 * f32::EPSILON))
    }
}
