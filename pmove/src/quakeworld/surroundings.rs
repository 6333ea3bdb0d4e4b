//! What a QuakeWorld or mvdsv player moves through.

use quake_collision::{BodyId, Contents, Model, Obstacle, PLAYER_SIZE, Segment, Shape, Trace, TraceRule};
use quake_math::{Bounds, Vec3};

/// The world as the player's box meets it. Implement this to move a player through a host's own collision code.
pub trait Surroundings {
    /// Moves the player's box along `segment`. The result names a `body` if its `fraction` is below 1, and a trace
    /// that starts in solid has a `fraction` of 0. Body 0 is the map.
    fn trace(&self, rule: TraceRule, segment: Segment) -> Trace;

    /// Whether the player's box at `origin` is in no solid.
    fn is_free(&self, origin: Vec3) -> bool;

    /// What the map has at `point`.
    fn contents(&self, point: Vec3) -> Contents;

    /// As [`Self::trace`], but over an earlier result, which can spare a copy.
    #[inline(always)]
    fn trace_into(&self, rule: TraceRule, segment: Segment, out: &mut Trace) {
        *out = self.trace(rule, segment);
    }

    /// Whether [`Self::trace`] would get to the end.
    fn is_clear(&self, rule: TraceRule, segment: Segment) -> bool {
        self.trace(rule, segment).fraction == 1.0
    }

    /// For mvdsv's water jump: solid if the map or any brush is solid at `point`, and empty only if all are.
    fn brush_contents(&self, point: Vec3) -> Contents {
        self.contents(point)
    }

    /// For mvdsv's `rampjump`: the normal of one of the map's clip nodes. Without one, the trace's normal is used.
    fn clip_node_normal(&self, _node: u32) -> Option<Vec3> {
        None
    }

    /// As [`Self::contents`] in liquid or sky. Elsewhere it may call solid empty, if that is faster.
    #[inline(always)]
    fn liquid(&self, point: Vec3) -> Contents {
        self.contents(point)
    }

    /// The map, if a player whose origin is within `bounds` can meet nothing else. A command that is given the map
    /// makes most of its traces itself, several times as fast.
    #[inline(always)]
    fn lone_map(&self, _bounds: Bounds) -> Option<&Model> {
        None
    }
}

/// The map, which is body 0, and a list of other bodies, which are numbered from 1.
#[derive(Clone, Copy, Debug)]
pub struct Obstacles<'a, I = core::iter::Copied<core::slice::Iter<'a, Obstacle<'a>>>> {
    map: &'a Model,
    others: I,
}

impl<'a> Obstacles<'a> {
    /// The map and the bodies in a slice.
    pub fn new(map: &'a Model, others: &'a [Obstacle<'a>]) -> Self {
        Self::from_iter(map, others.iter().copied())
    }
}

impl<'a, I: Iterator<Item = Obstacle<'a>> + Clone> Obstacles<'a, I> {
    /// The map and the bodies of an iterator, which is cloned for each trace.
    pub fn from_iter(map: &'a Model, others: I) -> Self {
        Self { map, others }
    }

    #[inline(always)]
    fn map(&self) -> Obstacle<'a> {
        Obstacle::brush(self.map, Vec3::ZERO)
    }
}

impl<'a, I: Iterator<Item = Obstacle<'a>> + Clone> Surroundings for Obstacles<'a, I> {
    fn trace(&self, rule: TraceRule, segment: Segment) -> Trace {
        let mut trace = Trace::default();
        self.trace_into(rule, segment, &mut trace);
        trace
    }

    #[inline(always)]
    fn trace_into(&self, rule: TraceRule, segment: Segment, shortest: &mut Trace) {
        self.map().grown_by(PLAYER_SIZE).trace_into(rule, segment, shortest);
        attribute(shortest, 0);
        // Nothing is shorter than the trace down from a player who stands on the map.
        if shortest.fraction == 0.0 {
            return;
        }
        let envelope = segment.envelope();
        for (id, obstacle) in (1..).zip(self.others.clone()) {
            let grown = obstacle.grown_by(PLAYER_SIZE);
            if grown.is_clear_of(&envelope) || rule == TraceRule::Mvdsv && is_beyond_bounds(obstacle, segment) {
                continue;
            }
            let mut trace = Trace::default();
            grown.trace_into(rule, segment, &mut trace);
            attribute(&mut trace, id);
            if trace.fraction < shortest.fraction {
                *shortest = trace;
            }
        }
    }

    fn is_free(&self, origin: Vec3) -> bool {
        for obstacle in self.others.clone() {
            if obstacle.grown_by(PLAYER_SIZE).holds(origin) {
                return false;
            }
        }
        !self.map().grown_by(PLAYER_SIZE).holds(origin)
    }

    #[inline]
    fn contents(&self, point: Vec3) -> Contents {
        self.map.hulls()[0].contents(point)
    }

    #[inline]
    fn is_clear(&self, rule: TraceRule, segment: Segment) -> bool {
        // The one trace that asks this nearly always starts in the floor.
        !self.map().grown_by(PLAYER_SIZE).holds(segment.start) && self.trace(rule, segment).fraction == 1.0
    }

    fn brush_contents(&self, point: Vec3) -> Contents {
        let of_brushes = self.others.clone().filter_map(|Obstacle { shape, origin }| match shape {
            Shape::Brush(model) => Some(model.hulls()[0].contents(point - origin)),
            Shape::Box(_) => None,
        });
        let prevailing = |held, new| if new == Contents::SOLID || held == Contents::EMPTY { new } else { held };
        of_brushes.fold(self.contents(point), prevailing)
    }

    #[inline]
    fn clip_node_normal(&self, node: u32) -> Option<Vec3> {
        self.map.hulls()[1].node_plane(node).map(|plane| plane.normal)
    }

    #[inline(always)]
    fn liquid(&self, point: Vec3) -> Contents {
        self.map.hulls()[0].liquid(point).unwrap_or(Contents::EMPTY)
    }

    #[inline(always)]
    fn lone_map(&self, bounds: Bounds) -> Option<&Model> {
        let envelope = Segment::new(bounds.min, bounds.max).envelope();
        for other in self.others.clone() {
            if !other.grown_by(PLAYER_SIZE).is_clear_of(&envelope) {
                return None;
            }
        }
        Some(self.map)
    }
}

/// Turns a trace of the body `id` alone into what [`Surroundings::trace`] gives.
#[inline(always)]
pub(crate) fn attribute(trace: &mut Trace, id: BodyId) {
    if trace.start_solid {
        trace.fraction = 0.0;
    }
    if trace.fraction < 1.0 {
        trace.body = Some(id);
    } else if trace.hit.is_some() {
        *trace = Trace::clear(trace.end);
    }
}

/// Quirk: mvdsv trusts a brush's bounds, and so passes through any part of its hull that sticks out of them.
#[inline(always)]
fn is_beyond_bounds(obstacle: Obstacle, Segment { start, end }: Segment) -> bool {
    let Shape::Brush(model) = obstacle.shape else { return false };
    let (bounds, size) = (model.bounds().grown(1.0).translated(obstacle.origin), model.sizes().boxes()[1]);
    (0..3).any(|axis| {
        start[axis].min(end[axis]) - 1.0 + size.min[axis] > bounds.max[axis]
            || start[axis].max(end[axis]) + 1.0 + size.max[axis] < bounds.min[axis]
    })
}
