//! From a file's records to the structures that queries use.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use quake_formats::quake2::bsp::{self, Child};
use quake_formats::quake2::{Bsp, Contents};
use quake_formats::{Part, Result};
use quake_math::{Bounds, Plane, Vec3};
use quake_simd::SimdLevel;

use super::grid::Grid;
use super::{Brush, Leaf, Map, Member, Model, Node, part_of};
use crate::quake2::Surface;
use crate::quake2::areas::Link;
use crate::quake2::sweep::{Cell, Item, Path, Side, Sides, build_groups, enclose};

/// Ranges and trees may overlap, so that a small file describes a huge map. Compilers use each record about once.
const USES_PER_RECORD: usize = 8;

/// How many more uses of records are allowed.
struct Allowance(usize);

impl Allowance {
    fn spend(&mut self, uses: usize) -> Result<()> {
        let overdrawn = || Part::new("map").invalid("its models, leaves, brushes or areas share records too often");
        self.0 = self.0.checked_sub(uses).ok_or_else(overdrawn)?;
        Ok(())
    }
}

impl Map {
    /// Reads and prepares a BSP38 or QBSP file.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::new(&Bsp::parse(bytes)?)
    }

    /// Prepares a map, for the best instruction set that the CPU has.
    pub fn new(bsp: &Bsp) -> Result<Self> {
        let records = [bsp.nodes().len(), bsp.leaf_brushes().len(), bsp.brush_sides().len(), bsp.area_portals().len()];
        let records = records.iter().sum::<usize>() + bsp.models().len();
        Part::new("map").check_limit("the number of records", records as u64, 1 << 27)?;
        let mut allowance = Allowance((records + 4096) * USES_PER_RECORD);
        let leaf = |bsp::Leaf { contents, cluster, area, brushes, .. }| Leaf {
            contents,
            cluster,
            area,
            brushes: if brushes.is_empty() { 0..0 } else { brushes },
        };
        let mut map = Self {
            simd: SimdLevel::best(),
            models: Vec::with_capacity(bsp.models().len()),
            nodes: bsp
                .nodes()
                .iter()
                .filter_map(|node| Some(Node::new(bsp.planes().get(node.plane)?, node.children)))
                .collect(),
            leaves: bsp.leaves().iter().map(leaf).collect(),
            leaf_brushes: bsp.leaf_brushes().iter().collect(),
            brushes: Vec::with_capacity(bsp.brushes().len()),
            sides: Vec::new(),
            surfaces: vec![Surface::NONE],
            groups: Vec::new(),
            members: Vec::new(),
            cells: Vec::new(),
            slopes: Vec::new(),
            links: links(bsp, &mut allowance)?,
            grid: Grid::default(),
            visibility: bsp.visibility().as_bytes().to_vec(),
            cluster_count: bsp.cluster_count(),
            area_count: bsp.areas().len().max(1),
        };
        map.add_brushes(bsp, &mut allowance)?;
        let bounds: Vec<_> = map.brushes.iter().map(|brush| Sides::bounds(part_of(&map.sides, &brush.sides))).collect();
        bsp.models().iter().try_for_each(|model| map.add_model(&model, &bounds, &mut allowance))?;
        map.grid = Grid::new(&map.nodes, &map.leaves, map.world().head.into(), map.world().bounds);
        Ok(map)
    }

    fn add_brushes(&mut self, bsp: &Bsp, allowance: &mut Allowance) -> Result<()> {
        Part::new("texinfo lump").check_limit("the count", bsp.texinfos().len() as u64, Side::MAX_SURFACE.into())?;
        let mut known = BTreeMap::from([(Surface::NONE, 0)]);
        let number = |texinfo: bsp::TexInfo| {
            *known.entry(Surface::new(texinfo.name(), texinfo.flags, texinfo.value)).or_insert_with_key(|&surface| {
                self.surfaces.push(surface);
                self.surfaces.len() as u32 - 1
            })
        };
        let surfaces: Vec<u32> = bsp.texinfos().iter().map(number).collect();

        let mut sides = Vec::new();
        for brush in bsp.brushes().iter() {
            allowance.spend(brush.sides.len())?;
            sides.clear();
            sides.extend(bsp.brush_sides().slice(brush.sides).filter_map(|side| {
                let bsp::Plane { plane, kind } = bsp.planes().get(side.plane)?;
                Some(Side::new(plane, kind, side.texinfo.map_or(0, |texinfo| surfaces[texinfo as usize])))
            }));
            let first = self.sides.len() as u32;
            self.sides.extend(sides.chunks(Sides::LANES).map(Sides::new));
            // Quirk: a brush without sides is nowhere, not everywhere.
            let contents = if sides.is_empty() { Contents::empty() } else { brush.contents };
            self.brushes.push(Brush { sides: first..self.sides.len() as u32, contents });
        }
        Ok(())
    }

    fn add_model(&mut self, model: &bsp::Model, brush_bounds: &[Bounds], allowance: &mut Allowance) -> Result<()> {
        let mut survey = Survey { allowance, brush_bounds, listings: Vec::new(), depth: 0 };
        let mut contents = survey.visit(self, model.head.into(), &Path::TOP, 0)?;
        let Survey { mut listings, depth, .. } = survey;

        listings.sort_by_key(|&(brush, _)| brush);
        let mut items = Vec::new();
        for listings in listings.chunk_by(|one, next| one.0 == next.0) {
            let brush = self.brushes[listings[0].0 as usize].clone();
            let bounds = brush_bounds[listings[0].0 as usize];
            items.push(Item { bounds, contents: brush.contents, child: !(self.members.len() as i32) });
            contents |= brush.contents;
            let first = self.cells.len() as u32;
            self.cells.extend(listings.iter().filter_map(|&(_, cell)| cell));
            self.cells[first as usize..].sort_unstable_by(|one, other| other.exposure().total_cmp(&one.exposure()));
            self.members.push(Member { brush, cells: first..self.cells.len() as u32 });
        }
        let brush_bounds = enclose(&items).bounds;
        let root = build_groups(&mut items, &mut self.groups);
        let &bsp::Model { bounds, origin, head, .. } = model;
        self.models.push(Model { bounds, origin, head, root, depth, contents, brush_bounds });
        Ok(())
    }
}

