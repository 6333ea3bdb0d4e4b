//! Moves that return to the host whenever game code may have to run, and the two that all others are made of.

use quake_collision::{BodyId, Bounds, Contents, Move, MoveMode, Segment, Solidity, Trace, TriggerCursor, World};
use quake_math::Vec3;

use super::{Entity, MoveType};
use crate::slide::{Blocked, Deflection, Slider};

/// What a move reads of the world. Implement this to use a host's own area tree.
pub trait Server {
    /// Moves a box among the linked bodies.
    fn trace(&self, query: &Move) -> Trace;

    /// What the map has at `point`, with currents as water.
    fn contents(&self, point: Vec3) -> Contents;

    /// Whether a body is the map or a brush model. Only those count as ground.
    fn is_brush(&self, body: BodyId) -> bool;

    /// The box that a body was last linked with. Only monsters and pushers ask.
    fn reach(&self, body: BodyId) -> Bounds;

    /// Whether a trace of `query`, which has no length, would start in solid.
    #[inline(always)]
    fn is_stuck(&self, query: &Move) -> bool {
        self.trace(query).start_solid
    }

    /// As [`Self::contents`] in liquid or sky. Elsewhere it may call solid empty, if that is faster.
    #[inline(always)]
    fn liquid(&self, point: Vec3) -> Contents {
        self.contents(point)
    }
}

impl Server for World {
    #[inline(always)]
    fn trace(&self, query: &Move) -> Trace {
        self.trace(query)
    }

    #[inline]
    fn contents(&self, point: Vec3) -> Contents {
        self.contents(point)
    }

    #[inline]
    fn is_brush(&self, body: BodyId) -> bool {
        self.body(body).is_some_and(|body| body.solidity == Solidity::Brush)
    }

    #[inline]
    fn reach(&self, body: BodyId) -> Bounds {
        self.reach(body).unwrap_or_default()
    }

    #[inline]
    fn is_stuck(&self, query: &Move) -> bool {
        self.is_stuck(query)
    }

    #[inline(always)]
    fn liquid(&self, point: Vec3) -> Contents {
        self.models()[0].hulls()[0].liquid(point).map_or(Contents::EMPTY, Contents::without_current)
    }
}

/// What the host must do, or may react to, before a motion goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A body has moved, and must be linked.
    Link {
        /// The body.
        body: BodyId,
        /// Where it is now.
        origin: Vec3,
        /// Its box, which a pusher can have squashed.
        size: Bounds,
        /// The triggers there are then touched.
        touches_triggers: bool,
    },
    /// A body has run into another. id runs the touch function of the first, then of the second.
    Impact {
        /// The body that moves.
        body: BodyId,
        /// What it hit.
        other: BodyId,
    },
    /// A body is in a trigger. Only [`finish`] reports this, in place of [`Event::Link`].
    Trigger {
        /// The body that was linked.
        body: BodyId,
        /// The trigger.
        trigger: BodyId,
    },
    /// A pusher cannot move, and has gone back.
    Blocked {
        /// The pusher.
        body: BodyId,
        /// What is in its way.
        other: BodyId,
    },
    /// A tossed body has gone into or out of liquid.
    Splash {
        /// The body.
        body: BodyId,
    },
    /// A monster has landed hard.
    Thud {
        /// The monster.
        body: BodyId,
    },
}

/// A move of a `T` that is under way. It holds no reference, and needs no cleaning up: if game code removes the
/// mover, drop the motion.
pub trait Motion<T: ?Sized> {
    /// Goes on to the next event, or to the end. Between calls the host may change the subject and the world.
    fn resume(&mut self, subject: &mut T, server: &impl Server) -> Option<Event>;
}

impl<T: ?Sized, M: Motion<T>> Motion<T> for &mut M {
    #[inline]
    fn resume(&mut self, subject: &mut T, server: &impl Server) -> Option<Event> {
        M::resume(self, subject, server)
    }
}

/// Runs a motion to its end in a [`World`]. It does the linking, and gives every other event to `react`.
#[inline]
pub fn finish<T: ?Sized>(
    mut motion: impl Motion<T>,
    subject: &mut T,
    world: &mut World,
    mut react: impl FnMut(Event, &mut T, &mut World),
) {
    while let Some(event) = motion.resume(subject, world) {
        handle(event, world, |event, world| react(event, subject, world));
    }
}

