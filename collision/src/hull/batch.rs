//! Many traces at once.
//!
//! One trace is a chain of dependent loads and unpredictable branches. Here a few dozen are under way together, in
//! queues by what each needs next. Every loop does one kind of work on independent walks and sorts them into the next
//! queues without a branch, so the CPU overlaps them and has little to mispredict.

use core::hint::select_unpredictable;

use fearless_simd::Simd;

use super::Hull;
use super::walk::{Fork, Step, Walk};
use crate::{Segment, Trace, TraceRule};

/// Walks under way at once. Their state stays in the first-level cache.
const LANES: usize = 32;
/// Far parts that can wait in a lane. A walk that needs more is traced alone.
const DEPTH: usize = 16;

/// Lanes that wait for the same kind of work.
struct Queue {
    lanes: [u8; 2 * LANES],
    len: usize,
}

impl Queue {
    const EMPTY: Self = Self { lanes: [0; 2 * LANES], len: 0 };

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, lane: usize) {
        self.lanes[self.len % (2 * LANES)] = lane as u8;
        self.len += usize::from(wanted);
    }

    /// Empties the queue, and returns the range of places to [`Self::get`]. Pushing meanwhile overwrites only places
    /// that have been read.
    #[inline(always)]
    fn take(&mut self) -> core::ops::Range<usize> {
        0..core::mem::take(&mut self.len)
    }

    #[inline(always)]
    fn get(&self, place: usize) -> usize {
        usize::from(self.lanes[place % (2 * LANES)]) % LANES
    }
}

struct Lane {
    walk: Walk,
    segment: usize,
    crossed: u32,
    depth: u32,
}

#[inline(always)]
pub(super) fn trace<S: Simd>(
    simd: S,
    hull: &Hull,
    rule: TraceRule,
    segments: &[Segment],
    report: &mut dyn FnMut(usize, &Trace),
) {
    if segments.len() < LANES {
        return segments.iter().enumerate().for_each(|(index, &segment)| report(index, &hull.trace_by(rule, segment)));
    }
    let idle = Walk::new(simd, hull, Segment::default());
    let mut lanes: [Lane; LANES] = core::array::from_fn(|_| Lane { walk: idle, segment: 0, crossed: 0, depth: 0 });
    let mut waiting: [[Fork; LANES]; DEPTH] = [[Fork::NONE; LANES]; DEPTH];
    let [mut free, mut stepping, mut cutting, mut arriving, mut passing, mut clear, mut hit] = [Queue::EMPTY; 7];
    (0..LANES).for_each(|lane| free.push_if(true, lane));
    let mut unstarted = segments.iter().enumerate();

    while unstarted.len() > 0 || stepping.len + arriving.len > 0 {
        for (place, (index, &segment)) in free.take().zip(&mut unstarted) {
            let lane = free.get(place);
            let Lane { walk, segment: own_index, depth, .. } = &mut lanes[lane];
            (*own_index, *depth) = (index, 0);
            walk.restart(simd, hull, segment);
            stepping.push_if(!walk.at.is_leaf(), lane);
            arriving.push_if(walk.at.is_leaf(), lane);
        }
        for place in stepping.take() {
            let lane = stepping.get(place);
            let state = &mut lanes[lane];
            let Step { reached, crosses, crossed } = state.walk.step(simd, hull);
            state.crossed = crossed;
            state.walk.at = select_unpredictable(!crosses, reached, state.walk.at);
            cutting.push_if(crosses, lane);
            stepping.push_if(!crosses & !reached.is_leaf(), lane);
            arriving.push_if(!crosses & reached.is_leaf(), lane);
        }
        for place in cutting.take() {
            let lane = cutting.get(place);
            let state = &mut lanes[lane];
            let Some(level) = waiting.get_mut(state.depth as usize) else {
                report(state.segment, &hull.trace_by(rule, segments[state.segment]));
                free.push_if(true, lane);
                continue;
            };
            level[lane] = state.walk.cut(simd, hull, rule, state.crossed);
            state.depth += 1;
            stepping.push_if(!state.walk.at.is_leaf(), lane);
            arriving.push_if(state.walk.at.is_leaf(), lane);
        }
        for place in arriving.take() {
            let lane = arriving.get(place);
            let state = &mut lanes[lane];
            let goes_on = state.walk.arrive(rule) & (state.depth > 0);
            passing.push_if(goes_on, lane);
            hit.push_if(state.walk.has_hit(), lane);
            clear.push_if(!goes_on & !state.walk.has_hit(), lane);
        }
        for place in passing.take() {
            let lane = passing.get(place);
            let state = &mut lanes[lane];
            state.depth -= 1;
            state.walk.pass(waiting[state.depth as usize % DEPTH][lane]);
            stepping.push_if(!state.walk.at.is_leaf(), lane);
            arriving.push_if(state.walk.at.is_leaf(), lane);
        }
        for place in clear.take() {
            let lane = clear.get(place);
            let Lane { walk, segment, .. } = &lanes[lane];
            report(*segment, &walk.passage(rule, segments[*segment]));
            free.push_if(true, lane);
        }
        for place in hit.take() {
            let lane = hit.get(place);
            let Lane { walk, segment, .. } = &lanes[lane];
            let mut trace = walk.passage(rule, segments[*segment]);
            walk.record_hit(simd, hull, rule, segments[*segment].start, &mut trace);
            report(*segment, &trace);
            free.push_if(true, lane);
        }
    }
}
