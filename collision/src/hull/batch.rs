//! Many traces at once.
//!
//! One trace is a chain of dependent loads and unpredictable branches. Here a few dozen are under way together, each
//! marked with what it needs next. Every loop does one kind of work on independent walks and marks them anew without
//! a branch, so the CPU overlaps them and has little to mispredict.

use core::hint::select_unpredictable;

use fearless_simd::{prelude::*, u8x64};

use super::Hull;
use super::walk::{Fork, Walk};
use crate::lanes::Piece;
use crate::{Segment, Trace, TraceRule};

/// Walks under way at once.
const LANES: usize = 64;
/// Fewer segments than this are faster one by one.
const LEAST_SEGMENTS: usize = 24;
/// Far parts that can wait in a lane. A walk that needs more is traced alone.
const DEPTH: usize = 12;

// What a lane needs next.
const ENTER: u8 = 0;
const ARRIVE: u8 = 1;
const CUT: u8 = 2;
const STOP: u8 = 3;
const FINISH: u8 = 4;
const BEGIN: u8 = 5;

#[derive(Clone, Copy)]
struct Lane<'a> {
    walk: Walk<&'a Hull>,
    segment: usize,
    depth: usize,
}

#[inline(always)]
fn need(walk: &Walk<&Hull>) -> u8 {
    select_unpredictable(walk.crosses(), CUT, u8::from(walk.reached.is_leaf()))
}

#[inline(always)]
fn need_on_reaching(walk: &Walk<&Hull>, rule: TraceRule) -> u8 {
    select_unpredictable(walk.is_stopped(rule), STOP, need(walk))
}

#[inline(always)]
fn lanes_needing<S: Simd>(simd: S, needs: &[u8; LANES], need: u8) -> impl Iterator<Item = usize> + use<S> {
    let mut lanes = u8x64::load_array_ref(simd, needs).simd_eq(need).to_bitmask();
    core::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

#[inline(always)]
pub(super) fn trace<S: Simd>(
    simd: S,
    hull: &Hull,
    rule: TraceRule,
    segments: &[Segment],
    report: &mut dyn FnMut(usize, &Trace),
) {
    if segments.len() < LEAST_SEGMENTS {
        return segments.iter().enumerate().for_each(|(index, &segment)| report(index, &hull.trace_by(rule, segment)));
    }
    let mut lanes = [Lane { walk: Walk::idle(), segment: 0, depth: 0 }; LANES];
    let mut waiting = [[Fork::none(); LANES]; DEPTH];
    let mut needs = [BEGIN; LANES];
    let mut unstarted = segments.iter().enumerate();

    while unstarted.len() > 0 || needs != [BEGIN; LANES] {
        for (lane, (index, &segment)) in lanes_needing(simd, &needs, BEGIN).zip(&mut unstarted) {
            let state = &mut lanes[lane];
            (state.segment, state.depth) = (index, 0);
            state.walk.begin(hull, Piece::whole(segment));
            needs[lane] = need(&state.walk);
        }
        for lane in lanes_needing(simd, &needs, ENTER) {
            let walk = &mut lanes[lane].walk;
            walk.enter(simd, hull);
            needs[lane] = need_on_reaching(walk, rule);
        }
        for lane in lanes_needing(simd, &needs, CUT) {
            let state = &mut lanes[lane];
            let Some(level) = waiting.get_mut(state.depth) else {
                report(state.segment, &hull.trace_by(rule, segments[state.segment]));
                needs[lane] = BEGIN;
                continue;
            };
            level[lane] = state.walk.cut(simd, hull, rule);
            state.depth += 1;
            needs[lane] = need(&state.walk);
        }
        for lane in lanes_needing(simd, &needs, ARRIVE) {
            let state = &mut lanes[lane];
            state.walk.arrive();
            let (depth, done) = (state.depth.saturating_sub(1), state.depth == 0);
            state.depth = depth;
            // A finished walk passes a stale fork too, which costs less than a branch and changes no result.
            state.walk.pass(hull, waiting[depth][lane]);
            needs[lane] = select_unpredictable(done, FINISH, need_on_reaching(&state.walk, rule));
        }
        for lane in lanes_needing(simd, &needs, STOP) {
            let Lane { walk, segment, .. } = &lanes[lane];
            if walk.has_hit() {
                report(*segment, &walk.impact(simd, hull, rule, Piece::whole(segments[*segment])));
            }
            needs[lane] = if walk.has_hit() { BEGIN } else { FINISH };
        }
        for lane in lanes_needing(simd, &needs, FINISH) {
            let Lane { walk, segment, .. } = &lanes[lane];
            report(*segment, &walk.passage(rule, Piece::whole(segments[*segment])));
            needs[lane] = BEGIN;
        }
    }
}