impl Node {
    fn new(bsp::Plane { mut plane, kind }: bsp::Plane, children: [Child; 2]) -> Self {
        let axis = Some(kind).filter(|&kind| kind < 3);
        if let Some(axis) = axis {
            plane = Plane { normal: Vec3::ZERO, ..plane };
            plane.normal[axis.into()] = 1.0;
        }
        Self { plane, children: children.map(i32::from), axis, contents: Contents::empty() }
    }
}

/// What a walk over all of a model's tree finds.
struct Survey<'a> {
    allowance: &'a mut Allowance,
    brush_bounds: &'a [Bounds],
    /// Each brush, with each leaf that lists it.
    listings: Vec<(u32, Option<Cell>)>,
    depth: u32,
}

impl Survey<'_> {
    /// Returns the contents of the leaves under `at`.
    fn visit(&mut self, map: &mut Map, at: i32, path: &Path, depth: u32) -> Result<Contents> {
        let Some(&node) = map.nodes.get(at as usize) else {
            let Leaf { contents, ref brushes, .. } = map.leaves[!at as usize];
            self.allowance.spend(brushes.len())?;
            for &brush in part_of(&map.leaf_brushes, brushes) {
                self.listings.push((brush, path.cell(contents, self.brush_bounds[brush as usize], &mut map.slopes)));
            }
            self.depth = self.depth.max(depth);
            return Ok(contents);
        };
        self.allowance.spend(1)?;
        let mut contents = Contents::empty();
        for (child, behind) in node.children.into_iter().zip([false, true]) {
            contents |= self.visit(map, child, &path.through(&node, behind), depth + 1)?;
        }
        map.nodes[at as usize].contents = contents;
        Ok(contents)
    }
}

fn links(bsp: &Bsp, allowance: &mut Allowance) -> Result<Vec<Link>> {
    let mut links = Vec::new();
    for (area, index) in bsp.areas().iter().zip(0..).skip(1) {
        allowance.spend(area.portals.len())?;
        let ways_out = bsp.area_portals().slice(area.portals).filter(|way| way.other_area != 0);
        links.extend(ways_out.map(|way| Link { portal: way.portal, areas: [index, way.other_area] }));
    }
    Ok(links)
}
