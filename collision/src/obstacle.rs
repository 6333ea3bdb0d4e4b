//! One body in the way of a moving box.

use quake_math::{Bounds, Vec3};

use crate::hull::{Patch, SolidBox};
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
    #[inline(always)]
    pub fn grown_by(&self, size: Bounds) -> GrownObstacle<'a> {
        match self.shape {
            Shape::Brush(model) => {
                let (hull, offset) = model.hull_for(size);
                GrownObstacle { solid: Solid::Hull(hull), offset: offset + self.origin }
            }
            Shape::Box(own) => {
                let grown = Bounds::new(own.min - size.max, own.max - size.min);
                GrownObstacle { solid: Solid::Box(SolidBox(grown)), offset: self.origin }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Solid<'a> {
    Hull(&'a Hull),
    Box(SolidBox),
}

/// An obstacle with its sides moved out by the size of a mover, which is then a point.
#[derive(Clone, Copy, Debug)]
pub struct GrownObstacle<'a> {
    solid: Solid<'a>,
    offset: Vec3,
}

impl GrownObstacle<'_> {
    /// Where the origin of the obstacle's hull is.
    #[inline]
    pub fn offset(&self) -> Vec3 {
        self.offset
    }

    /// Whether a mover at `point` is in the obstacle.
    #[inline(always)]
    pub fn holds(&self, point: Vec3) -> bool {
        !self.is_clear_of(&Bounds::new(point, point))
            && match self.solid {
                Solid::Hull(hull) => hull.contents(point - self.offset) == Contents::SOLID,
                Solid::Box(solid) => solid.holds(point - self.offset),
            }
    }

    /// Whether a mover within `bounds`, such as a [`Segment::envelope`], surely meets only empty space. This is much
    /// cheaper than a trace.
    #[inline(always)]
    pub fn is_clear_of(&self, bounds: &Bounds) -> bool {
        let apart = |occupied: &Bounds| {
            let (least, most) = (bounds.min - self.offset, bounds.max - self.offset);
            (0..3).any(|axis| least[axis] > occupied.max[axis] || most[axis] < occupied.min[axis])
        };
        match self.solid {
            Solid::Hull(hull) => apart(hull.occupied()),
            Solid::Box(SolidBox(solid)) => apart(&solid),
        }
    }

    /// Moves a mover along `segment`.
    #[inline]
    pub fn trace(&self, rule: TraceRule, segment: Segment) -> Trace {
        let mut trace = Trace::default();
        self.trace_into(rule, segment, &mut trace);
        trace
    }

    /// As [`Self::trace`], but over an earlier result, which spares a copy.
    #[inline(always)]
    pub fn trace_into(&self, rule: TraceRule, segment: Segment, out: &mut Trace) {
        self.trace_near(None, rule, segment, out);
    }

    /// Makes `patch` the part of a brush that a mover within `bounds` can meet.
    #[doc(hidden)]
    #[inline(always)]
    pub fn copy_near(&self, bounds: Bounds, patch: &mut Patch) {
        if let Solid::Hull(hull) = self.solid {
            patch.copy(hull, bounds.translated(-self.offset));
        }
    }

    /// What [`Self::holds`] would say, if `patch` covers `point`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn holds_near(&self, patch: &Patch, point: Vec3) -> Option<bool> {
        let (Solid::Hull(hull), local) = (self.solid, point - self.offset) else { return None };
        Some(patch.covering(hull, Segment::new(local, local))?.contents_at(local) == Contents::SOLID)
    }

    /// As [`Self::trace_into`], but faster if `patch` covers `segment`. Says whether it did.
    #[doc(hidden)]
    #[inline(always)]
    pub fn trace_near(&self, patch: Option<&Patch>, rule: TraceRule, segment: Segment, out: &mut Trace) -> bool {
        // Each use makes its own: a copy in memory of what was just stored field by field stalls the CPU.
        let local = || segment.relative_to(self.offset);
        let patched = match self.solid {
            Solid::Hull(hull) => patch.and_then(|patch| patch.covering(hull, local())),
            Solid::Box(_) => None,
        };
        match (patched, self.solid) {
            (Some(patched), _) if patched.is_open_along(local()) => {
                *out = Trace::clear(segment.end);
                return true;
            }
            (Some(patched), _) => patched.trace_into(rule, &local(), out),
            (None, Solid::Hull(hull)) => hull.trace_into(rule, &local(), out),
            (None, Solid::Box(solid)) => solid.trace_into(rule, &local(), out),
        }
        // Quirk: only an end that was cut short is moved back, so the others are not rounded by the offset.
        out.end = if out.fraction != 1.0 {
            out.end + self.offset
        } else if rule == TraceRule::Mvdsv && out.all_solid {
            segment.start
        } else {
            segment.end
        };
        patched.is_some()
    }
}
