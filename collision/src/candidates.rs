//! A moving box among several bodies, whose order decides ties.

use quake_math::Bounds;

use crate::lanes::Piece;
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
    #[inline(always)]
    pub(crate) fn trace(&self, segment: Piece, out: &mut Trace) {
        self.obstacle.grown_by(self.mover_size).trace_piece(TraceRule::Id, segment, out);
        out.body = ((out.fraction < 1.0) | out.start_solid).then_some(self.id);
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
    let segment = Piece::whole(segment);
    let mut trace = Trace::default();
    world.trace(segment, &mut trace);
    Contest::decide(&segment, &mut trace, |contest| {
        (1..).zip(others.clone()).for_each(|(rank, candidate)| contest.enter(&candidate, || rank));
    });
    trace
}

/// Picks the trace that id's server keeps, from bodies that come in any order.
///
/// Quirk: id goes through the bodies by rank, and keeps a trace if it is strictly shorter *or starts in solid*, until
/// it has one that is all solid. So what counts is one trace that starts in solid, and the shortest after it.
pub(crate) struct Contest<'a> {
    segment: &'a Piece,
    /// Only bodies after this rank take part.
    after: u64,
    shortest: &'a mut Trace,
    shortest_rank: u64,
    /// The first trace that is all solid or, without one, the last that starts in solid.
    stuck: Option<(u64, Trace)>,
}

impl Contest<'_> {
    /// `result` starts as the world's trace. `enter_all` enters every other body, and is called a second time if the
    /// mover starts in one.
    #[inline(always)]
    pub(crate) fn decide(segment: &Piece, result: &mut Trace, enter_all: impl Fn(&mut Contest)) {
        let start_solid = result.start_solid;
        let mut contest = Contest { segment, after: 0, shortest: result, shortest_rank: 0, stuck: None };
        while !contest.shortest.all_solid {
            enter_all(&mut contest);
            let Some((rank, stuck)) = &contest.stuck else { break };
            (contest.after, contest.shortest_rank, *contest.shortest) = (*rank, *rank, *stuck);
            contest.stuck = None;
        }
        contest.shortest.start_solid = start_solid | (contest.after != 0);
    }

    /// `rank` is asked for only if the body is in the running.
    #[inline(always)]
    pub(crate) fn enter(&mut self, candidate: &Candidate, rank: impl FnOnce() -> u64) {
        let grown = candidate.obstacle.grown_by(candidate.mover_size);
        if grown.is_missed_by(*self.segment, self.shortest.fraction) {
            return;
        }
        let mut trace = Trace::default();
        grown.trace_piece(TraceRule::Id, *self.segment, &mut trace);
        if trace.start_solid || trace.fraction < 1.0 && trace.fraction <= self.shortest.fraction {
            trace.body = Some(candidate.id);
            self.weigh(rank(), &trace);
        }
    }

    fn weigh(&mut self, rank: u64, trace: &Trace) {
        if rank <= self.after {
            return;
        }
        if trace.start_solid {
            let prevails =
                |(held_rank, held): &(u64, Trace)| if rank < *held_rank { trace.all_solid } else { !held.all_solid };
            if self.stuck.as_ref().is_none_or(prevails) {
                self.stuck = Some((rank, *trace));
            }
        } else if (trace.fraction, rank) < (self.shortest.fraction, self.shortest_rank) {
            (self.shortest_rank, *self.shortest) = (rank, *trace);
        }
    }
}
