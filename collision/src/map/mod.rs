//! A map, prepared for collision.

mod checksum;
mod leaves;
mod visibility;

use alloc::boxed::Box;
use alloc::vec::Vec;

use quake_formats::bsp::{self, Bsp, ClipChild, Lump, MapPlane, Variant};
use quake_math::Vec3;
use quake_simd::SimdLevel;

use crate::hull::GRID_BYTES_A_NODE;
use crate::hull::source::{Child, Node};
use crate::hull::treelet::Link;
use crate::{Contents, Error, Hull, HullSizes, Model};
pub use checksum::Checksums;
use visibility::Visibility;

/// About what a node takes in treelets that are three quarters full, with its link.
const TREE_BYTES_A_NODE: usize = 52;

/// What a server needs of a map: its models, leaves and visibility. It owns its data, and is immutable.
#[derive(Clone, Debug)]
pub struct CollisionMap {
    models: Box<[Model]>,
    /// The world's hull 0, measured by every plane's full normal.
    leaf_tree: Hull,
    ambients: Box<[[u8; 4]]>,
    visibility: Visibility,
    memory: usize,
}

impl CollisionMap {
    /// Prepares a map file of any kind that [`Bsp`] reads, for the fastest instruction set.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        Self::new(&Bsp::parse(bytes)?, SimdLevel::best())
    }

    /// Prepares a map, in time proportional to its size. It reads neither textures nor light.
    pub fn new(bsp: &Bsp, simd: SimdLevel) -> Result<Self, Error> {
        if bsp.leaves().len() > Link::LIMIT {
            return Err(Error::TooLarge { what: "leaves", count: bsp.leaves().len(), limit: Link::LIMIT });
        }
        let sizes = match bsp.variant() {
            Variant::HalfLife => HullSizes::HalfLife,
            variant if variant.is_hexen2() => HullSizes::Hexen2,
            _ => HullSizes::Quake,
        };
        let clip_count = sizes.boxes().len() - 1;
        // Memory stays under twice the file's size. The trees come first, then expanded visibility, then grids.
        let allowance = Lump::ALL.into_iter().map(|lump| bsp.lump(lump).len()).sum::<usize>() / 8 * 15;
        let node_count = bsp.nodes().len() + bsp.clip_nodes().len();
        let allowance = allowance.saturating_sub(node_count * TREE_BYTES_A_NODE);
        let visibility = Visibility::new(bsp, (allowance / 8 * 5).min(u32::MAX as usize));
        let grid_bytes = (allowance.saturating_sub(visibility.memory()) / node_count.max(1)).min(GRID_BYTES_A_NODE);

        let (point_hulls, own_leaf_tree) = point_hulls(bsp, grid_bytes, simd)?;
        let clip_hulls = clip_hulls(bsp, clip_count, grid_bytes, simd)?;

        let models = bsp.models().iter().zip(&point_hulls).zip(clip_hulls.chunks(clip_count));
        let models = models.map(|((model, point_hull), clip_hulls)| {
            Model::new(core::iter::once(point_hull).chain(clip_hulls).cloned(), sizes, model.stored_bounds)
        });
        let models: Box<[Model]> = models.collect::<Result<_, _>>()?;
        let ambients: Box<[[u8; 4]]> = bsp.leaves().iter().map(|leaf| leaf.ambient).collect();
        let trees = [&point_hulls[0], &clip_hulls[0]].into_iter().chain(&own_leaf_tree);
        let memory = trees.map(Hull::memory).sum::<usize>()
            + size_of_val(&*ambients)
            + models.len() * (size_of::<Model>() + sizes.boxes().len() * size_of::<Hull>());

        let leaf_tree = own_leaf_tree.unwrap_or_else(|| point_hulls[0].clone());
        Ok(Self { models, leaf_tree, ambients, memory: memory + visibility.memory(), visibility })
    }

    /// The world, then the brush models: the entity value `*3` means model 3.
    #[inline]
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// Model 0.
    #[inline]
    pub fn world(&self) -> &Model {
        &self.models[0]
    }

    /// What the world has at `point`.
    #[inline]
    pub fn contents(&self, point: Vec3) -> Contents {
        self.world().hulls()[0].contents(point)
    }

    /// The bytes that it holds on the heap.
    pub fn memory(&self) -> usize {
        self.memory
    }
}

/// Every model's hull 0, and a tree for finding leaves if the world's will not do.
fn point_hulls(bsp: &Bsp, grid_bytes: usize, simd: SimdLevel) -> Result<(Vec<Hull>, Option<Hull>), Error> {
    let (planes, leaves) = (bsp.planes(), bsp.leaves());
    let child = |child| match child {
        bsp::Child::Node(node) => Child::Node(node),
        bsp::Child::Leaf(leaf) => Child::Leaf(Link::leaf(leaf, leaves.at(leaf as usize).contents)),
    };
    let node = |node: bsp::Node| Node { plane: planes.at(node.plane as usize), children: node.children.map(child) };
    let mut nodes: Vec<Node> = bsp.nodes().iter().map(node).collect();
    let roots: Vec<Child> = bsp.models().iter().map(|model| child(model.root)).collect();
    let hulls = Hull::prepare(&nodes, &roots, grid_bytes, simd)?;
    if !nodes.iter().any(Node::is_askew) {
        return Ok((hulls, None));
    }
    // Quirk: the search for a leaf ignores the planes' types.
    nodes.iter_mut().for_each(|node| node.plane = MapPlane { kind: u32::MAX, ..node.plane });
    Ok((hulls, Hull::prepare(&nodes, &roots[..1], 0, simd)?.pop()))
}

/// The first `count` clip hulls of each model in turn.
fn clip_hulls(bsp: &Bsp, count: usize, grid_bytes: usize, simd: SimdLevel) -> Result<Vec<Hull>, Error> {
    let planes = bsp.planes();
    let child = |child| match child {
        ClipChild::Node(node) => Child::Node(node),
        ClipChild::Contents(contents) => Child::Leaf(Link::leaf(0, contents)),
    };
    let node = |node: bsp::ClipNode| Node { plane: planes.at(node.plane as usize), children: node.children.map(child) };
    let nodes: Vec<Node> = bsp.clip_nodes().iter().map(node).collect();
    let roots = bsp.models().iter().flat_map(|model| model.clip_roots.into_iter().take(count));
    Hull::prepare(&nodes, &roots.map(child).collect::<Vec<_>>(), grid_bytes, simd)
}
