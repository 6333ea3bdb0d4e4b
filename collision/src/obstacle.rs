//! One body in the way of a moving box.

use quake_math::{Bounds, Vec3};

use crate::hull::SolidBox;
use crate::{Contents, Hull, Model, Segment, Trace, TraceRule};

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
    #[inline]
    pub fn grown_by(&self, size: Bounds) -> GrownObstacle<'a> {
        match self.shape {
            Shape::Brush(model) => {
                let (hull, offset) = model.hull_for(size);
                GrownObstacle { hull: Some(hull), occupied: hull.occupied(), offset: offset + self.origin }
            }
            Shape::Box(own) => {
                let occupied = Bounds::new(own.min - size.max, own.max - size.min);
                GrownObstacle { hull: None, occupied, offset: self.origin }
            }
        }
    }
}

/// An obstacle with its sides moved out by the size of a mover, which is then a point.
#[derive(Clone, Copy, Debug)]
pub struct GrownObstacle<'a> {
    /// Without a hull, `occupied` is the solid itself.
    hull: Option<&'a Hull>,
    occupied: Bounds,
    offset: Vec3,
}

impl GrownObstacle<'_> {
    /// Where the origin of the obstacle's hull is.
    #[inline]
    pub fn offset(&self) -> Vec3 {
        self.offset
    }

    /// Whether a mover at `point` is in the obstacle.
    #[inline]
    pub fn holds(&self, point: Vec3) -> bool {
        let point = point - self.offset;
        match self.hull {
            Some(hull) => !apart(point, point, self.occupied) && hull.contents(point) == Contents::SOLID,
            None => SolidBox(self.occupied).holds(point),
        }
    }

    /// Whether a mover along `segment` surely meets only empty space. This is much cheaper than a trace.
    #[inline]
    pub fn is_clear_of(&self, segment: Segment) -> bool {
        let Segment { start, end } = segment.relative_to(self.offset);
        // Each cut can overshoot by 2^-23 of the length, and cuts nest no deeper than `MAX_DEPTH`.
        let slack = (end - start).map(f32::abs) * (1.0 / 4096.0);
        let least = start.zip(end, |start, end| if start < end { start } else { end });
        let most = start.zip(end, |start, end| if start > end { start } else { end });
        apart(least - slack, most + slack, self.occupied)
    }

    /// Moves a mover along `segment`.
    #[inline]
    pub fn trace(&self, rule: TraceRule, segment: Segment) -> Trace {
        let mut trace = self.trace_locally(rule, segment);
        // Quirk: only an end that was cut short is moved back, so the others are not rounded by the offset.
        trace.end = if trace.fraction != 1.0 {
            trace.end + self.offset
        } else if rule == TraceRule::Mvdsv && trace.all_solid {
            segment.start
        } else {
            segment.end
        };
        trace
    }

    /// As [`Self::trace`], but the result's `end` is relative to [`Self::offset`].
    #[inline]
    pub fn trace_locally(&self, rule: TraceRule, segment: Segment) -> Trace {
        let segment = segment.relative_to(self.offset);
        match self.hull {
            Some(hull) => hull.trace_by(rule, segment),
            None => SolidBox(self.occupied).trace(segment, rule),
        }
    }
}

#[inline(always)]
fn apart(least: Vec3, most: Vec3, bounds: Bounds) -> bool {
    let apart_along = |axis| (least[axis] > bounds.max[axis]) | (most[axis] < bounds.min[axis]);
    apart_along(0) | apart_along(1) | apart_along(2)
}
