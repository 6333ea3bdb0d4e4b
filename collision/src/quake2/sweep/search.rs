//! Finding a move's contacts with brushes, nearest first, and deciding whether they settle the trace.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use quake_formats::quake2::Contents;
use quake_math::Bounds;

use super::brush::{Contact, clip};
use super::cell::reaches_any;
use super::motion::Motion;
use super::{CLEARANCE, Embedding, Group, Outcome, Side};
use crate::quake2::Map;
use crate::quake2::map::{Member, part_of};

/// What the caller will look at. A tie between hits that agree in that does not have to be broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Everything,
    /// What an [`Impact`](crate::quake2::Impact) has.
    Impact,
}

pub(super) struct Search<'a> {
    map: &'a Map,
    motion: &'a Motion<'a>,
    detail: Detail,
    /// The earliest hit, and the deepest embedding in any brush.
    best: Outcome,
    /// Brushes that give that hit.
    winners: [u32; 4],
    winner_count: usize,
    /// The moment at which the box must be in a winner's leaf. No other hit comes earlier, and later ones do not count.
    horizon: f32,
    /// The deepest embedding in a brush that the walk is known to reach.
    shown: Embedding,
    /// Whether a box at rest is in brushes of different contents.
    mixed: bool,
}

impl<'a> Search<'a> {
    #[inline(always)]
    pub fn new(map: &'a Map, motion: &'a Motion, detail: Detail) -> Self {
        let (best, shown) = (Outcome::CLEAR, Embedding::None);
        Self { map, motion, detail, best, winners: [0; 4], winner_count: 0, horizon: 1.0, shown, mixed: false }
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, group: &Group) {
        const LANE_BITS: i32 = Group::LANES as i32 - 1;
        let (met, arrivals) = group.meet(simd, self.motion, self.horizon);
        if !met.any_true() {
            return;
        }
        // Fractions order as their bits do, and with its lane in the lowest bits each is unique.
        let keys =
            arrivals.bitcast::<i32x16<S>>() & (i32::MAX & !LANE_BITS) | i32x16::from_fn(simd, |lane| lane as i32);
        let done = i32x16::splat(simd, i32::MAX);
        let mut keys = met.select(keys, done);
        loop {
            let key = keys.reduce_min();
            if key & !LANE_BITS > self.horizon.to_bits() as i32 {
                return;
            }
            keys = keys.simd_eq(key).select(done, keys);
            match group.children[(key & LANE_BITS) as usize] {
                child @ 0.. => self.enter(simd, &self.map.groups[child as usize]),
                member => self.try_brush(simd, !member as u32),
            }
        }
    }

    #[inline(never)]
    fn enter<S: Simd>(&mut self, simd: S, group: &Group) {
        simd.vectorize(
            #[inline(always)]
            || self.run(simd, group),
        );
    }

    #[inline(always)]
    fn try_brush<S: Simd>(&mut self, simd: S, index: u32) {
        let member = &self.map.members[index as usize];
        match clip(simd, part_of(&self.map.sides, &member.brush.sides), self.motion.sweep) {
            Some(Contact::Inside(embedding)) => self.note_inside(simd, member, embedding),
            Some(Contact::Hit { fraction, approach, side }) => {
                if fraction < self.best.fraction {
                    let well_inside = fraction + (3.0 * CLEARANCE + 2.0 * self.motion.error) / approach;
                    self.horizon = lesser(lesser(self.horizon, self.best.fraction), well_inside);
                    self.best = Outcome { fraction, contents: member.brush.contents, side, ..self.best };
                    (self.winners[0], self.winner_count) = (index, 1);
                } else if fraction > self.best.fraction || !self.agrees(member.brush.contents, side) {
                    self.horizon = lesser(self.horizon, fraction);
                } else if let Some(slot) = self.winners.get_mut(self.winner_count) {
                    *slot = index;
                    self.winner_count += 1;
                }
            }
            None => {}
        }
    }

    #[inline(always)]
    fn agrees(&self, contents: Contents, side: Side) -> bool {
        let flags = |side: Side| self.map.surfaces[side.surface()].flags;
        let ((normal, rest), (best_normal, best_rest)) = (side.bits(), self.best.side.bits());
        (contents == self.best.contents && normal == best_normal)
            && (rest == best_rest || self.detail == Detail::Impact && flags(side) == flags(self.best.side))
    }

    #[inline(always)]
    fn note_inside<S: Simd>(&mut self, simd: S, member: &Member, embedding: Embedding) {
        if self.motion.at_rest {
            self.mixed |= self.best.embedding == Embedding::All && self.best.contents != member.brush.contents;
            self.best = Outcome::stuck_in(member.brush.contents);
        }
        self.best.embedding = self.best.embedding.max(embedding);
        // The walk never moves the start of the parts that hold it, so the clearance plays no role.
        if embedding > self.shown && self.is_reached(simd, member, 0.0, self.motion.error) {
            self.shown = embedding;
        }
    }

    /// Whether the box, after `fraction` of the move, is `margin` inside a leaf that lists a brush.
    #[inline(always)]
    fn is_reached<S: Simd>(&self, simd: S, member: &Member, fraction: f32, margin: f32) -> bool {
        let sweep = self.motion.sweep;
        let extents = sweep.extents();
        let bounds = match self.motion.at_rest {
            true => sweep.resting_box(),
            false => Bounds::new(-extents, extents).translated(sweep.at(fraction)),
        };
        let inside_out = (sweep.bounds.max - sweep.bounds.min).to_array().iter().any(|&size| size < 0.0);
        !inside_out
            && reaches_any(simd, part_of(&self.map.cells, &member.cells), &self.map.slopes, bounds, margin, sweep.mask)
    }

    /// The outcome, unless it depends on the course of the walk.
    #[inline(always)]
    pub fn verdict<S: Simd>(&self, simd: S) -> Option<Outcome> {
        if self.shown != self.best.embedding || self.mixed {
            return None;
        }
        if self.winner_count == 0 {
            return Some(self.best);
        }
        // A hit at 0 ends the walk, perhaps before it finds the brush that the box starts in.
        if self.horizon <= self.best.fraction || self.best.fraction == 0.0 && self.shown != Embedding::None {
            return None;
        }
        for &winner in self.winners.iter().take(self.winner_count) {
            if self.is_reached(simd, &self.map.members[winner as usize], self.horizon, CLEARANCE + self.motion.error) {
                return Some(self.best);
            }
        }
        None
    }
}

/// `f32::min` for numbers that are never NaN: one instruction.
#[inline(always)]
fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}
