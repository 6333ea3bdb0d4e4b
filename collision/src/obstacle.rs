//! One body in the way of a moving box.

use fearless_simd::prelude::*;
use quake_math::{Bounds, Vec3};

use crate::hull::{CLEARANCE, SolidBox};
use crate::lanes::{ALL_AXES, Extent, Lanes, Piece, axes, lanes, splat, vector};
use crate::{Contents, Hull, MAX_DEPTH, Model, Segment, Trace, TraceRule};

/// What a body is made of.
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    /// The brushes of a model.
    Brush(&'a Model),
    /// A solid box around the origin.
    Box(Bounds),
}

/// A shape at a place. Nothing rotates in Quake's collision.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle<'a> {
    /// What it is made of.
    pub shape: Shape<'a>,
    /// Where it is.
    pub origin: Vec3,
}

impl<'a> Obstacle<'a> {
    /// A brush model at `origin`. The world is at zero.
    #[inline]
    pub fn brush(model: &'a Model, origin: Vec3) -> Self {
        Self { shape: Shape::Brush(model), origin }
    }

    /// A solid box at `origin`.
    #[inline]
    pub fn solid_box(size: Bounds, origin: Vec3) -> Self {
        Self { shape: Shape::Box(size), origin }
    }

    /// Moves a box of `size` along `segment`, as id's server does.
    #[inline]
    pub fn trace(&self, segment: Segment, size: Bounds) -> Trace {
        self.grown_by(size).trace(TraceRule::Id, segment)
    }

    /// The obstacle as the origin of a box of `size` meets it.
    #[inline(always)]
    pub fn grown_by(&self, size: Bounds) -> GrownObstacle<'a> {
        let origin = lanes(self.origin, 0.0);
        match self.shape {
            Shape::Brush(model) => {
                let (hull, offset) = model.placed_hull(size);
                GrownObstacle { hull: Some(hull), occupied: *hull.occupied(), offset: offset + origin }
            }
            Shape::Box(own) => {
                let (own, size) = (Extent::of(own), Extent::of(size));
                let occupied = Extent { min: own.min - size.max, max: own.max - size.min };
                GrownObstacle { hull: None, occupied, offset: origin }
            }
        }
    }
}

/// An obstacle with its sides moved out by the size of a mover, which is then a point.
#[derive(Clone, Copy, Debug)]
pub struct GrownObstacle<'a> {
    /// Without one, all that is `occupied` is solid.
    hull: Option<&'a Hull>,
    occupied: Extent,
    offset: Lanes,
}

impl GrownObstacle<'_> {
    /// Whether a mover at `point` is in the obstacle.
    #[inline(always)]
    pub fn holds(&self, point: Vec3) -> bool {
        let point = lanes(point, 0.0) - self.offset;
        !self.occupied.is_apart_from(Extent { min: point, max: point })
            && match self.hull {
                Some(hull) => hull.contents_at(point) == Contents::SOLID,
                None => SolidBox(&self.occupied).holds(point),
            }
    }

    /// Whether a mover within `bounds`, such as a [`Segment::envelope`], surely meets only empty space. This is much
    /// cheaper than a trace.
    #[inline(always)]
    pub fn is_clear_of(&self, bounds: &Bounds) -> bool {
        self.occupied.is_apart_from(Extent::of(*bounds).relative_to(self.offset))
    }

    /// Moves a mover along `segment`.
    #[inline(always)]
    pub fn trace(&self, rule: TraceRule, segment: Segment) -> Trace {
        let mut trace = Trace::default();
        self.trace_into(rule, segment, &mut trace);
        trace
    }

    /// As [`Self::trace`], but over an earlier result, which spares a copy.
    #[inline(always)]
    pub fn trace_into(&self, rule: TraceRule, segment: Segment, out: &mut Trace) {
        self.trace_piece(rule, Piece::whole(segment), out);
    }

    #[inline(always)]
    pub(crate) fn trace_piece(&self, rule: TraceRule, segment: Piece, out: &mut Trace) {
        let local = segment.relative_to(self.offset);
        match self.hull {
            Some(hull) => hull.trace_piece(rule, &local, out),
            None => SolidBox(&{ self.occupied }).trace(rule, &local, out),
        }
        move_back(out, rule, segment, self.offset);
    }

    /// Whether a trace of `segment` surely neither starts in the obstacle nor stops at it within the fraction `within`.
    #[inline(always)]
    pub(crate) fn is_missed_by(&self, segment: Piece, within: f32) -> bool {
        let Piece { from, to } = segment.relative_to(self.offset);
        let magnitude = from.abs() + to.abs();
        // A far part begins short of its plane, and every cut on the way to it rounds.
        let felt = self.occupied.grown(magnitude * (MAX_DEPTH as f32 * 2.0 * f32::EPSILON) + 2.0 * CLEARANCE);
        // A stop that is in solid backs out, however far. At a box, only coarse rounding can put it there.
        let stays = self.hull.is_none() & (axes(magnitude.simd_lt(32768.0)) == ALL_AXES);
        let slowness = splat(1.0) / (to - from);
        let (at_min, at_max) = ((felt.min - from) * slowness, (felt.max - from) * slowness);
        let descending = slowness.simd_lt(0.0);
        let (enters, leaves) = (descending.select(at_max, at_min), descending.select(at_min, at_max));
        let (enters, leaves) = (lanes(vector(enters), 0.0), lanes(vector(leaves), if stays { within } else { 1.0 }));
        // Any entry after any exit is a miss. A NaN is after nothing.
        (enters.simd_gt(leaves.rotate_elements_left::<1>())
            | enters.simd_gt(leaves.rotate_elements_left::<2>())
            | enters.simd_gt(leaves.rotate_elements_left::<3>()))
        .any_true()
    }
}

/// Turns a `trace` of `segment` through a hull that lies at `offset` into the result for the caller.
#[inline(always)]
pub(crate) fn move_back(trace: &mut Trace, rule: TraceRule, segment: Piece, offset: Lanes) {
    // Quirk: only an end that was cut short is moved back, so the others are not rounded by the offset.
    let end = if trace.fraction != 1.0 {
        lanes(trace.end, trace.fraction) + offset
    } else if rule == TraceRule::Mvdsv && trace.all_solid {
        segment.from
    } else {
        segment.to
    };
    trace.end = vector(end);
}
