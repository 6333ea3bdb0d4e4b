//! Moving a box through a world.

use quake_math::{Bounds, Vec3};

use super::body::swept;
use super::index::Search;
use super::{Body, BodyId, Move, MoveMode, Solidity, WORLD_BODY, World};
use crate::candidates::Contest;
use crate::lanes::Piece;
use crate::{Candidate, Obstacle, Segment, Trace};

impl World {
    /// Moves a box through the map and its solid bodies.
    #[inline(always)]
    pub fn trace(&self, query: &Move) -> Trace {
        let mut trace = Trace::default();
        self.trace_into(query, &mut trace);
        trace
    }

    /// As [`Self::trace`], but over an earlier result, which spares a copy.
    #[inline(always)]
    pub fn trace_into(&self, query: &Move, out: &mut Trace) {
        self.trace_piece(query, &Piece::whole(query.segment), out);
    }

    /// Whether a trace of `query` would start in solid. This is much cheaper than the trace.
    pub fn is_stuck(&self, query: &Move) -> bool {
        let start = query.segment.start;
        let mut stuck = Obstacle::brush(&self.models[0], Vec3::ZERO).grown_by(query.size).holds(start);
        if !stuck {
            self.solids.visit(&self.search_along(query, Piece::whole(query.segment)), |id| {
                let holds = |other: Candidate| other.obstacle.grown_by(other.mover_size).holds(start);
                stuck = stuck || self.candidate(query, id, &self.entries[id as usize].body).is_some_and(holds);
            });
        }
        stuck
    }

    /// Whether the body `mover`, with a box of `size` and its origin within `bounds`, can meet nothing but the map.
    #[inline(always)]
    pub fn is_alone(&self, mover: BodyId, size: Bounds, bounds: Bounds) -> bool {
        let (piece, mut alone) = (Piece::whole(Segment::new(bounds.min, bounds.max)), true);
        self.solids.visit(&self.search(swept(piece, size), mover), |id| {
            let clear = |obstacle: Obstacle| obstacle.grown_by(size).is_clear_of(&piece.envelope().bounds());
            alone &= self.obstacle(&self.entries[id as usize].body).is_none_or(clear);
        });
        alone
    }

    fn trace_piece(&self, query: &Move, segment: &Piece, out: &mut Trace) {
        let map = Obstacle::brush(&self.models[0], Vec3::ZERO);
        Candidate { id: WORLD_BODY, obstacle: map, mover_size: query.size }.trace(*segment, out);
        let search = self.search_along(query, *segment);
        Contest::decide(segment, out, |contest| {
            self.solids.visit(&search, |id| {
                let entry = &self.entries[id as usize];
                if let Some(candidate) = self.candidate(query, id, &entry.body) {
                    contest.enter(&candidate, || self.order.rank(&entry.reach, entry.serial));
                }
            });
        });
    }

    #[inline(always)]
    fn obstacle(&self, body: &Body) -> Option<Obstacle<'_>> {
        match body.solidity {
            Solidity::Brush => Some(Obstacle::brush(self.models.get(body.model as usize)?, body.origin)),
            Solidity::Box => Some(Obstacle::solid_box(body.size, body.origin)),
            Solidity::Not | Solidity::Trigger => None,
        }
    }

    #[inline(always)]
    fn candidate(&self, query: &Move, id: BodyId, body: &Body) -> Option<Candidate<'_>> {
        // Quirk: no owner is the same as the world as owner, so the world passes through every unowned body.
        let passes = |mover_id| {
            let passes_by_its_fields = |mover: &Body| mover.owner == id || body.is_point() && !mover.is_point();
            body.owner == mover_id || self.body(mover_id).is_some_and(passes_by_its_fields)
        };
        let unfelt = query.mode == MoveMode::NoMonsters && body.solidity == Solidity::Box;
        if unfelt || query.mover.is_some_and(passes) || query.ignored == Some(id) {
            return None;
        }
        let obstacle = self.obstacle(body)?;
        Some(Candidate {
            id,
            obstacle,
            mover_size: if body.monster { query.size_against_monsters() } else { query.size },
        })
    }

    #[inline(always)]
    fn search_along(&self, query: &Move, segment: Piece) -> Search {
        self.search(swept(segment, query.size_against_monsters()), query.mover.unwrap_or(WORLD_BODY))
    }
}
