//! A map's file, for tools and GPU renderers. Collision and the software renderer have loaders of their own.

pub mod brushes;
pub mod light;
pub mod mesh;
pub mod records;
pub mod tables;
pub mod textures;

use alloc::format;
use core::ffi::c_char;
use core::mem::MaybeUninit;

use quake_formats::bsp::{Bsp, Lump, Variant};
use quake_formats::bspx::BspxLump;
use quake_formats::lit::Lit;
use quake_formats::vis::VisFile;
use quake_formats::{Part, Warnings};

use super::bytes::QuakeBytes;
use crate::call::{found, get, load};
use crate::pointer::{borrow, borrow_mut, free_handle, outputs, room_for, slice, slice_mut, string};
use crate::status::{Failure, QUAKE_ERROR_NOT_FOUND, QuakeError, QuakeStatus, guard, guard_explaining};

/// A checked view of a map for Quake, Hexen II or Half-Life. Every index in its records is in range.
pub struct QuakeBsp {
    bsp: Bsp<'static>,
    lit: Option<Lit<'static>>,
}

/// Quake's own format, with 16-bit indices.
pub const QUAKE_BSP_FORMAT_29: u32 = 0;
/// BSP2.
pub const QUAKE_BSP_FORMAT_2: u32 = 1;
/// 2PSB.
pub const QUAKE_BSP_FORMAT_2PSB: u32 = 2;
/// Half-Life's format.
pub const QUAKE_BSP_FORMAT_30: u32 = 3;

/// The lump that holds the entity text, for `quake_entities_load`. The others are numbered as in the file, up to 14.
pub const QUAKE_BSP_LUMP_ENTITIES: u32 = 0;

/// What a map holds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspInfo {
    /// One of `QUAKE_BSP_FORMAT_*`.
    pub format: u32,
    /// A flag: whether models have Hexen II's eight hulls.
    pub hexen2: u32,
    /// The number of planes.
    pub planes: u32,
    /// The number of vertices.
    pub vertices: u32,
    /// The number of edges.
    pub edges: u32,
    /// The number of surface edges.
    pub surface_edges: u32,
    /// The number of faces.
    pub faces: u32,
    /// The number of texinfos.
    pub texinfos: u32,
    /// The number of texture slots.
    pub textures: u32,
    /// The number of nodes.
    pub nodes: u32,
    /// The number of leaves: at least 1.
    pub leaves: u32,
    /// The number of leaf faces.
    pub leaf_faces: u32,
    /// The number of clip nodes.
    pub clip_nodes: u32,
    /// The number of models: at least 1.
    pub models: u32,
    /// The number of BSPX lumps.
    pub bspx_lumps: u32,
    /// The bytes in a row of visibility.
    pub visibility_row_size: u32,
}

/// A BSPX lump. The pointers are into the file's bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspxLump {
    /// Its contents.
    pub bytes: *const u8,
    /// Their size in bytes.
    pub size: usize,
    /// Its name, ending in a NUL.
    pub name: [c_char; 32],
}

impl From<&BspxLump<'_>> for QuakeBspxLump {
    fn from(lump: &BspxLump) -> Self {
        Self { bytes: lump.bytes.as_ptr(), size: lump.bytes.len(), name: name(lump.name) }
    }
}

/// Checks a map. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_load(
    bytes: *const u8,
    size: usize,
    bsp: *mut *mut QuakeBsp,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules, and the promise that the bytes outlive the handle.
    unsafe { load(bytes, size, bsp, error, |bytes| Ok(QuakeBsp { bsp: Bsp::parse(bytes)?, lit: None })) }
}

/// Frees a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_free(bsp: *mut QuakeBsp) {
    // SAFETY: the header's rules.
    unsafe { free_handle(bsp) }
}

