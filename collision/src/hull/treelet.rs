//! Wide nodes: up to 15 planes of a tree, tested all at once.
//!
//! A walk down a binary tree mispredicts a branch at every other node. Here one vector comparison gives the side of
//! every plane. Each plane that a point is behind rules out the exits in front of it, and the first exit left is taken.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use quake_math::{Bounds, Vec3};
use quake_simd::token::prefetch;

use crate::Contents;
use crate::lanes::{Lanes, lanes};

/// The exits of a treelet. It has one plane fewer.
pub(crate) const WIDTH: usize = 16;

/// A leaf, or any node of any treelet.
///
/// A leaf is its index, then its contents in the low byte. A node is its treelet, then its slot and the first exit
/// below it in four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link(pub(super) u32);

impl Link {
    const LEAF: u32 = 1 << 31;
    /// The most leaves, or treelets, that links can tell apart.
    pub(crate) const LIMIT: usize = 1 << 23;
    pub(crate) const EMPTY: Self = Self::leaf(0, Contents::EMPTY);
    pub(crate) const SOLID: Self = Self::leaf(0, Contents::SOLID);

    pub(crate) const fn leaf(index: u32, contents: Contents) -> Self {
        let narrow = if contents.0 == contents.0 as i8 as i32 { contents.0 as i8 } else { i8::MIN };
        Self(Self::LEAF | index << 8 | narrow as u8 as u32)
    }

    pub(super) const fn node(treelet: usize, slot: usize, first_exit: usize) -> Self {
        Self((treelet << 8 | slot << 4 | first_exit) as u32)
    }

    #[inline(always)]
    pub(crate) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    #[inline(always)]
    pub(crate) fn is_solid(self) -> bool {
        self.0 & (Self::LEAF | 0xff) == Self::SOLID.0
    }

    #[inline(always)]
    pub(crate) fn leaf_index(self) -> u32 {
        (self.0 & !Self::LEAF) >> 8
    }

    #[inline(always)]
    pub(crate) fn contents(self) -> Contents {
        Contents(i32::from(self.0 as i8))
    }

    /// Whether a plane between the two can be left out. Cuts between leaves of one kind change nothing, unless they are
    /// solid: id stops at the second.
    #[inline(always)]
    pub(super) fn merges_with(self, other: Self) -> bool {
        self.is_leaf() && other.is_leaf() && self.contents() == other.contents() && self.contents() != Contents::SOLID
    }

    #[inline(always)]
    pub(super) fn treelet(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        (self.0 >> 4) as usize % WIDTH
    }

    /// The first exit below this node that is not among `ruled_out`.
    #[inline(always)]
    fn first_exit_but(self, ruled_out: u32) -> u32 {
        (!ruled_out & u32::MAX << (self.0 as usize % WIDTH)).trailing_zeros()
    }
}

/// One or more small trees. Their planes are in slots, parents first, and their exits are in order from front to back.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Treelet {
    pub(super) normals: [[f32; WIDTH]; 3],
    pub(super) dists: [f32; WIDTH],
    /// For each slot, the exits in front of its plane and, in the high half, those behind it.
    pub(super) sides: [u32; WIDTH],
    pub(super) exits: [Link; WIDTH],
    /// For each exit, the slots on the way to it, from the highest bit down.
    pub(super) paths: [u16; WIDTH],
    /// For each slot, the node's index in the caller's arrays.
    pub(super) nodes: [u32; WIDTH],
    /// The slots whose planes have an axial type.
    pub(crate) axial: u32,
}

const _: () = assert!(size_of::<Treelet>() == 512);

impl Treelet {
    pub(super) const BLANK: Self = Self {
        normals: [[0.0; WIDTH]; 3],
        dists: [0.0; WIDTH],
        paths: [0; WIDTH],
        sides: [0; WIDTH],
        exits: [Link::SOLID; WIDTH],
        nodes: [0; WIDTH],
        axial: 0,
    };

    #[inline(always)]
    pub(crate) fn normals<S: Simd>(&self, simd: S) -> [f32x16<S>; 3] {
        let [x, y, z] = &self.normals;
        [f32x16::load_array_ref(simd, x), f32x16::load_array_ref(simd, y), f32x16::load_array_ref(simd, z)]
    }

