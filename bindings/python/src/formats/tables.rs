//! The records of a Quake map, in one layout for every variant.

use std::ops::Range;

use bytemuck::Pod;
use numpy::Element;
use pyo3::prelude::*;
use quake_formats::bsp::{self, Child, ClipChild};
use quake_math::Vec3;

use super::bsp::parse;
use crate::convert::{Any, Flag, Result, array_of, invalid, or_minus_one, padded, zeroed};

records! {
    pub struct Plane {
        normal: Vec3,
        dist: f32,
    }

    struct TexInfo {
        axes: [[f32; 4]; 2],
        texture: i32,
        flags: u32,
    }

    struct Face {
        plane: u32,
        surface_edges: [u32; 2],
        texinfo: u32,
        styles: [u8; 4],
        back: Flag,
    }

    struct Node {
        plane: u32,
        children: [i32; 2],
        mins: Vec3,
        maxs: Vec3,
        faces: [u32; 2],
    }

    struct ClipNode {
        plane: u32,
        children: [i32; 2],
    }

    struct Leaf {
        contents: i32,
        mins: Vec3,
        maxs: Vec3,
        leaf_faces: [u32; 2],
        ambient: [u8; 4],
    }

    struct Model {
        mins: Vec3,
        maxs: Vec3,
        faces: [u32; 2],
        roots: [i32; 8],
    }
}

impl From<quake_math::Plane> for Plane {
    fn from(quake_math::Plane { normal, dist }: quake_math::Plane) -> Self {
        Self { normal, dist, ..zeroed() }
    }
}

/// An array of `T` with two axes, or with one if a row is a single `T`.
pub fn table<'py, T: Element + Pod, Row: Pod>(py: Python<'py>, rows: impl Iterator<Item = Row>) -> Result<Any<'py>> {
    let rows: Vec<_> = rows.collect();
    let shape = [rows.len(), size_of::<Row>() / size_of::<T>()];
    Ok(array_of::<T>(py, &shape[..if shape[1] == 1 { 1 } else { 2 }], &rows)?.into_any())
}

fn ends(range: Range<usize>) -> [u32; 2] {
    [range.start as u32, range.end as u32]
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

fn texinfo(bsp::TexInfo { axes, texture, flags }: bsp::TexInfo) -> TexInfo {
    TexInfo { axes: axes.map(Into::into), texture: or_minus_one(texture), flags, ..zeroed() }
}

fn face(face @ bsp::Face { plane, texinfo, styles, back, .. }: bsp::Face) -> Face {
    Face { plane, surface_edges: ends(face.surface_edges()), texinfo, styles, back: back.into(), ..zeroed() }
}

fn node(node @ bsp::Node { plane, children, bounds, .. }: bsp::Node) -> Node {
    let (children, faces) = (children.map(child), ends(node.faces()));
    Node { plane, children, mins: bounds.min, maxs: bounds.max, faces, ..zeroed() }
}

fn clip_node(bsp::ClipNode { plane, children }: bsp::ClipNode) -> ClipNode {
    ClipNode { plane, children: children.map(clip_child), ..zeroed() }
}

fn leaf(leaf @ bsp::Leaf { contents, bounds, ambient, .. }: bsp::Leaf) -> Leaf {
    let leaf_faces = ends(leaf.leaf_faces());
    Leaf { contents: contents.0, mins: bounds.min, maxs: bounds.max, leaf_faces, ambient, ..zeroed() }
}

fn model(model @ bsp::Model { stored_bounds, root, clip_roots, .. }: bsp::Model) -> Model {
    let roots = padded([child(root)].into_iter().chain(clip_roots.map(clip_child)), 0);
    Model { mins: stored_bounds.min, maxs: stored_bounds.max, faces: ends(model.faces()), roots, ..zeroed() }
}

#[pyfunction]
pub fn bsp_table<'py>(py: Python<'py>, data: &[u8], name: &str) -> Result<Any<'py>> {
    let bsp = parse(py, data)?;
    let signed = |side: bsp::SurfaceEdge| side.edge.cast_signed().wrapping_mul(if side.reversed { -1 } else { 1 });
    match name {
        "vertices" => table::<f32, _>(py, bsp.vertices().iter()),
        "edges" => table::<u32, _>(py, bsp.edges().iter().map(|edge| edge.vertices)),
        "surface_edges" => table::<i32, _>(py, bsp.surface_edges().iter().map(signed)),
        "leaf_faces" => table::<u32, _>(py, bsp.leaf_faces().iter()),
        "planes" => table::<Plane, Plane>(py, bsp.planes().iter().map(|plane| plane.plane.into())),
        "texinfos" => table::<TexInfo, _>(py, bsp.texinfos().iter().map(texinfo)),
        "faces" => table::<Face, _>(py, bsp.faces().iter().map(face)),
        "nodes" => table::<Node, _>(py, bsp.nodes().iter().map(node)),
        "clip_nodes" => table::<ClipNode, _>(py, bsp.clip_nodes().iter().map(clip_node)),
        "leaves" => table::<Leaf, _>(py, bsp.leaves().iter().map(leaf)),
        "models" => table::<Model, _>(py, bsp.models().iter().map(model)),
        _ => Err(invalid(format_args!("there is no table {name:?}"))),
    }
}
