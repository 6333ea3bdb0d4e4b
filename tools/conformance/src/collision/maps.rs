//! A map, through either interface.

use std::ptr::{null, null_mut};

use anyhow::{Context, Result};
use quake::collision::hull::{QuakeHull, quake_hull_contents, quake_hull_trace, quake_hull_trace_many};
use quake::collision::map::*;
use quake::collision::model::{QuakeBrushModel, quake_brush_model_hull};
use quake::collision::types::{QUAKE_TRACE_ID, QUAKE_TRACE_MVDSV, QuakeTrace, QuakeTraceRule};
use quake_collision::{Bounds, Checksums, CollisionMap, Hull, Segment, Trace, TraceRule, Vec3};
use quake_formats::bsp::Bsp;
use serde::Deserialize;

use crate::options::Options;
use crate::suite::{c_call, c_status};
use crate::vectors::VectorFile;

/// The bytes of the map that a file's header names.
pub fn map_bytes(file: &VectorFile, options: &Options) -> Result<Vec<u8>> {
    #[derive(Deserialize)]
    struct Header {
        data: String,
        map: String,
    }
    let Header { data, map } = file.header()?;
    options.read_data(&data, &map)
}

pub trait Map: Sized {
    type Hull<'a>: Copy
    where
        Self: 'a;
    type Trace: Copy + Default + Into<Trace>;

