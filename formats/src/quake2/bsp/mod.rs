//! Maps: version 38 of IBSP, and QBSP, which is the same with wider records.

mod check;
mod disk;
mod light;
mod records;
mod table;
mod visibility;

use alloc::format;

use md4::{Digest, Md4};
use quake_math::Vec3;

pub use records::{Area, AreaPortal, Brush, BrushSide, Child, Face, Leaf, Model, Node, Plane, TexInfo};
pub use table::{Record, Table};
pub use visibility::{Sense, Visibility};

use crate::bspx::Bspx;
use crate::entities::Entities;
use crate::lightmap::Decoupled;
use crate::read::{record, records, until_nul};
use crate::{Part, Result, Warnings};

/// The most nodes from the top of a tree to a leaf.
pub const MAX_DEPTH: usize = 1024;
/// The most clusters in a map.
pub const MAX_CLUSTERS: usize = 1 << 20;
/// The most areas in a map. The game allows 256.
pub const MAX_AREAS: usize = 4096;
/// Area portals have numbers below this. The game allows 1024.
pub const MAX_PORTALS: usize = 1 << 16;

const VERSION: u32 = 38;
const HEADER: Part = Part::new("BSP header");

/// The number by which a server and its clients agree that they have the same map, from the whole of its file.
pub fn checksum(file: &[u8]) -> u32 {
    Md4::digest(file).as_chunks().0.iter().fold(0, |sum, &word| sum ^ u32::from_le_bytes(word))
}

/// Which of the two layouts a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The original, with 16-bit indices.
    Ibsp,
    /// The extension for large maps, with 32-bit indices and float bounds.
    Qbsp,
}

impl Format {
    /// The layout that a file's first bytes announce, if they are those of a Quake II map.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes.first_chunk()? {
            b"IBSP" => Some(Self::Ibsp),
            b"QBSP" => Some(Self::Qbsp),
            _ => None,
        }
    }
}

impl core::fmt::Display for Format {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.pad(match self {
            Self::Ibsp => "BSP38",
            Self::Qbsp => "QBSP",
        })
    }
}

/// A checked view of a map. Every index in it is in range, and its nodes form trees of limited depth.
#[derive(Clone, Debug)]
pub struct Bsp<'a> {
    format: Format,
    entity_text: &'a [u8],
    planes: Table<'a, Plane>,
    vertices: Table<'a, Vec3>,
    visibility: Visibility<'a>,
    nodes: Table<'a, Node>,
    texinfos: Table<'a, TexInfo>,
    faces: Table<'a, Face>,
    lighting: &'a [u8],
    leaves: Table<'a, Leaf>,
    leaf_faces: Table<'a, u32>,
    leaf_brushes: Table<'a, u32>,
    edges: Table<'a, [u32; 2]>,
    surface_edges: Table<'a, i32>,
    models: Table<'a, Model>,
    brushes: Table<'a, Brush>,
    brush_sides: Table<'a, BrushSide>,
    areas: Table<'a, Area>,
    area_portals: Table<'a, AreaPortal>,
    bspx: Bspx<'a>,
    /// Empty, or one for each face.
    decoupled: &'a [Decoupled],
    cluster_count: usize,
    warnings: Warnings,
}

struct Directory<'a> {
    bytes: &'a [u8],
    header: &'a disk::Header,
    format: Format,
}

impl<'a> Directory<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self> {
        let header: &disk::Header = record(bytes, 0, HEADER)?;
        let format = Format::of(bytes).ok_or_else(|| {
            HEADER.unsupported(format!("not a Quake II map: it starts with \"{}\"", header.magic.escape_ascii()))
        })?;
        match header.version.get() {
            VERSION => Ok(Self { bytes, header, format }),
            version @ (46 | 47) => Err(HEADER.unsupported(format!("version {version} is a Quake III map"))),
            version => Err(HEADER.unsupported(format!("version {version} is not Quake II's {VERSION}"))),
        }
    }

    fn lump(&self, index: usize, name: &'static str) -> Result<&'a [u8]> {
        let disk::Lump { offset, length } = self.header.lumps[index];
        match length.get() {
            0 => Ok(&[]),
            length => records(self.bytes, offset.get() as usize, length as usize, Part::new(name)),
        }
    }

    /// Where the last lump ends.
    fn end(&self) -> usize {
        let used = self.header.lumps.iter().filter(|lump| lump.length != 0);
        let ends = used.map(|lump| (lump.offset.get() as usize).saturating_add(lump.length.get() as usize));
        ends.fold(size_of::<disk::Header>(), usize::max)
    }

    fn table<T: Record>(&self, index: usize, name: &'static str) -> Result<Table<'a, T>> {
        let lump = self.lump(index, name)?;
        Table::new(lump, self.format == Format::Qbsp)
            .ok_or_else(|| Part::new(name).invalid(format!("{} bytes are not a whole number of records", lump.len())))
    }
}

macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident: $record:ty,)*) => {
        $(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self) -> Table<'a, $record> {
                self.$name
            }
        )*
    };
}

