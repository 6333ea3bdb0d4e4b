//! A map's records, in one layout for every variant.

use quake_formats::bsp::{Bsp, Child, ClipChild, ClipNode, Face, Leaf, MapPlane, Model, Node, TexInfo, TextureAxis};

/// A plane.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspPlane {
    /// The way that its front faces.
    pub normal: [f32; 3],
    /// Its distance from the origin.
    pub dist: f32,
    /// 0, 1 or 2 if the normal lies along x, y or z.
    pub kind: u32,
}

impl From<MapPlane> for QuakeBspPlane {
    fn from(MapPlane { plane, kind }: MapPlane) -> Self {
        Self { normal: plane.normal.into(), dist: plane.dist, kind }
    }
}

/// How a texture lies on a face.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspTexInfo {
    /// For s and t: the texels for each unit of x, y and z, then the coordinate at the origin.
    pub axes: [[f32; 4]; 2],
    /// The texture's slot, or -1.
    pub texture: i32,
    /// Bit 0 marks faces that are not lit.
    pub flags: u32,
}

impl From<TexInfo> for QuakeBspTexInfo {
    fn from(TexInfo { axes, texture, flags }: TexInfo) -> Self {
        Self { axes: axes.map(TextureAxis::into), texture: or_minus_one(texture), flags }
    }
}

/// A convex polygon.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspFace {
    /// The plane that it lies in.
    pub plane: u32,
    /// A flag: whether it faces against that plane's normal.
    pub back: u32,
    /// Its first surface edge.
    pub first_edge: u32,
    /// How many it has, which can be under 3.
    pub edge_count: u32,
    /// Its texinfo.
    pub texinfo: u32,
    /// Its least s and t in texels, rounded down to a multiple of 16.
    pub texture_min: [i32; 2],
    /// From there to its greatest s and t in texels, rounded up to a multiple of 16.
    pub extents: [u32; 2],
}

impl QuakeBspFace {
    pub(super) fn new(bsp: &Bsp<'_>, face: Face) -> Self {
        let (Face { plane, back, first_edge, edge_count, texinfo, .. }, extents) = (face, bsp.face_extents(&face));
        Self {
            plane,
            back: back.into(),
            first_edge,
            edge_count,
            texinfo,
            texture_min: extents.min,
            extents: extents.size,
        }
    }
}

/// A split in a drawing tree.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspNode {
    /// The plane that splits.
    pub plane: u32,
    /// In front and behind: a node, or if negative the leaf `-1 - child`.
    pub children: [i32; 2],
    /// The least corner of a box around everything below.
    pub mins: [f32; 3],
    /// The greatest corner.
    pub maxs: [f32; 3],
    /// The first of the faces in the plane.
    pub first_face: u32,
    /// How many there are.
    pub face_count: u32,
}

impl From<Node> for QuakeBspNode {
    fn from(Node { plane, children, bounds, first_face, face_count }: Node) -> Self {
        let (mins, maxs) = (bounds.min.into(), bounds.max.into());
        Self { plane, children: children.map(child), mins, maxs, first_face, face_count }
    }
}

/// A convex region.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspLeaf {
    /// What fills it: -1 air, -2 solid, -3 water, -4 slime, -5 lava, -6 sky.
    pub contents: i32,
    /// The least corner of a box around it.
    pub mins: [f32; 3],
    /// The greatest corner.
    pub maxs: [f32; 3],
    /// The start of its list in the leaf faces.
    pub first_leaf_face: u32,
    /// The length of that list.
    pub leaf_face_count: u32,
    /// The loudness of water, sky, slime and lava, from 0 to 255.
    pub ambient: [u8; 4],
}

impl From<Leaf> for QuakeBspLeaf {
    fn from(Leaf { contents, bounds, first_leaf_face, leaf_face_count, ambient, .. }: Leaf) -> Self {
        let (mins, maxs) = (bounds.min.into(), bounds.max.into());
        Self { contents: contents.0, mins, maxs, first_leaf_face, leaf_face_count, ambient }
    }
}

/// A split in a collision tree.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspClipNode {
    /// The plane that splits.
    pub plane: u32,
    /// In front and behind: a clip node, or if negative the contents there.
    pub children: [i32; 2],
}

impl From<ClipNode> for QuakeBspClipNode {
    fn from(ClipNode { plane, children }: ClipNode) -> Self {
        Self { plane, children: children.map(clip_child) }
    }
}

/// The world, or a brush model.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspModel {
    /// The least corner of its box, grown by 1 as engines do.
    pub mins: [f32; 3],
    /// The greatest corner.
    pub maxs: [f32; 3],
    /// The root of its drawing tree, as a node's child.
    pub root: i32,
    /// The roots of hulls 1 to 7, as a clip node's children. Quake uses two, and Half-Life three.
    pub clip_roots: [i32; 7],
    /// For the world, the bits in a row of visibility.
    pub visible_leaves: u32,
    /// Its first face.
    pub first_face: u32,
    /// How many it has.
    pub face_count: u32,
}

impl From<Model> for QuakeBspModel {
    fn from(model: Model) -> Self {
        Self {
            mins: model.bounds().min.into(),
            maxs: model.bounds().max.into(),
            root: child(model.root),
            clip_roots: model.clip_roots.map(clip_child),
            visible_leaves: model.visible_leaves,
            first_face: model.first_face,
            face_count: model.face_count,
        }
    }
}

pub(crate) fn or_minus_one(index: Option<u32>) -> i32 {
    index.map_or(-1, u32::cast_signed)
}

fn child(child: Child) -> i32 {
    match child {
        Child::Node(node) => node.cast_signed(),
        Child::Leaf(leaf) => !leaf.cast_signed(),
    }
}

fn clip_child(child: ClipChild) -> i32 {
    match child {
        ClipChild::Node(node) => node.cast_signed(),
        ClipChild::Contents(contents) => contents.0,
    }
}
