//! A map's faces: their outlines, which every frame reads, apart from their texturing, which only visible ones need.

use alloc::vec::Vec;
use core::ops::Range;

use quake_formats::bsp::{Bsp, TextureAxis};
use quake_formats::texture::{MipTexture, TextureKind};
use quake_math::{Plane, Vec3};

use super::Textures;
use super::tree::tame_plane;
use crate::assets::tame;

/// The most texels across a face. A larger one has its last texel drawn out.
const LARGEST_EXTENT: u32 = 8192;
/// A face takes a coarser mip level than its distance asks for, if it would otherwise have more texels than this.
const MOST_TEXELS: i32 = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceKind {
    Solid,
    /// Its texture has holes, where they are turned on.
    Fence,
    Liquid(LiquidKind),
    Sky,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiquidKind {
    Water,
    Slime,
    Lava,
    Teleporter,
}

impl FaceKind {
    fn of(texture: Option<MipTexture>) -> Self {
        let Some(texture) = texture else { return Self::Solid };
        let is_named =
            |name: &[u8]| texture.name().get(1..=name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        match texture.kind() {
            TextureKind::Wall => Self::Solid,
            TextureKind::Cutout => Self::Fence,
            TextureKind::Sky => Self::Sky,
            TextureKind::Liquid if is_named(b"slime") => Self::Liquid(LiquidKind::Slime),
            TextureKind::Liquid if is_named(b"lava") => Self::Liquid(LiquidKind::Lava),
            TextureKind::Liquid if is_named(b"tele") => Self::Liquid(LiquidKind::Teleporter),
            TextureKind::Liquid => Self::Liquid(LiquidKind::Water),
        }
    }
}

pub struct Face {
    pub plane: Plane,
    /// Whether it looks against the plane's normal.
    pub flipped: bool,
    pub kind: FaceKind,
    edges: [u32; 2],
}

impl Face {
    /// The corner at which each of its edges starts. It ends at the next.
    #[inline(always)]
    pub fn edges(&self) -> Range<usize> {
        self.edges[0] as usize..self.edges[1] as usize
    }
}

/// Every face's corners in turn, with the first of each repeated after its last.
#[derive(Default)]
pub struct Corners {
    /// x, y and z.
    pub axes: [Vec<f32>; 3],
    /// The map's number for the edge that starts at each.
    pub edge_numbers: Vec<u32>,
    pub edge_count: usize,
}

impl Corners {
    /// This many can be read from any corner on.
    pub const SLACK: usize = 8;

    #[inline]
    pub fn get(&self, index: usize) -> Vec3 {
        Vec3::new(self.axes[0][index], self.axes[1][index], self.axes[2][index])
    }

    fn push(&mut self, corner: Vec3, edge: u32) {
        for (values, value) in self.axes.iter_mut().zip(corner.to_array()) {
            values.push(tame(value));
        }
        self.edge_numbers.push(edge);
    }
}

pub fn outlines(bsp: &Bsp) -> (Vec<Face>, Corners) {
    let mut corners = Corners { edge_count: bsp.edges().len(), ..Corners::default() };
    let faces = bsp.faces().iter().map(|face| {
        let first = corners.edge_numbers.len() as u32;
        for (corner, side) in bsp.face_vertices(&face).zip(bsp.surface_edges().slice(face.surface_edges())) {
            corners.push(corner, side.edge);
        }
        corners.push(bsp.face_vertices(&face).next().unwrap_or_default(), 0);
        Face {
            plane: tame_plane(bsp.planes().at(face.plane as usize).plane),
            flipped: face.back,
            kind: FaceKind::of(bsp.face_texture(&face)),
            edges: [first, first + face.edge_count],
        }
    });
    let faces = faces.collect();
    (0..Corners::SLACK).for_each(|_| corners.push(Vec3::ZERO, 0));
    (faces, corners)
}

/// How a texture lies on a face.
pub struct Texturing {
    pub axes: [TextureAxis; 2],
    /// The rectangle of texels that it covers, in multiples of 16.
    pub corner: [i32; 2],
    pub extent: [i32; 2],
    pub texture: u32,
    /// How many times nearer it seems when its mip level is picked, for having a stretched texture.
    pub mip_factor: f32,
    pub finest_mip: u32,
    /// The node in whose plane it lies, if any.
    pub node: u32,
}

impl Texturing {
    /// Quirk: this is in f32, although the extents were found in f64.
    #[inline]
    pub fn coordinate(&self, axis: usize, point: Vec3) -> f32 {
        point.dot(self.axes[axis].direction) + self.axes[axis].offset
    }
}

pub fn texturing(bsp: &Bsp, textures: &Textures) -> Vec<Texturing> {
    let faces = bsp.faces().iter().map(|face| {
        let (info, extents) = (bsp.texinfos().at(face.texinfo as usize), bsp.face_extents(&face));
        let axes = info.axes.map(|axis| TextureAxis { direction: axis.direction.map(tame), offset: tame(axis.offset) });
        let density = f64::from((axes[0].direction.length() + axes[1].direction.length()) / 2.0);
        let extent = extents.size.map(|size| size.clamp(16, LARGEST_EXTENT) as i32);
        Texturing {
            axes,
            corner: extents.min,
            extent,
            texture: info.texture.unwrap_or(textures.placeholder()),
            mip_factor: [0.32, 0.49, 0.99].iter().filter(|&&limit| density < limit).count() as f32 + 1.0,
            finest_mip: (0..3).take_while(|mip| (extent[0] * extent[1]) >> (2 * mip) > MOST_TEXELS).count() as u32,
            node: u32::MAX,
        }
    });
    let mut texturing: Vec<_> = faces.collect();
    for (node, number) in bsp.nodes().iter().zip(0..) {
        texturing[node.faces()].iter_mut().for_each(|face| face.node = number);
    }
    texturing
}
