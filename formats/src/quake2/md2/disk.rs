//! A model's records, as they lie in the file.

use zerocopy::little_endian::{F32, I16, I32, U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Header {
    pub magic: [u8; 4],
    pub version: U32,
    pub skin_size: [U32; 2],
    pub frame_size: U32,
    pub skin_count: I32,
    pub vertex_count: I32,
    pub tex_coord_count: I32,
    pub triangle_count: I32,
    pub command_words: U32,
    pub frame_count: I32,
    pub skins: U32,
    pub tex_coords: U32,
    pub triangles: U32,
    pub frames: U32,
    pub commands: U32,
    pub end: U32,
}

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct FrameHeader {
    pub scale: [F32; 3],
    pub origin: [F32; 3],
    pub name: [u8; 16],
}

/// A place on the skin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct TexCoord([I16; 2]);

impl TexCoord {
    /// Its column and row. They may lie outside the skin, which repeats.
    #[inline]
    pub fn texel(self) -> [i16; 2] {
        self.0.map(I16::get)
    }
}

/// Three corners, clockwise when seen from the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Triangle {
    vertices: [U16; 3],
    tex_coords: [U16; 3],
}

impl Triangle {
    /// Indices into each frame's vertices.
    #[inline]
    pub fn vertices(self) -> [u16; 3] {
        self.vertices.map(U16::get)
    }

    /// Indices into the places on the skin.
    #[inline]
    pub fn tex_coords(self) -> [u16; 3] {
        self.tex_coords.map(U16::get)
    }
}

/// A corner of a strip or a fan.
#[derive(Clone, Copy, Debug, FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct StripCorner {
    skin: [F32; 2],
    vertex: U32,
}

impl StripCorner {
    /// Its place on the skin, which spans 0 to 1.
    #[inline]
    pub fn skin(self) -> [f32; 2] {
        self.skin.map(F32::get)
    }

    /// An index into each frame's vertices.
    #[inline]
    pub fn vertex(self) -> u32 {
        self.vertex.get()
    }
}
