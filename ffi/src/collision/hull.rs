//! One hull.

use alloc::vec::Vec;

use quake_collision::{Hull, HullNode, MapPlane, Plane};

use super::types::{self, QuakeContents, QuakeSegment, QuakeTrace, QuakeTraceRule, vector};
use crate::pointer::{borrow, free_handle, into_handle, output, outputs, slice};
use crate::simd::{self, QuakeSimd};
use crate::status::{Failure, QuakeError, QuakeStatus, guard, guard_explaining};

/// A tree of planes, prepared for traces. It is immutable, so any number of threads may use it.
pub struct QuakeHull(());

/// A plane of a host's hull, laid out as in a map file.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeHullPlane {
    /// The direction that the front faces.
    pub normal: [f32; 3],
    /// The distance from the origin along it.
    pub dist: f32,
    /// 0, 1 or 2 if distances are measured along x, y or z alone, else anything higher.
    pub kind: u32,
}

/// A node of a host's hull, laid out as a clip node of BSP2.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeHullNode {
    /// An index into the planes.
    pub plane: u32,
    /// In front and behind: an index into the nodes or, if negative, contents.
    pub children: [i32; 2],
}

pub(super) unsafe fn hull<'a>(hull: *const QuakeHull) -> Result<&'a Hull, Failure> {
    // SAFETY: a `QuakeHull` pointer points to a `Hull`.
    unsafe { borrow(hull.cast(), "hull") }
}

/// Prepares a hull for each of `roots` (a node's index or, if negative, contents) from a host's own arrays, which are
/// copied once for all of them. `out` gets `root_count` handles, each to be freed with `quake_hull_free`.
/// A tree with a cycle, or more than 2048 levels, is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_hulls_new(
    planes: *const QuakeHullPlane,
    plane_count: usize,
    nodes: *const QuakeHullNode,
    node_count: usize,
    roots: *const i32,
    root_count: usize,
    simd: QuakeSimd,
    out: *mut *mut QuakeHull,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let out = outputs(out.cast::<*mut Hull>(), root_count, "out")?;
            let planes = slice(planes, plane_count, "planes")?.iter().map(|&QuakeHullPlane { normal, dist, kind }| {
                MapPlane { plane: Plane { normal: normal.into(), dist }, kind }
            });
            let nodes = slice(nodes, node_count, "nodes")?.iter();
            let nodes = nodes.map(|&QuakeHullNode { plane, children }| HullNode { plane, children });
            let (planes, nodes): (Vec<_>, Vec<_>) = (planes.collect(), nodes.collect());
            let hulls = Hull::from_arrays(&planes, &nodes, slice(roots, root_count, "roots")?, simd::level(simd)?);
            for (place, hull) in out.iter_mut().zip(hulls.map_err(Failure::argument)?) {
                place.write(into_handle(hull));
            }
            Ok(())
        })
    }
}

/// Frees a hull from `quake_hulls_new`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_hull_free(hull: *mut QuakeHull) {
    // SAFETY: the header's rules.
    unsafe { free_handle(hull.cast::<Hull>()) }
}

/// What is at `point` (3 floats). A point on a plane counts as in front of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_hull_contents(
    hull: *const QuakeHull,
    point: *const f32,
    out: *mut QuakeContents,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(out, "out")?.write(self::hull(hull)?.contents(vector(point, "point")?).0);
        Ok(())
    })
}

/// Follows `segment` until it enters solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_hull_trace(
    hull: *const QuakeHull,
    rule: QuakeTraceRule,
    segment: *const QuakeSegment,
    out: *mut QuakeTrace,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (out, segment) = (output(out, "out")?, *borrow(segment, "segment")?);
        out.write(self::hull(hull)?.trace_by(types::rule(rule)?, segment.into()).into());
        Ok(())
    })
}

/// Traces `count` segments into as many results. They are those of `quake_hull_trace`, but come faster from a few
/// dozen segments up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_hull_trace_many(
    hull: *const QuakeHull,
    rule: QuakeTraceRule,
    segments: *const QuakeSegment,
    count: usize,
    out: *mut QuakeTrace,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let out = outputs(out, count, "out")?;
        let segments = bytemuck::cast_slice(slice(segments, count, "segments")?);
        self::hull(hull)?.trace_each(types::rule(rule)?, segments, |index, &trace| {
            out[index].write(trace.into());
        });
        Ok(())
    })
}
