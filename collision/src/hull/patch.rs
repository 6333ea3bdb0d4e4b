//! The few planes of a hull that cross a small box.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use quake_math::Plane;
use quake_simd::dispatch;
use quake_simd::token::baseline;

use super::Hull;
use super::grid::MOST_COORDINATE;
use super::partition::Partition;
use super::treelet::{Link, Treelet, WIDTH};
use super::walk;
use crate::lanes::{self, Extent, Lanes, Piece, splat, vector};
use crate::{Contents, Trace, TraceRule};

/// A box that more planes cross is left to the wide nodes.
const MOST_PLANES: usize = 12;
/// The most treelets and planes that are looked at, which bounds the time on any tree.
const MOST_WORK: usize = 64;
/// Covers how far cuts can round a point out of the box.
const SLACK: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(crate) struct Split {
    plane: [f32; 4],
    /// In front and behind. A link to a node has the index of a split in place of a treelet's.
    children: [Link; 2],
    /// Its index in the caller's arrays.
    node: u32,
}

impl Split {
    #[inline(always)]
    fn new(treelet: &Treelet, slot: u32) -> Self {
        Self { plane: treelet.plane(slot).to_array(), children: [Link::SOLID; 2], node: treelet.node(slot) }
    }
}

/// A copy of a hull that holds only within a box. A plane that is left out is one that nothing in the box can cross.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    covered: Extent,
    root: Link,
    splits: ArrayVec<Split, MOST_PLANES>,
}

impl Default for Patch {
    /// A patch that covers nothing.
    #[inline(always)]
    fn default() -> Self {
        Self { covered: Extent { min: splat(f32::NAN), max: splat(0.0) }, root: Link::SOLID, splits: ArrayVec::new() }
    }
}

impl Patch {
    /// Becomes the part of `hull` within `extent`, or covers nothing if more than a few planes cross that.
    #[inline(always)]
    pub(crate) fn copy(&mut self, hull: &Hull, extent: Extent) {
        self.covered = extent;
        self.search(hull);
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.covered.min = splat(f32::NAN);
    }

    #[inline(always)]
    pub(crate) fn covers(&self, piece: Piece) -> bool {
        self.covered.holds(piece)
    }

    /// Whether `piece` lies in one empty leaf.
    #[inline(always)]
    pub(crate) fn is_open_along(&self, piece: Piece) -> bool {
        let mut at = self.root;
        while !at.is_leaf() {
            let (split, [start, end]) = self.enter(baseline(), at, &piece);
            if start != end {
                return false;
            }
            at = self.follow(split, start);
        }
        at.contents() == Contents::EMPTY
    }

    #[inline(never)]
    pub(crate) fn trace(&self, rule: TraceRule, segment: &Piece, out: &mut Trace) {
        walk::trace::<_, _, MOST_PLANES>(baseline(), self, rule, segment, out);
    }

    #[inline(always)]
    pub(crate) fn contents_at(&self, point: Lanes) -> Contents {
        self.contents(baseline(), point)
    }

    fn search(&mut self, hull: &Hull) {
        self.splits.clear();
        let modest = Extent { min: splat(-MOST_COORDINATE), max: splat(MOST_COORDINATE) };
        let fits = modest.holds(Piece { from: self.covered.min, to: self.covered.max }) && !hull.has_askew_planes();
        match fits.then(|| dispatch!(hull.simd, simd => self.gather(simd, hull))).flatten() {
            Some(root) => self.root = root,
            None => self.clear(),
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, hull: &Hull) -> Option<Link> {
        let extent = self.covered.grown(splat(SLACK));
        // Each split on the way down, with its treelet and the exits behind it until its front is done.
        let mut path = ArrayVec::<(usize, &Treelet, u32), MOST_PLANES>::new();
        let mut at = hull.entry(Piece { from: extent.min, to: extent.max });
        for _ in 0..MOST_WORK {
            let (treelet, mut exits) = if at.is_leaf() {
                loop {
                    let Some((index, treelet, behind)) = path.last_mut() else { return Some(at) };
                    let children = &mut self.splits[*index].children;
                    if *behind != 0 {
                        children[0] = at;
                        break (*treelet, core::mem::take(behind));
                    }
                    children[1] = at;
                    if children[0].merges_with(at) {
                        self.splits.pop();
                    } else {
                        at = Link::node(*index, 0, 0);
                    }
                    path.pop();
                }
            } else {
                let treelet = &hull.treelets[at.treelet()];
                let ([hindmost, foremost], dists) = (treelet.height_range(simd, extent.bounds()), treelet.dists(simd));
                (treelet, treelet.exits_reached(simd, at, [!foremost.simd_lt(dists), !hindmost.simd_ge(dists)]))
            };
            while exits & exits.wrapping_sub(1) != 0 {
                let slot = treelet.parting([exits.trailing_zeros(), exits.ilog2()]);
                let sides = treelet.sides[slot as usize % WIDTH];
                self.splits.try_push(Split::new(treelet, slot)).ok()?;
                path.push((self.splits.len() - 1, treelet, exits & sides >> WIDTH));
                exits &= sides;
            }
            at = treelet.exit(exits.trailing_zeros());
        }
        None
    }
}

/// A group is one split, whose exits are its two sides.
impl<'a> Partition for &'a Patch {
    type Group = &'a Split;
    const MOST_LEVELS: usize = MOST_PLANES;

    #[inline(always)]
    fn no_group() -> Self::Group {
        &Split { plane: [0.0; 4], children: [Link::SOLID; 2], node: 0 }
    }

    #[inline(always)]
    fn entry(self, _: Piece) -> Link {
        self.root
    }

    #[inline(always)]
    fn enter<S: Simd>(self, _: S, at: Link, piece: &Piece) -> (Self::Group, [u32; 2]) {
        let split = &self.splits[at.treelet()];
        let behind = piece.distances(self.plane(split, 0)).simd_lt(0.0).to_bitmask() as u32;
        (split, [behind & 1, behind >> 1 & 1])
    }

    #[inline(always)]
    fn follow(self, split: Self::Group, exit: u32) -> Link {
        split.children[exit as usize % 2]
    }

    #[inline(always)]
    fn parting(self, _: Self::Group, [first, _]: [u32; 2]) -> (u32, bool) {
        (0, first != 0)
    }

    #[inline(always)]
    fn exits_below<S: Simd>(self, _: S, _: Self::Group, _: u32, _: Lanes) -> [u32; 2] {
        [0, 1]
    }

    #[inline(always)]
    fn plane(self, split: Self::Group, _: u32) -> Lanes {
        Lanes::load_array_ref(baseline(), &split.plane)
    }

    #[inline(always)]
    fn describe(self, split: Self::Group, _: u32) -> (u32, Lanes) {
        (split.node, self.plane(split, 0))
    }

    #[inline(always)]
    fn contents<S: Simd>(self, _: S, point: Lanes) -> Contents {
        let mut at = self.root;
        while !at.is_leaf() {
            let split = &self.splits[at.treelet()];
            let Plane { normal, dist } = lanes::plane(self.plane(split, 0));
            at = self.follow(split, u32::from(normal.dot(vector(point)) < dist));
        }
        at.contents()
    }
}