    fn load(file: &VectorFile, options: &Options) -> Result<Self>;
    fn checksums(bytes: &[u8]) -> Result<[u32; 2]>;
    fn hull(&self, model: u32, hull: u32) -> Result<Self::Hull<'_>>;
    fn trace(hull: Self::Hull<'_>, rule: TraceRule, segment: &Segment, out: &mut Self::Trace) -> Result<()>;
    fn trace_many(hull: Self::Hull<'_>, rule: TraceRule, segments: &[Segment], out: &mut [Self::Trace]) -> Result<()>;
    fn contents(hull: Self::Hull<'_>, point: &Vec3) -> Result<i32>;
    fn leaf_at(&self, point: &Vec3) -> Result<u32>;
    fn ambient_levels(&self, leaf: u32) -> Result<[u8; 4]>;
    /// The number of leaves, and the bytes in a row of visibility.
    fn sizes(&self) -> Result<(usize, usize)>;
    fn pvs(&self, leaf: u32, row: &mut [u8]) -> Result<()>;
    fn fat_pvs(&self, point: &Vec3, row: &mut [u8]) -> Result<()>;
    fn leaves_in_box(&self, bounds: &Bounds, leaves: &mut [u32]) -> Result<usize>;
}

pub struct RustMap(pub CollisionMap);

impl Map for RustMap {
    type Hull<'a> = &'a Hull;
    type Trace = Trace;

    fn load(file: &VectorFile, options: &Options) -> Result<Self> {
        Ok(Self(CollisionMap::new(&Bsp::parse(&map_bytes(file, options)?)?, options.simd_level()?)?))
    }

    fn checksums(bytes: &[u8]) -> Result<[u32; 2]> {
        let Checksums { full, without_visibility } = Checksums::of(&Bsp::parse(bytes)?);
        Ok([full, without_visibility])
    }

    fn hull(&self, model: u32, hull: u32) -> Result<&Hull> {
        self.0.models().get(model as usize).and_then(|model| model.hulls().get(hull as usize)).context("no such hull")
    }

    #[inline]
    fn trace(hull: &Hull, rule: TraceRule, segment: &Segment, out: &mut Trace) -> Result<()> {
        *out = hull.trace_by(rule, *segment);
        Ok(())
    }

    fn trace_many(hull: &Hull, rule: TraceRule, segments: &[Segment], out: &mut [Trace]) -> Result<()> {
        hull.trace_many(rule, segments, out);
        Ok(())
    }

    #[inline]
    fn contents(hull: &Hull, point: &Vec3) -> Result<i32> {
        Ok(hull.contents(*point).0)
    }

    #[inline]
    fn leaf_at(&self, point: &Vec3) -> Result<u32> {
        Ok(self.0.leaf_at(*point))
    }

    fn ambient_levels(&self, leaf: u32) -> Result<[u8; 4]> {
        self.0.ambient_levels(leaf).context("no such leaf")
    }

    fn sizes(&self) -> Result<(usize, usize)> {
        Ok((self.0.leaf_count(), self.0.row_len()))
    }

    #[inline]
    fn pvs(&self, leaf: u32, row: &mut [u8]) -> Result<()> {
        self.0.pvs(leaf, row);
        Ok(())
    }

    #[inline]
    fn fat_pvs(&self, point: &Vec3, row: &mut [u8]) -> Result<()> {
        self.0.fat_pvs(*point, row);
        Ok(())
    }

    #[inline]
    fn leaves_in_box(&self, bounds: &Bounds, leaves: &mut [u32]) -> Result<usize> {
        Ok(self.0.leaves_in_box(*bounds, leaves))
    }
}

/// Calls a C function that has one output.
#[inline]
pub fn c_output<T>(mut out: T, call: impl FnOnce(*mut T) -> quake::status::QuakeStatus) -> Result<T> {
    c_status(call(&raw mut out)).map(|()| out)
}

fn c_rule(rule: TraceRule) -> QuakeTraceRule {
    if rule == TraceRule::Id { QUAKE_TRACE_ID } else { QUAKE_TRACE_MVDSV }
}

fn pointer<T, U>(value: &T) -> *const U {
    std::ptr::from_ref(value).cast()
}

pub struct CMap(pub *mut QuakeCollisionMap);

impl CMap {
    pub fn model(&self, index: u32) -> Result<*const QuakeBrushModel> {
        // SAFETY: the handle is live.
        c_output(null(), |out| unsafe { quake_collision_map_model(self.0, index, out) })
    }
}

impl Drop for CMap {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and not used again.
        unsafe { quake_collision_map_free(self.0) };
    }
}

#[allow(clippy::undocumented_unsafe_blocks, reason = "each passes live handles, and references of the right layout")]
impl Map for CMap {
    type Hull<'a> = *const QuakeHull;
    type Trace = QuakeTrace;

    fn load(file: &VectorFile, options: &Options) -> Result<Self> {
        let (bytes, simd, mut map) = (map_bytes(file, options)?, options.c_simd(), null_mut());
        c_call(|error| unsafe { quake_collision_map_load(bytes.as_ptr(), bytes.len(), simd, &raw mut map, error) })?;
        Ok(Self(map))
    }

    fn checksums(bytes: &[u8]) -> Result<[u32; 2]> {
        let mut sums = QuakeMapChecksums::default();
        c_call(|error| unsafe { quake_map_checksums(bytes.as_ptr(), bytes.len(), &raw mut sums, error) })?;
        Ok([sums.full, sums.without_visibility])
    }

    fn hull(&self, model: u32, hull: u32) -> Result<*const QuakeHull> {
        let model = self.model(model)?;
        c_output(null(), |out| unsafe { quake_brush_model_hull(model, hull, out) })
    }

    #[inline]
    fn trace(hull: *const QuakeHull, rule: TraceRule, segment: &Segment, out: &mut QuakeTrace) -> Result<()> {
        c_status(unsafe { quake_hull_trace(hull, c_rule(rule), pointer(segment), out) })
    }

    fn trace_many(hull: *const QuakeHull, rule: TraceRule, segments: &[Segment], out: &mut [QuakeTrace]) -> Result<()> {
        let count = segments.len().min(out.len());
        c_status(unsafe {
            quake_hull_trace_many(hull, c_rule(rule), segments.as_ptr().cast(), count, out.as_mut_ptr())
        })
    }

    #[inline]
    fn contents(hull: *const QuakeHull, point: &Vec3) -> Result<i32> {
        c_output(0, |out| unsafe { quake_hull_contents(hull, pointer(point), out) })
    }

    #[inline]
    fn leaf_at(&self, point: &Vec3) -> Result<u32> {
        c_output(0, |out| unsafe { quake_collision_map_leaf_at(self.0, pointer(point), out) })
    }

    fn ambient_levels(&self, leaf: u32) -> Result<[u8; 4]> {
        c_output([0; 4], |out| unsafe { quake_collision_map_ambient_levels(self.0, leaf, out.cast()) })
    }

    fn sizes(&self) -> Result<(usize, usize)> {
        let info = c_output(QuakeCollisionMapInfo::default(), |out| unsafe { quake_collision_map_info(self.0, out) })?;
        Ok((info.leaf_count, info.row_size))
    }

    #[inline]
    fn pvs(&self, leaf: u32, row: &mut [u8]) -> Result<()> {
        c_status(unsafe { quake_collision_map_pvs(self.0, leaf, row.as_mut_ptr(), row.len()) })
    }

    #[inline]
    fn fat_pvs(&self, point: &Vec3, row: &mut [u8]) -> Result<()> {
        c_status(unsafe { quake_collision_map_fat_pvs(self.0, pointer(point), row.as_mut_ptr(), row.len()) })
    }

    #[inline]
    fn leaves_in_box(&self, bounds: &Bounds, leaves: &mut [u32]) -> Result<usize> {
        let (list, capacity) = (leaves.as_mut_ptr(), leaves.len());
        c_output(0, |out| unsafe { quake_collision_map_leaves_in_box(self.0, pointer(bounds), list, capacity, out) })
    }
}
