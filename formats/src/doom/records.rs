//! A map's records as they lie in the file.

use core::fmt;

use zerocopy::little_endian::{I16, U16};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::read::until_nul;

/// In a line's sides: there is none.
pub const NO_SIDE: u16 = 0xffff;
/// In a node's children: the other bits are the number of a subsector.
pub const SUBSECTOR_BIT: u16 = 0x8000;

/// The name of a lump or texture. What follows its first NUL can be rubbish.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(transparent)]
pub struct Name(pub [u8; 8]);

impl Name {
    /// The name without its padding.
    pub fn as_slice(&self) -> &[u8] {
        until_nul(&self.0)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{}\"", self.as_slice().escape_ascii())
    }
}

/// A player start, monster, item or decoration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Thing {
    /// East and north.
    pub position: [I16; 2],
    /// Degrees anticlockwise from east.
    pub angle: I16,
    /// The editor's number for what it is.
    pub kind: U16,
    /// The skills and modes that it appears in, and whether it is deaf.
    pub flags: U16,
}

/// A [`Thing`] in Hexen's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct HexenThing {
    /// What scripts call it.
    pub id: U16,
    /// East, north, and height above the floor.
    pub position: [I16; 3],
    /// Degrees anticlockwise from east.
    pub angle: I16,
    /// The editor's number for what it is.
    pub kind: U16,
    /// The skills, classes and modes that it appears in.
    pub flags: U16,
    /// The action that it triggers.
    pub special: u8,
    /// The action's arguments.
    pub arguments: [u8; 5],
}

/// A wall, or a border between two sectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Linedef {
    /// Where it starts and ends.
    pub vertices: [U16; 2],
    /// What it blocks and how it is drawn.
    pub flags: U16,
    /// The action that it triggers.
    pub special: U16,
    /// The sectors that the action applies to.
    pub tag: U16,
    /// Its right and left [`Sidedef`], or [`NO_SIDE`].
    pub sides: [U16; 2],
}

/// A [`Linedef`] in Hexen's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct HexenLinedef {
    /// Where it starts and ends.
    pub vertices: [U16; 2],
    /// What it blocks, how it is drawn and what sets it off.
    pub flags: U16,
    /// The action that it triggers.
    pub special: u8,
    /// The action's arguments.
    pub arguments: [u8; 5],
    /// Its right and left [`Sidedef`], or [`NO_SIDE`].
    pub sides: [U16; 2],
}

/// One side of a line. The texture `-` is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Sidedef {
    /// How far the textures are shifted left and up.
    pub offset: [I16; 2],
    /// The texture above the other side's ceiling.
    pub upper: Name,
    /// The texture below the other side's floor.
    pub lower: Name,
    /// The texture between them.
    pub middle: Name,
    /// The sector that it faces.
    pub sector: U16,
}

/// A corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Vertex {
    /// East and north.
    pub position: [I16; 2],
}

/// The piece of a line that borders one subsector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Seg {
    /// Where it starts and ends.
    pub vertices: [U16; 2],
    /// Its direction, in 65,536ths of a turn anticlockwise from east.
    pub angle: U16,
    /// The line that it is part of.
    pub linedef: U16,
    /// 0 if it runs as the line does, 1 if against.
    pub side: U16,
    /// How far along the line it starts.
    pub offset: I16,
}

/// A convex piece of a sector: a leaf of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Subsector {
    /// How many segs border it.
    pub seg_count: U16,
    /// The first of them.
    pub first_seg: U16,
}

/// A split of the tree. The last node is the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Node {
    /// A point on the splitting line.
    pub start: [I16; 2],
    /// The line's direction.
    pub direction: [I16; 2],
    /// The top, bottom, left and right of the child on the right, then of the one on the left.
    pub bounds: [[I16; 4]; 2],
    /// The right and left child: a node, or with [`SUBSECTOR_BIT`] a subsector.
    pub children: [U16; 2],
}

/// An area with one floor and one ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Sector {
    /// The floor's height.
    pub floor_height: I16,
    /// The ceiling's height.
    pub ceiling_height: I16,
    /// The floor's flat.
    pub floor: Name,
    /// The ceiling's flat.
    pub ceiling: Name,
    /// From 0 to 255.
    pub light: I16,
    /// Damage, flicker or secret.
    pub special: U16,
    /// What lines call it.
    pub tag: U16,
}
