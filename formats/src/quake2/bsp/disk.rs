//! The records of a map as they lie in the file. `I` is an index and `C` a coordinate: 16 bits in IBSP, 32 in QBSP.

use quake_math::{Bounds, Vec3};
use zerocopy::little_endian::{F32, I32, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use crate::bsp::disk::{Coordinate, Index};

/// An index of all ones means none.
#[inline]
pub fn optional<I: Index>(index: I) -> Option<u32> {
    Some(index.widen()).filter(|&index| index != I::MAX)
}

#[inline]
pub fn vector<C: Coordinate>(components: [C; 3]) -> Vec3 {
    components.map(C::to_f32).into()
}

#[inline]
pub fn bounds<C: Coordinate>([min, max]: [[C; 3]; 2]) -> Bounds {
    Bounds::new(vector(min), vector(max))
}

macro_rules! disk_structs {
    ($($item:item)*) => {
        $(
            #[derive(Clone, Copy, Debug, FromBytes, Immutable, KnownLayout, Unaligned)]
            #[repr(C)]
            $item
        )*
    };
}

disk_structs! {
    pub struct Header {
        pub magic: [u8; 4],
        pub version: U32,
        pub lumps: [Lump; 19],
    }

    pub struct Lump {
        pub offset: U32,
        pub length: U32,
    }

    pub struct Plane {
        pub normal: [F32; 3],
        pub dist: F32,
        pub kind: U32,
    }

    pub struct Node<I, C> {
        pub plane: U32,
        pub children: [I32; 2],
        pub bounds: [[C; 3]; 2],
        pub faces: [I; 2],
    }

    pub struct TexInfo {
        pub axes: [[F32; 4]; 2],
        pub flags: U32,
        pub value: I32,
        pub name: [u8; 32],
        pub next: I32,
    }

    pub struct Face<I> {
        pub plane: I,
        pub side: I,
        pub first_edge: U32,
        pub edge_count: I,
        pub texinfo: I,
        pub styles: [u8; 4],
        pub light_offset: U32,
    }

    pub struct Leaf<I, C> {
        pub contents: U32,
        pub cluster: I,
        pub area: I,
        pub bounds: [[C; 3]; 2],
        pub faces: [I; 2],
        pub brushes: [I; 2],
    }

    pub struct Model {
        pub bounds: [[F32; 3]; 2],
        pub origin: [F32; 3],
        pub head: I32,
        pub faces: [U32; 2],
    }

    pub struct Brush {
        pub sides: [U32; 2],
        pub contents: U32,
    }

    pub struct BrushSide<I> {
        pub plane: I,
        pub texinfo: I,
    }

    pub struct Area {
        pub portal_count: U32,
        pub first_portal: U32,
    }

    pub struct AreaPortal {
        pub portal: U32,
        pub other_area: U32,
    }
}
