//! A map: its models, leaves and visibility.

use quake_collision::{Checksums, CollisionMap};
use quake_formats::bsp::Bsp;

use super::model::QuakeBrushModel;
use super::types::{QuakeBox, vector};
use crate::pointer::{borrow, free_handle, into_handle, output, slice, slice_mut};
use crate::simd::{self, QuakeSimd};
use crate::status::{
    Failure, QUAKE_ERROR_BUFFER, QUAKE_ERROR_NOT_FOUND, QuakeError, QuakeStatus, guard, guard_explaining,
};

/// What a server needs of a map. It is immutable, so any number of threads may use it.
pub struct QuakeCollisionMap(pub(super) CollisionMap);

/// The sizes of a map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeCollisionMapInfo {
    /// The world and the brush models.
    pub model_count: usize,
    /// The hulls of each model.
    pub hull_count: usize,
    /// The leaves, with those of brush models.
    pub leaf_count: usize,
    /// The bytes in a row of visibility, in which bit 0 of byte 0 is leaf 1.
    pub row_size: usize,
    /// The bytes that the map holds on the heap.
    pub memory: usize,
}

/// QuakeWorld's two checksums of a map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeMapChecksums {
    /// Of every lump but the entities: id's `checksum`.
    pub full: u32,
    /// Also without visibility, nodes and leaves: id's `checksum2`.
    pub without_visibility: u32,
}

/// Prepares a map file of Quake, Hexen II or Half-Life. It copies what it needs, which is neither textures nor light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_load(
    bytes: *const u8,
    size: usize,
    simd: QuakeSimd,
    out: *mut *mut QuakeCollisionMap,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (out, bsp) = (output(out, "out")?, Bsp::parse(slice(bytes, size, "bytes")?).map_err(Failure::format)?);
            let map = CollisionMap::new(&bsp, simd::level(simd)?).map_err(Failure::format)?;
            out.write(into_handle(QuakeCollisionMap(map)));
            Ok(())
        })
    }
}

/// Frees a map, with the models and hulls that were borrowed from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_free(map: *mut QuakeCollisionMap) {
    // SAFETY: the header's rules.
    unsafe { free_handle(map) }
}

/// Hashes a map file, as a QuakeWorld server does to check that a client has the same one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_map_checksums(
    bytes: *const u8,
    size: usize,
    out: *mut QuakeMapChecksums,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (out, bsp) = (output(out, "out")?, Bsp::parse(slice(bytes, size, "bytes")?).map_err(Failure::format)?);
            let Checksums { full, without_visibility } = Checksums::of(&bsp);
            out.write(QuakeMapChecksums { full, without_visibility });
            Ok(())
        })
    }
}

/// A map's sizes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_info(
    map: *const QuakeCollisionMap,
    out: *mut QuakeCollisionMapInfo,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let map = &borrow(map, "map")?.0;
        output(out, "out")?.write(QuakeCollisionMapInfo {
            model_count: map.models().len(),
            hull_count: map.world().hulls().len(),
            leaf_count: map.leaf_count(),
            row_size: map.row_len(),
            memory: map.memory(),
        });
        Ok(())
    })
}

/// One of a map's models, which belongs to the map. Model 0 is the world, and the entity value `*3` means model 3.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_model(
    map: *const QuakeCollisionMap,
    index: u32,
    out: *mut *const QuakeBrushModel,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (out, model) = (output(out, "out")?, borrow(map, "map")?.0.models().get(index as usize));
        let model = model.ok_or_else(|| Failure::new(QUAKE_ERROR_NOT_FOUND, "no such model"))?;
        out.write(core::ptr::from_ref(model).cast());
        Ok(())
    })
}

/// The leaf that holds `point` (3 floats), as an index into the file's leaves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_leaf_at(
    map: *const QuakeCollisionMap,
    point: *const f32,
    out: *mut u32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(out, "out")?.write(borrow(map, "map")?.0.leaf_at(vector(point, "point")?));
        Ok(())
    })
}

/// Writes 4 bytes: how loud water, sky, slime and lava are in a leaf, from 0 to 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_ambient_levels(
    map: *const QuakeCollisionMap,
    leaf: u32,
    out: *mut u8,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (out, levels) = (output(out.cast(), "out")?, borrow(map, "map")?.0.ambient_levels(leaf));
        out.write(levels.ok_or_else(|| Failure::new(QUAKE_ERROR_NOT_FOUND, "no such leaf"))?);
        Ok(())
    })
}

/// Writes up to `capacity` of the leaves that `bounds` reaches, but for solid ones, from front to back. `count` gets
/// how many there are, which may be more. id's server keeps the first 16, and numbers them one lower.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_leaves_in_box(
    map: *const QuakeCollisionMap,
    bounds: *const QuakeBox,
    leaves: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (count, leaves) = (output(count, "count")?, slice_mut(leaves, capacity, "leaves")?);
        count.write(borrow(map, "map")?.0.leaves_in_box((*borrow(bounds, "bounds")?).into(), leaves));
        Ok(())
    })
}

unsafe fn write_row(
    map: *const QuakeCollisionMap,
    row: *mut u8,
    size: usize,
    write: impl FnOnce(&CollisionMap, &mut [u8]) -> Result<(), Failure>,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (map, row) = (&borrow(map, "map")?.0, slice_mut(row, size, "row")?);
        if size < map.row_len() { Err(Failure::new(QUAKE_ERROR_BUFFER, "`row` is too short")) } else { write(map, row) }
    })
}

/// Writes `row_size` bytes: the leaves that `leaf` may see. Leaf 0, and one without visibility data, sees them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_pvs(
    map: *const QuakeCollisionMap,
    leaf: u32,
    row: *mut u8,
    size: usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        write_row(map, row, size, |map, row| {
            map.pvs(leaf, row);
            Ok(())
        })
    }
}

/// Writes `row_size` bytes: the leaves that `leaf` may see, and those that they may see.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_phs(
    map: *const QuakeCollisionMap,
    leaf: u32,
    row: *mut u8,
    size: usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        write_row(map, row, size, |map, row| {
            map.phs(leaf, row);
            Ok(())
        })
    }
}

/// Writes `row_size` bytes: the leaves that may be seen from within 8 units of `point` (3 floats).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_fat_pvs(
    map: *const QuakeCollisionMap,
    point: *const f32,
    row: *mut u8,
    size: usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { write_row(map, row, size, |map, row| vector(point, "point").map(|point| map.fat_pvs(point, row))) }
}
