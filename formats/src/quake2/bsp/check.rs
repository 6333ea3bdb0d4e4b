//! The checks that let everything else trust a map's indices.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Bsp, Child, MAX_AREAS, MAX_CLUSTERS, MAX_DEPTH, MAX_PORTALS, Record, Table};
use crate::bsp::limits::max_uses;
use crate::{Part, Result, Warnings};

/// Runs `check` on every record of a table whose records are called `name`.
fn each<T: Record>(table: Table<T>, name: &'static str, mut check: impl FnMut(Part, T) -> Result<()>) -> Result<()> {
    table.iter().enumerate().try_for_each(|(index, record)| check(Part::new(name).at(index), record))
}

fn index<T: Record>(part: Part, what: &'static str, index: u32, table: Table<T>) -> Result<()> {
    part.check_index(what, index, table.len()).map(drop)
}

fn span<T: Record>(part: Part, what: &'static str, range: Range<u32>, table: Table<T>) -> Result<()> {
    range.last().map_or(Ok(()), |last| index(part, what, last, table))
}

impl Bsp<'_> {
    /// Returns the number of clusters.
    pub(super) fn check(&self) -> Result<usize> {
        self.check_brushes()?;
        self.check_areas()?;
        self.check_faces()?;
        self.check_trees()?;
        let clusters = self.check_leaves()?;
        self.visibility.check(clusters)?;
        self.check_sharing()?;
        Ok(clusters)
    }

    /// Ranges that overlap without bound would let a tiny file take years to walk.
    fn check_sharing(&self) -> Result<()> {
        fn within(what: &'static str, ranges: impl Iterator<Item = Range<u32>>, count: usize) -> Result<()> {
            Part::new("map").check_limit(what, ranges.map(|range| range.len() as u64).sum(), max_uses(count))
        }
        within("the sum of the faces' edges", self.faces.iter().map(|face| face.edges), self.surface_edges.len())?;
        within("the sum of the leaves' faces", self.leaves.iter().map(|leaf| leaf.faces), self.leaf_faces.len())?;
        within("the sum of the nodes' faces", self.nodes.iter().map(|node| node.faces), self.faces.len())?;
        within("the sum of the models' faces", self.models.iter().map(|model| model.faces), self.faces.len())
    }

    pub(super) fn audit_faces(&self, warnings: &mut Warnings) {
        if self.decoupled.is_empty() && self.bspx.get("DECOUPLED_LM").is_some() {
            warnings.add(|| Part::new("BSPX lump").invalid("\"DECOUPLED_LM\" does not fit this map, so it is ignored"));
        }
        for (index, face) in self.faces.iter().enumerate() {
            if face.edges.len() < 3 {
                warnings.add(|| Part::new("face").at(index).invalid("has fewer than 3 edges"));
            }
            if let Err(error) = self.read_lightmap(index, &face) {
                warnings.add(|| error);
            }
        }
    }

    fn check_brushes(&self) -> Result<()> {
        each(self.planes, "plane", |part, super::Plane { plane, .. }| {
            // Compilers leave normals a little off unit length.
            let sound = plane.normal.to_array().iter().all(|part| part.abs() <= 1.01) && plane.dist.is_finite();
            if sound { Ok(()) } else { Err(part.invalid("the normal is too long, or a number is not finite")) }
        })?;
        each(self.brush_sides, "brush side", |part, side| {
            index(part, "plane", side.plane, self.planes)?;
            side.texinfo.map_or(Ok(()), |texinfo| index(part, "texinfo", texinfo, self.texinfos))
        })?;
        each(self.brushes, "brush", |part, brush| span(part, "side", brush.sides, self.brush_sides))?;
        each(self.leaf_brushes, "leaf brush", |part, brush| index(part, "brush", brush, self.brushes))
    }

    fn check_areas(&self) -> Result<()> {
        Part::new("area lump").check_limit("the number of areas", self.areas.len() as u64, MAX_AREAS as u64)?;
        each(self.areas, "area", |part, area| span(part, "portal", area.portals, self.area_portals))?;
        each(self.area_portals, "area portal", |part, portal| {
            part.check_index("portal number", portal.portal, MAX_PORTALS)?;
            index(part, "area", portal.other_area, self.areas)
        })
    }

    fn check_faces(&self) -> Result<()> {
        each(self.texinfos, "texinfo", |part, texinfo| {
            texinfo.next.map_or(Ok(()), |next| index(part, "next texinfo", next, self.texinfos))
        })?;
        each(self.surface_edges, "surface edge", |part, edge| {
            // Edges that nothing uses, such as edge 0, may hold anything.
            let ends = self.edges.get(edge.unsigned_abs());
            let ends = ends.ok_or_else(|| part.out_of_range("edge", edge.unsigned_abs(), self.edges.len()))?;
            index(part, "vertex", ends[0].max(ends[1]), self.vertices)
        })?;
        each(self.faces, "face", |part, face| {
            index(part, "plane", face.plane, self.planes)?;
            index(part, "texinfo", face.texinfo, self.texinfos)?;
            span(part, "surface edge", face.edges, self.surface_edges)
        })?;
        each(self.leaf_faces, "leaf face", |part, face| index(part, "face", face, self.faces))
    }

    fn check_leaves(&self) -> Result<usize> {
        let mut clusters = 0;
        each(self.leaves, "leaf", |part, leaf| {
            if let Some(cluster) = leaf.cluster {
                clusters = clusters.max(part.check_count("the cluster", cluster, MAX_CLUSTERS - 1)? + 1);
            }
            part.check_index("area", leaf.area, self.areas.len().max(1))?;
            span(part, "leaf face", leaf.faces, self.leaf_faces)?;
            span(part, "leaf brush", leaf.brushes, self.leaf_brushes)
        })?;
        Ok(clusters)
    }

    fn check_child(&self, part: Part, child: Child) -> Result<()> {
        match child {
            Child::Node(node) => index(part, "node", node, self.nodes),
            Child::Leaf(leaf) => index(part, "leaf", leaf, self.leaves),
        }
    }

    /// The nodes must form trees: a loop would never be left, and shared nodes take exponential time to walk.
    fn check_trees(&self) -> Result<()> {
        if self.models.is_empty() {
            return Err(Part::new("model lump").invalid("is empty, so there is no world"));
        }
        let mut has_parent = vec![false; self.nodes.len()];
        each(self.nodes, "node", |part, node| {
            index(part, "plane", node.plane, self.planes)?;
            span(part, "face", node.faces, self.faces)?;
            node.children.into_iter().try_for_each(|child| {
                self.check_child(part, child)?;
                match child {
                    Child::Node(child) if core::mem::replace(&mut has_parent[child as usize], true) => {
                        Err(part.invalid(alloc::format!("shares its child, node {child}, with another parent")))
                    }
                    _ => Ok(()),
                }
            })
        })?;
        each(self.models, "model", |part, model| {
            self.check_child(part, model.head)?;
            span(part, "face", model.faces, self.faces)
        })?;

        let roots = (0..).zip(&has_parent).filter(|&(_, &has_parent)| !has_parent);
        let mut pending: Vec<_> = roots.map(|(root, _)| (Child::Node(root), 1)).collect();
        let mut reached = 0;
        while let Some((child, depth)) = pending.pop() {
            if let Child::Node(index) = child {
                Part::new("node").at(index as usize).check_limit("its depth", depth, MAX_DEPTH as u64)?;
                pending.extend(self.nodes.get(index).into_iter().flat_map(|node| node.children).zip([depth + 1; 2]));
                reached += 1;
            }
        }
        if reached == self.nodes.len() { Ok(()) } else { Err(Part::new("node lump").invalid("the nodes form a loop")) }
    }
}
