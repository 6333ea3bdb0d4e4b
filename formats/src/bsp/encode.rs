//! From records to disk layouts.

use alloc::format;
use alloc::vec::Vec;

use quake_math::{Bounds, Vec3};
use zerocopy::little_endian::{F32, I32, U32};
use zerocopy::{Immutable, IntoBytes};

use super::disk::{self, Coordinate, Index};
use super::{Child, ClipChild, ClipNode, Edge, Face, Leaf, Lump, MapPlane, Model, Node, SurfaceEdge, TexInfo};
use crate::{Part, Result};

/// The record that is being written.
#[derive(Clone, Copy)]
pub struct Place {
    pub part: Part,
    /// How many records its table has.
    pub count: usize,
}

/// The other half of [`Layout`](super::decode::Layout).
pub trait Encode<T>: Sized {
    fn encode(record: &T, place: Place) -> Result<Self>;
}

pub(super) fn encode_all<T, D: Encode<T> + IntoBytes + Immutable>(records: &[T], lump: Lump) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(records.len() * size_of::<D>());
    for (index, record) in records.iter().enumerate() {
        let place = Place { part: Part::new(lump.record_name()).at(index), count: records.len() };
        bytes.extend(D::encode(record, place)?.as_bytes());
    }
    Ok(bytes)
}

impl Place {
    fn index<I: Index>(self, what: &'static str, value: u32) -> Result<I> {
        self.part.check_limit(what, value.into(), I::MAX.into())?;
        Ok(I::truncate(value))
    }

    fn signed(self, what: &'static str, value: u32) -> Result<i32> {
        self.part.check_limit(what, value.into(), i32::MAX as u64)?;
        Ok(value.cast_signed())
    }

    fn optional(self, what: &'static str, value: Option<u32>) -> Result<i32> {
        value.map_or(Ok(-1), |value| self.signed(what, value))
    }

    /// Narrow boxes are rounded outwards, so that they still hold what they bound.
    fn bounds<C: Coordinate>(self, bounds: Bounds) -> Result<[[C; 3]; 2]> {
        let corner = |corner: Vec3, round| {
            let [x, y, z] = corner.to_array().map(|value| C::from_f32(value, round));
            Some([x?, y?, z?])
        };
        let corners = corner(bounds.min, libm::floorf).zip(corner(bounds.max, libm::ceilf));
        corners.map(Into::into).ok_or_else(|| self.part.invalid("its box does not fit in 16 bits; BSP2 has room"))
    }

    fn node<I: Index>(self, node: u32) -> Result<I> {
        self.part.check_index("child", node, self.count)?;
        self.index("a child", node)
    }

    /// Leaves and contents count down from the top of the field, and must not meet the nodes that count up.
    fn end<I: Index>(self, what: &'static str, below_top: u32) -> Result<I> {
        let room =
            if size_of::<I>() == 2 { u64::from(I::MAX).saturating_sub(self.count as u64) } else { i32::MAX as u64 };
        self.part.check_limit(what, below_top.into(), room)?;
        Ok(I::truncate(!below_top))
    }

    fn child<I: Index>(self, child: Child) -> Result<I> {
        match child {
            Child::Node(node) => self.node(node),
            Child::Leaf(leaf) => self.end("a leaf number", leaf),
        }
    }

    fn clip_child<I: Index>(self, child: ClipChild) -> Result<I> {
        match child {
            ClipChild::Node(node) => self.node(node),
            ClipChild::Contents(contents) if contents.0 < 0 => self.end("a kind of contents", !contents.0 as u32),
            ClipChild::Contents(contents) => {
                Err(self.part.invalid(format!("contents {} are not negative", contents.0)))
            }
        }
    }
}

fn floats(vector: Vec3) -> [F32; 3] {
    vector.to_array().map(F32::new)
}

impl Encode<MapPlane> for disk::Plane {
    fn encode(&MapPlane { plane, kind }: &MapPlane, _: Place) -> Result<Self> {
        Ok(Self { normal: floats(plane.normal), dist: plane.dist.into(), kind: kind.into() })
    }
}

impl Encode<Vec3> for [F32; 3] {
    fn encode(&vertex: &Vec3, _: Place) -> Result<Self> {
        Ok(floats(vertex))
    }
}

