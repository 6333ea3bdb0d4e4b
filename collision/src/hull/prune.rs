//! The part of a tree that matters within a box.

use alloc::vec::Vec;

use quake_math::{Bounds, Vec3};

use super::pack::{Branch, Packer, grow};
use super::source::{Checked, Child};
use super::treelet::Link;
use crate::Contents;

#[derive(Clone, Copy)]
struct Kept {
    /// Its index in the full tree.
    node: u32,
    /// Nodes here are indices among the kept ones.
    children: [Child; 2],
    /// The kept nodes from here down.
    size: u32,
}

/// Nodes come after their children.
pub(super) struct Pruned {
    nodes: Vec<Kept>,
    root: Child,
    /// No leaf is liquid or sky.
    pub(super) dry: bool,
}

impl Pruned {
    /// The whole tree at `root`.
    pub(super) fn whole(source: &Checked, root: Child) -> Self {
        Self::copy(root, |node| (node, source.nodes[node as usize].children), |_| None)
    }

    /// The tree without the planes that miss `bounds`.
    pub(super) fn within(&self, source: &Checked, bounds: Bounds) -> Self {
        let (middle, half) = ((bounds.min + bounds.max) * 0.5, (bounds.max - bounds.min) * 0.5);
        let only_side = |node: u32| {
            let plane = source.planes[node as usize];
            let (distance, radius) = (plane.distance(middle), plane.normal.map(f32::abs).dot(half));
            (distance.abs() > radius && distance.is_finite()).then_some(usize::from(distance < 0.0))
        };
        Self::copy(self.root, |index| (self.nodes[index as usize].node, self.nodes[index as usize].children), only_side)
    }

    /// Copies a tree in which `read` gives a node's index in the full tree and its children.
    fn copy(root: Child, read: impl Fn(u32) -> (u32, [Child; 2]), only_side: impl Fn(u32) -> Option<usize>) -> Self {
        let mut nodes: Vec<Kept> = Vec::with_capacity(32);
        // Each node on the way down, with its back child and, once that is done, its front child's copy.
        let mut path: Vec<(u32, Child, Option<Child>)> = Vec::with_capacity(32);
        let mut at = root;
        let (mut all_solid, mut dry) = (true, true);
        loop {
            while let Child::Node(index) = at {
                let (node, children) = read(index);
                let side = only_side(node);
                path.extend(side.is_none().then_some((node, children[1], None)));
                at = children[side.unwrap_or(0)];
            }
            all_solid &= contents(at) == Some(Contents::SOLID);
            dry &= matches!(contents(at), Some(Contents::EMPTY | Contents::SOLID));
            while let Some((node, _, Some(front))) = path.last().copied() {
                path.pop();
                if !matches!((front, at), (Child::Leaf(front), Child::Leaf(back)) if front.merges_with(back)) {
                    let size = 1 + size_below(&nodes, front) + size_below(&nodes, at);
                    nodes.push(Kept { node, children: [front, at], size });
                    at = Child::Node(nodes.len() as u32 - 1);
                }
            }
            match path.last_mut() {
                Some((_, back, front)) => (*front, at) = (Some(at), *back),
                None if all_solid => return Self { nodes: Vec::new(), root: Child::Leaf(Link::SOLID), dry },
                None => return Self { nodes, root: at, dry },
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The box between the outermost axial planes.
    pub(super) fn extent(&self, source: &Checked) -> Bounds {
        let mut extent = Bounds::new(Vec3::splat(f32::INFINITY), Vec3::splat(f32::NEG_INFINITY));
        for plane in self.nodes.iter().map(|kept| source.nodes[kept.node as usize].plane) {
            if let Some(axis) = plane.axis() {
                extent.min[axis] = extent.min[axis].min(plane.plane.dist);
                extent.max[axis] = extent.max[axis].max(plane.plane.dist);
            }
        }
        extent
    }

    /// Puts as much of the tree's top as fits in a treelet, from which the rest is reached in the full tree.
    pub(super) fn place(&self, packer: &mut Packer) -> Link {
        let Child::Node(root) = self.root else { return packer.link(self.root) };
        let kept = |index: u32| self.nodes[index as usize];
        let mut group = grow(root, |index| kept(index).children, |index| Some(kept(index).size));
        for member in &mut group {
            member.node = kept(member.node).node;
            for branch in &mut member.children {
                if let Branch::Exit(Child::Node(index)) = branch {
                    *index = kept(*index).node;
                }
            }
        }
        let link = packer.place(&group);
        packer.connect();
        link
    }
}

fn contents(child: Child) -> Option<Contents> {
    if let Child::Leaf(link) = child { Some(link.contents()) } else { None }
}

fn size_below(nodes: &[Kept], child: Child) -> u32 {
    if let Child::Node(index) = child { nodes[index as usize].size } else { 0 }
}
