//! Maps: Quake's BSP29, BSP2 and 2PSB, Hexen II's, and Half-Life's BSP30, behind one view.
//!
//! ```
//! use quake_formats::bsp::{Bsp, BspWriter};
//!
//! let bsp = Bsp::parse(quake_sample::MAP)?;
//! for face in bsp.faces().slice(bsp.world().faces()) {
//!     let plane = bsp.planes().at(face.plane as usize).plane;
//!     assert!(bsp.face_vertices(&face).all(|corner| plane.distance(corner).abs() < 0.1));
//! }
//!
//! let mut entities = bsp.entities()?;
//! entities[0].set(b"message", b"Another title");
//! let edited = BspWriter::from(&bsp).set_entities(&entities)?.to_bytes()?;
//! assert_eq!(Bsp::parse(&edited)?.entities()?, entities);
//! # Ok::<(), quake_formats::Error>(())
//! ```

mod animation;
mod audit;
mod check;
mod decode;
pub(crate) mod disk;
mod encode;
mod header;
mod lighting;
pub mod limits;
mod mesh;
mod records;
mod table;
mod textures;
pub(crate) mod tree;
mod visibility;
mod writer;

use alloc::format;
use alloc::string::String;

use crc::{CRC_16_IBM_3740, Crc};
use quake_math::Vec3;

pub use animation::{Animation, Cycle};
use header::Header;
pub use header::{Lump, Variant};
pub use lighting::{Extents, Lightmaps};
pub use records::{
    Child, ClipChild, ClipNode, Contents, Edge, Face, Leaf, MapPlane, Model, Node, SurfaceEdge, TexInfo, TextureAxis,
};
use table::Context;
pub use table::{Record, Records, Table};
pub use textures::Textures;
pub use visibility::decompress_visibility;
pub use writer::BspWriter;

use crate::bspx::Bspx;
use crate::entities::Entities;
use crate::{Result, read};

/// A checked view of a map. It borrows the file, and decodes each record when it is asked for.
///
/// After [`Bsp::parse`], these hold:
///
/// - There is a model 0, the world, and a leaf 0.
/// - Every index and range in a record lies inside its table, so [`Table::at`] cannot fail on it. The one exception is
///   [`Face::light_offset`].
/// - Nodes form trees: no cycles, and no node has two parents. Clip nodes have no cycles, but may be shared.
/// - Trees are no deeper than [`limits::MAX_DEPTH`], and visiting every range or tree of a kind takes time in
///   proportion to the file: see [`limits::MAX_SHARING`].
///
/// Floats are as stored, and may be infinite or NaN.
#[derive(Clone, Debug)]
pub struct Bsp<'a> {
    header: Header<'a>,
    context: Context,
    textures: Textures<'a>,
    depths: check::Depths,
}

