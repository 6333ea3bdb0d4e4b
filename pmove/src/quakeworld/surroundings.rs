//! What a QuakeWorld or mvdsv player moves through.

use quake_collision::{BodyId, Contents, Model, Obstacle, PLAYER_SIZE, Patch, Segment, Shape, Trace, TraceRule};
use quake_math::{Bounds, Vec3};

use super::Outcome;

/// The world as the player's box meets it. Implement this to move a player through a host's own collision code.
pub trait Surroundings {
    /// Moves the player's box along `segment`. The result names a `body` if its `fraction` is below 1, and a trace
    /// that starts in solid has a `fraction` of 0. Body 0 is the map.
    fn trace(&self, rule: TraceRule, segment: Segment) -> Trace;

    /// Whether the player's box at `origin` is in no solid.
    fn is_free(&self, origin: Vec3) -> bool;

    /// What the map has at `point`.
    fn contents(&self, point: Vec3) -> Contents;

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

    /// As [`Self::contents`], for a caller that does not tell solid from empty.
    #[doc(hidden)]
    #[inline(always)]
    fn liquid_at(&self, point: Vec3) -> Contents {
        self.contents(point)
    }

    /// Runs a command in these surroundings, or in a form of them that is faster within `reach`.
    #[doc(hidden)]
    #[inline(always)]
    fn run_within(&self, _reach: Option<Bounds>, job: impl Job) -> Outcome
    where
        Self: Sized,
    {
        job.run(self)
    }
}

/// A command that can run in any surroundings. No other crate can name this.
pub trait Job {
    /// Runs it.
    fn run(self, world: &impl Surroundings) -> Outcome;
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

    /// `alone` says that no other body is within the patch.
    #[inline(always)]
    fn trace_near(&self, patch: Option<&Patch>, alone: bool, rule: TraceRule, segment: Segment) -> Trace {
        let mut shortest = Trace::default();
        let covered = trace_body(0, &self.map(), patch, rule, segment, &mut shortest);
        // Nothing is shorter than the trace down from a player who stands on the map.
        if !(covered && alone) && shortest.fraction > 0.0 {
            self.trace_others(rule, &segment, &mut shortest);
        }
        shortest
    }

    fn trace_others(&self, rule: TraceRule, segment: &Segment, shortest: &mut Trace) {
        let envelope = segment.envelope();
        for (id, obstacle) in (1..).zip(self.others.clone()) {
            if !obstacle.grown_by(PLAYER_SIZE).is_clear_of(&envelope) {
                keep_if_shorter(id, &obstacle, rule, segment, shortest);
            }
        }
    }
}

impl<'a, I: Iterator<Item = Obstacle<'a>> + Clone> Surroundings for Obstacles<'a, I> {
    #[inline(always)]
    fn trace(&self, rule: TraceRule, segment: Segment) -> Trace {
        self.trace_near(None, false, rule, segment)
    }

    #[inline(always)]
    fn is_free(&self, origin: Vec3) -> bool {
        let holds = |obstacle: Obstacle| obstacle.grown_by(PLAYER_SIZE).holds(origin);
        !holds(self.map()) && !self.others.clone().any(holds)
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
    fn liquid_at(&self, point: Vec3) -> Contents {
        self.map.hulls()[0].liquid_at(point)
    }

    #[inline(always)]
    fn run_within(&self, reach: Option<Bounds>, job: impl Job) -> Outcome {
        let mut nearby = Nearby { all: self, patch: Patch::default(), alone: false };
        if let Some(reach) = reach {
            self.map().grown_by(PLAYER_SIZE).copy_near(reach, &mut nearby.patch);
            let envelope = Segment::new(reach.min, reach.max).envelope().grown(0.125);
            nearby.alone = self.others.clone().all(|other| other.grown_by(PLAYER_SIZE).is_clear_of(&envelope));
        }
        job.run(&nearby)
    }
}

/// Obstacles, with what is near the player found once for a whole command.
struct Nearby<'n, 'a, I> {
    all: &'n Obstacles<'a, I>,
    patch: Patch,
    /// No other body is within the patch.
    alone: bool,
}

impl<'a, I: Iterator<Item = Obstacle<'a>> + Clone> Surroundings for Nearby<'_, 'a, I> {
    #[inline(always)]
    fn trace(&self, rule: TraceRule, segment: Segment) -> Trace {
        self.all.trace_near(Some(&self.patch), self.alone, rule, segment)
    }

    #[inline(always)]
    fn is_free(&self, origin: Vec3) -> bool {
        match self.all.map().grown_by(PLAYER_SIZE).holds_near(&self.patch, origin) {
            Some(in_map) if in_map || self.alone => !in_map,
            _ => self.all.is_free(origin),
        }
    }

    #[inline]
    fn contents(&self, point: Vec3) -> Contents {
        self.all.contents(point)
    }

    #[inline]
    fn is_clear(&self, rule: TraceRule, segment: Segment) -> bool {
        self.all.is_clear(rule, segment)
    }

    fn brush_contents(&self, point: Vec3) -> Contents {
        self.all.brush_contents(point)
    }

    #[inline]
    fn clip_node_normal(&self, node: u32) -> Option<Vec3> {
        self.all.clip_node_normal(node)
    }

    #[inline(always)]
    fn liquid_at(&self, point: Vec3) -> Contents {
        self.all.liquid_at(point)
    }
}

/// Says whether `patch` covered the segment.
#[inline(always)]
fn trace_body(
    id: BodyId,
    obstacle: &Obstacle,
    patch: Option<&Patch>,
    rule: TraceRule,
    segment: Segment,
    out: &mut Trace,
) -> bool {
    let covered = obstacle.grown_by(PLAYER_SIZE).trace_near(patch, rule, segment, out);
    if out.start_solid {
        out.fraction = 0.0;
    }
    if out.fraction < 1.0 {
        out.body = Some(id);
    } else if out.hit.is_some() {
        *out = Trace::clear(segment.end);
    }
    covered
}

#[inline(never)]
fn keep_if_shorter(id: BodyId, obstacle: &Obstacle, rule: TraceRule, segment: &Segment, shortest: &mut Trace) {
    if shortest.fraction > 0.0 && !(rule == TraceRule::Mvdsv && is_beyond_bounds(obstacle, *segment)) {
        let mut trace = Trace::default();
        trace_body(id, obstacle, None, rule, *segment, &mut trace);
        if trace.fraction < shortest.fraction {
            *shortest = trace;
        }
    }
}

/// Quirk: mvdsv trusts a brush's bounds, and so passes through any part of its hull that sticks out of them.
fn is_beyond_bounds(obstacle: &Obstacle, Segment { start, end }: Segment) -> bool {
    let Shape::Brush(model) = obstacle.shape else { return false };
    let (bounds, size) = (model.bounds().grown(1.0).translated(obstacle.origin), model.sizes().boxes()[1]);
    (0..3).any(|axis| {
        start[axis].min(end[axis]) - 1.0 + size.min[axis] > bounds.max[axis]
            || start[axis].max(end[axis]) + 1.0 + size.max[axis] < bounds.min[axis]
    })
}
