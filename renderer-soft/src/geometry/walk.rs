//! The walk through the world's tree, from the eye outwards.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use quake_simd::{SimdLevel, dispatch};

use crate::Statics;
use crate::assets::{Cell, MapData};
use crate::camera::{ALL_SIDES, Camera, FACING, Sides};

/// The rank of a leaf that the walk did not reach: behind every face of the world.
const UNREACHED: u32 = u32::MAX;

/// A face of the world that looks at the eye.
#[derive(Clone, Copy, Default)]
pub struct Facing {
    pub face: u32,
    pub rank: u32,
    /// The sides of the view that its node's box crosses.
    pub sides: Sides,
}

/// What the walk found, and what it remembers of one map.
#[derive(Default)]
pub struct Walk {
    /// Front to back.
    pub faces: Vec<Facing>,
    /// Indices of static entities, in the order met.
    pub statics: Vec<u32>,
    /// The leaf that `in_sight` was worked out for.
    seen_from: Option<u32>,
    /// For each cell, whether it is or holds a leaf of the potentially visible set.
    in_sight: Vec<bool>,
    visibility_row: Vec<u8>,
    /// For each leaf, its rank or `UNREACHED`.
    leaf_ranks: Vec<u32>,
    reached: Vec<u32>,
    /// For each face, whether a leaf reached so far lists it.
    listed: Vec<bool>,
    static_met: Vec<bool>,
    /// Nodes whose faces and far side are still to come.
    postponed: Vec<(u32, Sides, f32)>,
}

impl Walk {
    pub fn forget_map(&mut self) {
        self.seen_from = None;
        self.reached.clear();
        self.leaf_ranks.clear();
    }

    pub fn in_sight(&self, cell: u32) -> bool {
        self.in_sight[cell as usize]
    }

    pub fn leaf_rank(&self, leaf: u32) -> u32 {
        self.leaf_ranks[leaf as usize]
    }

    pub fn run(&mut self, level: SimdLevel, map: &MapData, camera: &Camera, eye_leaf: u32, statics: Option<&Statics>) {
        if self.seen_from.replace(eye_leaf) != Some(eye_leaf) {
            self.mark_in_sight(map, eye_leaf);
        }
        self.leaf_ranks.resize(map.tree.leaf_count(), UNREACHED);
        for leaf in self.reached.drain(..) {
            self.leaf_ranks[leaf as usize] = UNREACHED;
        }
        self.listed.clear();
        self.listed.resize(map.faces.len(), false);
        self.faces.clear();
        dispatch!(level, simd => self.descend(simd, map, camera));

        self.statics.clear();
        if let Some(statics) = statics {
            self.meet_statics(statics);
        }
    }

    fn mark_in_sight(&mut self, map: &MapData, eye_leaf: u32) {
        let tree = &map.tree;
        self.in_sight.clear();
        self.in_sight.resize(tree.cells.len(), false);
        for leaf in map.visibility.leaves_seen_from(eye_leaf, &mut self.visibility_row) {
            for cell in tree.lineage(tree.cell_of_leaf(leaf)) {
                if core::mem::replace(&mut self.in_sight[cell as usize], true) {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, map: &MapData, camera: &Camera) {
        let (tree, frustum) = (&map.tree, Frustum::new(simd, camera));
        let (mut at, mut sides, mut rank) = (tree.root, ALL_SIDES, 0);
        loop {
            while self.in_sight(at) {
                let cell = &tree.cells[at as usize];
                let Some(crossed) = frustum.sides_crossed(cell, sides) else { break };
                sides = crossed;
                if let Some(leaf) = tree.leaf_of_cell(at) {
                    if !cell.is_solid() {
                        for &face in &tree.leaf_faces[cell.faces()] {
                            self.listed[face as usize] = true;
                        }
                        self.leaf_ranks[leaf as usize] = rank;
                        self.reached.push(leaf);
                        rank += 1;
                    }
                    break;
                }
                let distance = cell.plane.distance(camera.eye);
                self.postponed.push((at, sides, distance));
                at = cell.children[usize::from(distance < 0.0)];
            }

            let Some((node, node_sides, distance)) = self.postponed.pop() else { return };
            let (cell, behind) = (&tree.cells[node as usize], distance < 0.0);
            if distance.abs() > FACING {
                let (faces, start) = (cell.faces(), self.faces.len());
                self.faces.resize(start + faces.len(), Facing::default());
                let mut end = start;
                for face in faces {
                    self.faces[end] = Facing { face: face as u32, rank, sides: node_sides };
                    end += usize::from(self.listed[face] & (map.faces[face].flipped == behind));
                    rank += 1;
                }
                self.faces.truncate(end);
            }
            (at, sides) = (cell.children[usize::from(!behind)], node_sides);
        }
    }

    fn meet_statics(&mut self, statics: &Statics) {
        self.static_met.clear();
        self.static_met.resize(statics.len(), false);
        for &leaf in &self.reached {
            for index in statics.in_leaf(leaf) {
                if !core::mem::replace(&mut self.static_met[index as usize], true) {
                    self.statics.push(index);
                }
            }
        }
    }
}

/// The four sides twice over: to test a box's innermost corner in the low lanes, and its outermost in the high ones.
struct Frustum<S: Simd> {
    normals: [f32x8<S>; 3],
    takes_min: [mask32x8<S>; 3],
    dists: f32x8<S>,
}

impl<S: Simd> Frustum<S> {
    #[inline(always)]
    fn new(simd: S, camera: &Camera) -> Self {
        let zero = f32x8::splat(simd, 0.0);
        let (mut normals, mut takes_min) = ([zero; 3], [zero.simd_lt(zero); 3]);
        for axis in 0..3 {
            normals[axis] = f32x8::from_fn(simd, |lane| camera.sides[lane % 4].normal[axis]);
            takes_min[axis] = normals[axis].simd_lt(zero) ^ mask32x8::from_bitmask(simd, 0xF0);
        }
        Self { normals, takes_min, dists: f32x8::from_fn(simd, |lane| camera.sides[lane % 4].dist) }
    }

    /// Those of `sides` that the cell's box crosses, or `None` if it lies outside one.
    #[inline(always)]
    fn sides_crossed(&self, cell: &Cell, sides: Sides) -> Option<Sides> {
        let reach = self.reach_along(cell, 0) + self.reach_along(cell, 1) + self.reach_along(cell, 2);
        let outside = reach.simd_le(self.dists).to_bitmask() as Sides;
        let inside = (reach.simd_ge(self.dists).to_bitmask() >> 4) as Sides;
        (outside & sides == 0).then_some(sides & !inside)
    }

    #[inline(always)]
    fn reach_along(&self, cell: &Cell, axis: usize) -> f32x8<S> {
        let simd = self.dists.simd;
        let (min, max) = (f32x8::splat(simd, cell.bounds.min[axis]), f32x8::splat(simd, cell.bounds.max[axis]));
        self.takes_min[axis].select(min, max) * self.normals[axis]
    }
}
