use bytemuck::Zeroable;
use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::kernel::{MAX_LANES, lanes, ramp, store, store_chosen};
use crate::scan::{COLUMN_BITS, COLUMN_MASK};

/// The most pixels in a run.
pub const RUN: usize = 8;
/// A batch is drawn when it has this many runs, so that it and its colours stay in the first-level cache.
const BATCH: usize = 128;
/// A batch can overshoot by a vector, and is read and written by whole vectors.
pub const ROOM: usize = BATCH + 2 * MAX_LANES;

pub const COUNT_SHIFT: u32 = 2 * COLUMN_BITS;

/// A quantity at each run's first pixel, and its change from one pixel to the next.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Ramps {
    pub start: [i32; ROOM],
    pub step: [i32; ROOM],
}

/// A batch of runs. Whoever fills it fills what its material and finish will read.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub struct Runs {
    /// The first pixel's column and row, and above them one less than the number of pixels.
    pub places: [i32; ROOM],
    /// Texture coordinates, in 16.16.
    pub s: Ramps,
    pub t: Ramps,
    /// 1/z, times `DEPTH_SCALE`.
    pub depth: Ramps,
    pub darkness: Ramps,
    pub len: usize,
}

impl Ramps {
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, at: usize, chosen: Option<S::mask32s>, start: S::i32s, step: S::i32s) {
        store_chosen::<S>(start, chosen, &mut self.start, at);
        store_chosen::<S>(step, chosen, &mut self.step, at);
    }

    /// As `put`, where all runs have the same step.
    #[inline(always)]
    pub fn put_parallel<S: Simd>(&mut self, at: usize, chosen: Option<S::mask32s>, start: S::i32s, step: i32) {
        store_chosen::<S>(start, chosen, &mut self.start, at);
        store(S::i32s::splat(start.token(), step), &mut self.step, at);
    }

    /// The values along one run.
    #[inline(always)]
    pub fn along<S: Simd>(&self, simd: S, run: usize) -> i32x8<S> {
        ramp(simd, self.start[run], self.step[run])
    }
}

impl Runs {
    /// Where the next runs go. Saying that it is within a batch spares checking every store.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.len % BATCH
    }

    /// Completes the runs whose ramps were just put at the end. `counts` may exceed a run.
    #[inline(always)]
    pub fn commit<S: Simd>(&mut self, chosen: Option<S::mask32s>, places: S::i32s, counts: S::i32s) {
        let (at, places) = (self.end(), places | ((counts.min(RUN as i32) - 1) << COUNT_SHIFT));
        store_chosen::<S>(places, chosen, &mut self.places, at);
        self.len =
            at + if let Some(chosen) = chosen { chosen.to_bitmask().count_ones() as usize } else { lanes::<S>() };
    }

    /// As `commit`, for one run.
    #[inline(always)]
    pub fn commit_one(&mut self, x: i32, y: i32, count: i32) {
        self.places[self.len] = x | y << COLUMN_BITS | (count.min(RUN as i32) - 1) << COUNT_SHIFT;
        self.len += 1;
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len >= BATCH
    }
}

/// A run's column, row and number of pixels.
#[inline(always)]
pub fn unpack(place: i32) -> (i32, i32, i32) {
    (place & COLUMN_MASK, place >> COLUMN_BITS & COLUMN_MASK, (place >> COUNT_SHIFT) + 1)
}
