//! MD2: an animated model, whose skins are pictures in other files.

mod disk;
mod read;

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use quake_math::Vec3;

pub use crate::mdl::Vertex;
pub use disk::{StripCorner, TexCoord, Triangle};

use crate::Warnings;
use crate::read::until_nul;

/// A file's first bytes.
pub const MAGIC: [u8; 4] = *b"IDP2";

/// A model, borrowed from its file. Every index in it is in range, and every position is finite.
#[derive(Clone, Debug)]
pub struct Md2<'a> {
    skin_size: [u32; 2],
    skins: &'a [[u8; 64]],
    vertex_count: usize,
    tex_coords: &'a [TexCoord],
    triangles: Cow<'a, [Triangle]>,
    frames: Vec<Frame<'a>>,
    strips: Vec<Strip<'a>>,
    warnings: Warnings,
}

/// One pose.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// Its name, such as `run3`.
    pub name: &'a [u8],
    /// The size of a step of its grid, along each axis.
    pub scale: Vec3,
    /// The least corner of its grid.
    pub origin: Vec3,
    /// The vertices, on that grid.
    pub vertices: &'a [Vertex],
}

impl Frame<'_> {
    /// Where one of its vertices is.
    #[inline]
    pub fn position(&self, vertex: Vertex) -> Vec3 {
        self.scale.zip(vertex.position.map(f32::from).into(), |scale, steps| scale * steps) + self.origin
    }
}

/// Triangles that share corners: one of the commands that the game gives to OpenGL.
#[derive(Clone, Copy, Debug)]
pub struct Strip<'a> {
    /// Whether all its triangles have the first corner. Otherwise each has the last two corners of the one before.
    pub is_fan: bool,
    /// The corners.
    pub corners: &'a [StripCorner],
}

/// A model's triangles with one index for each corner, as a GPU wants them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// For each corner, its index among a frame's vertices.
    pub vertices: Vec<u16>,
    /// For each corner, its place on the skin, which spans 0 to 1 from the top left.
    pub tex_coords: Vec<[f32; 2]>,
    /// Corner numbers, anticlockwise when seen from the front.
    pub triangles: Vec<[u32; 3]>,
}

impl<'a> Md2<'a> {
    /// The width and height that texels are counted in. A skin of another size is stretched to it.
    pub fn skin_size(&self) -> [u32; 2] {
        self.skin_size
    }

    /// The paths of its skins in the game. A player's model has none, since the player chooses.
    pub fn skins(&self) -> impl ExactSizeIterator<Item = &'a [u8]> + use<'a> {
        self.skins.iter().map(|path| until_nul(path))
    }

    /// How many vertices each frame has.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// The places on the skin.
    pub fn tex_coords(&self) -> &'a [TexCoord] {
        self.tex_coords
    }

    /// The triangles, without any that name what does not exist.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The poses.
    pub fn frames(&self) -> &[Frame<'a>] {
        &self.frames
    }

    /// The same triangles as strips and fans, or none if the file's are missing or damaged.
    pub fn strips(&self) -> &[Strip<'a>] {
        &self.strips
    }

    /// The damage that was worked around.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }

    /// Makes one corner of each pair of a vertex and a place on the skin that the triangles use.
    pub fn mesh(&self) -> Mesh {
        let (mut mesh, mut known) = (Mesh::default(), BTreeMap::new());
        for triangle in self.triangles() {
            let corners = [0, 2, 1].map(|corner| {
                let (vertex, place) = (triangle.vertices()[corner], triangle.tex_coords()[corner]);
                let texel = self.tex_coords[usize::from(place)].texel();
                *known.entry((vertex, texel)).or_insert_with(|| {
                    let centre = |axis: usize| (f32::from(texel[axis]) + 0.5) / self.skin_size[axis].max(1) as f32;
                    mesh.tex_coords.push([centre(0), centre(1)]);
                    mesh.vertices.push(vertex);
                    mesh.vertices.len() as u32 - 1
                })
            });
            mesh.triangles.push(corners);
        }
        mesh
    }
}
