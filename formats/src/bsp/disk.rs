//! The records as they lie on disk. Those that differ between variants are generic over the width of an index and the
//! type of a coordinate.

use zerocopy::little_endian::{F32, I16, I32, U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::read::Disk;

/// An unsigned field of 16 or 32 bits.
pub trait Index: Disk + IntoBytes + Copy {
    /// The value with every bit set.
    const MAX: u32;

    fn widen(self) -> u32;

    fn truncate(value: u32) -> Self;
}

impl Index for U16 {
    const MAX: u32 = u16::MAX as u32;

    #[inline]
    fn widen(self) -> u32 {
        self.get().into()
    }

    fn truncate(value: u32) -> Self {
        Self::new(value as u16)
    }
}

impl Index for U32 {
    const MAX: u32 = u32::MAX;

    #[inline]
    fn widen(self) -> u32 {
        self.get()
    }

    fn truncate(value: u32) -> Self {
        Self::new(value)
    }
}

/// A coordinate of a node's or leaf's box.
pub trait Coordinate: Disk + IntoBytes + Copy {
    fn to_f32(self) -> f32;

    /// `None` if `value` is out of range. Fractions that cannot be kept go through `round`.
    fn from_f32(value: f32, round: fn(f32) -> f32) -> Option<Self>;
}

impl Coordinate for I16 {
    #[inline]
    fn to_f32(self) -> f32 {
        self.get().into()
    }

    fn from_f32(value: f32, round: fn(f32) -> f32) -> Option<Self> {
        i16::try_from(round(value) as i32).ok().map(Self::new)
    }
}

impl Coordinate for F32 {
    #[inline]
    fn to_f32(self) -> f32 {
        self.get()
    }

    fn from_f32(value: f32, _: fn(f32) -> f32) -> Option<Self> {
        Some(Self::new(value))
    }
}

macro_rules! layouts {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
        #[repr(C)]
        $item
    )*};
}

layouts! {
    pub struct Header {
        pub signature: [u8; 4],
        pub lumps: [Span; 15],
    }

    pub struct Span {
        pub offset: U32,
        pub length: U32,
    }

    pub struct Plane {
        pub normal: [F32; 3],
        pub dist: F32,
        pub kind: U32,
    }

    pub struct TexInfo {
        pub axes: [[F32; 4]; 2],
        pub texture: U32,
        pub flags: U32,
    }

    pub struct Face<I> {
        pub plane: I,
        pub side: I,
        pub first_edge: U32,
        pub edge_count: I,
        pub texinfo: I,
        pub styles: [u8; 4],
        pub light_offset: I32,
    }

    pub struct Node<I, C> {
        pub plane: U32,
        pub children: [I; 2],
        pub bounds: [[C; 3]; 2],
        pub first_face: I,
        pub face_count: I,
    }

    pub struct Leaf<I, C> {
        pub contents: I32,
        pub visibility_offset: U32,
        pub bounds: [[C; 3]; 2],
        pub first_leaf_face: I,
        pub leaf_face_count: I,
        pub ambient: [u8; 4],
    }

    pub struct ClipNode<I> {
        pub plane: U32,
        pub children: [I; 2],
    }

    pub struct Model<const CLIP_HULLS: usize> {
        pub bounds: [[F32; 3]; 2],
        pub origin: [F32; 3],
        pub root: U32,
        pub clip_roots: [I32; CLIP_HULLS],
        pub visible_leaves: I32,
        pub first_face: U32,
        pub face_count: U32,
    }
}

pub type QuakeModel = Model<3>;
pub type Hexen2Model = Model<7>;
