//! Sweeping boxes through the world and against bodies.

use core::ffi::{c_char, c_void};

use quake_collision::quake2::{Body, Contents, Shape, Surface, Sweep, Trace};
use quake_math::Bounds;

use super::map::{QuakeQ2Map, vector};
use crate::pointer::{borrow, output, slice, slice_mut};
use crate::status::{Failure, QuakeStatus, guard};

/// A box that moves in a straight line. With equal ends, it tests whether the box fits there.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2Sweep {
    /// Where it begins.
    pub start: [f32; 3],
    /// Where it would end.
    pub end: [f32; 3],
    /// The box's least corner, relative to those points. All zero, with `maxs`, makes a ray.
    pub mins: [f32; 3],
    /// The box's greatest corner.
    pub maxs: [f32; 3],
    /// Brushes stop it only if their contents share a bit with this: the game's `MASK_*`.
    pub mask: u32,
}

/// What the side of a brush is like. Laid out as the game's `csurface_t`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2Surface {
    /// The first 15 bytes of its texture's name, and a NUL.
    pub name: [c_char; 16],
    /// The game's `SURF_*` bits.
    pub flags: u32,
    /// The strength of its light.
    pub value: i32,
}

/// The plane that stopped a trace. Laid out as the game's `cplane_t`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2Plane {
    /// The direction that it faces, in the world's frame.
    pub normal: [f32; 3],
    /// Its distance from the origin, in the frame of the model or box.
    pub dist: f32,
    /// The map's plane type: 0 to 2 for a normal along that axis, otherwise 3 to 5.
    pub kind: u8,
    /// Bit k is set when component k of the unturned normal is negative. Always 0 on a box body.
    pub sign_bits: u8,
    /// Zero.
    pub padding: [u8; 2],
}

/// How far a sweep got, and what stopped it. Laid out as the game's `trace_t`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2Trace {
    /// It began and ended inside one brush.
    pub all_solid: i32,
    /// It began inside a brush, or touching one.
    pub start_solid: i32,
    /// The part of the way that it went, from 0 to 1.
    pub fraction: f32,
    /// Where it stopped.
    pub end: [f32; 3],
    /// The plane that stopped it, or zeros.
    pub plane: QuakeQ2Plane,
    /// The surface on that plane, or one of zeros. Never NULL; it is the map's, and lives as long.
    pub surface: *const QuakeQ2Surface,
    /// The contents of the brush that stopped it.
    pub contents: u32,
    /// The host's name for what stopped it, from a scene. Otherwise NULL.
    pub entity: *mut c_void,
}

/// The value of `QuakeQ2Body.model` for a box.
pub const QUAKE_Q2_BOX: u32 = 0xFFFF_FFFF;

/// A model or a box, at a place.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2Body {
    /// The host's name for it, which is handed back and never followed.
    pub entity: *mut c_void,
    /// One of the map's models, or `QUAKE_Q2_BOX`. Any other number is empty space.
    pub model: u32,
    /// Where it is.
    pub origin: [f32; 3],
    /// How a model is turned. A box never is.
    pub angles: [f32; 3],
    /// A box's least corner, relative to `origin`. Its contents are `CONTENTS_MONSTER`.
    pub mins: [f32; 3],
    /// A box's greatest corner.
    pub maxs: [f32; 3],
}

impl From<QuakeQ2Sweep> for Sweep {
    #[inline]
    fn from(QuakeQ2Sweep { start, end, mins, maxs, mask }: QuakeQ2Sweep) -> Self {
        let bounds = Bounds::new(mins.into(), maxs.into());
        Self { start: start.into(), end: end.into(), bounds, mask: Contents::from_bits_retain(mask) }
    }
}

impl From<QuakeQ2Body> for Body {
    #[inline]
    fn from(body: QuakeQ2Body) -> Self {
        let shape = match body.model {
            QUAKE_Q2_BOX => Shape::Box(Bounds::new(body.mins.into(), body.maxs.into())),
            model => Shape::Model(model),
        };
        Self { shape, origin: body.origin.into(), angles: body.angles.into() }
    }
}

const _: () =
    assert!(size_of::<Surface>() == size_of::<QuakeQ2Surface>() && size_of::<Sweep>() == size_of::<QuakeQ2Sweep>());

/// The two types have one layout, and any bits are valid in both.
#[inline(always)]
pub(super) unsafe fn borrow_sweep<'a>(sweep: *const QuakeQ2Sweep) -> Result<&'a Sweep, Failure> {
    // SAFETY: the caller passes on C's promises.
    unsafe { borrow(sweep.cast(), "sweep") }
}

impl From<Trace<'_>> for QuakeQ2Trace {
    #[inline]
    fn from(Trace { fraction, end, start_solid, all_solid, contents, plane, surface }: Trace) -> Self {
        Self {
            all_solid: all_solid.into(),
            start_solid: start_solid.into(),
            fraction,
            end: end.into(),
            plane: QuakeQ2Plane {
                normal: plane.normal.into(),
                dist: plane.dist,
                kind: plane.kind,
                sign_bits: plane.sign_bits,
                padding: [0; 2],
            },
            surface: core::ptr::from_ref(surface).cast(),
            contents: contents.bits(),
            entity: core::ptr::null_mut(),
        }
    }
}

/// Sweeps a box through the world. A sweep with a NaN, or a number beyond 1e15, is all solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_trace(
    map: *const QuakeQ2Map,
    sweep: *const QuakeQ2Sweep,
    trace: *mut QuakeQ2Trace,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Map(map), sweep, trace) =
            unsafe { (borrow(map, "map")?, borrow_sweep(sweep)?, output(trace, "trace")?) };
        trace.write(map.trace(sweep).into());
        Ok(())
    })
}

/// Sweeps `count` boxes through the world, each into the trace with the same index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_trace_many(
    map: *const QuakeQ2Map,
    sweeps: *const QuakeQ2Sweep,
    count: usize,
    traces: *mut QuakeQ2Trace,
) -> QuakeStatus {
    guard(|| {
        let traces = traces.cast::<core::mem::MaybeUninit<QuakeQ2Trace>>();
        // SAFETY: the header's rules.
        let (QuakeQ2Map(map), sweeps, traces) = unsafe {
            (borrow(map, "map")?, slice(sweeps.cast::<Sweep>(), count, "sweeps")?, slice_mut(traces, count, "traces")?)
        };
        for (sweep, trace) in sweeps.iter().zip(traces) {
            trace.write(map.trace(sweep).into());
        }
        Ok(())
    })
}

/// Sweeps a box against one body alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_trace_body(
    map: *const QuakeQ2Map,
    body: *const QuakeQ2Body,
    sweep: *const QuakeQ2Sweep,
    trace: *mut QuakeQ2Trace,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Map(map), &body, sweep, trace) =
            unsafe { (borrow(map, "map")?, borrow(body, "body")?, borrow_sweep(sweep)?, output(trace, "trace")?) };
        trace.write(map.trace_body(&body.into(), sweep).into());
        Ok(())
    })
}

/// One body's contents at a point of three floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_map_body_contents(
    map: *const QuakeQ2Map,
    body: *const QuakeQ2Body,
    point: *const f32,
    contents: *mut u32,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Map(map), &body, point, contents) =
            unsafe { (borrow(map, "map")?, borrow(body, "body")?, vector(point)?, output(contents, "contents")?) };
        contents.write(map.body_contents(&body.into(), point).bits());
        Ok(())
    })
}
