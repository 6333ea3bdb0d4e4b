//! A map's faces as triangles, for a GPU.

use alloc::vec::Vec;

use quake_formats::mesh::{Mesh, Surface};

use super::QuakeBsp;
use super::light::styles;
use super::records::or_minus_one;
use crate::call::{ask, get};
use crate::pointer::{borrow, free_handle, into_handle, room_for, slice, slice_mut};
use crate::status::{Failure, QuakeError, QuakeStatus, guard};

/// Triangles and a lightmap atlas. It is a copy, and does not need the map.
pub struct QuakeMesh {
    mesh: Mesh,
    surfaces: Vec<QuakeMeshSurface>,
}

impl From<Mesh> for QuakeMesh {
    fn from(mesh: Mesh) -> Self {
        Self { surfaces: mesh.surfaces.iter().map(Into::into).collect(), mesh }
    }
}

/// A corner of a face.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct QuakeMeshVertex {
    /// Where it is.
    pub position: [f32; 3],
    /// The way that the face looks.
    pub normal: [f32; 3],
    /// Its place in the texture, which spans 0 to 1 from the top left and repeats.
    pub texture: [f32; 2],
    /// Its place in the atlas, which spans 0 to 1 from the top left, for the face's first style.
    pub lightmap: [f32; 2],
}

/// The triangles of one face.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeMeshSurface {
    /// Its first triangle.
    pub first_triangle: u32,
    /// How many it has, which can be 0.
    pub triangle_count: u32,
    /// Its texture's slot, or -1 if that is missing.
    pub texture: i32,
    /// Its first style's place in the atlas: x, y, width and height in texels. Each further style is one width to the
    /// right.
    pub tile: [u32; 4],
    /// How many styles it has. With none, its tile is one texel of constant light.
    pub style_count: u32,
    /// The styles.
    pub styles: [u16; 16],
}

impl From<&Surface> for QuakeMeshSurface {
    fn from(surface @ Surface { triangles, tile, .. }: &Surface) -> Self {
        Self {
            first_triangle: triangles.start,
            triangle_count: triangles.end - triangles.start,
            texture: or_minus_one(surface.texture),
            tile: [tile.x, tile.y, tile.width, tile.height],
            style_count: surface.styles.len() as u32,
            styles: styles(&surface.styles),
        }
    }
}

/// A mesh's arrays, which last until it is freed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeMeshData {
    /// The vertices.
    pub vertices: *const QuakeMeshVertex,
    /// Three vertex numbers for each triangle, anticlockwise when seen from the front.
    pub triangles: *const u32,
    /// One for each face, in the map's order.
    pub surfaces: *const QuakeMeshSurface,
    /// RGB bytes, row by row without padding. 128 shows a texture at its own brightness.
    pub atlas: *const u8,
    /// The number of vertices.
    pub vertex_count: usize,
    /// The number of triangles.
    pub triangle_count: usize,
    /// The number of surfaces.
    pub surface_count: usize,
    /// The atlas's width in texels.
    pub atlas_width: u32,
    /// Its height in texels.
    pub atlas_height: u32,
}

/// Makes the mesh of every face of a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mesh_new(
    bsp: *const QuakeBsp,
    mesh: *mut *mut QuakeMesh,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { ask(bsp, mesh, error, |map| Ok(into_handle(map.lightmaps()?.mesh().map_err(Failure::format)?.into()))) }
}

/// Frees a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mesh_free(mesh: *mut QuakeMesh) {
    // SAFETY: the header's rules.
    unsafe { free_handle(mesh) }
}

/// Gives a mesh's arrays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mesh_data(mesh: *const QuakeMesh, data: *mut QuakeMeshData) -> QuakeStatus {
    let answer = |QuakeMesh { mesh, surfaces }: &QuakeMesh| {
        Ok(QuakeMeshData {
            vertices: bytemuck::cast_slice(&mesh.vertices).as_ptr(),
            triangles: mesh.triangles.as_flattened().as_ptr(),
            surfaces: surfaces.as_ptr(),
            atlas: mesh.atlas.pixels.as_flattened().as_ptr(),
            vertex_count: mesh.vertices.len(),
            triangle_count: mesh.triangles.len(),
            surface_count: surfaces.len(),
            atlas_width: mesh.atlas.width,
            atlas_height: mesh.atlas.height,
        })
    };
    // SAFETY: the header's rules.
    unsafe { get(mesh, data, answer) }
}

/// Writes a copy of the atlas to `pixels`, which has room for `size` bytes, with each surface's styles summed into its
/// first tile. `brightness` has the strengths of the first `style_count` styles, where 1 is normal; others get 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mesh_blend_atlas(
    mesh: *const QuakeMesh,
    brightness: *const f32,
    style_count: usize,
    pixels: *mut u8,
    size: usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (mesh, brightness, pixels) = unsafe {
            (
                &borrow(mesh, "mesh")?.mesh,
                slice(brightness, style_count, "brightness")?,
                slice_mut(pixels, size, "pixels")?,
            )
        };
        let pixels = room_for(pixels, size_of_val(&mesh.atlas.pixels[..]))?;
        let blended = mesh.blended_atlas(|style| brightness.get(usize::from(style)).copied().unwrap_or(1.0));
        pixels.copy_from_slice(blended.pixels.as_flattened());
        Ok(())
    })
}