impl Encode<SurfaceEdge> for I32 {
    fn encode(side: &SurfaceEdge, place: Place) -> Result<Self> {
        match place.signed("an edge number", side.edge)? {
            0 if side.reversed => Err(place.part.invalid("edge 0 cannot be reversed")),
            edge => Ok(Self::new(if side.reversed { -edge } else { edge })),
        }
    }
}

impl Encode<TexInfo> for disk::TexInfo {
    fn encode(texinfo: &TexInfo, _: Place) -> Result<Self> {
        Ok(Self {
            axes: texinfo.axes.map(|axis| <[f32; 4]>::from(axis).map(F32::new)),
            // Engines expect a missing texture to have a number past the table, not a negative one.
            texture: texinfo.texture.unwrap_or(i32::MAX as u32).into(),
            flags: texinfo.flags.into(),
        })
    }
}

impl<I: Index> Encode<Edge> for [I; 2] {
    fn encode(&Edge { vertices: [start, end] }: &Edge, place: Place) -> Result<Self> {
        Ok([place.index("a vertex number", start)?, place.index("a vertex number", end)?])
    }
}

impl<I: Index> Encode<u32> for I {
    fn encode(&face: &u32, place: Place) -> Result<Self> {
        place.index("a face number", face)
    }
}

impl<I: Index> Encode<Face> for disk::Face<I> {
    fn encode(face: &Face, place: Place) -> Result<Self> {
        Ok(Self {
            plane: place.index("its plane number", face.plane)?,
            side: I::truncate(face.back.into()),
            first_edge: face.first_edge.into(),
            edge_count: place.index("its number of edges", face.edge_count)?,
            texinfo: place.index("its texinfo number", face.texinfo)?,
            styles: face.styles,
            light_offset: place.optional("its light offset", face.light_offset)?.into(),
        })
    }
}

impl<I: Index> Encode<ClipNode> for disk::ClipNode<I> {
    fn encode(&ClipNode { plane, children: [front, back] }: &ClipNode, place: Place) -> Result<Self> {
        Ok(Self { plane: plane.into(), children: [place.clip_child(front)?, place.clip_child(back)?] })
    }
}

impl<I: Index, C: Coordinate> Encode<Node> for disk::Node<I, C> {
    fn encode(node: &Node, place: Place) -> Result<Self> {
        Ok(Self {
            plane: node.plane.into(),
            children: [place.child(node.children[0])?, place.child(node.children[1])?],
            bounds: place.bounds(node.bounds)?,
            first_face: place.index("its first face", node.first_face)?,
            face_count: place.index("its number of faces", node.face_count)?,
        })
    }
}

impl<I: Index, C: Coordinate> Encode<Leaf> for disk::Leaf<I, C> {
    fn encode(leaf: &Leaf, place: Place) -> Result<Self> {
        Ok(Self {
            contents: leaf.contents.0.into(),
            visibility_offset: place.optional("its visibility offset", leaf.visibility_offset)?.cast_unsigned().into(),
            bounds: place.bounds(leaf.bounds)?,
            first_leaf_face: place.index("its first leaf face", leaf.first_leaf_face)?,
            leaf_face_count: place.index("its number of faces", leaf.leaf_face_count)?,
            ambient: leaf.ambient,
        })
    }
}

impl<const CLIP_HULLS: usize> Encode<Model> for disk::Model<CLIP_HULLS> {
    fn encode(model: &Model, place: Place) -> Result<Self> {
        // The roots are in other tables, which are checked when the map is finished.
        let place = Place { count: i32::MAX as usize, ..place };
        let mut clip_roots = [I32::ZERO; CLIP_HULLS];
        for (stored, &root) in clip_roots.iter_mut().zip(&model.clip_roots) {
            *stored = place.clip_child::<U32>(root)?.get().cast_signed().into();
        }
        Ok(Self {
            bounds: place.bounds(model.stored_bounds)?,
            origin: floats(model.origin),
            root: place.child(model.root)?,
            clip_roots,
            visible_leaves: place.signed("its number of visible leaves", model.visible_leaves)?.into(),
            first_face: model.first_face.into(),
            face_count: model.face_count.into(),
        })
    }
}
