//! Clips and projects edges, one in each lane.

use fearless_simd::prelude::*;

use crate::camera::{Camera, Lens, NEAREST};
use crate::kernel::{dot, truncate};

/// Bits 0 to 3: it leaves the view through the left side, enters there, leaves through the right side, enters there.
pub const CROSSINGS: i32 = 15;
pub const CROSSES_LEFT: i32 = 3;
pub const CROSSES_RIGHT: i32 = 12;
/// Some side has cut it short.
pub const CUT: i32 = 16;
/// Nothing of it is in view.
pub const GONE: i32 = 32;
/// It crosses no row.
pub const FLAT: i32 = 64;
/// It runs upwards, so its face lies to its right.
pub const OPENS: i32 = 128;

pub type Points<S> = [<S as Simd>::f32s; 3];

pub struct Projected<S: Simd> {
    pub flags: S::i32s,
    pub x: S::i32s,
    pub step: S::i32s,
    pub top: S::i32s,
    pub bottom: S::i32s,
    pub nearness: S::f32s,
    /// Where it crosses the left and the right side, if it does.
    pub crossings: [Points<S>; 2],
}

/// Projects the edges from `start` to `end`, after clipping each against its set of `sides`.
#[inline(always)]
pub fn project<S: Simd>(
    simd: S,
    lens: &Lens,
    camera: &Camera,
    [mut start, mut end]: [Points<S>; 2],
    sides: S::i32s,
) -> Projected<S> {
    let none = S::i32s::splat(simd, 0);
    let (mut flags, mut crossings, mut sides) = (none, [start; 2], sides);
    for (side, plane) in camera.sides.iter().enumerate() {
        let applies = (sides & (1 << side)).simd_gt(0);
        let (from, to) = (dot::<S>(start, plane.normal) - plane.dist, dot::<S>(end, plane.normal) - plane.dist);
        let (start_out, end_out) = (from.simd_lt(0.0) & applies, to.simd_lt(0.0) & applies);
        if !(start_out | end_out).any_true() {
            continue;
        }
        let (gone, enters, leaves) = (start_out & end_out, start_out & !end_out, end_out & !start_out);
        // Quirk: id cuts from the start, so the two faces of an edge may round differently and leave a crack.
        let turns = enters & S::mask32s::splat(simd, lens.is_beyond_id);
        let (from, to) = (turns.select(to, from), turns.select(from, to));
        let fraction = from / (from - to);
        for axis in 0..3 {
            let (base, goal) = (turns.select(end[axis], start[axis]), turns.select(start[axis], end[axis]));
            let cut = base + fraction * (goal - base);
            (start[axis], end[axis]) = (enters.select(cut, start[axis]), leaves.select(cut, end[axis]));
            if let Some(crossing) = crossings.get_mut(side) {
                crossing[axis] = cut;
            }
        }
        flags |= (leaves.to_vector() & (CUT | ((1 << (2 * side)) & CROSSINGS)))
            | (enters.to_vector() & (CUT | ((2 << (2 * side)) & CROSSINGS)))
            | (gone.to_vector() & GONE);
        sides = gone.select(none, sides);
    }

    let ([start_x, start_y, start_nearness], [end_x, end_y, end_nearness]) =
        (to_screen(simd, lens, camera, start), to_screen(simd, lens, camera, end));
    let opens = start_y.simd_gt(end_y);
    let (top_x, top_y) = (opens.select(end_x, start_x), opens.select(end_y, start_y));
    let (bottom_x, bottom_y) = (opens.select(start_x, end_x), opens.select(start_y, end_y));
    let (top, bottom) = (top_y.ceil(), bottom_y.ceil());
    let slope = (bottom_x - top_x) / (bottom_y - top_y);

    let unit = 1 << lens.edge_bits;
    // Quirk: the rounding is added as a float.
    let x = (top_x + (top - top_y) * slope) * unit as f32 + (unit - 1) as f32;
    let [least, most] = [lens.left, lens.right].map(|column| column * unit + unit / 2 - 1);
    Projected {
        flags: flags | (top.simd_eq(bottom).to_vector() & FLAT) | (opens.to_vector() & OPENS),
        x: truncate(simd, x).max(least).min(most),
        // Only an edge of a single row can be too steep to fit, and it is never stepped.
        step: truncate(simd, slope * unit as f32),
        top: top.to_int(),
        bottom: bottom.to_int(),
        nearness: start_nearness.max(end_nearness),
        crossings,
    }
}

/// Screen x and y, and 1/z.
#[inline(always)]
fn to_screen<S: Simd>(simd: S, lens: &Lens, camera: &Camera, [x, y, z]: Points<S>) -> Points<S> {
    let offset = [x - camera.eye.x, y - camera.eye.y, z - camera.eye.z];
    let nearness = S::f32s::splat(simd, 1.0) / dot::<S>(offset, camera.axes.forward).max(NEAREST);
    let x = nearness * lens.scale[0] * dot::<S>(offset, camera.axes.right) + lens.center[0];
    let y = -(nearness * lens.scale[1] * dot::<S>(offset, camera.axes.up)) + lens.center[1];
    let [[left, right], [top, bottom]] = lens.limits();
    [x.max(left).min(right), y.max(top).min(bottom), nearness]
}
