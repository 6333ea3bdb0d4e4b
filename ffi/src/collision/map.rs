//! A map: its models, leaves and visibility.

use quake_collision::{Checksums, CollisionMap};
use quake_formats::bsp::Bsp;

use super::model::QuakeBrushModel;
use super::types::{QuakeBox, vector};
use crate::call::{found, get, read};
use crate::pointer::{borrow, free_handle, into_handle, room_for, slice_mut};
use crate::simd::{self, QuakeSimd};
use crate::status::{Failure, QuakeError, QuakeStatus, guard};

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
    let prepare = |bytes| {
        let map = CollisionMap::new(&Bsp::parse(bytes).map_err(Failure::format)?, simd::level(simd)?);
        Ok(into_handle(QuakeCollisionMap(map.map_err(Failure::format)?)))
    };
    // SAFETY: the header's rules.
    unsafe { read(bytes, size, out, error, prepare) }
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
    let hash = |bytes| {
        let Checksums { full, without_visibility } = Checksums::of(&Bsp::parse(bytes).map_err(Failure::format)?);
        Ok(QuakeMapChecksums { full, without_visibility })
    };
    // SAFETY: the header's rules.
    unsafe { read(bytes, size, out, error, hash) }
}

/// A map's sizes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_info(
    map: *const QuakeCollisionMap,
    out: *mut QuakeCollisionMapInfo,
) -> QuakeStatus {
    let describe = |QuakeCollisionMap(map): &QuakeCollisionMap| {
        Ok(QuakeCollisionMapInfo {
            model_count: map.models().len(),
            hull_count: map.world().hulls().len(),
            leaf_count: map.leaf_count(),
            row_size: map.row_len(),
            memory: map.memory(),
        })
    };
    // SAFETY: the header's rules.
    unsafe { get(map, out, describe) }
}

/// One of a map's models, which belongs to the map. Model 0 is the world, and the entity value `*3` means model 3.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_model(
    map: *const QuakeCollisionMap,
    index: u32,
    out: *mut *const QuakeBrushModel,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(map, out, |map| Ok(core::ptr::from_ref(found(map.0.models().get(index as usize))?).cast())) }
}

/// The leaf that holds `point` (3 floats), as an index into the file's leaves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_leaf_at(
    map: *const QuakeCollisionMap,
    point: *const f32,
    out: *mut u32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(map, out, |map| Ok(map.0.leaf_at(vector(point, "point")?))) }
}

/// Writes 4 bytes: how loud water, sky, slime and lava are in a leaf, from 0 to 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_map_ambient_levels(
    map: *const QuakeCollisionMap,
    leaf: u32,
    out: *mut u8,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(map, out.cast(), |map| found(map.0.ambient_levels(leaf))) }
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
    unsafe {
        get(map, count, |map| {
            Ok(map.0.leaves_in_box((*borrow(bounds, "bounds")?).into(), slice_mut(leaves, capacity, "leaves")?))
        })
    }
}

/// A map, and room for one of its rows of visibility.
#[inline]
unsafe fn map_and_row<'a>(
    map: *const QuakeCollisionMap,
    row: *mut u8,
    size: usize,
) -> Result<(&'a CollisionMap, &'a mut [u8]), Failure> {
    // SAFETY: the caller's promise.
    let (QuakeCollisionMap(map), row) = unsafe { (borrow(map, "map")?, slice_mut(row, size, "row")?) };
    Ok((map, room_for(row, map.row_len())?))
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
    guard(|| unsafe { map_and_row(map, row, size) }.map(|(map, row)| map.pvs(leaf, row)))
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
    guard(|| unsafe { map_and_row(map, row, size) }.map(|(map, row)| map.phs(leaf, row)))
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
    guard(|| unsafe {
        let point = vector(point, "point")?;
        map_and_row(map, row, size).map(|(map, row)| map.fat_pvs(point, row))
    })
}
