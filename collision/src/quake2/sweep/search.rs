//! Finding a move's contacts with brushes, nearest first, and deciding whether they settle the trace.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use quake_formats::quake2::Contents;
use quake_math::Bounds;

use super::brush::{Contact, clip};
use super::cell::reaches_any;
use super::motion::Motion;
use super::walk::ask_tree;
use super::{CLEARANCE, Embedding, Group, Outcome, Side, lesser};
use crate::quake2::map::{Member, part_of};
use crate::quake2::{Map, Model};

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
    /// The last few brushes found to give that hit, perhaps with repeats.
    winners: Option<[u32; 3]>,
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
        Self { map, motion, detail, best, winners: None, horizon: 1.0, shown, mixed: false }
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, mut group: &'a Group) {
        const LANE_BITS: i32 = Group::LANES as i32 - 1;
        let (mut met, mut arrivals) = group.meet(simd, self.motion, self.horizon);
        let mut lanes = met.to_bitmask();
        // Near the top, a short move usually meets one group alone.
        while lanes.is_power_of_two()
            && let Some(only) =
                self.map.groups.get(group.children[lanes.trailing_zeros() as usize % Group::LANES] as usize)
        {
            group = only;
            (met, arrivals) = group.meet(simd, self.motion, self.horizon);
            lanes = met.to_bitmask();
        }
        // Fractions order as their bits do, and with its lane in the lowest bits each is unique.
        let keys =
            arrivals.bitcast::<i32x16<S>>() & (i32::MAX & !LANE_BITS) | i32x16::from_fn(simd, |lane| lane as i32);
        let done = i32x16::splat(simd, i32::MAX);
        let mut keys = met.select(keys, done);
        for _ in 0..lanes.count_ones() {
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

    fn enter<S: Simd>(&mut self, simd: S, group: &'a Group) {
        simd.vectorize(
            #[inline(always)]
            || self.run(simd, group),
        );
    }

    #[inline(always)]
    pub fn try_brush<S: Simd>(&mut self, simd: S, index: u32) {
        let member = &self.map.members[index as usize];
        match clip(simd, part_of(&self.map.sides, &member.brush.sides), self.motion.sweep) {
            Some(Contact::Inside(embedding)) => self.note_inside(simd, member, embedding),
            Some(Contact::Hit { fraction, slowness, side }) => {
                if fraction < self.best.fraction {
                    let well_inside = fraction + (3.0 * CLEARANCE + 2.0 * self.motion.error) * slowness;
                    self.horizon = lesser(lesser(self.horizon, self.best.fraction), well_inside);
                    self.best = Outcome { fraction, contents: member.brush.contents, side, ..self.best };
                    self.winners = Some([index; 3]);
                } else if fraction > self.best.fraction || !self.agrees(member.brush.contents, side) {
                    self.horizon = lesser(self.horizon, fraction);
                } else {
                    self.winners = self.winners.map(|[last, previous, _]| [index, last, previous]);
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

    /// The outcome, once every brush that matters has been tried.
    #[inline(always)]
    pub fn conclude<S: Simd>(&self, simd: S, model: &Model) -> Outcome {
        if self.is_settled(simd) { self.best } else { ask_tree(simd, self.map, model.head.into(), self.motion.sweep) }
    }

    /// Whether the walk is known to come to the same outcome.
    #[inline(always)]
    fn is_settled<S: Simd>(&self, simd: S) -> bool {
        if self.shown != self.best.embedding || self.mixed {
            return false;
        }
        let Some(winners) = self.winners else { return true };
        // A hit at 0 ends the walk, perhaps before it finds the brush that the box starts in.
        if self.horizon <= self.best.fraction || self.shown != Embedding::None && self.best.fraction == 0.0 {
            return false;
        }
        for winner in winners {
            if self.is_reached(simd, &self.map.members[winner as usize], self.horizon, CLEARANCE + self.motion.error) {
                return true;
            }
        }
        false
    }
}
