//! A prepared map, and what is at a place in it.

use quake_collision::quake2::{Child, Leaf, Map, Model, Sense};
use quake_math::{Bounds, Vec3};

use crate::call::{found, get};
use crate::pointer::{borrow, free_handle, into_handle, output, room_for, slice, slice_mut};
use crate::simd::{QuakeSimd, level};
use crate::status::{Failure, QuakeError, QuakeStatus, guard, guard_explaining};

/// A Quake II map, prepared for collision. It never changes, so any number of threads may use it at once.
pub struct QuakeQ2Map(pub(super) Map);

/// How much a map has of everything.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2MapInfo {
    /// Model 0 is the world.
    pub model_count: u32,
    /// Of all the models.
    pub node_count: u32,
    /// Of all the models.
    pub leaf_count: u32,
    /// The highest cluster of any leaf, plus 1. A set of clusters takes `(cluster_count + 7) / 8` bytes.
    pub cluster_count: u32,
    /// With area 0. A set of areas takes `(area_count + 7) / 8` bytes.
    pub area_count: u32,
}

/// The world, or a thing that moves in it. Laid out as the game's `cmodel_t`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2Model {
    /// The least corner of a box around it, grown by 1.
    pub mins: [f32; 3],
    /// The greatest corner of that box.
    pub maxs: [f32; 3],
    /// Where its sounds and lights come from.
    pub origin: [f32; 3],
    /// The top of its tree: a node, or leaf `-1 - head` if negative.
    pub head: i32,
}

/// A convex piece of space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2Leaf {
    /// The game's `CONTENTS_*` bits.
    pub contents: u32,
    /// Its row and bit in the sets of clusters, or -1.
    pub cluster: i32,
    /// The area that it is in. Area 0 is outside the level.
    pub area: u32,
}

/// What `quake_q2_map_leaves_in_box` found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2BoxLeaves {
    /// How many leaves were written.
    pub count: u32,
    /// The first node that has the box on both sides, or -1.
    pub top: i32,
}

/// One of a cluster's two sets: `QUAKE_Q2_PVS` or `QUAKE_Q2_PHS`.
pub type QuakeQ2Sense = u32;
/// The clusters that may be seen.
pub const QUAKE_Q2_PVS: QuakeQ2Sense = 0;
/// The clusters that may be heard.
pub const QUAKE_Q2_PHS: QuakeQ2Sense = 1;

impl From<&Map> for QuakeQ2MapInfo {
    fn from(map: &Map) -> Self {
        Self {
            model_count: map.models().len() as u32,
            node_count: map.node_count() as u32,
            leaf_count: map.leaves().len() as u32,
            cluster_count: map.cluster_count() as u32,
            area_count: map.area_count() as u32,
        }
    }
}

impl QuakeQ2Model {
    pub(super) fn new(bounds: Bounds, origin: Vec3, head: Child) -> Self {
        Self { mins: bounds.min.into(), maxs: bounds.max.into(), origin: origin.into(), head: head.into() }
    }
}

impl From<&Model> for QuakeQ2Model {
    fn from(model: &Model) -> Self {
        Self::new(model.bounds, model.origin, model.head)
    }
}

impl From<&Leaf> for QuakeQ2Leaf {
    fn from(&Leaf { contents, cluster, area, .. }: &Leaf) -> Self {
        Self { contents: contents.bits(), cluster: cluster.map_or(-1, u32::cast_signed), area }
    }
}

/// Reads and prepares a BSP38 or QBSP file. The map copies what it needs, so the bytes may be freed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_load(
    bytes: *const u8,
    size: usize,
    simd: QuakeSimd,
    map: *mut *mut QuakeQ2Map,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (bytes, simd, map) = (slice(bytes, size, "bytes")?, level(simd)?, output(map, "map")?);
            map.write(into_handle(QuakeQ2Map(Map::load(bytes).map_err(Failure::format)?.with_simd(simd))));
            Ok(())
        })
    }
}

/// Frees a map, and with it the surfaces that its traces point to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_free(map: *mut QuakeQ2Map) {
    // SAFETY: the header's rules.
    unsafe { free_handle(map) }
}