    #[inline(always)]
    pub(crate) fn dists<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.dists)
    }

    /// The dot product of `point` with every normal.
    #[inline(always)]
    pub(crate) fn heights<S: Simd>(&self, simd: S, point: Vec3) -> f32x16<S> {
        let [x, y, z] = self.normals(simd);
        x * point.x + y * point.y + z * point.z
    }

    /// The least and the most of [`Self::heights`] within a box.
    #[inline(always)]
    pub(crate) fn height_range<S: Simd>(&self, simd: S, Bounds { min, max }: Bounds) -> [f32x16<S>; 2] {
        let [x, y, z] = self.normals(simd);
        let (low, high) = ([x * min.x, y * min.y, z * min.z], [x * max.x, y * max.y, z * max.z]);
        [
            low[0].min(high[0]) + low[1].min(high[1]) + low[2].min(high[2]),
            low[0].max(high[0]) + low[1].max(high[1]) + low[2].max(high[2]),
        ]
    }

    /// The slots whose planes `point` is behind.
    #[inline(always)]
    pub(super) fn behind<S: Simd>(&self, simd: S, point: Vec3) -> mask32x16<S> {
        self.heights(simd, point).simd_lt(self.dists(simd))
    }

    /// `sides` without the slots before `first`: the planes above a node no longer count.
    #[inline(always)]
    fn sides_from<S: Simd>(&self, simd: S, first: usize) -> u32x16<S> {
        static STEP: [[u32; WIDTH]; 2] = [[0; WIDTH], [u32::MAX; WIDTH]];
        u32x16::from_slice(simd, &STEP.as_flattened()[WIDTH - first..][..WIDTH])
            & u32x16::load_array_ref(simd, &self.sides)
    }

    #[inline(always)]
    pub(super) fn exit(&self, exit: u32) -> Link {
        self.exits[exit as usize % WIDTH]
    }

    /// Where a point goes from `at`, if it is `behind` the planes of those slots.
    #[inline(always)]
    pub(super) fn follow<S: Simd>(&self, simd: S, at: Link, behind: mask32x16<S>) -> Link {
        prefetch(&self.exits);
        self.exit(at.first_exit_but(union(kept(behind, self.sides_from(simd, at.slot())))))
    }

    /// The exits below `at` that the two ends of a piece take.
    #[inline(always)]
    pub(super) fn exits_taken<S: Simd>(&self, simd: S, at: Link, from: Vec3, to: Vec3) -> [u32; 2] {
        prefetch(&self.exits);
        prefetch(&self.paths);
        let halves = |low: u32x16<S>, high: u32x16<S>| (low & 0xffff) | (high & 0xffff_0000);
        let (from, to) = (self.behind(simd, from).to_vector(), self.behind(simd, to).to_vector());
        let sides = self.sides_from(simd, at.slot());
        let both = union(halves(from.bitcast(), to.bitcast()) & halves(sides, sides << 16));
        [at.first_exit_but(both), at.first_exit_but(both >> 16)]
    }

    /// The exits that `point` takes from in front of a slot's plane, and from behind it.
    #[inline(always)]
    pub(super) fn exits_below<S: Simd>(&self, simd: S, slot: u32, point: Vec3) -> [u32; 2] {
        let slot = slot as usize % WIDTH;
        let open = !union(kept(self.behind(simd, point), self.sides_from(simd, slot + 1)));
        [(open & self.sides[slot]).trailing_zeros(), (open & self.sides[slot] >> WIDTH).trailing_zeros()]
    }

    /// The slot at which the ways to two exits part.
    #[inline(always)]
    pub(super) fn parting(&self, [first, second]: [u32; 2]) -> u32 {
        let shared = self.paths[first as usize % WIDTH] & self.paths[second as usize % WIDTH];
        !u32::from(shared).trailing_zeros() % WIDTH as u32
    }

    /// The exits below `at` for a volume that reaches the fronts and the backs of the given slots.
    #[inline(always)]
    pub(super) fn exits_reached<S: Simd>(&self, simd: S, at: Link, [fronts, backs]: [mask32x16<S>; 2]) -> u32 {
        prefetch(&self.exits);
        let sides = self.sides_from(simd, at.slot());
        let ruled_out = union(kept(!fronts, sides) | kept(!backs, sides >> 16));
        let below = self.sides[at.slot()];
        (below | below >> 16) & !ruled_out & 0xffff
    }

    #[inline(always)]
    pub(super) fn plane(&self, slot: u32) -> Lanes {
        let ([x, y, z], slot) = (&self.normals, slot as usize % WIDTH);
        lanes(Vec3::new(x[slot], y[slot], z[slot]), self.dists[slot])
    }

    #[inline(always)]
    pub(super) fn node(&self, slot: u32) -> u32 {
        self.nodes[slot as usize % WIDTH]
    }
}

#[inline(always)]
fn kept<S: Simd>(lanes: mask32x16<S>, values: u32x16<S>) -> u32x16<S> {
    values & lanes.to_vector().bitcast::<u32x16<S>>()
}

/// The OR of all lanes.
#[inline(always)]
fn union<S: Simd>(values: u32x16<S>) -> u32 {
    let (low, high) = values.split();
    let (low, high) = (low | high).split();
    let four = low | high;
    let two = four | four.rotate_elements_left::<2>();
    (two | two.rotate_elements_left::<1>())[0]
}
