//! A map's lumps, checked against each other.

use alloc::{format, vec};

use zerocopy::little_endian::U16;

use super::records::{
    HexenLinedef, HexenThing, Linedef, NO_SIDE, Node, SUBSECTOR_BIT, Sector, Seg, Sidedef, Subsector, Thing, Vertex,
};
use super::{Lump, Section, Wad};
use crate::read::{self, Disk};
use crate::{Part, Result, Warnings};

/// The records that differ between games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout<'a> {
    /// Doom's, Heretic's and Strife's.
    Doom(&'a [Thing], &'a [Linedef]),
    /// Hexen's, which a `BEHAVIOR` lump announces.
    Hexen(&'a [HexenThing], &'a [HexenLinedef]),
}

impl Layout<'_> {
    /// How many things and lines there are.
    pub fn counts(&self) -> (usize, usize) {
        match self {
            Self::Doom(things, lines) => (things.len(), lines.len()),
            Self::Hexen(things, lines) => (things.len(), lines.len()),
        }
    }
}

/// A map in the binary format. As parsed, every index in its records is in range and the nodes form a tree.
///
/// Where the tree is missing, damaged or in a later port's format, `segs`, `subsectors` and `nodes` are empty: ports
/// then build their own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map<'a> {
    /// `THINGS` and `LINEDEFS`.
    pub layout: Layout<'a>,
    /// `SIDEDEFS`.
    pub sidedefs: &'a [Sidedef],
    /// `VERTEXES`.
    pub vertices: &'a [Vertex],
    /// `SECTORS`.
    pub sectors: &'a [Sector],
    /// `SEGS`.
    pub segs: &'a [Seg],
    /// `SSECTORS`.
    pub subsectors: &'a [Subsector],
    /// `NODES`.
    pub nodes: &'a [Node],
    /// `REJECT`, unchecked: see [`Self::is_rejected`].
    pub reject: &'a [u8],
    /// `BLOCKMAP`, unchecked: an origin, a size in blocks of 128, an offset for each block, and lists of lines.
    pub blockmap: &'a [U16],
    /// The damage that was tolerated.
    pub warnings: Warnings,
}

impl<'a> Map<'a> {
    /// Reads the map that `marker` names, from the lumps after it.
    pub fn parse(wad: &Wad<'a>, marker: Lump) -> Result<Self> {
        let after = wad.lumps().get(marker.index + 1..).unwrap_or_default();
        let own = &after[..after.iter().take_while(|lump| lump.section == Section::MapData).count()];
        let lumps = Lumps { wad, own };
        if let Some(missing) =
            ["THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"].iter().find(|name| !lumps.has(name))
        {
            return Err(Part::new("map").invalid(format!("has no {missing} lump")));
        }
        let layout = match lumps.has("BEHAVIOR") {
            true => Layout::Hexen(lumps.table("THINGS")?, lumps.table("LINEDEFS")?),
            false => Layout::Doom(lumps.table("THINGS")?, lumps.table("LINEDEFS")?),
        };
        let mut map = Self {
            layout,
            sidedefs: lumps.table("SIDEDEFS")?,
            vertices: lumps.table("VERTEXES")?,
            sectors: lumps.table("SECTORS")?,
            segs: lumps.table("SEGS")?,
            subsectors: lumps.table("SSECTORS")?,
            nodes: lumps.table("NODES")?,
            reject: lumps.table("REJECT")?,
            blockmap: lumps.table("BLOCKMAP")?,
            warnings: Warnings::new(),
        };
        map.check_geometry()?;
        if let Err(fault) = map.check_tree() {
            map.warnings.add(|| fault);
            (map.segs, map.subsectors, map.nodes) = (&[], &[], &[]);
        }
        Ok(map)
    }

    /// Whether monsters in one sector can never see into another. What a short table leaves out is not rejected.
    pub fn is_rejected(&self, from: u16, to: u16) -> bool {
        let bit = u64::from(from) * self.sectors.len() as u64 + u64::from(to);
        usize::try_from(bit / 8)
            .ok()
            .and_then(|byte| self.reject.get(byte))
            .is_some_and(|byte| byte >> (bit % 8) & 1 != 0)
    }

    fn check_geometry(&self) -> Result<()> {
        let check_line = |(index, (vertices, sides)): (usize, ([U16; 2], [U16; 2]))| {
            let part = Part::new("linedef").at(index);
            self.check_vertices(vertices, part)?;
            let mut sides = sides.into_iter().map(U16::get).filter(|&side| side != NO_SIDE);
            sides.try_for_each(|side| part.check_index("sidedef", side, self.sidedefs.len()).map(drop))
        };
        match self.layout {
            Layout::Doom(_, lines) => {
                lines.iter().map(|line| (line.vertices, line.sides)).enumerate().try_for_each(check_line)?
            }
            Layout::Hexen(_, lines) => {
                lines.iter().map(|line| (line.vertices, line.sides)).enumerate().try_for_each(check_line)?
            }
        }
        for (index, side) in self.sidedefs.iter().enumerate() {
            Part::new("sidedef").at(index).check_index("sector", side.sector.get(), self.sectors.len())?;
        }
        Ok(())
    }

    fn check_vertices(&self, vertices: [U16; 2], part: Part) -> Result<()> {
        vertices.iter().try_for_each(|vertex| part.check_index("vertex", vertex.get(), self.vertices.len()).map(drop))
    }

    fn check_tree(&self) -> Result<()> {
        if self.subsectors.is_empty() || self.segs.is_empty() {
            return Err(Part::new("map").unsupported("has no tree in Doom's format"));
        }
        for (index, seg) in self.segs.iter().enumerate() {
            let part = Part::new("seg").at(index);
            self.check_vertices(seg.vertices, part)?;
            part.check_index("linedef", seg.linedef.get(), self.layout.counts().1)?;
            part.check_index("side", seg.side.get(), 2)?;
        }
        for (index, subsector) in self.subsectors.iter().enumerate() {
            let last = u32::from(subsector.first_seg.get()) + u32::from(subsector.seg_count.get().max(1)) - 1;
            Part::new("subsector").at(index).check_index("seg", last, self.segs.len())?;
        }
        let mut has_parent = vec![false; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            let part = Part::new("node").at(index);
            for child in node.children.map(U16::get) {
                if child & SUBSECTOR_BIT != 0 {
                    part.check_index("subsector", child & !SUBSECTOR_BIT, self.subsectors.len())?;
                } else if core::mem::replace(
                    &mut has_parent[part.check_index("node", child, self.nodes.len() - 1)?],
                    true,
                ) {
                    return Err(part.invalid(format!("node {child} has another parent")));
                }
            }
        }
        Ok(())
    }
}

struct Lumps<'wad, 'a> {
    wad: &'wad Wad<'a>,
    own: &'wad [Lump<'a>],
}

impl<'a> Lumps<'_, 'a> {
    fn has(&self, name: &str) -> bool {
        self.own.iter().any(|lump| lump.is_named(name))
    }

    /// The whole records of a lump, as engines count them; none if it is missing.
    fn table<T: Disk>(&self, name: &'static str) -> Result<&'a [T]> {
        let lump = self.own.iter().find(|lump| lump.is_named(name));
        let bytes = lump.map_or(Ok(&[][..]), |&lump| self.wad.read(lump))?;
        read::records(bytes, 0, bytes.len() / size_of::<T>(), Part::new(name))
    }
}
