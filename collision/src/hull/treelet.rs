//! Wide nodes: up to 15 planes of a tree, tested all at once.
//!
//! A walk down a binary tree mispredicts a branch at every other node. Here one vector comparison gives the side of
//! every plane, and a second finds the one exit whose path agrees with those sides.

use fearless_simd::{f32x16, mask32x16, prelude::*, u16x16};
use quake_math::{Plane, Vec3};

use crate::Contents;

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
    pub(crate) fn leaf_index(self) -> u32 {
        (self.0 & !Self::LEAF) >> 8
    }

    #[inline(always)]
    pub(crate) fn contents(self) -> Contents {
        Contents(i32::from(self.0 as i8))
    }

    #[inline(always)]
    pub(super) fn treelet(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        (self.0 >> 4) as usize % WIDTH
    }

    /// The same treelet at another slot, for a link that only has to name a plane.
    #[inline(always)]
    pub(super) fn at_slot(self, slot: u32) -> Self {
        Self(self.0 & !0xff | slot << 4)
    }

    /// One bit for this node's slot and each later one: its ancestors come earlier, and no longer count.
    #[inline(always)]
    fn live_slots(self) -> u32 {
        u32::MAX << self.slot()
    }

    #[inline(always)]
    fn live_exits(self) -> u32 {
        u32::MAX << (self.0 as usize % WIDTH)
    }
}

/// One or more small trees. Their planes are in slots, parents first, and their exits are in order from front to back.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Treelet {
    pub(super) normals: [[f32; WIDTH]; 3],
    pub(super) dists: [f32; WIDTH],
    /// For each exit, the slots on the way to it.
    pub(super) paths: [u16; WIDTH],
    /// For each exit, those of them that it lies behind.
    pub(super) turns: [u16; WIDTH],
    pub(super) exits: [Link; WIDTH],
    /// For each slot and side, the number of an exit or, from `WIDTH` up, the low byte of a link to a later slot.
    pub(super) children: [[u8; 2]; WIDTH],
    /// For each slot, the node's index in the caller's arrays.
    pub(super) nodes: [u32; WIDTH],
    /// The slots whose planes have an axial type.
    pub(crate) axial: u32,
}

impl Treelet {
    pub(super) const BLANK: Self = Self {
        normals: [[0.0; WIDTH]; 3],
        dists: [0.0; WIDTH],
        paths: [0; WIDTH],
        turns: [0; WIDTH],
        exits: [Link::SOLID; WIDTH],
        children: [[0; 2]; WIDTH],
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

    /// The slots whose planes `point` is behind.
    #[inline(always)]
    pub(super) fn behind<S: Simd>(&self, simd: S, point: Vec3) -> u32 {
        slots(self.heights(simd, point).simd_lt(self.dists(simd)))
    }

    /// The exit below `at` for a point that is behind the planes of the slots in `behind`.
    #[inline(always)]
    pub(super) fn exit_taken<S: Simd>(&self, simd: S, at: Link, behind: u32) -> usize {
        let paths = u16x16::load_array_ref(simd, &self.paths) & at.live_slots() as u16;
        let wrong_turns = (u16x16::load_array_ref(simd, &self.turns) ^ behind as u16) & paths;
        (wrong_turns.simd_eq(0).to_bitmask() as u32 & at.live_exits()).trailing_zeros() as usize % WIDTH
    }

    /// Where such a point goes next.
    #[inline(always)]
    pub(crate) fn follow<S: Simd>(&self, simd: S, at: Link, behind: u32) -> Link {
        self.exits[self.exit_taken(simd, at, behind)]
    }

    /// The slots from `at` down to `exit`.
    #[inline(always)]
    pub(super) fn path(&self, at: Link, exit: usize) -> u32 {
        u32::from(self.paths[exit]) & at.live_slots()
    }

    /// The exits below `at` for a volume that reaches the fronts and the backs of the given slots.
    #[inline(always)]
    pub(super) fn exits_reached<S: Simd>(&self, simd: S, at: Link, fronts: u32, backs: u32) -> u32 {
        let paths = u16x16::load_array_ref(simd, &self.paths);
        let turns = u16x16::load_array_ref(simd, &self.turns);
        let barred = (turns & !backs as u16 | !turns & !fronts as u16) & paths & at.live_slots() as u16;
        let elsewhere = !paths & (1 << at.slot());
        (barred | elsewhere).simd_eq(0).to_bitmask() as u32
    }

    #[inline(always)]
    pub(super) fn plane(&self, slot: usize) -> Plane {
        let [x, y, z] = &self.normals;
        Plane { normal: Vec3::new(x[slot], y[slot], z[slot]), dist: self.dists[slot] }
    }

    #[inline(always)]
    pub(super) fn child(&self, node: Link, back: bool) -> Link {
        let code = self.children[node.slot()][usize::from(back)];
        let inner = Link(node.0 & !0xff | u32::from(code));
        core::hint::select_unpredictable(usize::from(code) < WIDTH, self.exits[usize::from(code) % WIDTH], inner)
    }
}

/// A comparison's result as one bit a slot.
#[inline(always)]
pub(crate) fn slots<S: Simd>(mask: mask32x16<S>) -> u32 {
    mask.to_bitmask() as u32
}
