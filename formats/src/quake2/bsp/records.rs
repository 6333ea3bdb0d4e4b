//! What the records of a map mean.

use core::ops::Range;

use quake_math::{Bounds, Vec3};
use zerocopy::little_endian::{F32, I16, I32, U16, U32};

use super::disk::{self, bounds, optional, vector};
use super::table::Record;
use crate::bsp::TextureAxis;
use crate::bsp::disk::Index;
use crate::quake2::{Contents, SurfaceFlags};
use crate::read::until_nul;

macro_rules! record {
    ($type:ty: $disk:ty, |$record:ident| $decode:expr) => {
        record!($type: $disk, $disk, |$record| $decode);
    };
    ($type:ty: $narrow:ty, $wide:ty, |$record:ident| $decode:expr) => {
        impl Record for $type {
            type Narrow = $narrow;
            type Wide = $wide;

            #[inline]
            fn from_narrow($record: &$narrow) -> Self {
                $decode
            }

            #[inline]
            fn from_wide($record: &$wide) -> Self {
                $decode
            }
        }
    };
}

fn span(first: impl Index, count: impl Index) -> Range<u32> {
    first.widen()..first.widen().saturating_add(count.widen())
}

record!(u32: U16, U32, |index| index.widen());
record!(i32: I32, |index| index.get());
record!([u32; 2]: [U16; 2], [U32; 2], |edge| edge.map(Index::widen));
record!(Vec3: [F32; 3], |vertex| vector(*vertex));

/// A place in a model's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Child {
    /// A node, by its index.
    Node(u32),
    /// A leaf, by its index.
    Leaf(u32),
}

impl From<i32> for Child {
    /// From the game's numbering, in which leaf `n` is `-1 - n`.
    #[inline]
    fn from(number: i32) -> Self {
        if number < 0 { Self::Leaf(!number as u32) } else { Self::Node(number as u32) }
    }
}

impl From<Child> for i32 {
    #[inline]
    fn from(child: Child) -> Self {
        match child {
            Child::Node(node) => node as i32,
            Child::Leaf(leaf) => !(leaf as i32),
        }
    }
}

/// A plane of a node, a face or a brush.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Where it lies.
    pub plane: quake_math::Plane,
    /// The file's type: 0 to 2 for a normal along that axis, 3 to 5 for one nearest to it.
    pub kind: u8,
}

record!(Plane: disk::Plane, |record| Self {
    plane: quake_math::Plane { normal: vector(record.normal), dist: record.dist.get() },
    kind: record.kind.get() as u8,
});

/// A split of space.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The index of its plane.
    pub plane: u32,
    /// What lies in front, and behind.
    pub children: [Child; 2],
    /// A box around it, for culling.
    pub bounds: Bounds,
    /// The faces on its plane.
    pub faces: Range<u32>,
}

record!(Node: disk::Node<U16, I16>, disk::Node<U32, F32>, |record| Self {
    plane: record.plane.get(),
    children: record.children.map(|child| child.get().into()),
    bounds: bounds(record.bounds),
    faces: span(record.faces[0], record.faces[1]),
});

/// A convex piece of space.
#[derive(Clone, Debug, PartialEq)]
pub struct Leaf {
    /// What fills it.
    pub contents: Contents,
    /// Its row and bit in the visibility sets. Solid leaves have none.
    pub cluster: Option<u32>,
    /// The area that it is in. Area 0 is outside the level.
    pub area: u32,
    /// A box around it, for culling.
    pub bounds: Bounds,
    /// Its part of [`Bsp::leaf_faces`](super::Bsp::leaf_faces).
    pub faces: Range<u32>,
    /// Its part of [`Bsp::leaf_brushes`](super::Bsp::leaf_brushes).
    pub brushes: Range<u32>,
}

record!(Leaf: disk::Leaf<U16, I16>, disk::Leaf<U32, F32>, |record| Self {
    contents: Contents::from_bits_retain(record.contents.get()),
    cluster: optional(record.cluster),
    area: record.area.widen(),
    bounds: bounds(record.bounds),
    faces: span(record.faces[0], record.faces[1]),
    brushes: span(record.brushes[0], record.brushes[1]),
});

