//! A world that answers one player's short traces sooner.

use quake_collision::{BodyId, Bounds, Contents, Move, MoveMode, Trace, TraceRule, Vicinity, WORLD_BODY, World};
use quake_math::Vec3;

use super::{Entity, Server};

/// Focuses `vicinity` on `bounds` for `entity`, unless another body is in reach there.
#[inline(always)]
pub(super) fn focus(vicinity: &mut Vicinity, world: &World, entity: &Entity, bounds: Bounds) {
    if world.is_alone(entity.body, entity.size, bounds) {
        vicinity.focus(&world.models()[0], entity.size, bounds);
    }
}

/// Every trace must be of the box that `vicinity` was focused for, and where that covers there must be no other body.
pub(super) struct Nearby<'a> {
    pub(super) world: &'a World,
    pub(super) vicinity: &'a Vicinity,
}

impl Nearby<'_> {
    /// A missile reaches further than the bodies were looked for.
    #[inline(always)]
    fn is_modest(query: &Move) -> bool {
        query.mode != MoveMode::Missile
    }
}

impl Server for Nearby<'_> {
    #[inline(always)]
    fn trace(&self, query: &Move) -> Trace {
        if Self::is_modest(query) && self.vicinity.is_open_along(query.segment) {
            return Trace::clear(query.segment.end);
        }
        let mut trace = Trace::default();
        if Self::is_modest(query) && self.vicinity.trace_into(TraceRule::Id, query.segment, &mut trace) {
            trace.body = ((trace.fraction < 1.0) | trace.start_solid).then_some(WORLD_BODY);
        } else {
            self.world.trace_into(&{ *query }, &mut trace);
        }
        trace
    }

    #[inline(always)]
    fn is_stuck(&self, query: &Move) -> bool {
        let known = self.vicinity.holds(query.segment.start).filter(|_| Self::is_modest(query));
        known.unwrap_or_else(|| self.world.is_stuck(&{ *query }))
    }

    #[inline]
    fn contents(&self, point: Vec3) -> Contents {
        self.world.contents(point)
    }

    #[inline]
    fn is_brush(&self, body: BodyId) -> bool {
        self.world.is_brush(body)
    }

    #[inline]
    fn reach(&self, body: BodyId) -> Bounds {
        Server::reach(self.world, body)
    }

    #[inline(always)]
    fn liquid(&self, point: Vec3) -> Contents {
        self.world.liquid(point)
    }
}