/// Links a body and reports its triggers, or reports any other event as it is.
#[inline(always)]
pub(super) fn handle(event: Event, world: &mut World, mut report: impl FnMut(Event, &mut World)) {
    let Event::Link { body, origin, size, touches_triggers } = event else { return report(event, world) };
    world.link_sized(body, origin, size);
    let mut cursor = TriggerCursor::default();
    while touches_triggers && let Some(trigger) = world.next_trigger(body, &mut cursor) {
        report(Event::Trigger { body, trigger }, world);
    }
}

/// A move for some time along whatever is in the way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slide {
    slider: Slider,
    /// The fraction and normal of the hit that the host has been told of.
    impact: Option<(f32, Vec3)>,
    pub(super) blocked: Blocked,
    pub(super) last_wall: Option<Vec3>,
}

impl Slide {
    #[inline(always)]
    pub(super) fn begin(&mut self, entity: &Entity, time: f32) {
        self.slider.begin(entity.velocity, time);
        (self.impact, self.blocked, self.last_wall) = (None, Blocked::empty(), None);
    }

    /// Goes on to the next impact. It must not be resumed after its end.
    #[inline(always)]
    pub(super) fn resume(&mut self, entity: &mut Entity, server: &impl Server) -> Option<Event> {
        if let Some((fraction, normal)) = self.impact.take() {
            // Quirk: clipping starts from the velocity before the impact, so one that game code sets is mostly lost.
            match self.slider.deflect(fraction, normal, Some(entity.velocity)) {
                Deflection::Along(velocity) => entity.velocity = velocity,
                Deflection::Reversed => return self.stop(entity, self.blocked),
                Deflection::Cornered => return self.stop(entity, Blocked::all()),
            }
        }
        if entity.velocity == Vec3::ZERO {
            return None;
        }
        let trace = server.trace(&entity.moving(self.slider.next_segment(entity.origin, entity.velocity)?));
        if trace.all_solid {
            return self.stop(entity, Blocked::TRAPPED);
        }
        if trace.fraction > 0.0 {
            entity.origin = trace.end;
            self.slider.base_velocity = entity.velocity;
            self.slider.forget_planes();
        }
        let other = trace.body.filter(|_| trace.fraction != 1.0)?;
        let surface = Blocked::by(trace.plane.normal) - Blocked::OTHER;
        if surface == Blocked::FLOOR && server.is_brush(other) {
            (entity.on_ground, entity.ground) = (true, other);
        } else if surface == Blocked::WALL {
            self.last_wall = Some(trace.plane.normal);
        }
        self.blocked |= surface;
        self.impact = Some((trace.fraction, trace.plane.normal));
        Some(Event::Impact { body: entity.body, other })
    }

    #[inline]
    fn stop(&mut self, entity: &mut Entity, blocked: Blocked) -> Option<Event> {
        (entity.velocity, self.blocked) = (Vec3::ZERO, blocked);
        None
    }
}

/// A move in one straight line as far as it goes, which is then linked and touches what it hit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shove {
    pub(super) completed: bool,
    pub(super) normal: Vec3,
    pub(super) hit: Option<BodyId>,
    events_given: u8,
}

impl Shove {
    pub(super) fn new(entity: &mut Entity, server: &impl Server, by: Vec3, ignored: Option<BodyId>) -> Self {
        let mode = match entity.move_type {
            MoveType::FlyMissile => MoveMode::Missile,
            _ if entity.is_solid() => MoveMode::Normal,
            _ => MoveMode::NoMonsters,
        };
        let query = Move { mode, ignored, ..entity.moving(Segment::new(entity.origin, entity.origin + by)) };
        let trace = server.trace(&query);
        entity.origin = trace.end;
        Self { completed: trace.fraction == 1.0, normal: trace.plane.normal, hit: trace.body, events_given: 0 }
    }

    #[inline]
    pub(super) fn resume(&mut self, entity: &Entity) -> Option<Event> {
        self.events_given = self.events_given.saturating_add(1);
        match self.events_given {
            1 => Some(entity.link(true)),
            2 => self.hit.map(|other| Event::Impact { body: entity.body, other }),
            _ => None,
        }
    }
}
