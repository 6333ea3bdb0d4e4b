//! A segment's way through a tree: the one trace, for every kind of hull and both rules.
//!
//! The segment goes down the tree, and is cut at each plane that it crosses. The near part goes on, and the far part
//! waits on a stack. Every cut rounds the points that deeper nodes see, so none can be skipped or reordered.

use core::hint::select_unpredictable;

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use quake_math::Vec3;

use super::MAX_DEPTH;
use super::partition::Partition;
use super::share::{CLEARANCE, share};
use super::treelet::Link;
use crate::lanes::{self, ALL_AXES, Lanes, Piece, axes, lanes, last, vector};
use crate::{Contents, Hit, Side, Trace, TraceRule};

/// A piece that was cut at a plane, kept until its near part is done.
#[derive(Clone, Copy)]
pub(super) struct Fork<P: Partition> {
    whole: Piece,
    group: P::Group,
    slot: u16,
    /// 1 if the piece starts behind the plane.
    behind: u16,
    /// The exits that the ends of the far part take.
    start_exit: u16,
    end_exit: u16,
}

impl<P: Partition> Fork<P> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Self {
            whole: Piece::point(lanes::splat(0.0)),
            group: P::no_group(),
            slot: 0,
            behind: 0,
            start_exit: 0,
            end_exit: 0,
        }
    }
}

/// A trace under way.
#[derive(Clone, Copy)]
pub(super) struct Walk<P: Partition> {
    piece: Piece,
    /// The fork whose far part was begun last.
    passed: Fork<P>,
    group: P::Group,
    /// The exits of the group that the ends of the piece take.
    start_exit: u32,
    end_exit: u32,
    /// Where the first of them leads.
    pub(super) reached: Link,
    /// What the leaves so far were, as the bits below.
    seen: u32,
}

const OPEN: u32 = 1;
const WATER: u32 = 2;
const SOLID_FIRST: u32 = 4;

impl<P: Partition> Walk<P> {
    /// A walk that has yet to [`Self::begin`].
    #[inline(always)]
    pub(super) fn idle() -> Self {
        let passed = Fork::none();
        Self {
            piece: passed.whole,
            passed,
            group: passed.group,
            start_exit: 0,
            end_exit: 0,
            reached: Link::EMPTY,
            seen: 0,
        }
    }

    #[inline(always)]
    pub(super) fn begin(&mut self, tree: P, piece: Piece) {
        (self.piece, self.reached) = (piece, tree.entry(piece));
        (self.start_exit, self.end_exit, self.seen) = (0, 0, 0);
    }

    /// Goes into the group that the piece has reached.
    #[inline(always)]
    pub(super) fn enter<S: Simd>(&mut self, simd: S, tree: P) {
        (self.group, [self.start_exit, self.end_exit]) = tree.enter(simd, self.reached, &self.piece);
        self.reached = tree.follow(self.group, self.start_exit);
    }

    /// Whether the piece crosses a plane of its group.
    #[inline(always)]
    pub(super) fn crosses(&self) -> bool {
        self.start_exit != self.end_exit
    }

    /// Cuts the piece at the topmost plane that it crosses, and keeps the near part. [`Self::test_cut`] comes next.
    #[inline(always)]
    pub(super) fn cut(&mut self, tree: P, rule: TraceRule) -> Fork<P> {
        let Self { piece: whole, group, start_exit, end_exit, .. } = *self;
        let (slot, behind) = tree.parting(group, [start_exit, end_exit]);
        let clearance = if rule == TraceRule::Id { CLEARANCE } else { 0.0 };
        self.piece.to = whole.at(share(whole, tree.plane(group, slot), clearance));
        Fork { whole, group, slot: slot as u16, behind: behind.into(), start_exit: 0, end_exit: end_exit as u16 }
    }

    /// Finds the exits of the point just cut. It is the only new end of either part.
    #[inline(always)]
    pub(super) fn test_cut<S: Simd>(&mut self, simd: S, tree: P, fork: &mut Fork<P>) {
        let [front, back] = tree.exits_below(simd, self.group, fork.slot.into(), self.piece.to);
        self.end_exit = select_unpredictable(fork.behind != 0, back, front);
        fork.start_exit = select_unpredictable(fork.behind != 0, front, back) as u16;
    }

    /// Whether the piece starts in a solid leaf that ends the trace.
    #[inline(always)]
    pub(super) fn is_stopped(&self, rule: TraceRule) -> bool {
        // Quirk: id gives up at the second solid leaf, even if open space lies ahead.
        let fatal_before = if rule == TraceRule::Id { OPEN | WATER | SOLID_FIRST } else { OPEN | WATER };
        self.reached.is_solid() & (self.seen & fatal_before != 0)
    }

    /// Notes the leaf that holds the piece, which has not stopped the trace.
    #[inline(always)]
    pub(super) fn arrive(&mut self) {
        let contents = self.reached.contents();
        let unless_solid = select_unpredictable(contents == Contents::EMPTY, OPEN, WATER);
        self.seen |= select_unpredictable(contents == Contents::SOLID, SOLID_FIRST, unless_solid);
    }

    /// Begins a fork's far part. The first leaf that it reaches is the cut point's, so that needs no lookup.
    #[inline(always)]
    pub(super) fn pass(&mut self, tree: P, fork: Fork<P>) {
        self.piece.from = self.piece.to;
        self.piece.to = fork.whole.to;
        (self.passed, self.group) = (fork, fork.group);
        (self.start_exit, self.end_exit) = (fork.start_exit.into(), fork.end_exit.into());
        self.reached = tree.follow(self.group, self.start_exit);
    }

