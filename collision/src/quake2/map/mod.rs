//! A map, prepared for queries.

mod grid;
mod locate;
mod prepare;

use alloc::vec::Vec;
use core::ops::Range;

use quake_formats::quake2::Contents;
use quake_formats::quake2::bsp::{Child, Sense, Visibility};
use quake_math::{Bounds, Plane, Vec3};
use quake_simd::SimdLevel;

use super::Surface;
use super::areas::Link;
use super::sweep::{Cell, Group, Sides};
use grid::Grid;
pub use locate::BoxLeaves;

/// The geometry of a Quake II map. It owns its data, never changes, and is `Send + Sync`.
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) simd: SimdLevel,
    pub(super) models: Vec<Model>,
    pub(super) nodes: Vec<Node>,
    pub(super) leaves: Vec<Leaf>,
    pub(super) leaf_brushes: Vec<u32>,
    pub(super) brushes: Vec<Brush>,
    pub(super) sides: Vec<Sides>,
    /// Each different surface once. The first is [`Surface::NONE`].
    pub(super) surfaces: Vec<Surface>,
    pub(super) groups: Vec<Group>,
    pub(super) members: Vec<Member>,
    pub(super) cells: Vec<Cell>,
    pub(super) slopes: Vec<Plane>,
    pub(super) links: Vec<Link>,
    grid: Grid,
    visibility: Vec<u8>,
    cluster_count: usize,
    area_count: usize,
}

/// The world, or a door, lift or other thing that moves in it.
#[derive(Clone, Debug)]
pub struct Model {
    /// A box around it, grown by 1.
    pub bounds: Bounds,
    /// Where its sounds and lights come from.
    pub origin: Vec3,
    /// The top of its tree.
    pub head: Child,
    /// The group at the top of its brushes' hierarchy.
    pub(super) root: u32,
    /// How many nodes there are on its longest path.
    pub(super) depth: u32,
    /// Everything that its leaves and brushes hold.
    pub(super) contents: Contents,
    /// A box outside which none of its brushes is felt.
    pub(super) brush_bounds: Bounds,
}

/// A convex piece of space.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// What fills it.
    pub contents: Contents,
    /// Its row and bit in the visibility sets. Solid leaves have none.
    pub cluster: Option<u32>,
    /// The area that it is in. Area 0 is outside the level.
    pub area: u32,
    pub(super) brushes: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Node {
    /// An axial node has the unit normal of its axis, whatever the file's is.
    pub plane: Plane,
    /// Front and back, in the game's numbering.
    pub children: [i32; 2],
    /// The axis, if the file's plane type names one.
    pub axis: Option<u8>,
    /// The contents of all the leaves under it.
    pub contents: Contents,
}

#[derive(Clone, Debug)]
pub(super) struct Brush {
    pub sides: Range<u32>,
    pub contents: Contents,
}

/// A brush as a part of one model.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub brush: Brush,
    /// The leaves of the model that list it.
    pub cells: Range<u32>,
}

/// The items that a prepared range names.
#[inline(always)]
pub(super) fn part_of<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

impl Map {
    /// The same map, with its kernels on another instruction set. That changes speed, never results.
    #[must_use]
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// The world, then the things that move in it.
    #[inline]
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// Model 0.
    #[inline]
    pub fn world(&self) -> &Model {
        &self.models[0]
    }

    /// The leaves of every model.
    #[inline]
    pub fn leaves(&self) -> &[Leaf] {
        &self.leaves
    }

    /// How many nodes all the models have.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The highest cluster of any leaf, plus 1.
    pub fn cluster_count(&self) -> usize {
        self.cluster_count
    }

    /// How many areas there are, with area 0.
    pub fn area_count(&self) -> usize {
        self.area_count
    }

    /// How many bytes a set of clusters takes.
    pub fn cluster_set_size(&self) -> usize {
        self.cluster_count.div_ceil(8)
    }

    /// Fills `set` with the clusters that may be seen or heard from `cluster`: cluster `n` is bit `n % 8` of byte
    /// `n / 8`. Bytes beyond [`Self::cluster_set_size`] are left alone.
    ///
    /// From no cluster nothing is. On a map compiled without visibility, everything is.
    pub fn cluster_set(&self, cluster: Option<u32>, sense: Sense, set: &mut [u8]) {
        let size = set.len().min(self.cluster_set_size());
        Visibility::parse(&self.visibility).unwrap_or_default().unpack(cluster, sense, &mut set[..size]);
    }
}
