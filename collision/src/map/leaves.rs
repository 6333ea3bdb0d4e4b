//! Where things are among the world's leaves, and what can be seen and heard from there.

use fearless_simd::{mask32x16, prelude::*};
use quake_math::{Bounds, Vec3};
use quake_simd::dispatch;

use super::CollisionMap;
use crate::Contents;
use crate::hull::treelet::Treelet;

/// How far from a point the leaves of its fat PVS lie.
const FAT_RADIUS: f32 = 8.0;

impl CollisionMap {
    /// The number of leaves, with those of brush models.
    pub fn leaf_count(&self) -> usize {
        self.ambients.len()
    }

    /// The leaf that holds `point`, as an index into the file's leaves.
    pub fn leaf_at(&self, point: Vec3) -> u32 {
        let tree = &self.leaf_tree;
        // Quirk: here a point on a plane is behind it, so the leaf can disagree with the hull's contents.
        dispatch!(tree.simd(), simd => tree.descend(simd, tree.root(), #[inline(always)] |treelet| {
            !treelet.heights(simd, point).simd_gt(treelet.dists(simd))
        }))
        .leaf_index()
    }

    /// How loud water, sky, slime and lava are in a leaf, from 0 to 255.
    pub fn ambient_levels(&self, leaf: u32) -> Option<[u8; 4]> {
        self.ambients.get(leaf as usize).copied()
    }

    /// Writes the leaves that `bounds` reaches, but for solid ones, from front to back. Returns how many there are,
    /// which may be more than fit. id's server keeps the first 16, and numbers them one lower.
    pub fn leaves_in_box(&self, bounds: Bounds, leaves: &mut [u32]) -> usize {
        let tree = &self.world().hulls()[0];
        let mut count = 0;
        dispatch!(tree.simd(), simd => tree.visit_leaves(
            simd,
            #[inline(always)] |treelet| box_sides(simd, treelet, bounds),
            #[inline(always)] |leaf| {
                if leaf.contents() != Contents::SOLID {
                    if let Some(place) = leaves.get_mut(count) {
                        *place = leaf.leaf_index();
                    }
                    count += 1;
                }
            },
        ));
        count
    }

    /// The bytes in a row of visibility, in which bit 0 of byte 0 is leaf 1.
    ///
    /// The calls that write a row fill that many bytes, or the whole of a shorter buffer.
    pub fn row_len(&self) -> usize {
        self.visibility.row_len
    }

    /// Writes the leaves that `leaf` may see. Leaf 0, and one without visibility data, sees them all.
    pub fn pvs(&self, leaf: u32, row: &mut [u8]) {
        let row = self.visibility.fit(row);
        row.fill(0);
        dispatch!(self.leaf_tree.simd(), _simd => self.visibility.add_seen(leaf, row));
    }

    /// Writes the leaves that `leaf` may hear: those that it may see, and those that they may see.
    pub fn phs(&self, leaf: u32, row: &mut [u8]) {
        let row = self.visibility.fit(row);
        row.fill(0);
        dispatch!(self.leaf_tree.simd(), _simd => self.visibility.add_heard(leaf, row));
    }

    /// Writes the leaves that may be seen from within 8 units of `point`: what a server sends to a client there.
    pub fn fat_pvs(&self, point: Vec3, row: &mut [u8]) {
        let (tree, row) = (&self.leaf_tree, self.visibility.fit(row));
        row.fill(0);
        dispatch!(tree.simd(), simd => tree.visit_leaves(
            simd,
            #[inline(always)] |treelet| {
                let distances = treelet.heights(simd, point) - treelet.dists(simd);
                [!distances.simd_lt(-FAT_RADIUS), !distances.simd_gt(FAT_RADIUS)]
            },
            #[inline(always)] |leaf| {
                if leaf.contents() != Contents::SOLID {
                    self.visibility.add_seen(leaf.leaf_index(), row);
                }
            },
        ));
    }
}

/// The slots whose fronts, and whose backs, a box reaches.
#[inline(always)]
fn box_sides<S: Simd>(simd: S, treelet: &Treelet, bounds: Bounds) -> [mask32x16<S>; 2] {
    let ([hindmost, foremost], dists) = (treelet.height_range(simd, bounds), treelet.dists(simd));
    let backs = hindmost.simd_lt(dists);
    let mut touching = foremost.simd_eq(dists);
    // Quirk: a box that touches a plane from behind reaches its front, unless the plane is axial.
    if (touching & backs).any_true() {
        touching &= !(mask32x16::from_bitmask(simd, treelet.axial.into()) & backs);
    }
    [foremost.simd_gt(dists) | touching, backs]
}
