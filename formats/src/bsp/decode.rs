//! From disk layouts to records. The workarounds for damaged fields are here.

use alloc::vec::Vec;

use quake_math::{Bounds, Plane, Vec3};
use zerocopy::FromBytes;
use zerocopy::little_endian::{F32, I16, I32, U16, U32};

use super::disk::{self, Coordinate, Index};
use super::encode::encode_all;
use super::table::{Context, Decode};
use super::{
    Child, ClipChild, ClipNode, Contents, Edge, Face, Leaf, Lump, MapPlane, Model, Node, SurfaceEdge, TexInfo,
    TextureAxis, Variant,
};
use crate::Result;
use crate::read::Disk;

/// A way in which `T` lies on disk.
pub trait Layout<T>: Disk {
    fn decode(&self, context: &Context) -> T;
}

/// Says which lump holds a record, and which layout it has in each variant.
macro_rules! record {
    ($record:ty, $lump:ident, $($variants:pat => $layout:ty),+) => {
        impl Decode for $record {
            const LUMP: Lump = Lump::$lump;

            #[inline]
            fn size(variant: Variant) -> usize {
                match variant { $($variants => size_of::<$layout>()),+ }
            }

            #[inline]
            fn count(bytes: &[u8], variant: Variant) -> usize {
                match variant { $($variants => whole::<$layout>(bytes).len()),+ }
            }

            #[inline(always)]
            fn decode(bytes: &[u8], index: usize, context: &Context) -> Option<Self> {
                match context.variant { $($variants => Some(whole::<$layout>(bytes).get(index)?.decode(context))),+ }
            }

            #[inline(always)]
            fn fold<A>(bytes: &[u8], context: &Context, start: A, step: impl FnMut(A, Self) -> A) -> A {
                match context.variant {
                    $($variants => whole::<$layout>(bytes).iter().map(|disk| disk.decode(context)).fold(start, step)),+
                }
            }

            fn encode(records: &[Self], variant: Variant) -> Result<Vec<u8>> {
                match variant { $($variants => encode_all::<Self, $layout>(records, Self::LUMP)),+ }
            }
        }
    };
}

macro_rules! narrow {
    () => {
        Variant::Bsp29 | Variant::Hexen2 | Variant::HalfLife
    };
}

macro_rules! rmq {
    () => {
        Variant::Rmq | Variant::Hexen2Rmq
    };
}

record!(MapPlane, Planes, _ => disk::Plane);
record!(Vec3, Vertices, _ => [F32; 3]);
record!(SurfaceEdge, SurfaceEdges, _ => I32);
record!(TexInfo, TexInfos, _ => disk::TexInfo);
record!(Edge, Edges, narrow!() => [U16; 2], _ => [U32; 2]);
record!(u32, LeafFaces, narrow!() => U16, _ => U32);
record!(Face, Faces, narrow!() => disk::Face<U16>, _ => disk::Face<U32>);
record!(ClipNode, ClipNodes, narrow!() => disk::ClipNode<U16>, _ => disk::ClipNode<U32>);
record!(Node, Nodes, narrow!() => disk::Node<U16, I16>, rmq!() => disk::Node<U32, I16>, _ => disk::Node<U32, F32>);
record!(Leaf, Leaves, narrow!() => disk::Leaf<U16, I16>, rmq!() => disk::Leaf<U32, I16>, _ => disk::Leaf<U32, F32>);
record!(
    Model, Models,
    Variant::Hexen2 | Variant::Hexen2Bsp2 | Variant::Hexen2Rmq => disk::Hexen2Model,
    _ => disk::QuakeModel
);

/// As many whole records as `bytes` holds.
#[inline(always)]
fn whole<D: Disk>(bytes: &[u8]) -> &[D] {
    <[D]>::ref_from_prefix(bytes).map_or(&[], |(records, _)| records)
}

#[inline]
fn vector<C: Coordinate>([x, y, z]: [C; 3]) -> Vec3 {
    Vec3::new(x.to_f32(), y.to_f32(), z.to_f32())
}

#[inline]
fn bounds<C: Coordinate>([min, max]: [[C; 3]; 2]) -> Bounds {
    Bounds::new(vector(min), vector(max))
}

/// A range's start and length. Engines never look at the start of an empty range, so it is held within its table.
#[inline]
fn span(first: impl Index, count: impl Index, table_len: u32) -> (u32, u32) {
    (first.widen().min(if count.widen() == 0 { table_len } else { u32::MAX }), count.widen())
}

/// Quirk: 16-bit children pass 32767, so the sign does not tell a node from a leaf; the number of nodes does.
#[inline]
fn is_node<I: Index>(child: u32, nodes: u32) -> bool {
    if size_of::<I>() == 2 { child < nodes } else { child.cast_signed() >= 0 }
}

