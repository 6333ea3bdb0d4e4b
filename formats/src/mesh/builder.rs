//! From convex polygons to a mesh, for any kind of map.

use alloc::vec::Vec;

use quake_math::Vec3;

use super::{Atlas, Mesh, Surface, Tile, Vertex};
use crate::bsp::TextureAxis;
use crate::bsp::limits::max_uses;
use crate::lightmap::{Lightmap, Samples, Styles};
use crate::{Part, Result};

/// How a polygon is lit.
#[derive(Clone, Copy, Debug)]
pub enum Light<'a> {
    /// Not at all: it is black.
    Dark,
    /// It shows its texture as it is, as sky does.
    Full,
    /// By a lightmap.
    Mapped(Lightmap<'a>),
}

/// All but the corners of a face.
#[derive(Clone, Copy, Debug)]
pub struct Polygon<'a> {
    /// The way that it looks.
    pub normal: Vec3,
    /// Copied to [`Surface::texture`].
    pub texture: Option<u32>,
    /// From a point to texels.
    pub texture_axes: [TextureAxis; 2],
    /// The texture's width and height in texels.
    pub texture_size: [u32; 2],
    /// Its light.
    pub light: Light<'a>,
}

/// Gathers polygons into a [`Mesh`].
#[derive(Debug)]
pub struct MeshBuilder<'a> {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    surfaces: Vec<Surface>,
    /// The space that is wanted in the atlas: for [`Light::Dark`], for [`Light::Full`], then for each lightmap.
    blocks: Vec<(Tile, Samples<'a>)>,
    block_of_surface: Vec<usize>,
    max_texels: u64,
}

impl<'a> MeshBuilder<'a> {
    /// Starts the mesh of a map that stores `light_samples` samples. The atlas is kept in proportion to that.
    pub fn new(light_samples: usize) -> Self {
        let texel = Tile { width: 1, height: 1, ..Tile::default() };
        Self {
            vertices: Vec::new(),
            triangles: Vec::new(),
            surfaces: Vec::new(),
            blocks: [&[0], &[Samples::NEUTRAL]].map(|grey| (texel, Samples::Grey(grey))).into(),
            block_of_surface: Vec::new(),
            max_texels: max_uses(light_samples),
        }
    }

    /// Makes room for this many polygons, with this many corners in all.
    pub fn reserve(&mut self, polygons: usize, corners: usize) {
        self.vertices.reserve(corners);
        self.triangles.reserve(corners.saturating_sub(polygons.saturating_mul(2)));
        self.surfaces.reserve(polygons);
        self.blocks.reserve(polygons);
        self.block_of_surface.reserve(polygons);
    }

    /// Adds the next surface. Its corners go clockwise when seen from the front, as in maps.
    pub fn add(&mut self, polygon: &Polygon<'a>, corners: impl Iterator<Item = Vec3>) {
        let (block, styles, tile, light_axes) = match polygon.light {
            Light::Dark => (0, Styles::default(), self.blocks[0].0, Default::default()),
            Light::Full => (1, Styles::default(), self.blocks[1].0, Default::default()),
            Light::Mapped(lightmap) => {
                let [width, height] = lightmap.grid().size;
                let tile = Tile { width, height, ..Tile::default() };
                self.blocks.push((Tile { width: width * lightmap.styles().len() as u32, ..tile }, lightmap.samples()));
                (self.blocks.len() - 1, lightmap.styles(), tile, lightmap.grid().axes)
            }
        };

        let finite = |value: f32| if value.is_finite() { value } else { 0.0 };
        let (first, normal) = (self.vertices.len(), polygon.normal.map(finite));
        self.vertices.extend(corners.map(|position| Vertex {
            position,
            normal,
            texture:
                [0, 1].map(|i| finite(polygon.texture_axes[i].coordinate(position) / polygon.texture_size[i] as f32)),
            // In samples, until the atlas is packed.
            lightmap: light_axes.map(|axis| finite(axis.coordinate(position))),
        }));
        let added = &self.vertices[first..];
        if added.len() < 3 || !added.iter().all(|vertex| vertex.position.is_finite()) {
            self.vertices.truncate(first);
        }

        // A fan. Triangles of no area are kept, as they close the cracks at T-junctions.
        let (vertices, first_triangle) = (first as u32..self.vertices.len() as u32, self.triangles.len() as u32);
        self.triangles.extend(vertices.clone().skip(2).map(|corner| [vertices.start, corner, corner - 1]));
        let triangles = first_triangle..self.triangles.len() as u32;
        self.surfaces.push(Surface { vertices, triangles, texture: polygon.texture, styles, tile });
        self.block_of_surface.push(block);
    }

    /// Packs the lightmaps. Fails if they need an atlas over [`Atlas::MAX_SIZE`], or out of proportion to the map.
    pub fn finish(self) -> Result<Mesh> {
        let Self { mut vertices, triangles, mut surfaces, blocks, block_of_surface, max_texels } = self;
        Part::new("mesh").check_limit("the number of vertices", vertices.len() as u64, u32::MAX.into())?;
        let (mut places, samples): (Vec<_>, Vec<_>) = blocks.into_iter().unzip();
        let mut atlas = Atlas::pack(&mut places, max_texels)?;
        let scale = [atlas.width, atlas.height].map(|size| 1.0 / size as f32);

        for (Surface { vertices: range, styles, tile, .. }, block) in surfaces.iter_mut().zip(block_of_surface) {
            (tile.x, tile.y) = (places[block].x, places[block].y);
            let mut unread = Some(samples[block]);
            for style in 0..styles.len().max(1) as u32 {
                for row in 0..tile.height {
                    let Some(samples) = unread else { break };
                    let pixels = atlas.row(&Tile { x: tile.x + style * tile.width, ..*tile }, row);
                    samples.to_rgb(&mut atlas.pixels[pixels]);
                    unread = samples.get(tile.width as usize..samples.len());
                }
            }
            for Vertex { lightmap: [u, v], .. } in &mut vertices[range.start as usize..range.end as usize] {
                *u = (*u + tile.x as f32 + 0.5) * scale[0];
                *v = (*v + tile.y as f32 + 0.5) * scale[1];
            }
        }
        Ok(Mesh { vertices, triangles, surfaces, atlas })
    }
}
