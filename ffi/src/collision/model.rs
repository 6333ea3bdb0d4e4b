//! Brush models, and moves against one body or a list of them.

use alloc::vec::Vec;

use quake_collision::{Candidate, Hull, HullSizes, Model, Obstacle, trace_among};

use super::hull::{self, QuakeHull};
use super::types::{self, QuakeBox, QuakeSegment, QuakeTrace, QuakeTraceRule};
use crate::pointer::{borrow, free_handle, into_handle, output, slice};
use crate::status::{Failure, QUAKE_ERROR_NOT_FOUND, QuakeError, QuakeStatus, guard, guard_explaining};

/// The world, a door or a lift: a hull for each size of mover. It is immutable, so any number of threads may use it.
pub struct QuakeBrushModel(());

/// A shape at a place.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeObstacle {
    /// A brush model, or NULL for a solid box.
    pub model: *const QuakeBrushModel,
    /// Where it is.
    pub origin: [f32; 3],
    /// Without a model, the box around the origin.
    pub bounds: QuakeBox,
}

/// A body that a move may hit.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeCandidate {
    /// Its shape and place.
    pub obstacle: QuakeObstacle,
    /// The mover's box against this body. Missiles are larger against monsters.
    pub mover: QuakeBox,
    /// What a trace calls it: at most `INT32_MAX`.
    pub id: u32,
}

pub(crate) unsafe fn model<'a>(model: *const QuakeBrushModel) -> Result<&'a Model, Failure> {
    // SAFETY: a `QuakeBrushModel` pointer points to a `Model`.
    unsafe { borrow(model.cast(), "model") }
}

impl QuakeObstacle {
    #[inline]
    pub(crate) unsafe fn read<'a>(&self) -> Obstacle<'a> {
        // SAFETY: the caller promises NULL or a live model.
        match unsafe { self.model.cast::<Model>().as_ref() } {
            Some(model) => Obstacle::brush(model, self.origin.into()),
            None => Obstacle::solid_box(self.bounds.into(), self.origin.into()),
        }
    }
}

/// Makes a model of a host's own hulls: 3 for Quake's sizes, 4 for Half-Life's or 6 for Hexen II's. It shares their
/// data, and they may be freed. `bounds` is the model's box as a file gives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_brush_model_new(
    hulls: *const *const QuakeHull,
    hull_count: usize,
    bounds: *const QuakeBox,
    out: *mut *mut QuakeBrushModel,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (out, bounds) = (output(out, "out")?, *borrow(bounds, "bounds")?);
            let hulls = slice(hulls, hull_count, "hulls")?.iter().map(|&each| hull::hull(each).cloned());
            let hulls = hulls.collect::<Result<Vec<Hull>, _>>()?;
            let sizes = [HullSizes::HalfLife, HullSizes::Hexen2].into_iter().find(|it| it.boxes().len() == hull_count);
            let model = Model::new(hulls, sizes.unwrap_or_default(), bounds.into()).map_err(Failure::argument)?;
            out.write(into_handle(model).cast());
            Ok(())
        })
    }
}

/// Frees a model from `quake_brush_model_new`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_brush_model_free(model: *mut QuakeBrushModel) {
    // SAFETY: the header's rules.
    unsafe { free_handle(model.cast::<Model>()) }
}

/// A model's box as the file gives it. Engines grow it by 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_brush_model_bounds(model: *const QuakeBrushModel, out: *mut QuakeBox) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(out, "out")?.write(self::model(model)?.bounds().into());
        Ok(())
    })
}

/// One of a model's hulls, which belongs to the model: 0 for a point, 1 for a player, 2 for a large monster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_brush_model_hull(
    model: *const QuakeBrushModel,
    index: u32,
    out: *mut *const QuakeHull,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (out, hull) = (output(out, "out")?, self::model(model)?.hulls().get(index as usize));
        out.write(core::ptr::from_ref(hull.ok_or_else(|| Failure::new(QUAKE_ERROR_NOT_FOUND, "no such hull"))?).cast());
        Ok(())
    })
}

/// Moves the box `mover` along `segment` against one obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_obstacle_trace(
    obstacle: *const QuakeObstacle,
    rule: QuakeTraceRule,
    segment: *const QuakeSegment,
    mover: *const QuakeBox,
    out: *mut QuakeTrace,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (out, segment, mover) = (output(out, "out")?, *borrow(segment, "segment")?, *borrow(mover, "mover")?);
        let grown = borrow(obstacle, "obstacle")?.read().grown_by(mover.into());
        out.write(grown.trace(types::rule(rule)?, segment.into()).into());
        Ok(())
    })
}

/// Moves a box along `segment` among candidates, as id's server does. The first is the world, and their order decides
/// ties. This is for hosts that keep their own area tree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_candidates_trace(
    candidates: *const QuakeCandidate,
    count: usize,
    segment: *const QuakeSegment,
    out: *mut QuakeTrace,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (out, segment) = (output(out, "out")?, *borrow(segment, "segment")?);
        let candidates = slice(candidates, count, "candidates")?.iter().map(|candidate| Candidate {
            id: candidate.id,
            obstacle: candidate.obstacle.read(),
            mover_size: candidate.mover.into(),
        });
        out.write(trace_among(segment.into(), candidates).into());
        Ok(())
    })
}