impl<'a> Bsp<'a> {
    /// Checks a map. It allocates scratch for checking the trees, 9 bytes a node, and a list of any BSPX lumps.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Self::from_header(Header::parse(bytes)?)
    }

    fn from_header(header: Header<'a>) -> Result<Self> {
        let textures = Textures::parse(header.lump(Lump::Textures), header.variant)?;
        let context = Context::new(&header, textures.len());
        let mut bsp = Self { header, context, textures, depths: check::Depths::default() };
        bsp.depths = check::all(&bsp)?;
        Ok(bsp)
    }

    /// This map with some lumps replaced, checked again.
    pub(crate) fn with_lumps(&self, lumps: impl IntoIterator<Item = (Lump, &'a [u8])>) -> Result<Self> {
        let mut header = self.header.clone();
        lumps.into_iter().for_each(|(lump, bytes)| header.lumps[lump as usize] = bytes);
        Self::from_header(header)
    }

    /// Which kind of map this is.
    pub fn variant(&self) -> Variant {
        self.header.variant
    }

    /// A lump's bytes, as stored.
    pub fn lump(&self, lump: Lump) -> &'a [u8] {
        self.header.lump(lump)
    }

    /// The lumps that follow the ordinary ones.
    pub fn bspx(&self) -> &Bspx<'a> {
        &self.header.bspx
    }

    /// The entity text, without its NUL.
    pub fn entity_text(&self) -> &'a [u8] {
        read::until_nul(self.lump(Lump::Entities))
    }

    /// Parses the entity text.
    pub fn entities(&self) -> Result<Entities<'a>> {
        Entities::parse(self.lump(Lump::Entities))
    }

    /// The files whose text replaces this map's entities, in the order that engines try them. For the map
    /// `maps/e1m1` (without its extension) they are like `maps/e1m1@c49d.ent` and `maps/e1m1.ent`.
    pub fn entity_file_names(&self, map: &str) -> [String; 2] {
        // Quirk: the last byte is left out, whether or not it is a NUL.
        let text = self.lump(Lump::Entities).split_last().map(|(_, text)| text);
        let crc = text.map_or(0, |text| Crc::<u16>::new(&CRC_16_IBM_3740).checksum(text));
        [format!("{map}@{crc:04x}.ent"), format!("{map}.ent")]
    }

    #[inline]
    fn table<T: Record>(&self) -> Table<'a, T> {
        Table::new(self.lump(T::LUMP), self.context)
    }

    /// The planes.
    #[inline]
    pub fn planes(&self) -> Table<'a, MapPlane> {
        self.table()
    }

    /// The vertices.
    #[inline]
    pub fn vertices(&self) -> Table<'a, Vec3> {
        self.table()
    }

    /// The edges.
    #[inline]
    pub fn edges(&self) -> Table<'a, Edge> {
        // A map without faces still has the placeholder edge 0, but no vertex for it to name.
        if self.lump(Lump::Vertices).is_empty() { Table::new(&[], self.context) } else { self.table() }
    }

    /// The faces' outlines: see [`Face::surface_edges`].
    #[inline]
    pub fn surface_edges(&self) -> Table<'a, SurfaceEdge> {
        self.table()
    }

    /// The faces.
    #[inline]
    pub fn faces(&self) -> Table<'a, Face> {
        self.table()
    }

    /// The ways in which textures lie on faces.
    #[inline]
    pub fn texinfos(&self) -> Table<'a, TexInfo> {
        self.table()
    }

    /// The textures.
    pub fn textures(&self) -> Textures<'a> {
        self.textures
    }

    /// The nodes of the drawing trees, which are also hull 0.
    #[inline]
    pub fn nodes(&self) -> Table<'a, Node> {
        self.table()
    }

    /// The leaves of the drawing trees. Leaf 0 stands for all solid space.
    #[inline]
    pub fn leaves(&self) -> Table<'a, Leaf> {
        self.table()
    }

    /// The leaves' lists of faces (id's "mark surfaces"): see [`Leaf::leaf_faces`].
    #[inline]
    pub fn leaf_faces(&self) -> Table<'a, u32> {
        self.table()
    }

    /// The nodes of the collision trees for boxes.
    #[inline]
    pub fn clip_nodes(&self) -> Table<'a, ClipNode> {
        self.table()
    }

    /// The world, then the brush models: the entity value `*3` means model 3.
    #[inline]
    pub fn models(&self) -> Table<'a, Model> {
        self.table()
    }

    /// Model 0.
    pub fn world(&self) -> Model {
        self.models().at(0)
    }

    /// The most nodes on any path down a drawing tree.
    pub fn node_depth(&self) -> usize {
        self.depths.nodes
    }

    /// The most clip nodes on any path down a collision tree.
    pub fn clip_depth(&self) -> usize {
        self.depths.clip_nodes
    }

    /// The corners of one of this map's faces as vertex numbers, clockwise when seen from the front.
    #[inline]
    pub fn face_vertex_indices(&self, face: &Face) -> impl ExactSizeIterator<Item = u32> + Clone + use<'a> {
        let edges = self.edges();
        let outline = self.surface_edges().slice(face.surface_edges());
        outline.iter().map(move |side| edges.at(side.edge as usize).vertices[usize::from(side.reversed)])
    }

    /// The corners of one of this map's faces, clockwise when seen from the front.
    #[inline]
    pub fn face_vertices(&self, face: &Face) -> impl ExactSizeIterator<Item = Vec3> + Clone + use<'a> {
        let vertices = self.vertices();
        self.face_vertex_indices(face).map(move |index| vertices.at(index as usize))
    }
}
