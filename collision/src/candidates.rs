//! A moving box among several bodies, whose order decides ties.

use quake_math::Bounds;

use crate::{BodyId, Obstacle, Segment, Trace, TraceRule};

/// A body that a move may hit.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    /// What a trace calls it.
    pub id: BodyId,
    /// Its shape and place.
    pub obstacle: Obstacle<'a>,
    /// The size of the mover against this body. Missiles are larger against monsters.
    pub mover_size: Bounds,
}

impl Candidate<'_> {
    #[inline]
    pub(crate) fn trace(&self, segment: Segment) -> Trace {
        let mut trace = self.obstacle.trace(segment, self.mover_size);
        trace.body = (trace.fraction < 1.0 || trace.start_solid).then_some(self.id);
        trace
    }
}

/// Moves a box along `segment` among `candidates`, as id's server does. The first of them is the world.
///
/// This is for hosts that keep their own area tree; [`World`](crate::World) has one.
pub fn trace_among<'a>(
    segment: Segment,
    candidates: impl IntoIterator<Item = Candidate<'a>, IntoIter: Clone>,
) -> Trace {
    let mut others = candidates.into_iter();
    let Some(world) = others.next() else { return Trace::clear(segment.end) };
    Contest::decide(segment, world.trace(segment), |contest| {
        (1..).zip(others.clone()).for_each(|(rank, candidate)| contest.enter(rank, &candidate));
    })
}

/// Picks the trace that id's server keeps, from bodies that come in any order.
///
/// Quirk: id goes through the bodies by rank, and keeps a trace if it is strictly shorter *or starts in solid*, until
/// it has one that is all solid. So what counts is one trace that starts in solid, and the shortest after it.
pub(crate) struct Contest {
    segment: Segment,
    /// Only bodies after this rank take part.
    after: u64,
    shortest: (u64, Trace),
    /// The first trace that is all solid or, without one, the last that starts in solid.
    stuck: Option<(u64, Trace)>,
}

impl Contest {
    /// `enter_all` enters every body but the world, and is called a second time if the mover starts in one.
    #[inline(always)]
    pub(crate) fn decide(segment: Segment, world: Trace, enter_all: impl Fn(&mut Self)) -> Trace {
        let mut contest = Self { segment, after: 0, shortest: (0, world), stuck: None };
        let mut start_solid = world.start_solid;
        while !contest.shortest.1.all_solid {
            enter_all(&mut contest);
            let Some(stuck) = contest.stuck.take() else { break };
            (contest.after, contest.shortest, start_solid) = (stuck.0, stuck, true);
        }
        Trace { start_solid, ..contest.shortest.1 }
    }

    #[inline(always)]
    pub(crate) fn enter(&mut self, rank: u64, candidate: &Candidate) {
        let grown = candidate.obstacle.grown_by(candidate.mover_size);
        if rank <= self.after || grown.is_clear_of(self.segment) {
            return;
        }
        let trace = Trace { body: Some(candidate.id), ..grown.trace(TraceRule::Id, self.segment) };
        if trace.start_solid {
            let prevails = self
                .stuck
                .as_ref()
                .is_none_or(|(held_rank, held)| if rank < *held_rank { trace.all_solid } else { !held.all_solid });
            if prevails {
                self.stuck = Some((rank, trace));
            }
        } else if (trace.fraction, rank) < (self.shortest.1.fraction, self.shortest.0) {
            self.shortest = (rank, trace);
        }
    }
}
