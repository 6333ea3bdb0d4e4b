//! A map's records, the same for every variant.

use core::ops::Range;

use quake_math::{Bounds, Plane, Vec3};

/// What fills a region of space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contents(pub i32);

impl Contents {
    /// Air.
    pub const EMPTY: Self = Self(-1);
    /// Wall.
    pub const SOLID: Self = Self(-2);
    /// Water.
    pub const WATER: Self = Self(-3);
    /// Slime.
    pub const SLIME: Self = Self(-4);
    /// Lava.
    pub const LAVA: Self = Self(-5);
    /// The inside of a sky brush.
    pub const SKY: Self = Self(-6);

    /// The direction of flow, if this is one of the six currents (-9 to -14).
    pub fn current(self) -> Option<Vec3> {
        Some(match self.0 {
            -9 => Vec3::new(1.0, 0.0, 0.0),
            -10 => Vec3::new(0.0, 1.0, 0.0),
            -11 => Vec3::new(-1.0, 0.0, 0.0),
            -12 => Vec3::new(0.0, -1.0, 0.0),
            -13 => Vec3::new(0.0, 0.0, 1.0),
            -14 => Vec3::new(0.0, 0.0, -1.0),
            _ => return None,
        })
    }

    /// What a server reports to game code, for which a current is water.
    pub fn without_current(self) -> Self {
        if self.current().is_some() { Self::WATER } else { self }
    }
}

/// A plane, with the compiler's note of which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapPlane {
    /// The plane.
    pub plane: Plane,
    /// 0, 1 or 2 if the normal lies along x, y or z; 3, 4 or 5 if it is only nearest to that axis. As stored.
    pub kind: u32,
}

impl MapPlane {
    /// The axis that the normal is said to lie along. Engines then take that coordinate in place of a dot product.
    #[inline]
    pub fn axis(&self) -> Option<usize> {
        (self.kind < 3).then_some(self.kind as usize)
    }
}

/// A line between two vertices, shared by the faces on either side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    /// Its start and its end.
    pub vertices: [u32; 2],
}

/// One side of a face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurfaceEdge {
    /// The edge.
    pub edge: u32,
    /// Whether the face runs from the edge's end to its start. Edge 0 cannot be reversed.
    pub reversed: bool,
}

/// How one texture coordinate depends on position: `direction · point + offset`, in texels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextureAxis {
    /// Texels for each unit of x, y and z.
    pub direction: Vec3,
    /// The coordinate at the origin.
    pub offset: f32,
}

impl TextureAxis {
    /// The coordinate at `point`.
    #[inline]
    pub fn coordinate(&self, point: Vec3) -> f32 {
        // Quirk: maps were lit by x87 code, which summed in wider registers. In f32 some lightmaps change size.
        let [x, y, z] = [0, 1, 2].map(|axis| f64::from(point[axis]) * f64::from(self.direction[axis]));
        (x + y + z + f64::from(self.offset)) as f32
    }
}

impl From<[f32; 4]> for TextureAxis {
    /// From the direction followed by the offset, as files store them.
    #[inline]
    fn from([x, y, z, offset]: [f32; 4]) -> Self {
        Self { direction: Vec3::new(x, y, z), offset }
    }
}

impl From<TextureAxis> for [f32; 4] {
    #[inline]
    fn from(TextureAxis { direction, offset }: TextureAxis) -> Self {
        [direction.x, direction.y, direction.z, offset]
    }
}

/// How a texture lies on a face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TexInfo {
    /// The axes for s (rightwards) and t (downwards).
    pub axes: [TextureAxis; 2],
    /// Its place in [`Textures`](super::Textures), or `None` if the file names one past the table.
    pub texture: Option<u32>,
    /// Flags: see [`Self::is_special`].
    pub flags: u32,
}

impl TexInfo {
    /// Whether the compiler left such faces unlit and undivided, as it does for sky and most liquids.
    #[inline]
    pub fn is_special(&self) -> bool {
        self.flags & 1 != 0
    }
}

/// A convex polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face {
    /// The plane that it lies in.
    pub plane: u32,
    /// Whether it faces against the plane's normal.
    pub back: bool,
    /// Its first surface edge.
    pub first_edge: u32,
    /// How many sides it has. This can be under 3.
    pub edge_count: u32,
    /// Its texinfo.
    pub texinfo: u32,
    /// The light style of each of its lightmaps, up to the first 255.
    pub styles: [u8; 4],
    /// Where its lightmaps start in the lighting lump, in bytes. Not checked, as the light may be in another lump.
    pub light_offset: Option<u32>,
}

impl Face {
    /// Its range of surface edges.
    #[inline]
    pub fn surface_edges(&self) -> Range<usize> {
        range(self.first_edge, self.edge_count)
    }
}

/// What lies on one side of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    /// Another node.
    Node(u32),
    /// A leaf.
    Leaf(u32),
}

/// A split in a drawing tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// The plane that splits.
    pub plane: u32,
    /// What is in front of the plane, and what is behind it.
    pub children: [Child; 2],
    /// A box around everything below.
    pub bounds: Bounds,
    /// The first of the faces that lie in the plane.
    pub first_face: u32,
    /// How many there are.
    pub face_count: u32,
}

impl Node {
    /// Its range of faces.
    #[inline]
    pub fn faces(&self) -> Range<usize> {
        range(self.first_face, self.face_count)
    }
}

/// A convex region at the end of a drawing tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leaf {
    /// What fills it.
    pub contents: Contents,
    /// Where its row starts in the visibility lump. With `None`, it sees everything.
    pub visibility_offset: Option<u32>,
    /// A box around it.
    pub bounds: Bounds,
    /// The start of its list in the leaf faces.
    pub first_leaf_face: u32,
    /// The length of that list.
    pub leaf_face_count: u32,
    /// The loudness of water, sky, slime and lava there, from 0 to 255.
    pub ambient: [u8; 4],
}

impl Leaf {
    /// Its range of leaf faces.
    #[inline]
    pub fn leaf_faces(&self) -> Range<usize> {
        range(self.first_leaf_face, self.leaf_face_count)
    }
}

/// What lies on one side of a clip node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipChild {
    /// Another clip node.
    Node(u32),
    /// A region with these contents, which are negative.
    Contents(Contents),
}

/// A split in a collision tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClipNode {
    /// The plane that splits.
    pub plane: u32,
    /// What is in front of the plane, and what is behind it.
    pub children: [ClipChild; 2],
}

/// The world, or a door, lift or other brush model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    /// The box as stored: see [`Self::bounds`].
    pub stored_bounds: Bounds,
    /// Unused by Quake.
    pub origin: Vec3,
    /// The root of its drawing tree, which is also hull 0.
    pub root: Child,
    /// The roots of hulls 1 to 7. Only the first [`Variant::clip_hulls`](super::Variant::clip_hulls) are sure to mean
    /// anything. One that the file lacks is empty space.
    pub clip_roots: [ClipChild; 7],
    /// For the world, the bits in a row of visibility. Always under the number of leaves.
    pub visible_leaves: u32,
    /// Its first face.
    pub first_face: u32,
    /// How many faces it has.
    pub face_count: u32,
}

impl Model {
    /// The box that engines use.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        // Quirk: compilers store the box shrunk by a unit.
        self.stored_bounds.grown(1.0)
    }

    /// Its range of faces.
    #[inline]
    pub fn faces(&self) -> Range<usize> {
        range(self.first_face, self.face_count)
    }
}

#[inline]
fn range(first: u32, count: u32) -> Range<usize> {
    first as usize..(first as usize).saturating_add(count as usize)
}