/// Describes a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_info(bsp: *const QuakeBsp, info: *mut QuakeBspInfo) -> QuakeStatus {
    let describe = |QuakeBsp { bsp, .. }: &QuakeBsp| {
        Ok(QuakeBspInfo {
            format: match bsp.variant() {
                Variant::Bsp29 | Variant::Hexen2 => QUAKE_BSP_FORMAT_29,
                Variant::Bsp2 | Variant::Hexen2Bsp2 => QUAKE_BSP_FORMAT_2,
                Variant::Rmq | Variant::Hexen2Rmq => QUAKE_BSP_FORMAT_2PSB,
                Variant::HalfLife => QUAKE_BSP_FORMAT_30,
            },
            hexen2: bsp.variant().is_hexen2().into(),
            planes: bsp.planes().len() as u32,
            vertices: bsp.vertices().len() as u32,
            edges: bsp.edges().len() as u32,
            surface_edges: bsp.surface_edges().len() as u32,
            faces: bsp.faces().len() as u32,
            texinfos: bsp.texinfos().len() as u32,
            textures: bsp.textures().len() as u32,
            nodes: bsp.nodes().len() as u32,
            leaves: bsp.leaves().len() as u32,
            leaf_faces: bsp.leaf_faces().len() as u32,
            clip_nodes: bsp.clip_nodes().len() as u32,
            models: bsp.models().len() as u32,
            bspx_lumps: bsp.bspx().lumps().len() as u32,
            visibility_row_size: bsp.visibility_row_len() as u32,
        })
    };
    // SAFETY: the header's rules.
    unsafe { get(bsp, info, describe) }
}

/// Looks for damage that is worked around. `count` gets how many faults there are, and `warnings` describes as many of
/// the first 32 as it has room for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_warnings(
    bsp: *const QuakeBsp,
    warnings: *mut QuakeError,
    capacity: usize,
    count: *mut usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(bsp, count, |map| list_warnings(&map.bsp.warnings(), warnings, capacity)) }
}

/// Describes as many warnings as there is room for, and returns how many there were.
pub(crate) unsafe fn list_warnings(found: &Warnings, room: *mut QuakeError, capacity: usize) -> Result<usize, Failure> {
    // SAFETY: the caller passes on C's promises.
    let room = unsafe { outputs(room, capacity, "warnings")? };
    fill(room, found.iter().map(|warning| Failure::format(warning.clone()).describe()));
    Ok(found.count())
}

/// Gives a lump as it is stored in the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_lump(bsp: *const QuakeBsp, lump: u32, bytes: *mut QuakeBytes) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(bsp, bytes, |map| Ok(map.bsp.lump(*found(Lump::ALL.get(lump as usize))?).into())) }
}

/// Describes BSPX lump number `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_bspx_lump(
    bsp: *const QuakeBsp,
    index: u32,
    lump: *mut QuakeBspxLump,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(bsp, lump, |map| found(map.bsp.bspx().lumps().get(index as usize)).map(Into::into)) }
}

/// Writes the leaves that `leaf` may see to the first `visibility_row_size` of the `size` bytes of `row`. Bit 0 is
/// leaf 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_visible_from(
    bsp: *const QuakeBsp,
    leaf: u32,
    row: *mut u8,
    size: usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (bsp, row) = unsafe { (&borrow(bsp, "bsp")?.bsp, slice_mut(row, size, "row")?) };
        found(bsp.leaves().get(leaf as usize))?;
        bsp.visible_from(leaf as usize, room_for(row, bsp.visibility_row_len())?);
        Ok(())
    })
}

/// Replaces the visibility with that of a `.vis` file's patch for `map_name`, such as "e1m1.bsp". On success the handle
/// borrows `bytes` too. `QUAKE_ERROR_NOT_FOUND` means that the file has no patch for this map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_use_vis(
    bsp: *mut QuakeBsp,
    bytes: *const u8,
    size: usize,
    map_name: *const c_char,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules, and the promise that the bytes outlive the handle.
    unsafe {
        guard_explaining(error, || {
            let (bsp, map) = (&mut borrow_mut(bsp, "bsp")?.bsp, string(map_name, "map_name")?);
            let file = VisFile::parse(slice(bytes, size, "bytes")?).map_err(Failure::format)?;
            let absent = || Part::new(".vis file").invalid(format!("it has no patch for \"{}\"", map.escape_ascii()));
            let patch = file.find(map).ok_or_else(|| Failure::new(QUAKE_ERROR_NOT_FOUND, absent()))?;
            *bsp = bsp.with_vis_patch(patch).map_err(Failure::format)?;
            Ok(())
        })
    }
}

fn fill<T>(room: &mut [MaybeUninit<T>], items: impl Iterator<Item = T>) {
    for (slot, item) in room.iter_mut().zip(items) {
        slot.write(item);
    }
}

/// A name that is shorter than `N`, padded with NULs.
pub(crate) fn name<const N: usize>(text: &[u8]) -> [c_char; N] {
    core::array::from_fn(|index| text.get(index).map_or(0, |&byte| byte as c_char))
}
