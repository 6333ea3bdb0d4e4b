//! A map's file, for tools and renderers.

use quake_formats::quake2::bsp::{Bsp, Format, checksum};

use crate::call::{ask, found, get, load, read};
use crate::formats::bsp::light::QuakeBspLightmap;
use crate::formats::bsp::mesh::QuakeMesh;
use crate::formats::bsp::{QuakeBspxLump, list_warnings};
use crate::formats::bytes::QuakeBytes;
use crate::pointer::{free_handle, into_handle, slice};
use crate::status::{Failure, QuakeError, QuakeStatus};

/// A checked view of a BSP38 or QBSP file. Every index in its records is in range.
pub struct QuakeQ2Bsp(pub(super) Bsp<'static>);

/// What a map's file holds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2BspInfo {
    /// The entities, for `quake_entities_load`.
    pub entity_text: QuakeBytes,
    /// A flag: whether it is QBSP.
    pub extended: u32,
    /// The number of models: at least 1.
    pub models: u32,
    /// The number of nodes.
    pub nodes: u32,
    /// The number of leaves.
    pub leaves: u32,
    /// The number of faces.
    pub faces: u32,
    /// The number of texinfos.
    pub texinfos: u32,
    /// The number of brushes.
    pub brushes: u32,
    /// The number of BSPX lumps.
    pub bspx_lumps: u32,
}

/// The number by which a server and its clients agree that they have the same map, from the whole of its file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_checksum(bytes: *const u8, size: usize, sum: *mut u32) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { read(bytes, size, sum, core::ptr::null_mut(), |bytes| Ok(checksum(bytes))) }
}

/// Checks a map. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_load(
    bytes: *const u8,
    size: usize,
    bsp: *mut *mut QuakeQ2Bsp,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules, and the promise that the bytes outlive the handle.
    unsafe { load(bytes, size, bsp, error, |bytes| Bsp::parse(bytes).map(QuakeQ2Bsp)) }
}

/// Frees a map's view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_free(bsp: *mut QuakeQ2Bsp) {
    // SAFETY: the header's rules.
    unsafe { free_handle(bsp) }
}

/// Describes a map's file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_info(bsp: *const QuakeQ2Bsp, info: *mut QuakeQ2BspInfo) -> QuakeStatus {
    let describe = |QuakeQ2Bsp(bsp): &QuakeQ2Bsp| {
        Ok(QuakeQ2BspInfo {
            entity_text: bsp.entity_text().into(),
            extended: (bsp.format() == Format::Qbsp).into(),
            models: bsp.models().len() as u32,
            nodes: bsp.nodes().len() as u32,
            leaves: bsp.leaves().len() as u32,
            faces: bsp.faces().len() as u32,
            texinfos: bsp.texinfos().len() as u32,
            brushes: bsp.brushes().len() as u32,
            bspx_lumps: bsp.bspx().lumps().len() as u32,
        })
    };
    // SAFETY: the header's rules.
    unsafe { get(bsp, info, describe) }
}

/// As `quake_bsp_warnings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_warnings(
    bsp: *const QuakeQ2Bsp,
    warnings: *mut QuakeError,
    capacity: usize,
    count: *mut usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(bsp, count, |QuakeQ2Bsp(bsp)| list_warnings(&bsp.warnings(), warnings, capacity)) }
}

/// Describes BSPX lump number `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_bspx_lump(
    bsp: *const QuakeQ2Bsp,
    index: u32,
    lump: *mut QuakeBspxLump,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(bsp, lump, |QuakeQ2Bsp(bsp)| found(bsp.bspx().lumps().get(index as usize)).map(Into::into)) }
}

/// Describes a face's lightmap, with BSPX applied. A face without one gives `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_lightmap(
    bsp: *const QuakeQ2Bsp,
    face: u32,
    lightmap: *mut QuakeBspLightmap,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(bsp, lightmap, |QuakeQ2Bsp(bsp)| found(bsp.lightmap(face)).map(Into::into)) }
}

/// Makes the mesh of every face, to be freed with `quake_mesh_free`. A surface's `texture` is the index of its texinfo.
/// `texture_sizes` has a width and a height for each of the first `count` texinfos; for the rest, 16 by 16 is assumed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_mesh(
    bsp: *const QuakeQ2Bsp,
    texture_sizes: *const u32,
    count: usize,
    mesh: *mut *mut QuakeMesh,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        ask(bsp, mesh, error, |QuakeQ2Bsp(bsp)| {
            let mut sizes = slice(texture_sizes.cast::<[u32; 2]>(), count, "texture_sizes")?.iter();
            Ok(into_handle(bsp.mesh(|_| sizes.next().copied()).map_err(Failure::format)?.into()))
        })
    }
}
