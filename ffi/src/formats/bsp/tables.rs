//! Copying ranges of a map's tables.

use quake_formats::bsp::{Bsp, Record, SurfaceEdge, Table};

use super::records::{
    QuakeBspClipNode, QuakeBspFace, QuakeBspLeaf, QuakeBspModel, QuakeBspNode, QuakeBspPlane, QuakeBspTexInfo,
};
use super::{QuakeBsp, fill};
use crate::call::found;
use crate::pointer::{borrow, outputs};
use crate::status::{QuakeStatus, guard};

unsafe fn copy<T: Record, C>(
    bsp: *const QuakeBsp,
    (first, count, out): (usize, usize, *mut C),
    table: impl Fn(&Bsp<'static>) -> Table<'static, T>,
    convert: impl Fn(&Bsp<'static>, T) -> C,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (bsp, out) = unsafe { (&borrow(bsp, "bsp")?.bsp, outputs(out, count, "out")?) };
        let end = found(first.checked_add(count).filter(|&end| end <= table(bsp).len()))?;
        fill(out, table(bsp).slice(first..end).iter().map(|record| convert(bsp, record)));
        Ok(())
    })
}

fn plain<T, C: From<T>>(_: &Bsp<'_>, record: T) -> C {
    record.into()
}

fn signed_edge(_: &Bsp<'_>, SurfaceEdge { edge, reversed }: SurfaceEdge) -> i32 {
    if reversed { -edge.cast_signed() } else { edge.cast_signed() }
}

/// Writes `count` planes from number `first` on. Here and for the other tables, a range that passes the end gives
/// `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_planes(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut QuakeBspPlane,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::planes, plain) }
}

/// Writes `count` vertices from number `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_vertices(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut [f32; 3],
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::vertices, plain) }
}

/// Writes `count` edges, each as its two vertices, from number `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_edges(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut [u32; 2],
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::edges, |_, edge| edge.vertices) }
}

/// Writes `count` surface edges, each as an edge that is negated if the face runs along it backwards, from number
/// `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_surface_edges(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut i32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::surface_edges, signed_edge) }
}

/// Writes `count` faces from number `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_faces(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut QuakeBspFace,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::faces, QuakeBspFace::new) }
}

/// Writes `count` texinfos from number `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_texinfos(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut QuakeBspTexInfo,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::texinfos, plain) }
}

/// Writes `count` nodes from number `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_nodes(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut QuakeBspNode,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::nodes, plain) }
}

/// Writes `count` leaves from number `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_leaves(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut QuakeBspLeaf,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::leaves, plain) }
}

/// Writes `count` leaf faces, each as a face, from number `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_leaf_faces(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut u32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::leaf_faces, plain) }
}

/// Writes `count` clip nodes from number `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_clip_nodes(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut QuakeBspClipNode,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::clip_nodes, plain) }
}

/// Writes `count` models from number `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_models(
    bsp: *const QuakeBsp,
    first: usize,
    count: usize,
    out: *mut QuakeBspModel,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { copy(bsp, (first, count, out), Bsp::models, plain) }
}
