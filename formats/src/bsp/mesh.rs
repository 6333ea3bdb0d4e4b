//! A map's faces as a mesh.

use alloc::vec::Vec;

use super::{Bsp, Lightmaps};
use crate::Result;
use crate::mesh::{Light, Mesh, MeshBuilder, Polygon};
use crate::texture::TextureKind;

/// The width and height of the placeholder that engines draw for a missing texture.
const PLACEHOLDER_SIZE: [u32; 2] = [16, 16];

impl Bsp<'_> {
    /// Every face as triangles, lit by the map's own light. For a `.lit` file's, see [`Lightmaps::mesh`].
    pub fn mesh(&self) -> Result<Mesh> {
        self.lightmaps().mesh()
    }
}

impl Lightmaps<'_> {
    /// Every face of the map as triangles, with these lightmaps in an atlas.
    pub fn mesh(&self) -> Result<Mesh> {
        let bsp = self.bsp();
        let textures: Vec<_> = bsp.textures().iter().collect();
        let mut builder = MeshBuilder::new(self.samples().len());
        builder.reserve(bsp.faces().len(), bsp.surface_edges().len());
        for (index, face) in bsp.faces().iter().enumerate() {
            let texinfo = bsp.texinfos().at(face.texinfo as usize);
            let texture = texinfo.texture.and_then(|slot| textures[slot as usize]);
            let glows = texinfo.is_special()
                || texture.is_some_and(|texture| matches!(texture.kind(), TextureKind::Sky | TextureKind::Liquid));
            let light = match self.get(index) {
                Some(lightmap) if !texinfo.is_special() => Light::Mapped(lightmap),
                _ if glows || self.samples().is_empty() => Light::Full,
                _ => Light::Dark,
            };
            let normal = bsp.planes().at(face.plane as usize).plane.normal;
            let polygon = Polygon {
                normal: if face.back { -normal } else { normal },
                texture: texture.and(texinfo.texture),
                texture_axes: texinfo.axes,
                texture_size: texture.map_or(PLACEHOLDER_SIZE, |texture| [texture.width(), texture.height()]),
                light,
            };
            builder.add(&polygon, bsp.face_vertices(&face));
        }
        builder.finish()
    }
}
