//! Many traces at once.
//!
//! One trace is a chain of dependent loads and unpredictable branches. Here a few dozen are under way together, each
//! marked with what it needs next. Every loop does one kind of work on independent walks and marks them anew without
//! a branch, so the CPU overlaps them and has little to mispredict.

use core::hint::select_unpredictable;

use fearless_simd::{prelude::*, u8x64};

use super::Hull;
use super::treelet::Link;
use super::walk::{Fork, Walk};
use crate::lanes::{Piece, vector};
use crate::{Segment, Trace, TraceRule};

/// Walks under way at once.
const LANES: usize = 64;
/// Fewer segments than this are faster one by one.
const LEAST_SEGMENTS: usize = 32;
/// Far parts that can wait in a lane. A walk that needs more is traced alone.
const DEPTH: usize = 12;

// What a lane needs next: the highest bit that is set, or without any, to enter a treelet.
const ENTER: u8 = 0;
const ARRIVE: u8 = 1;
const CUT: u8 = 2;
const STOP: u8 = 4;
const LOOK_UP: u8 = 8;
const REPORT_IMPACT: u8 = 16;
const REPORT_PASSAGE: u8 = 32;
const BEGIN: u8 = 64;

/// Where results go.
pub(super) enum Sink<'a> {
    Slice(&'a mut [Trace]),
    Function(&'a mut dyn FnMut(usize, &Trace)),
}

impl Sink<'_> {
    #[inline(always)]
    fn put(&mut self, index: usize, trace: Trace) {
        match self {
            Self::Slice(traces) => traces[index] = trace,
            Self::Function(report) => report(index, &{ trace }),
        }
    }
}

#[derive(Clone, Copy)]
struct Lane<'a> {
    walk: Walk<&'a Hull>,
    segment: usize,
    depth: u32,
    /// How far the lookup of its stop has come.
    lookup: Link,
}

#[inline(always)]
fn need(walk: &Walk<&Hull>) -> u8 {
    (u8::from(walk.crosses()) * CUT) | (u8::from(walk.reached.is_leaf()) * ARRIVE)
}

#[inline(always)]
fn need_on_reaching(walk: &Walk<&Hull>, rule: TraceRule) -> u8 {
    (u8::from(walk.is_stopped(rule)) * STOP) | need(walk)
}

#[inline(always)]
fn need_on_looking_up(reached: Link) -> u8 {
    (u8::from(reached.is_leaf()) * REPORT_IMPACT) | LOOK_UP
}

#[inline(always)]
fn lanes_needing<S: Simd>(simd: S, needs: &[u8; LANES], need: u8) -> impl Iterator<Item = usize> + use<S> {
    let lower_bits = need.saturating_sub(1);
    let mut lanes = (u8x64::load_array_ref(simd, needs) & !lower_bits).simd_eq(need).to_bitmask();
    core::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

#[inline(always)]
pub(super) fn trace<S: Simd>(simd: S, hull: &Hull, rule: TraceRule, segments: &[Segment], mut sink: Sink) {
    if segments.len() < LEAST_SEGMENTS {
        return segments.iter().enumerate().for_each(|(index, &segment)| sink.put(index, hull.trace_by(rule, segment)));
    }
    let mut lanes = [Lane { walk: Walk::idle(), segment: 0, depth: 0, lookup: Link::EMPTY }; LANES];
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
            let Lane { walk, segment, depth, .. } = &mut lanes[lane];
            match waiting.get_mut(*depth as usize) {
                Some(level) => level[lane] = walk.cut(hull, rule),
                None => {
                    sink.put(*segment, hull.trace_by(rule, segments[*segment]));
                    needs[lane] = BEGIN;
                }
            }
        }
        for lane in lanes_needing(simd, &needs, CUT) {
            let Lane { walk, depth, .. } = &mut lanes[lane];
            walk.test_cut(simd, hull, &mut waiting[*depth as usize][lane]);
            *depth += 1;
            needs[lane] = need(walk);
        }
        for lane in lanes_needing(simd, &needs, ARRIVE) {
            let state = &mut lanes[lane];
            state.walk.arrive();
            let (depth, done) = (state.depth.saturating_sub(1), state.depth == 0);
            state.depth = depth;
            // A finished walk passes a stale fork too, which costs less than a branch and changes no result.
            state.walk.pass(hull, waiting[depth as usize][lane]);
            needs[lane] = (u8::from(done) * REPORT_PASSAGE) | need_on_reaching(&state.walk, rule);
        }
        for lane in lanes_needing(simd, &needs, STOP) {
            let Lane { walk, segment, lookup, .. } = &mut lanes[lane];
            let doubtful = walk.doubts_stop(rule, Piece::whole(segments[*segment]));
            *lookup = select_unpredictable(doubtful, hull.entry_at(walk.stop()), Link::EMPTY);
            needs[lane] = (u8::from(!walk.has_hit()) * REPORT_PASSAGE) | need_on_looking_up(*lookup);
        }
        for lane in lanes_needing(simd, &needs, LOOK_UP) {
            let Lane { walk, lookup, .. } = &mut lanes[lane];
            let treelet = &hull.treelets[lookup.treelet()];
            *lookup = treelet.follow(simd, *lookup, treelet.behind(simd, vector(walk.stop())));
            needs[lane] = need_on_looking_up(*lookup);
        }
        for lane in lanes_needing(simd, &needs, REPORT_IMPACT) {
            let Lane { walk, segment, lookup, .. } = &lanes[lane];
            sink.put(*segment, walk.impact(hull, rule, lookup.is_solid()));
            needs[lane] = BEGIN;
        }
        for lane in lanes_needing(simd, &needs, REPORT_PASSAGE) {
            let Lane { walk, segment, .. } = &lanes[lane];
            sink.put(*segment, walk.passage(rule, Piece::whole(segments[*segment])));
            needs[lane] = BEGIN;
        }
    }
}
