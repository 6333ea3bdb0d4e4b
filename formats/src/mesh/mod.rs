//! A map's faces as triangles with a lightmap atlas, for a GPU: see [`Bsp::mesh`](crate::bsp::Bsp::mesh).

mod atlas;
mod builder;

use alloc::vec::Vec;
use core::ops::Range;

use quake_math::Vec3;

pub use atlas::{Atlas, Tile};
pub use builder::{Light, MeshBuilder, Polygon};

use crate::lightmap::Styles;

/// A corner of a face. All its numbers are finite.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is, in Quake's units and axes (z is up).
    pub position: Vec3,
    /// The way that the face looks.
    pub normal: Vec3,
    /// Its place in the texture, which spans 0 to 1 from the top left and repeats.
    pub texture: [f32; 2],
    /// Its place in the atlas, which spans 0 to 1 from the top left, for the face's first style.
    pub lightmap: [f32; 2],
}

/// The triangles of one face.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Surface {
    /// Its range of [`Mesh::vertices`], which is empty if the face has under three corners or one is not finite.
    pub vertices: Range<u32>,
    /// Its range of [`Mesh::triangles`].
    pub triangles: Range<u32>,
    /// Its texture's slot, unless that is missing.
    pub texture: Option<u32>,
    /// The styles of its lightmaps. With none, its tile is one texel of constant light.
    pub styles: Styles,
    /// The first style's samples in the atlas. Each further style lies `tile.width` texels to the right.
    pub tile: Tile,
}

/// Every face of a map. A model's triangles are those of the surfaces in its range of faces.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// The vertices. Faces share none.
    pub vertices: Vec<Vertex>,
    /// Vertex numbers, anticlockwise when seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// One for each face, in the map's order.
    pub surfaces: Vec<Surface>,
    /// All the lightmaps.
    pub atlas: Atlas,
}

impl Mesh {
    /// A copy of the atlas in which each surface's first tile holds the sum of all its styles, so that one lookup
    /// lights it. `brightness` gives each style's present strength, where 1 is normal.
    pub fn blended_atlas(&self, brightness: impl Fn(u16) -> f32) -> Atlas {
        let mut blended = self.atlas.clone();
        for Surface { styles, tile, .. } in self.surfaces.iter().filter(|surface| !surface.styles.is_empty()) {
            let mut weights = [0.0; Styles::MAX];
            weights.iter_mut().zip(styles.iter()).for_each(|(weight, &style)| *weight = brightness(style));
            for texel in (0..tile.height).flat_map(|row| self.atlas.row(tile, row)) {
                let layers = self.atlas.pixels[texel..].iter().step_by(tile.width as usize);
                let sum = layers.zip(&weights[..styles.len()]).fold([0.5; 3], |sum, (color, weight)| {
                    [0, 1, 2].map(|channel| sum[channel] + f32::from(color[channel]) * weight)
                });
                blended.pixels[texel] = sum.map(|channel| channel as u8);
            }
        }
        blended
    }
}