/// A texture, and how it lies on a surface.
#[derive(Clone, Debug, PartialEq)]
pub struct TexInfo {
    /// From a point to s and t.
    pub axes: [TextureAxis; 2],
    /// How the surface looks and feels.
    pub flags: SurfaceFlags,
    /// The strength of its light.
    pub value: i32,
    /// The next frame of its animation. Frames usually form a loop.
    pub next: Option<u32>,
    name: [u8; 32],
}

impl TexInfo {
    /// The texture's path under `textures/`, without `.wal`.
    pub fn name(&self) -> &[u8] {
        until_nul(&self.name)
    }
}

record!(TexInfo: disk::TexInfo, |record| Self {
    axes: record.axes.map(|axis| axis.map(F32::get).into()),
    flags: SurfaceFlags::from_bits_retain(record.flags.get()),
    value: record.value.get(),
    // Quirk: 0 ends an animation, as -1 does.
    next: u32::try_from(record.next.get()).ok().filter(|&next| next != 0),
    name: record.name,
});

/// A convex polygon to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    /// The index of its plane.
    pub plane: u32,
    /// Whether it faces away from that plane's normal.
    pub flipped: bool,
    /// Its part of [`Bsp::surface_edges`](super::Bsp::surface_edges).
    pub edges: Range<u32>,
    /// The index of its texinfo.
    pub texinfo: u32,
    styles: [u8; 4],
    pub(super) light_offset: Option<u32>,
}

impl Face {
    /// The light style of each of its lightmaps.
    pub fn styles(&self) -> &[u8] {
        self.styles.split(|&style| style == u8::MAX).next().unwrap_or_default()
    }
}

record!(Face: disk::Face<U16>, disk::Face<U32>, |record| Self {
    plane: record.plane.widen(),
    flipped: record.side.widen() != 0,
    edges: span(record.first_edge, record.edge_count),
    texinfo: record.texinfo.widen(),
    styles: record.styles,
    light_offset: optional(record.light_offset),
});

/// The world, or a door, lift or other thing that moves in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// A box around it, grown by 1 as the game does on loading.
    pub bounds: Bounds,
    /// Where its sounds and lights come from.
    pub origin: Vec3,
    /// The top of its tree.
    pub head: Child,
    /// Its faces.
    pub faces: Range<u32>,
}

record!(Model: disk::Model, |record| Self {
    bounds: bounds(record.bounds).grown(1.0),
    origin: vector(record.origin),
    head: record.head.get().into(),
    faces: span(record.faces[0], record.faces[1]),
});

/// A convex volume that traces run into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brush {
    /// Its part of [`Bsp::brush_sides`](super::Bsp::brush_sides).
    pub sides: Range<u32>,
    /// What it is made of.
    pub contents: Contents,
}

record!(Brush: disk::Brush, |record| Self {
    sides: span(record.sides[0], record.sides[1]),
    contents: Contents::from_bits_retain(record.contents.get()),
});

/// A plane that bounds a brush, facing out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BrushSide {
    /// The index of its plane.
    pub plane: u32,
    /// The index of its texinfo. Clip brushes often have none.
    pub texinfo: Option<u32>,
}

record!(BrushSide: disk::BrushSide<U16>, disk::BrushSide<U32>, |record| Self {
    plane: record.plane.widen(),
    texinfo: optional(record.texinfo),
});

/// A part of the level that doors can seal off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its part of [`Bsp::area_portals`](super::Bsp::area_portals).
    pub portals: Range<u32>,
}

record!(Area: disk::Area, |record| Self { portals: span(record.first_portal, record.portal_count) });

/// A way out of an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AreaPortal {
    /// The number by which the game opens and closes it: a `func_areaportal`'s `style`.
    pub portal: u32,
    /// The area that it leads to.
    pub other_area: u32,
}

record!(AreaPortal: disk::AreaPortal, |record| Self {
    portal: record.portal.get(),
    other_area: record.other_area.get(),
});
