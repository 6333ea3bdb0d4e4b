//! The BSPX brush list.

use alloc::vec::Vec;

use super::QuakeBsp;
use crate::call::ask;
use crate::pointer::{borrow, free_handle, into_handle, output};
use crate::status::{Failure, QuakeError, QuakeStatus, guard};

/// The brushes that a map was compiled from. It is a copy, and does not need the map.
pub struct QuakeBspBrushes {
    brushes: Vec<QuakeBspBrush>,
    /// What the brushes point into.
    _planes: Vec<Vec<[f32; 4]>>,
}

/// A convex solid: a box, cut by planes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspBrush {
    /// Its other sides, each as an outward normal and a distance. The list of brushes owns them.
    pub planes: *const [f32; 4],
    /// How many there are.
    pub plane_count: usize,
    /// The model that it is part of.
    pub model: u32,
    /// What it is made of.
    pub contents: i32,
    /// The box's least corner.
    pub mins: [f32; 3],
    /// Its greatest corner.
    pub maxs: [f32; 3],
}

/// Reads the BSPX lump `BRUSHLIST`. A map without one has no brushes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_brushes_new(
    bsp: *const QuakeBsp,
    brushes: *mut *mut QuakeBspBrushes,
    error: *mut QuakeError,
) -> QuakeStatus {
    let read = |map: &QuakeBsp| {
        let models = map.bsp.brushes().map_err(Failure::format)?;
        let all = models.iter().flat_map(|list| list.brushes.iter().map(|brush| (list.model as u32, brush)));
        let converted = all.map(|(model, brush)| {
            let sides = brush.planes().map(|side| [side.normal.x, side.normal.y, side.normal.z, side.dist]);
            let (sides, contents, bounds) = (sides.collect::<Vec<_>>(), brush.contents().0, brush.bounds());
            let (mins, maxs) = (bounds.min.into(), bounds.max.into());
            (QuakeBspBrush { planes: sides.as_ptr(), plane_count: sides.len(), model, contents, mins, maxs }, sides)
        });
        let (brushes, _planes) = converted.unzip();
        Ok(into_handle(QuakeBspBrushes { brushes, _planes }))
    };
    // SAFETY: the header's rules.
    unsafe { ask(bsp, brushes, error, read) }
}

/// Points `array` at the brushes, which last until the handle is freed, and gives their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_brushes_get(
    brushes: *const QuakeBspBrushes,
    array: *mut *const QuakeBspBrush,
    count: *mut usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (list, array, count) =
            unsafe { (borrow(brushes, "brushes")?, output(array, "array")?, output(count, "count")?) };
        array.write(list.brushes.as_ptr());
        count.write(list.brushes.len());
        Ok(())
    })
}

/// Frees a list of brushes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_brushes_free(brushes: *mut QuakeBspBrushes) {
    // SAFETY: the header's rules.
    unsafe { free_handle(brushes) }
}
