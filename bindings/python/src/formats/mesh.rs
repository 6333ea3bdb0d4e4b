//! A map's triangles, for both games.

use pyo3::prelude::*;
use quake_formats::lightmap::Styles;
use quake_formats::mesh::{Atlas, Mesh, Tile};
use quake_math::Vec3;

use crate::convert::{Dict, Result, array_of, fill_array, or_minus_one, padded, zeroed};

records! {
    struct Vertex {
        position: Vec3,
        normal: Vec3,
        texture: [f32; 2],
        lightmap: [f32; 2],
    }

    struct Surface {
        vertices: [u32; 2],
        triangles: [u32; 2],
        texture: i32,
        tile: [u32; 4],
        styles: [i32; Styles::MAX],
    }
}

pub fn mesh<'py>(py: Python<'py>, build: impl Send + FnOnce() -> quake_formats::Result<Mesh>) -> Result<Dict<'py>> {
    let (light, mesh) = py.detach(|| build().map(|mesh| (mesh.blended_atlas(|_| 1.0), mesh)))?;
    let picture = |atlas: &Atlas| array_of::<u8>(py, &[atlas.height as usize, atlas.width as usize, 3], &atlas.pixels);
    let surfaces = fill_array(py, &[mesh.surfaces.len()], |index| {
        let surface = &mesh.surfaces[index];
        let Tile { x, y, width, height } = surface.tile;
        Surface {
            vertices: [surface.vertices.start, surface.vertices.end],
            triangles: [surface.triangles.start, surface.triangles.end],
            texture: or_minus_one(surface.texture),
            tile: [x, y, width, height],
            styles: padded(surface.styles.iter().map(|&style| style.into()), -1),
            ..zeroed()
        }
    });
    Ok(dict!(
        py,
        vertices = array_of::<Vertex>(py, &[mesh.vertices.len()], &mesh.vertices)?,
        triangles = array_of::<u32>(py, &[mesh.triangles.len(), 3], &mesh.triangles)?,
        surfaces = surfaces?,
        atlas = picture(&mesh.atlas)?,
        light = picture(&light)?,
    ))
}
