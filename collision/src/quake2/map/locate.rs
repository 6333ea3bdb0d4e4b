//! Which leaves a point or a box is in.

use core::ops::ControlFlow;

use quake_formats::quake2::Contents;
use quake_formats::quake2::bsp::Child;
use quake_math::{Bounds, Vec3};

use super::{Map, Model, Node};
use crate::quake2::sweep::corner_against;

/// What [`Map::leaves_in_box`] found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoxLeaves {
    /// How many leaves were written.
    pub count: usize,
    /// The first node that has the box on both sides. Every leaf met, written or not, is under it.
    pub top: Option<u32>,
}

impl Node {
    #[inline(always)]
    fn child_at(&self, point: Vec3) -> i32 {
        self.children[usize::from(point.dot(self.plane.normal) < self.plane.dist)]
    }

    /// The distances from the plane of a box's foremost and hindmost corners.
    #[inline(always)]
    pub fn corner_distances(&self, bounds: Bounds) -> [f32; 2] {
        let normal = self.plane.normal;
        let foremost = corner_against(normal, Bounds::new(bounds.max, bounds.min));
        [self.plane.distance(foremost), self.plane.distance(corner_against(normal, bounds))]
    }

    /// Whether a box meets the front, and the back.
    #[inline(always)]
    pub fn sides_met(&self, bounds: &Bounds) -> [bool; 2] {
        if let Some(axis) = self.axis.map(usize::from) {
            // Quirk: a box that only touches an axial plane from behind does not meet its front.
            let only_front = self.plane.dist <= bounds.min[axis];
            [only_front | (self.plane.dist < bounds.max[axis]), !only_front]
        } else {
            let [foremost, hindmost] = self.corner_distances(*bounds);
            [foremost >= 0.0, hindmost < 0.0]
        }
    }
}

#[inline(always)]
fn descend(nodes: &[Node], mut at: i32, point: Vec3) -> usize {
    while let Some(node) = nodes.get(at as usize) {
        at = node.child_at(point);
    }
    !at as usize
}

impl Map {
    /// The index of the world's leaf at `point`. A point on a plane belongs to its front.
    #[inline]
    pub fn leaf_at(&self, point: Vec3) -> usize {
        let (nodes, head) = self.tree_at(point);
        descend(nodes, head, point)
    }

    /// What the world holds at `point`.
    #[inline]
    pub fn contents(&self, point: Vec3) -> Contents {
        self.leaves[self.leaf_at(point)].contents
    }

    /// What the world holds at `point`, if that has a bit of `wanted`. It is soon known when there is none around.
    #[inline(always)]
    pub(in crate::quake2) fn contents_with(&self, point: Vec3, wanted: Contents) -> Option<Contents> {
        let (nodes, mut at) = self.tree_at(point);
        while let Some(node) = nodes.get(at as usize) {
            at = node.contents.intersects(wanted).then(|| node.child_at(point))?;
        }
        Some(self.leaves[!at as usize].contents).filter(|contents| contents.intersects(wanted))
    }

    /// What a model holds at a point in its own frame.
    #[inline]
    pub(in crate::quake2) fn model_contents(&self, model: &Model, point: Vec3) -> Contents {
        self.leaves[descend(&self.nodes, model.head.into(), point)].contents
    }

    /// The smallest tree that finds the world's leaf at `point`: its nodes, and its top.
    #[inline(always)]
    fn tree_at(&self, point: Vec3) -> (&[Node], i32) {
        match self.grid.head_at(point) {
            Some(head) => (&self.grid.nodes, head),
            None => (&self.nodes, self.world().head.into()),
        }
    }

    /// Writes the first of the leaves under `head` that a box meets, solid ones included, fronts before backs.
    ///
    /// `head` is usually that of [`Self::world`]. One that does not exist has no leaves.
    pub fn leaves_in_box(&self, head: Child, bounds: Bounds, leaves: &mut [u32]) -> BoxLeaves {
        let mut found = BoxLeaves::default();
        if self.has(head) {
            let _ = self.visit_box(head.into(), &bounds, &mut found.top, &mut |leaf| {
                let Some(slot) = leaves.get_mut(found.count) else { return ControlFlow::Break(()) };
                *slot = leaf;
                found.count += 1;
                ControlFlow::Continue(())
            });
        }
        found
    }

    pub(in crate::quake2) fn visit_box<T>(
        &self,
        mut at: i32,
        bounds: &Bounds,
        top: &mut Option<u32>,
        visit: &mut impl FnMut(u32) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        while let Some(node) = self.nodes.get(at as usize) {
            let [front, back] = node.sides_met(bounds);
            if front == back {
                top.get_or_insert(at as u32);
                self.visit_box(node.children[0], bounds, top, visit)?;
            }
            at = node.children[usize::from(back | !front)];
        }
        visit(!at as u32)
    }

    /// Whether some leaf under `head` has its cluster in `set`, which is as [`Self::cluster_set`] writes it.
    pub fn any_leaf_in_set(&self, head: Child, set: &[u8]) -> bool {
        match head {
            Child::Node(node) => (self.nodes.get(node as usize))
                .is_some_and(|node| node.children.iter().any(|&child| self.any_leaf_in_set(child.into(), set))),
            Child::Leaf(leaf) => {
                (self.leaves.get(leaf as usize).and_then(|leaf| leaf.cluster)).is_some_and(|cluster| {
                    set.get(cluster as usize / 8).is_some_and(|byte| byte >> (cluster % 8) & 1 != 0)
                })
            }
        }
    }

    fn has(&self, child: Child) -> bool {
        match child {
            Child::Node(node) => (node as usize) < self.nodes.len(),
            Child::Leaf(leaf) => (leaf as usize) < self.leaves.len(),
        }
    }
}
