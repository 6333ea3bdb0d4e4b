//! The checks that make a view safe to read.

use alloc::{format, vec};

use quake_math::Vec3;

use super::limits::max_uses;
use super::table::record_size;
use super::tree::Forest;
use super::{
    Bsp, Child, ClipChild, ClipNode, Edge, Face, Leaf, Lump, MapPlane, Model, Node, Record, SurfaceEdge, Table, TexInfo,
};
use crate::{Part, Result};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Depths {
    pub nodes: usize,
    pub clip_nodes: usize,
}

pub(super) fn all(bsp: &Bsp<'_>) -> Result<Depths> {
    lump_sizes(bsp)?;
    references(bsp)?;
    Ok(Depths { nodes: drawing_trees(bsp)?, clip_nodes: collision_trees(bsp)? })
}

fn lump_sizes(bsp: &Bsp<'_>) -> Result<()> {
    fn whole_records<T: Record>(bsp: &Bsp<'_>) -> Result<()> {
        let (length, size) = (bsp.lump(T::LUMP).len(), record_size::<T>(bsp.variant()));
        if length.is_multiple_of(size) {
            return Ok(());
        }
        Err(T::LUMP.part().invalid(format!("its {length} bytes are not a whole number of {size}-byte records")))
    }
    whole_records::<MapPlane>(bsp)?;
    whole_records::<Vec3>(bsp)?;
    whole_records::<Node>(bsp)?;
    whole_records::<TexInfo>(bsp)?;
    whole_records::<Face>(bsp)?;
    whole_records::<ClipNode>(bsp)?;
    whole_records::<Leaf>(bsp)?;
    whole_records::<u32>(bsp)?;
    whole_records::<Edge>(bsp)?;
    whole_records::<SurfaceEdge>(bsp)?;
    whole_records::<Model>(bsp)?;
    match [Lump::Models, Lump::Leaves].into_iter().find(|&lump| bsp.lump(lump).is_empty()) {
        Some(lump) => Err(lump.part().invalid("it is empty")),
        None => Ok(()),
    }
}

fn references(bsp: &Bsp<'_>) -> Result<()> {
    let planes = ("plane", bsp.planes().len());
    let faces = ("face", bsp.faces().len());
    let surface_edges = ("surface edge", bsp.surface_edges().len());
    let leaf_faces = ("leaf face", bsp.leaf_faces().len());

    let vertices = ("vertex", bsp.vertices().len());
    indices("edge", bsp.edges(), vertices, |edge| edge.vertices[0].max(edge.vertices[1]))?;
    indices("surface edge", bsp.surface_edges(), ("edge", bsp.edges().len()), |side| side.edge)?;
    indices("face", bsp.faces(), planes, |face| face.plane)?;
    indices("face", bsp.faces(), ("texinfo", bsp.texinfos().len()), |face| face.texinfo)?;
    ranges("face", bsp.faces(), surface_edges, |face| (face.first_edge, face.edge_count))?;
    indices("leaf face", bsp.leaf_faces(), faces, |face| face)?;
    ranges("leaf", bsp.leaves(), leaf_faces, |leaf| (leaf.first_leaf_face, leaf.leaf_face_count))?;
    indices("node", bsp.nodes(), planes, |node| node.plane)?;
    ranges("node", bsp.nodes(), faces, |node| (node.first_face, node.face_count))?;
    indices("clip node", bsp.clip_nodes(), planes, |node| node.plane)?;
    ranges("model", bsp.models(), faces, |model| (model.first_face, model.face_count))
}

/// A table that is referred to: what one of its records is called, and how many it has.
type Target = (&'static str, usize);

/// Checks one index in every record. The first pass has no branch to leave by, so it is vectorised.
#[inline]
fn indices<T: Record>(name: &'static str, table: Table<'_, T>, target: Target, index: impl Fn(T) -> u32) -> Result<()> {
    let (what, count) = target;
    let outside = |index: u32| index >= count as u32;
    if !table.iter().fold(false, |any, record| any | outside(index(record))) {
        return Ok(());
    }
    let culprit = table.iter().map(index).enumerate().find(|&(_, index)| outside(index));
    culprit.map_or(Ok(()), |(at, index)| Err(Part::new(name).at(at).out_of_range(what, index, count)))
}

/// Checks one range in every record, and that they do not overlap without bound.
#[inline]
fn ranges<T: Record + Copy>(
    name: &'static str,
    table: Table<'_, T>,
    target: Target,
    range: impl Fn(T) -> (u32, u32),
) -> Result<()> {
    let (what, count) = target;
    let end = |(first, length): (u32, u32)| u64::from(first) + u64::from(length);
    let (furthest, total) = table
        .iter()
        .map(&range)
        .fold((0, 0), |(most, total), range| (end(range).max(most), total + u64::from(range.1)));
    if furthest > count as u64 {
        let at = table.iter().position(|record| end(range(record)) == furthest).unwrap_or_default();
        return Err(Part::new(name).at(at).out_of_range(what, furthest.cast_signed() - 1, count));
    }
    T::LUMP.part().check_limit("the total length of its overlapping ranges", total, max_uses(count))
}

fn drawing_trees(bsp: &Bsp<'_>) -> Result<usize> {
    let branch = |child| if let Child::Node(node) = child { Some(node) } else { None };
    let nodes = bsp.nodes();
    let forest = Forest::measure("node", nodes.len(), |node| nodes.at(node).children.map(branch))?;
    forest.check_roots(bsp.models().iter().map(|model| [branch(model.root)]))?;

    // Renderers climb from a leaf to the root, so a node must have one parent. Slot 0 counts the leaves.
    let mut parents = vec![0u8; nodes.len() + 1];
    nodes.iter().for_each(|node| {
        for slot in node.children.map(|child| branch(child).map_or(0, |node| node as usize + 1)) {
            parents[slot] = parents[slot].saturating_add(1);
        }
    });
    match parents[1..].iter().position(|&count| count > 1) {
        Some(node) => Err(Part::new("node").at(node).invalid("it has more than one parent")),
        None => Ok(forest.depth()),
    }
}

fn collision_trees(bsp: &Bsp<'_>) -> Result<usize> {
    let branch = |child| if let ClipChild::Node(node) = child { Some(node) } else { None };
    let (nodes, hulls) = (bsp.clip_nodes(), bsp.variant().clip_hulls());
    let forest = Forest::measure("clip node", nodes.len(), |node| nodes.at(node).children.map(branch))?;
    forest.check_roots(bsp.models().iter().map(|model| model.clip_roots.into_iter().take(hulls).map(branch)))?;
    Ok(forest.depth())
}
