//! A tree as files and hosts hold it, and the check that makes it safe to prepare.

use alloc::vec;
use alloc::vec::Vec;

use quake_formats::bsp::MapPlane;
use quake_formats::bsp::limits::{MAX_SHARING, SHARING_ALLOWANCE};
use quake_math::{Bounds, Plane, Vec3};

use super::MAX_DEPTH;
use super::treelet::Link;
use crate::{Contents, Error};

/// The plane whose full dot product gives the distance that hulls use: an axial type overrides the normal.
fn as_measured(stored: MapPlane) -> Plane {
    let Some(axis) = stored.axis() else { return stored.plane };
    let mut normal = Vec3::ZERO;
    normal[axis] = 1.0;
    // An equal normal is kept for the signs of its zeros.
    if normal == stored.plane.normal { stored.plane } else { Plane { normal, ..stored.plane } }
}

/// A node of a host's hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HullNode {
    /// An index into the planes.
    pub plane: u32,
    /// In front and behind: an index into the nodes or, if negative, contents.
    pub children: [i32; 2],
}

/// A node by its index, or a leaf as its final link.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Child {
    Node(u32),
    Leaf(Link),
}

impl Child {
    pub(crate) fn node_or_contents(value: i32) -> Self {
        u32::try_from(value).map_or(Self::Leaf(Link::leaf(0, Contents(value))), Self::Node)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) plane: MapPlane,
    pub(crate) children: [Child; 2],
}

impl Node {
    /// Whether its plane's type says that it is axial, but its normal says otherwise.
    pub(crate) fn is_askew(&self) -> bool {
        self.plane.axis().is_some() && as_measured(self.plane).normal != self.plane.plane.normal
    }
}

/// What lies below a node.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    /// Levels of nodes, with this one.
    height: u32,
    /// Nodes, counting those that are shared once for each way to them.
    pub(super) size: u32,
    /// A box around every leaf that is not empty.
    pub(super) occupied: Bounds,
}

const EVERYWHERE: Bounds = Bounds::new(Vec3::splat(f32::NEG_INFINITY), Vec3::splat(f32::INFINITY));
const NOWHERE: Bounds = Bounds::new(EVERYWHERE.max, EVERYWHERE.min);

/// Trees whose indices are in range, and that have no cycle and no excessive depth.
pub(crate) struct Checked<'a> {
    pub(super) nodes: &'a [Node],
    /// For each node, the plane that distances are measured from.
    pub(super) planes: Vec<Plane>,
    /// For each node that a root reaches.
    summaries: Vec<Option<Summary>>,
}

impl<'a> Checked<'a> {
    pub(crate) fn new(nodes: &'a [Node], roots: &[Child]) -> Result<Self, Error> {
        if nodes.len() >= Link::LIMIT {
            return Err(Error::TooLarge { what: "nodes", count: nodes.len(), limit: Link::LIMIT - 1 });
        }
        let mut checked = Self {
            nodes,
            planes: nodes.iter().map(|node| as_measured(node.plane)).collect(),
            summaries: vec![None; nodes.len()],
        };
        let mut path = Vec::new();
        for &root in roots {
            path.extend(checked.unvisited(root)?);
            while let Some(&index) = path.last() {
                let [front, back] = nodes[index as usize].children;
                match checked.unvisited(front)?.or(checked.unvisited(back)?) {
                    // A cycle also ends here.
                    Some(_) if path.len() == MAX_DEPTH => return Err(Error::TooDeep { node: path[0] }),
                    Some(child) => path.push(child),
                    None => {
                        checked.summaries[index as usize] = Some(checked.summarize(index)?);
                        path.pop();
                    }
                }
            }
        }
        Ok(checked)
    }

    fn unvisited(&self, child: Child) -> Result<Option<u32>, Error> {
        let Child::Node(node) = child else { return Ok(None) };
        let summary = self.summaries.get(node as usize).ok_or(Error::NoSuchNode { node, count: self.nodes.len() })?;
        Ok(summary.is_none().then_some(node))
    }

    pub(super) fn summary(&self, child: Child) -> Summary {
        let leaf = |occupied| Summary { height: 0, size: 0, occupied };
        match child {
            Child::Node(node) => self.summaries[node as usize].unwrap_or(leaf(EVERYWHERE)),
            Child::Leaf(link) => leaf(if link.contents() == Contents::EMPTY { NOWHERE } else { EVERYWHERE }),
        }
    }

    fn summarize(&self, index: u32) -> Result<Summary, Error> {
        let Node { plane, children } = self.nodes[index as usize];
        let [mut front, mut back] = children.map(|child| self.summary(child));
        if let Some(axis) = plane.axis() {
            front.occupied.min[axis] = front.occupied.min[axis].max(plane.plane.dist);
            back.occupied.max[axis] = back.occupied.max[axis].min(plane.plane.dist);
        }
        let summary = Summary {
            height: front.height.max(back.height) + 1,
            size: front.size + back.size + 1,
            occupied: Bounds::new(
                front.occupied.min.zip(back.occupied.min, f32::min),
                front.occupied.max.zip(back.occupied.max, f32::max),
            ),
        };
        if summary.height as usize > MAX_DEPTH {
            Err(Error::TooDeep { node: index })
        } else if u64::from(summary.size) > MAX_SHARING * self.nodes.len() as u64 + SHARING_ALLOWANCE {
            Err(Error::TooShared { node: index })
        } else {
            Ok(summary)
        }
    }
}
