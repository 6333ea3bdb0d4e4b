//! MDL's records as they lie in the file.

use quake_math::Vec3;
use zerocopy::little_endian::{F32, I32, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

pub(super) const VERSION: u32 = 6;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(super) struct Header {
    pub magic: [u8; 4],
    pub version: U32,
    pub scale: [F32; 3],
    pub origin: [F32; 3],
    pub radius: F32,
    pub eye_position: [F32; 3],
    pub skins: U32,
    pub skin_width: U32,
    pub skin_height: U32,
    pub vertices: U32,
    pub triangles: U32,
    pub frames: U32,
    pub sync: I32,
    pub flags: U32,
    pub size: F32,
}

/// Where a vertex lies on the skin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct TexCoord {
    /// Not zero if the vertex is shared by the front and back halves of the skin.
    pub on_seam: I32,
    /// Texels from the left. Files do not always keep it inside the skin.
    pub s: I32,
    /// Texels from the top, likewise.
    pub t: I32,
}

impl TexCoord {
    /// A record from its values.
    pub fn new(s: i32, t: i32, on_seam: bool) -> Self {
        Self { on_seam: I32::new(if on_seam { 0x20 } else { 0 }), s: s.into(), t: t.into() }
    }

    /// Whether back-facing triangles find this vertex half a skin further right.
    #[inline]
    pub fn is_on_seam(&self) -> bool {
        self.on_seam != 0
    }
}

/// Three vertices, clockwise when seen from outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Triangle {
    /// Not zero if the triangle uses the front half of the skin.
    pub faces_front: I32,
    /// Indices into the texture coordinates and into each pose's vertices.
    pub vertices: [U32; 3],
}

impl Triangle {
    /// A record from its values.
    pub fn new(vertices: [u32; 3], faces_front: bool) -> Self {
        Self { faces_front: I32::new(faces_front.into()), vertices: vertices.map(U32::new) }
    }

    /// Whether the triangle uses the front half of the skin.
    #[inline]
    pub fn is_front(&self) -> bool {
        self.faces_front != 0
    }

    /// The three vertex indices.
    #[inline]
    pub fn indices(&self) -> [usize; 3] {
        self.vertices.map(|index| index.get() as usize)
    }
}

/// A vertex of a pose, packed into four bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Vertex {
    /// The position on the model's grid: see [`Properties::unpack`](super::Properties::unpack).
    pub position: [u8; 3],
    /// An index into [`NORMALS`](super::NORMALS). Engines load models where it is past the table.
    pub normal: u8,
}

impl Vertex {
    /// The unit normal; straight up if the index is past the table.
    #[inline]
    pub fn normal_vector(&self) -> Vec3 {
        *super::normal(self.normal)
    }
}

/// A box on the model's grid, as the file states it. The corners' normals mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct PackedBounds {
    /// The least corner.
    pub min: Vertex,
    /// The greatest corner.
    pub max: Vertex,
}

impl PackedBounds {
    /// The least box that holds `vertices`.
    pub fn around<'v>(vertices: impl IntoIterator<Item = &'v Vertex>) -> Self {
        let corners = vertices.into_iter().map(|vertex| (vertex.position, vertex.position)).reduce(|all, one| {
            ([0, 1, 2].map(|axis| all.0[axis].min(one.0[axis])), [0, 1, 2].map(|axis| all.1[axis].max(one.1[axis])))
        });
        let (min, max) = corners.unwrap_or_default();
        Self { min: Vertex { position: min, normal: 0 }, max: Vertex { position: max, normal: 0 } }
    }
}