/// Counts a map's parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_info(map: *const QuakeQ2Map, info: *mut QuakeQ2MapInfo) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(map, info, |QuakeQ2Map(map)| Ok(map.into())) }
}

/// Describes a model, or returns `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_model(
    map: *const QuakeQ2Map,
    index: u32,
    model: *mut QuakeQ2Model,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(map, model, |QuakeQ2Map(map)| found(map.models().get(index as usize)).map(Into::into)) }
}

/// Describes a leaf, or returns `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_leaf(map: *const QuakeQ2Map, index: u32, leaf: *mut QuakeQ2Leaf) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(map, leaf, |QuakeQ2Map(map)| found(map.leaves().get(index as usize)).map(Into::into)) }
}

/// The index of the world's leaf at a point of three floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_leaf_at(
    map: *const QuakeQ2Map,
    point: *const f32,
    leaf: *mut u32,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Map(map), point, leaf) = unsafe { (borrow(map, "map")?, vector(point)?, output(leaf, "leaf")?) };
        leaf.write(map.leaf_at(point) as u32);
        Ok(())
    })
}

/// The world's contents at a point of three floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_contents(
    map: *const QuakeQ2Map,
    point: *const f32,
    contents: *mut u32,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Map(map), point, contents) =
            unsafe { (borrow(map, "map")?, vector(point)?, output(contents, "contents")?) };
        contents.write(map.contents(point).bits());
        Ok(())
    })
}

/// Writes the first `capacity` of the leaves under `head` that a box meets, solid ones included, fronts before backs.
/// `head` is a model's, or any node. `mins` and `maxs` are three floats each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_leaves_in_box(
    map: *const QuakeQ2Map,
    head: i32,
    mins: *const f32,
    maxs: *const f32,
    leaves: *mut u32,
    capacity: usize,
    result: *mut QuakeQ2BoxLeaves,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Map(map), bounds, leaves, result) = unsafe {
            let bounds = Bounds::new(vector(mins)?, vector(maxs)?);
            (borrow(map, "map")?, bounds, slice_mut(leaves, capacity, "leaves")?, output(result, "result")?)
        };
        let met = map.leaves_in_box(head.into(), bounds, leaves);
        result.write(QuakeQ2BoxLeaves { count: met.count as u32, top: met.top.map_or(-1, u32::cast_signed) });
        Ok(())
    })
}

/// Writes the clusters that may be seen or heard from `cluster`: cluster n is bit `n % 8` of byte `n / 8`.
/// From cluster -1 nothing is; on a map without visibility, everything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_cluster_set(
    map: *const QuakeQ2Map,
    cluster: i32,
    sense: QuakeQ2Sense,
    set: *mut u8,
    capacity: usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let QuakeQ2Map(map) = unsafe { borrow(map, "map")? };
        let sense = match sense {
            QUAKE_Q2_PVS => Sense::Sight,
            QUAKE_Q2_PHS => Sense::Hearing,
            _ => return Err(Failure::argument("`sense` is neither QUAKE_Q2_PVS nor QUAKE_Q2_PHS")),
        };
        let cluster = found((-1..map.cluster_count() as i32).contains(&cluster).then_some(cluster))?;
        // SAFETY: the header's rules.
        map.cluster_set(
            cluster.try_into().ok(),
            sense,
            room_for(unsafe { slice_mut(set, capacity, "set")? }, map.cluster_set_size())?,
        );
        Ok(())
    })
}

/// Whether some leaf under `head`, a node or a negated leaf, has its cluster in a set of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_any_leaf_in_set(
    map: *const QuakeQ2Map,
    head: i32,
    set: *const u8,
    size: usize,
    any: *mut u32,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Map(map), set, any) =
            unsafe { (borrow(map, "map")?, slice(set, size, "set")?, output(any, "any")?) };
        any.write(map.any_leaf_in_set(head.into(), set).into());
        Ok(())
    })
}

/// Three floats.
#[inline(always)]
pub(super) unsafe fn vector(pointer: *const f32) -> Result<Vec3, Failure> {
    // SAFETY: the caller promises three floats.
    unsafe { borrow(pointer.cast(), "vector").copied() }
}