#[inline]
fn child<I: Index>(stored: I, context: &Context) -> Child {
    let (node, leaf) = (stored.widen(), I::MAX - stored.widen());
    // Quirk: a leaf that does not exist is the solid one.
    let leaf = if leaf < context.leaves { leaf } else { 0 };
    if is_node::<I>(node, context.nodes) { Child::Node(node) } else { Child::Leaf(leaf) }
}

#[inline]
fn clip_child<I: Index>(stored: I, context: &Context) -> ClipChild {
    let (node, contents) = (stored.widen(), Contents((stored.widen() | !I::MAX).cast_signed()));
    if is_node::<I>(node, context.clip_nodes) { ClipChild::Node(node) } else { ClipChild::Contents(contents) }
}

impl Layout<MapPlane> for disk::Plane {
    #[inline]
    fn decode(&self, _: &Context) -> MapPlane {
        MapPlane { plane: Plane { normal: vector(self.normal), dist: self.dist.get() }, kind: self.kind.get() }
    }
}

impl Layout<Vec3> for [F32; 3] {
    #[inline]
    fn decode(&self, _: &Context) -> Vec3 {
        vector(*self)
    }
}

impl Layout<SurfaceEdge> for I32 {
    #[inline]
    fn decode(&self, _: &Context) -> SurfaceEdge {
        SurfaceEdge { edge: self.get().unsigned_abs(), reversed: self.get() < 0 }
    }
}

impl Layout<TexInfo> for disk::TexInfo {
    #[inline]
    fn decode(&self, context: &Context) -> TexInfo {
        let texture = Some(self.texture.get()).filter(|&texture| texture < context.textures);
        TexInfo { axes: self.axes.map(|axis| TextureAxis::from(axis.map(F32::get))), texture, flags: self.flags.get() }
    }
}

impl<I: Index> Layout<Edge> for [I; 2] {
    #[inline]
    fn decode(&self, _: &Context) -> Edge {
        Edge { vertices: self.map(I::widen) }
    }
}

impl<I: Index> Layout<u32> for I {
    #[inline]
    fn decode(&self, _: &Context) -> u32 {
        self.widen()
    }
}

impl<I: Index> Layout<Face> for disk::Face<I> {
    #[inline]
    fn decode(&self, context: &Context) -> Face {
        let (first_edge, edge_count) = span(self.first_edge, self.edge_count, context.surface_edges);
        Face {
            plane: self.plane.widen(),
            back: self.side.widen() != 0,
            first_edge,
            edge_count,
            texinfo: self.texinfo.widen(),
            styles: self.styles,
            light_offset: self.light_offset.get().try_into().ok(),
        }
    }
}

impl<I: Index> Layout<ClipNode> for disk::ClipNode<I> {
    #[inline]
    fn decode(&self, context: &Context) -> ClipNode {
        ClipNode { plane: self.plane.get(), children: self.children.map(|stored| clip_child(stored, context)) }
    }
}

impl<I: Index, C: Coordinate> Layout<Node> for disk::Node<I, C> {
    #[inline]
    fn decode(&self, context: &Context) -> Node {
        let (first_face, face_count) = span(self.first_face, self.face_count, context.faces);
        let children = self.children.map(|stored| child(stored, context));
        Node { plane: self.plane.get(), children, bounds: bounds(self.bounds), first_face, face_count }
    }
}

impl<I: Index, C: Coordinate> Layout<Leaf> for disk::Leaf<I, C> {
    #[inline]
    fn decode(&self, context: &Context) -> Leaf {
        let (first_leaf_face, leaf_face_count) = span(self.first_leaf_face, self.leaf_face_count, context.leaf_faces);
        Leaf {
            contents: Contents(self.contents.get()),
            visibility_offset: Some(self.visibility_offset.get()).filter(|&offset| offset < context.visibility_bytes),
            bounds: bounds(self.bounds),
            first_leaf_face,
            leaf_face_count,
            ambient: self.ambient,
        }
    }
}

impl<const CLIP_HULLS: usize> Layout<Model> for disk::Model<CLIP_HULLS> {
    #[inline]
    fn decode(&self, context: &Context) -> Model {
        let (first_face, face_count) = span(self.first_face, self.face_count, context.faces);
        let clip_roots = core::array::from_fn(|hull| match self.clip_roots.get(hull).map(|root| root.get()) {
            Some(contents @ ..0) => ClipChild::Contents(Contents(contents)),
            Some(node) if node.cast_unsigned() < context.clip_nodes => ClipChild::Node(node.cast_unsigned()),
            // Quirk: a hull that was not built can point past the last clip node.
            _ => ClipChild::Contents(Contents::EMPTY),
        });
        Model {
            stored_bounds: bounds(self.bounds),
            origin: vector(self.origin),
            root: child(self.root, context),
            clip_roots,
            visible_leaves: self.visible_leaves.get().max(0).cast_unsigned().min(context.leaves.saturating_sub(1)),
            first_face,
            face_count,
        }
    }
}