    /// Whether the walk has gone from open space into solid.
    #[inline(always)]
    pub(super) fn has_hit(&self) -> bool {
        self.reached.is_solid() & (self.seen & (OPEN | WATER) != 0)
    }

    /// The result of a finished walk of `segment` that has hit nothing.
    #[inline(always)]
    pub(super) fn passage(&self, rule: TraceRule, segment: Piece) -> Trace {
        let all_solid = self.seen == SOLID_FIRST;
        let end = if rule == TraceRule::Mvdsv && all_solid { segment.from } else { segment.to };
        self.with_leaves(Trace { all_solid, ..Trace::clear(vector(end)) })
    }

    #[inline(always)]
    fn with_leaves(&self, trace: Trace) -> Trace {
        let seen = |kind| self.seen & kind != 0;
        Trace { start_solid: seen(SOLID_FIRST), in_open: seen(OPEN), in_water: seen(WATER), ..trace }
    }

    /// Where a walk that [has hit](Self::has_hit) stopped.
    #[inline(always)]
    pub(super) fn stop(&self) -> Lanes {
        self.piece.from
    }

    /// Whether the stop has to be looked up in the whole tree. A player who stands on the floor is spared that.
    #[inline(always)]
    pub(super) fn doubts_stop(&self, rule: TraceRule, segment: Piece) -> bool {
        let at_open_start = (self.seen & SOLID_FIRST == 0) & (axes(self.stop().simd_eq(segment.from)) == ALL_AXES);
        (rule == TraceRule::Id) & !at_open_start
    }

    /// The result of a walk that [has hit](Self::has_hit). `in_solid` is what the lookup of a doubtful stop found.
    #[inline(always)]
    pub(super) fn impact(&self, tree: P, rule: TraceRule, in_solid: bool) -> Trace {
        let Fork { whole, group, slot, behind, .. } = self.passed;
        let (slot, sign, mut stop) = (u32::from(slot), u32::from(behind) << 31, self.stop());
        if rule == TraceRule::Mvdsv {
            stop = whole.at(share(whole, tree.plane(group, slot), CLEARANCE));
        } else if in_solid {
            stop = back_out(tree, whole, tree.plane(group, slot), stop);
        }

        let (node, plane) = tree.describe(group, slot);
        // Quirk: id subtracts the normal from zero, so its zeros stay positive; mvdsv negates them.
        let zero = f32::from_bits(if rule == TraceRule::Id { !sign & 1 << 31 } else { 1 << 31 });
        let plane = Lanes::from_bits(plane.to_bits() ^ sign) + lanes(Vec3::splat(zero), -0.0);
        let hit = Some(Hit { node, side: if sign != 0 { Side::Back } else { Side::Front } });
        self.with_leaves(Trace { fraction: last(stop), plane: lanes::plane(plane), hit, ..Trace::clear(vector(stop)) })
    }
}

/// Quirk: id backs a `stop` out of solid by tenths of the piece, and leaves it in if that passes the piece's start.
#[cold]
#[inline(never)]
fn back_out(tree: impl Partition, whole: Piece, plane: Lanes, mut stop: Lanes) -> Lanes {
    let mut share = share(whole, plane, CLEARANCE);
    while tree.contents(quake_simd::token::baseline(), stop) == Contents::SOLID {
        share = (f64::from(share) - 0.1) as f32;
        if share < 0.0 || share.is_nan() {
            break;
        }
        stop = whole.at(share);
    }
    stop
}

/// Traces a segment that is cut at very many nested planes. Only this call pays for a stack that any tree fits.
#[cold]
#[inline(never)]
fn trace_deeply(tree: impl Partition, rule: TraceRule, segment: &Piece, out: &mut Trace) {
    trace::<_, _, MAX_DEPTH>(quake_simd::token::baseline(), tree, rule, segment, out);
}

/// Traces one segment, with room on the stack for `DEPTH` far parts. The result is written in place, because
/// copying what was just stored field by field stalls the CPU.
#[inline(always)]
pub(super) fn trace<S: Simd, P: Partition, const DEPTH: usize>(
    simd: S,
    tree: P,
    rule: TraceRule,
    segment: &Piece,
    out: &mut Trace,
) {
    let mut waiting = ArrayVec::<Fork<P>, DEPTH>::new();
    let mut walk = Walk::idle();
    walk.begin(tree, *segment);
    while !walk.is_stopped(rule) {
        while walk.crosses() {
            let mut fork = walk.cut(tree, rule);
            walk.test_cut(simd, tree, &mut fork);
            if waiting.try_push(fork).is_err() && DEPTH < P::MOST_LEVELS {
                return trace_deeply(tree, rule, segment, out);
            }
        }
        if walk.reached.is_leaf() {
            walk.arrive();
            let Some(fork) = waiting.pop() else { return *out = walk.passage(rule, *segment) };
            walk.pass(tree, fork);
        } else {
            walk.enter(simd, tree);
        }
    }
    if walk.has_hit() {
        let in_solid = walk.doubts_stop(rule, *segment) && tree.contents(simd, walk.stop()) == Contents::SOLID;
        *out = walk.impact(tree, rule, in_solid);
    } else {
        *out = walk.passage(rule, *segment);
    }
}
