//! The tree that divides a map's space, and which of its leaves see which.

use alloc::vec::Vec;
use core::ops::Range;

use quake_formats::bsp::{Bsp, Child, Contents, Lump, decompress_visibility};
use quake_math::{Bounds, Plane, Vec3};

use crate::assets::tame;

const NO_CELL: u32 = u32::MAX;

/// A node or a leaf, in one cache line.
#[repr(align(64))]
pub struct Cell {
    pub bounds: Bounds,
    pub plane: Plane,
    /// In front of the plane, and behind it.
    pub children: [u32; 2],
    /// For a node, the faces in its plane. For a leaf, its part of the leaves' lists.
    faces: [u32; 2],
    /// Of a leaf. A node has the axis that its plane is square to instead, or 3.
    pub contents: i32,
    parent: u32,
}

/// The nodes come first, and then the leaves.
pub struct Tree {
    pub cells: Vec<Cell>,
    pub root: u32,
    pub leaf_faces: Vec<u32>,
    first_leaf: u32,
}

/// The least and the greatest dot product of `normal` with a point of the box.
pub fn reach(Bounds { min, max }: Bounds, normal: Vec3) -> [f32; 2] {
    [(min, max), (max, min)].map(|(along, against)| {
        Vec3::from([0, 1, 2].map(|axis| if normal[axis] < 0.0 { against[axis] } else { along[axis] })).dot(normal)
    })
}

pub fn tame_plane(plane: Plane) -> Plane {
    Plane { normal: plane.normal.map(tame), dist: tame(plane.dist) }
}

impl Cell {
    #[inline(always)]
    pub fn faces(&self) -> Range<usize> {
        self.faces[0] as usize..self.faces[1] as usize
    }

    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.contents == Contents::SOLID.0
    }

    /// Whether a box reaches in front of a node's plane, and whether behind it.
    pub fn sides_reached(&self, bounds: Bounds) -> [bool; 2] {
        let (axis, dist) = (self.contents as usize, self.plane.dist);
        if axis < 3 {
            // Quirk: a box that only touches such a plane from behind does not reach its front.
            return [dist <= bounds.min[axis] || dist < bounds.max[axis], dist > bounds.min[axis]];
        }
        let [least, most] = reach(bounds, self.plane.normal);
        [most >= dist, least < dist]
    }
}

impl Tree {
    pub fn new(bsp: &Bsp) -> Self {
        let (planes, first_leaf) = (bsp.planes(), bsp.nodes().len() as u32);
        let cell_of = |child| match child {
            Child::Node(node) => node,
            Child::Leaf(leaf) => first_leaf + leaf,
        };
        let cell = |bounds: Bounds, faces: Range<usize>, contents| Cell {
            bounds: Bounds::new(bounds.min.map(tame), bounds.max.map(tame)),
            plane: Plane::default(),
            children: [NO_CELL; 2],
            faces: [faces.start as u32, faces.end as u32],
            contents,
            parent: NO_CELL,
        };
        let nodes = bsp.nodes().iter().map(|node| {
            let plane = planes.at(node.plane as usize);
            let cell = cell(node.bounds, node.faces(), plane.axis().unwrap_or(3) as i32);
            Cell { plane: tame_plane(plane.plane), children: node.children.map(cell_of), ..cell }
        });
        let leaves = bsp.leaves().iter().map(|leaf| cell(leaf.bounds, leaf.leaf_faces(), leaf.contents.0));
        let mut cells: Vec<Cell> = nodes.chain(leaves).collect();
        // Backwards, so that a leaf which the world shares with another model stays the world's.
        for node in (0..first_leaf).rev() {
            for child in cells[node as usize].children {
                cells[child as usize].parent = node;
            }
        }
        Self { cells, root: cell_of(bsp.world().root), leaf_faces: bsp.leaf_faces().iter().collect(), first_leaf }
    }

    pub fn leaf_count(&self) -> usize {
        self.cells.len() - self.first_leaf as usize
    }

    #[inline(always)]
    pub fn leaf_of_cell(&self, cell: u32) -> Option<u32> {
        cell.checked_sub(self.first_leaf)
    }

    pub fn cell_of_leaf(&self, leaf: u32) -> u32 {
        self.first_leaf + leaf
    }

    /// Quirk: a point on a plane counts as behind it here, but as in front in the walk.
    pub fn leaf_at(&self, point: Vec3) -> u32 {
        let mut at = self.root;
        while at < self.first_leaf {
            let node = &self.cells[at as usize];
            at = node.children[usize::from(node.plane.distance(point) <= 0.0)];
        }
        at - self.first_leaf
    }

    /// A cell, its parent, and so on up to a root. Nothing, for a cell that does not exist.
    pub fn lineage(&self, cell: u32) -> impl Iterator<Item = u32> {
        let existing = |cell: u32| ((cell as usize) < self.cells.len()).then_some(cell);
        core::iter::successors(existing(cell), move |&cell| existing(self.cells[cell as usize].parent))
    }

    /// Whether a sphere that goes down the tree, both ways where it touches a plane, touches the plane of `node`.
    pub fn sphere_reaches(&self, node: u32, center: Vec3, radius: f32) -> bool {
        let is_touched = self.cells.get(node as usize).is_some_and(|node| node.plane.distance(center).abs() <= radius);
        is_touched
            && self.lineage(node).zip(self.lineage(node).skip(1)).all(|(child, parent)| {
                let parent = &self.cells[parent as usize];
                let distance = parent.plane.distance(center);
                if parent.children[0] == child { distance >= -radius } else { distance <= radius }
            })
    }
}

pub struct Visibility {
    compressed: Vec<u8>,
    /// Where each leaf's row starts: at the end, if it sees everything.
    starts: Vec<u32>,
    leaves_in_row: u32,
}

impl Visibility {
    pub fn new(bsp: &Bsp) -> Self {
        let compressed = bsp.lump(Lump::Visibility).to_vec();
        let starts =
            (0..bsp.leaves().len()).map(|leaf| (compressed.len() - bsp.compressed_visibility(leaf).len()) as u32);
        Self { starts: starts.collect(), compressed, leaves_in_row: bsp.world().visible_leaves }
    }

    /// The potentially visible set. `row` is scratch.
    pub fn leaves_seen_from<'a>(&self, leaf: u32, row: &'a mut Vec<u8>) -> impl Iterator<Item = u32> + 'a {
        let last = self.leaves_in_row;
        row.resize(last.div_ceil(8) as usize, 0);
        decompress_visibility(&self.compressed[self.starts[leaf as usize] as usize..], row);
        let bytes = row.iter().zip((1..).step_by(8)).filter(|&(&byte, _)| byte != 0);
        let leaves =
            bytes.flat_map(|(&byte, first)| (0..8).filter(move |bit| byte >> bit & 1 != 0).map(move |bit| first + bit));
        leaves.take_while(move |&leaf| leaf <= last)
    }
}
