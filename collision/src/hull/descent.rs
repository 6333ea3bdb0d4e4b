//! The ways down a hull's treelets: for a point, a volume and a walk.

use arrayvec::ArrayVec;
use fearless_simd::{mask32x16, prelude::*};

use super::partition::Partition;
use super::treelet::{self, Link, Treelet};
use super::{Hull, MAX_DEPTH};
use crate::Contents;
use crate::lanes::{Lanes, Piece, lanes, vector};

impl Hull {
    /// A node or leaf below which `point` lies.
    #[inline(always)]
    pub(super) fn entry_at(&self, point: Lanes) -> Link {
        if let Some(grid) = &self.grid { grid.entry_at(point) } else { self.root }
    }

    /// The leaf that is reached from `at` by going behind the slots that `behind` names in each treelet.
    #[inline(always)]
    pub(crate) fn descend<S: Simd>(&self, simd: S, mut at: Link, behind: impl Fn(&Treelet) -> mask32x16<S>) -> Link {
        while !at.is_leaf() {
            let treelet = &self.treelets[at.treelet()];
            at = treelet.follow(simd, at, behind(treelet));
        }
        at
    }

    /// Visits, from front to back, the leaves that a volume reaches. `sides` names the slots of a
    /// treelet whose fronts and whose backs it reaches.
    #[inline(always)]
    pub(crate) fn visit_leaves<S: Simd>(
        &self,
        simd: S,
        sides: impl Fn(&Treelet) -> [mask32x16<S>; 2],
        mut visit: impl FnMut(Link),
    ) {
        let mut waiting = ArrayVec::<(u32, u16), MAX_DEPTH>::new();
        let mut at = self.root;
        let (mut treelet, mut exits) = (0, 0);
        loop {
            if at.is_leaf() {
                visit(at);
            } else {
                if exits != 0 {
                    waiting.push((treelet as u32, exits as u16));
                }
                treelet = at.treelet();
                exits = self.treelets[treelet].exits_reached(simd, at, sides(&self.treelets[treelet]));
            }
            if exits == 0 {
                let Some((earlier, remaining)) = waiting.pop() else { return };
                (treelet, exits) = (earlier as usize, u32::from(remaining));
            }
            at = self.treelets[treelet].exits[exits.trailing_zeros() as usize % treelet::WIDTH];
            exits &= exits - 1;
        }
    }
}

impl<'a> Partition for &'a Hull {
    type Group = &'a Treelet;
    const MOST_LEVELS: usize = MAX_DEPTH;

    #[inline(always)]
    fn no_group() -> Self::Group {
        &Treelet::BLANK
    }

    #[inline(always)]
    fn entry(self, piece: Piece) -> Link {
        if let Some(grid) = &self.grid { grid.entry(piece) } else { self.root }
    }

    #[inline(always)]
    fn enter<S: Simd>(self, simd: S, at: Link, piece: &Piece) -> (Self::Group, [u32; 2]) {
        let treelet = &self.treelets[at.treelet()];
        (treelet, treelet.exits_taken(simd, at, vector(piece.from), vector(piece.to)))
    }

    #[inline(always)]
    fn follow(self, treelet: Self::Group, exit: u32) -> Link {
        treelet.exit(exit)
    }

    #[inline(always)]
    fn parting(self, treelet: Self::Group, exits: [u32; 2]) -> (u32, bool) {
        (treelet.parting(exits), exits[0] > exits[1])
    }

    #[inline(always)]
    fn exits_below<S: Simd>(self, simd: S, treelet: Self::Group, slot: u32, point: Lanes) -> [u32; 2] {
        treelet.exits_below(simd, slot, vector(point))
    }

    #[inline(always)]
    fn plane(self, treelet: Self::Group, slot: u32) -> Lanes {
        treelet.plane(slot)
    }

    #[inline(always)]
    fn describe(self, treelet: Self::Group, slot: u32) -> (u32, Lanes) {
        let (index, plane, askew) = (treelet.node(slot), treelet.plane(slot), &self.directory.askew);
        match askew.binary_search_by_key(&index, |&(node, _)| node) {
            Ok(found) => (index, lanes(askew[found].1, plane[3])),
            Err(_) => (index, plane),
        }
    }

    #[inline(always)]
    fn contents<S: Simd>(self, simd: S, point: Lanes) -> Contents {
        self.descend(
            simd,
            self.entry_at(point),
            #[inline(always)]
            |treelet| treelet.behind(simd, vector(point)),
        )
        .contents()
    }
}
