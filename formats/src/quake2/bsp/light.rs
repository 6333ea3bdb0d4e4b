//! A map's lightmaps, and its faces as a mesh.

use alloc::vec::Vec;

use super::{Bsp, Face, TexInfo};
use crate::Result;
use crate::lightmap::{Grid, Lightmap, Samples, Styles};
use crate::mesh::{Light, Mesh, MeshBuilder, Polygon};
use crate::quake2::SurfaceFlags;

/// The width and height that are assumed for a missing texture.
const PLACEHOLDER_SIZE: [u32; 2] = [16, 16];

impl<'a> Bsp<'a> {
    /// Every sample of light. A map without any is drawn at full brightness.
    pub fn light_samples(&self) -> Samples<'a> {
        Samples::Rgb(self.lighting.as_chunks().0)
    }

    /// The lightmap of face number `face`, unless it has none or its samples are not all there.
    pub fn lightmap(&self, face: u32) -> Option<Lightmap<'a>> {
        self.read_lightmap(face as usize, &self.faces.get(face)?).ok()?
    }

    pub(super) fn read_lightmap(&self, index: usize, face: &Face) -> Result<Option<Lightmap<'a>>> {
        let decoupled = self.decoupled.get(index);
        let offset = decoupled.map_or(face.light_offset, |decoupled| decoupled.light_offset());
        // Quirk: without light, offsets mean nothing.
        let (Some(offset), Some(texinfo)) =
            (offset.filter(|_| !self.lighting.is_empty()), self.texinfos.get(face.texinfo))
        else {
            return Ok(None);
        };
        // Quirk: compilers leave an offset of 0 on the faces that they do not light.
        if offset == 0 && texinfo.flags.intersects(SurfaceFlags::SKY | SurfaceFlags::WARP) && decoupled.is_none() {
            return Ok(None);
        }
        let grid = match decoupled {
            Some(decoupled) => decoupled.grid(),
            None => Grid::aligned(texinfo.axes, self.face_vertices(face), Grid::STANDARD_SHIFT),
        };
        // Offsets count bytes, and need not be multiples of 3.
        let (first, skipped) = (offset as usize / 3, offset as usize % 3);
        let samples = Samples::Rgb(self.lighting.get(skipped..).unwrap_or_default().as_chunks().0);
        Lightmap::new(index, grid, Styles::from_bytes(face.styles()), samples, first)
    }

    /// Every face as triangles, with its lightmaps in an atlas. A surface's `texture` is the index of its texinfo.
    ///
    /// Textures are in other files, so `texture_size` gives the width and height for each texinfo in turn. Where it
    /// gives none, 16 by 16 is assumed.
    pub fn mesh(&self, mut texture_size: impl FnMut(&TexInfo) -> Option<[u32; 2]>) -> Result<Mesh> {
        const UNLIT: SurfaceFlags = SurfaceFlags::WARP
            .union(SurfaceFlags::SKY)
            .union(SurfaceFlags::TRANSLUCENT_33)
            .union(SurfaceFlags::TRANSLUCENT_66);
        let texinfos: Vec<_> = self.texinfos.iter().map(|texinfo| (texture_size(&texinfo), texinfo)).collect();
        let mut builder = MeshBuilder::new(self.light_samples().len());
        for (index, face) in self.faces.iter().enumerate() {
            let (size, texinfo) = &texinfos[face.texinfo as usize];
            let light = match self.read_lightmap(index, &face) {
                Ok(Some(lightmap)) if !texinfo.flags.contains(SurfaceFlags::SKY) => Light::Mapped(lightmap),
                _ if texinfo.flags.intersects(UNLIT) || self.lighting.is_empty() => Light::Full,
                _ => Light::Dark,
            };
            let normal = self.planes.get(face.plane).map(|plane| plane.plane.normal).unwrap_or_default();
            let polygon = Polygon {
                normal: if face.flipped { -normal } else { normal },
                texture: Some(face.texinfo),
                texture_axes: texinfo.axes,
                texture_size: size.unwrap_or(PLACEHOLDER_SIZE),
                light,
            };
            builder.add(&polygon, self.face_vertices(&face));
        }
        builder.finish()
    }
}
