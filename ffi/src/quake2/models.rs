//! MD2 models and SP2 sprites.

use quake_formats::quake2::md2::{Md2, Mesh};
use quake_formats::quake2::sp2::Sp2;

use crate::call::{found, get, load};
use crate::formats::bsp::list_warnings;
use crate::formats::bytes::QuakeBytes;
use crate::pointer::{borrow, free_handle, room_for, slice_mut};
use crate::status::{QuakeError, QuakeStatus, guard};

/// A checked MD2 model, with one index for each corner of its triangles.
pub struct QuakeQ2Md2(Md2<'static>, Mesh);

/// What a model holds. The arrays last until it is freed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2Md2Info {
    /// Three corner numbers for each triangle, anticlockwise when seen from the front.
    pub triangles: *const u32,
    /// For each corner, its index among a frame's vertices.
    pub corner_vertices: *const u16,
    /// For each corner, two floats: its place on the skin, which spans 0 to 1 from the top left.
    pub corner_tex_coords: *const f32,
    /// The number of triangles.
    pub triangle_count: u32,
    /// The number of corners.
    pub corner_count: u32,
    /// The number of vertices in each frame.
    pub vertex_count: u32,
    /// The number of frames.
    pub frame_count: u32,
    /// The number of skins.
    pub skin_count: u32,
    /// The width and height of a skin, in texels.
    pub skin_size: [u32; 2],
}

/// One pose of a model, in the file's bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2Md2Frame {
    /// Its name, such as `run3`.
    pub name: QuakeBytes,
    /// Four bytes for each vertex: steps along x, y and z, and the index of a normal.
    pub vertices: *const u8,
    /// The size of a step along each axis.
    pub scale: [f32; 3],
    /// Where the steps start.
    pub origin: [f32; 3],
}

/// Checks a model. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_md2_load(
    bytes: *const u8,
    size: usize,
    md2: *mut *mut QuakeQ2Md2,
    error: *mut QuakeError,
) -> QuakeStatus {
    let with_mesh = |model: Md2<'static>| {
        let mesh = model.mesh();
        QuakeQ2Md2(model, mesh)
    };
    // SAFETY: the header's rules, and the promise that the bytes outlive the handle.
    unsafe { load(bytes, size, md2, error, |bytes| Md2::parse(bytes).map(with_mesh)) }
}

/// Frees a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_md2_free(md2: *mut QuakeQ2Md2) {
    // SAFETY: the header's rules.
    unsafe { free_handle(md2) }
}

/// Describes a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_md2_info(md2: *const QuakeQ2Md2, info: *mut QuakeQ2Md2Info) -> QuakeStatus {
    let describe = |QuakeQ2Md2(model, mesh): &QuakeQ2Md2| {
        Ok(QuakeQ2Md2Info {
            triangles: mesh.triangles.as_flattened().as_ptr(),
            corner_vertices: mesh.vertices.as_ptr(),
            corner_tex_coords: mesh.tex_coords.as_flattened().as_ptr(),
            triangle_count: mesh.triangles.len() as u32,
            corner_count: mesh.vertices.len() as u32,
            vertex_count: model.vertex_count() as u32,
            frame_count: model.frames().len() as u32,
            skin_count: model.skins().len() as u32,
            skin_size: model.skin_size(),
        })
    };
    // SAFETY: the header's rules.
    unsafe { get(md2, info, describe) }
}

/// As `quake_bsp_warnings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_md2_warnings(
    md2: *const QuakeQ2Md2,
    warnings: *mut QuakeError,
    capacity: usize,
    count: *mut usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(md2, count, |QuakeQ2Md2(model, _)| list_warnings(model.warnings(), warnings, capacity)) }
}

/// The path in the game of one of a model's skins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_md2_skin(md2: *const QuakeQ2Md2, index: u32, path: *mut QuakeBytes) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(md2, path, |QuakeQ2Md2(model, _)| found(model.skins().nth(index as usize)).map(Into::into)) }
}

/// Describes a frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_md2_frame(
    md2: *const QuakeQ2Md2,
    index: u32,
    frame: *mut QuakeQ2Md2Frame,
) -> QuakeStatus {
    let describe = |QuakeQ2Md2(model, _): &QuakeQ2Md2| {
        let frame = found(model.frames().get(index as usize))?;
        let (name, vertices) = (frame.name.into(), frame.vertices.as_ptr().cast());
        Ok(QuakeQ2Md2Frame { name, vertices, scale: frame.scale.into(), origin: frame.origin.into() })
    };
    // SAFETY: the header's rules.
    unsafe { get(md2, frame, describe) }
}

/// Writes six floats for each corner: its position in a frame, then its normal. `capacity` counts corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_md2_pose(
    md2: *const QuakeQ2Md2,
    frame: u32,
    corners: *mut f32,
    capacity: usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let QuakeQ2Md2(model, mesh) = unsafe { borrow(md2, "md2")? };
        let frame = found(model.frames().get(frame as usize))?;
        // SAFETY: the header's rules.
        let corners = room_for(unsafe { slice_mut(corners.cast(), capacity, "corners")? }, mesh.vertices.len())?;
        for (corner, &vertex) in corners.iter_mut().zip(&mesh.vertices) {
            let vertex = frame.vertices[usize::from(vertex)];
            *corner = [frame.position(vertex), vertex.normal_vector()];
        }
        Ok(())
    })
}

/// An SP2 sprite.
pub struct QuakeQ2Sp2(Sp2<'static>);

/// One frame of a sprite.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2Sp2Frame {
    /// The path of its picture in the game.
    pub picture: QuakeBytes,
    /// Its width and height.
    pub size: [i32; 2],
    /// How far the entity's origin is from its left edge, and from its bottom edge.
    pub origin: [i32; 2],
}

/// Reads a sprite. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_sp2_load(
    bytes: *const u8,
    size: usize,
    sp2: *mut *mut QuakeQ2Sp2,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules, and the promise that the bytes outlive the handle.
    unsafe { load(bytes, size, sp2, error, |bytes| Sp2::parse(bytes).map(QuakeQ2Sp2)) }
}

/// Frees a sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_sp2_free(sp2: *mut QuakeQ2Sp2) {
    // SAFETY: the header's rules.
    unsafe { free_handle(sp2) }
}

/// How many frames a sprite has, which can be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_sp2_frame_count(sp2: *const QuakeQ2Sp2, count: *mut u32) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(sp2, count, |QuakeQ2Sp2(sprite)| Ok(sprite.frames.len() as u32)) }
}

/// Describes a frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_sp2_frame(
    sp2: *const QuakeQ2Sp2,
    index: u32,
    frame: *mut QuakeQ2Sp2Frame,
) -> QuakeStatus {
    let describe = |QuakeQ2Sp2(sprite): &QuakeQ2Sp2| {
        let frame = found(sprite.frames.get(index as usize))?;
        Ok(QuakeQ2Sp2Frame { picture: frame.picture().into(), size: frame.size(), origin: frame.origin() })
    };
    // SAFETY: the header's rules.
    unsafe { get(sp2, frame, describe) }
}