impl<'a> Bsp<'a> {
    /// Reads and checks a map.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let directory = Directory::read(bytes)?;
        let mut warnings = Warnings::new();
        // Some released maps claim more entity text than the file holds.
        let entity_text = directory.lump(0, "entity lump").or_else(|error| {
            let rest = bytes.get(directory.header.lumps[0].offset.get() as usize..).ok_or_else(|| error.clone())?;
            warnings.add(|| error);
            Ok(rest)
        })?;
        let mut bsp = Self {
            format: directory.format,
            entity_text,
            planes: directory.table(1, "plane lump")?,
            vertices: directory.table(2, "vertex lump")?,
            visibility: Visibility::parse(directory.lump(3, "visibility lump")?)?,
            nodes: directory.table(4, "node lump")?,
            texinfos: directory.table(5, "texinfo lump")?,
            faces: directory.table(6, "face lump")?,
            lighting: directory.lump(7, "lighting lump")?,
            leaves: directory.table(8, "leaf lump")?,
            leaf_faces: directory.table(9, "leaf face lump")?,
            leaf_brushes: directory.table(10, "leaf brush lump")?,
            edges: directory.table(11, "edge lump")?,
            surface_edges: directory.table(12, "surface edge lump")?,
            models: directory.table(13, "model lump")?,
            brushes: directory.table(14, "brush lump")?,
            brush_sides: directory.table(15, "brush side lump")?,
            areas: directory.table(17, "area lump")?,
            area_portals: directory.table(18, "area portal lump")?,
            bspx: Bspx::find(bytes, directory.end(), &mut warnings),
            decoupled: &[],
            cluster_count: 0,
            warnings,
        };
        bsp.decoupled = Decoupled::find(&bsp.bspx, bsp.faces.len()).unwrap_or_default();
        bsp.cluster_count = bsp.check()?;
        Ok(bsp)
    }

    /// The file's layout.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The damage that is worked around. Finding it takes a pass over the faces.
    pub fn warnings(&self) -> Warnings {
        let mut warnings = self.warnings.clone();
        self.audit_faces(&mut warnings);
        warnings
    }

    /// The lumps that follow the ordinary ones.
    pub fn bspx(&self) -> &Bspx<'a> {
        &self.bspx
    }

    /// Parses the entity text.
    pub fn entities(&self) -> Result<Entities<'a>> {
        Entities::parse(self.entity_text)
    }

    /// The entities, as text without its NUL.
    pub fn entity_text(&self) -> &'a [u8] {
        until_nul(self.entity_text)
    }

    /// Which clusters can be seen and heard from which.
    pub fn visibility(&self) -> Visibility<'a> {
        self.visibility
    }

    /// The highest cluster of any leaf, plus 1.
    pub fn cluster_count(&self) -> usize {
        self.cluster_count
    }

    /// The corners of a face, clockwise as seen from its front.
    pub fn face_vertices(&self, face: &Face) -> impl Iterator<Item = Vec3> + use<'a> {
        let (edges, vertices) = (self.edges, self.vertices);
        self.surface_edges
            .slice(face.edges.clone())
            .filter_map(move |edge| vertices.get(edges.get(edge.unsigned_abs())?[usize::from(edge < 0)]))
    }

    tables! {
        /// The planes.
        planes: Plane,
        /// The corners of faces.
        vertices: Vec3,
        /// The nodes of every model.
        nodes: Node,
        /// The textures and their projections.
        texinfos: TexInfo,
        /// The faces of every model.
        faces: Face,
        /// The leaves of every model.
        leaves: Leaf,
        /// The indices of the faces in each leaf.
        leaf_faces: u32,
        /// The indices of the brushes in each leaf.
        leaf_brushes: u32,
        /// Pairs of vertex indices.
        edges: [u32; 2],
        /// The indices of the edges around each face, negated for an edge that runs backwards.
        surface_edges: i32,
        /// The world, then the things that move in it.
        models: Model,
        /// The brushes of every model.
        brushes: Brush,
        /// The sides of each brush.
        brush_sides: BrushSide,
        /// The areas.
        areas: Area,
        /// The ways out of each area.
        area_portals: AreaPortal,
    }
}
