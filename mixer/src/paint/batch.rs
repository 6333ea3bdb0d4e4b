//! The mixing kernels. They add up several voices in registers, and touch the bus once for all of them.

use fearless_simd::{i8x32, i16x32, i32x16, prelude::*};
use quake_simd::SimdLevel;

use super::TILE;

/// As many 8-bit voices as can be added up in 16 bits.
const BATCH: usize = 8;

/// One voice's cells, from the start of the bus on, and what to multiply them by on each side.
#[derive(Clone, Copy)]
pub(super) struct Run<'a, T> {
    tiles: &'a [[T; TILE]],
    /// Each side's gain as the pairs (gain, 0) and (0, gain), ready to be broadcast straight from memory.
    gains: [[[i16; 2]; 2]; 2],
}

/// The sums of a tile, in two halves.
type Sums<S> = (i32x16<S>, i32x16<S>);

/// How a sample is stored: as `i8` or `i16`.
pub(super) trait Cell: Copy + Default + 'static {
    /// The gains of the runs that add up to a voice with these sides.
    fn gains(sides: [u32; 2]) -> impl Iterator<Item = [i16; 2]>;

    /// The left and right sums of one tile of at most [`BATCH`] runs.
    fn sum<S: Simd>(simd: S, runs: &[Run<'_, Self>], tile: usize) -> [Sums<S>; 2];
}

impl Cell for i8 {
    #[inline(always)]
    fn gains(sides: [u32; 2]) -> impl Iterator<Item = [i16; 2]> {
        // Quirk: an 8-bit sound has 32 levels, eight apart, and gets no louder than full.
        core::iter::once(sides.map(|side| (side.min(255) >> 3) as i16))
    }

    #[inline(always)]
    fn sum<S: Simd>(simd: S, runs: &[Run<'_, Self>], tile: usize) -> [Sums<S>; 2] {
        let [mut left, mut right] = [i16x32::splat(simd, 0); 2];
        for run in runs {
            let (low, high) = i8x32::load_array_ref(simd, &run.tiles[tile]).widen();
            let cells = low.combine(high);
            left += cells * run.gains[0][0][0];
            right += cells * run.gains[1][0][0];
        }
        let (left, right) = (left.widen(), right.widen());
        [(left.0 << 3, left.1 << 3), (right.0 << 3, right.1 << 3)]
    }
}

impl Cell for i16 {
    #[inline(always)]
    fn gains(mut sides: [u32; 2]) -> impl Iterator<Item = [i16; 2]> {
        // Merged static voices can be louder than 16 bits allow. Taking off a multiple of 256 changes no rounding.
        const LOUDEST: u32 = 127 * 256;
        core::iter::from_fn(move || {
            let gains = sides.map(|side| side.min(LOUDEST));
            sides = [sides[0] - gains[0], sides[1] - gains[1]];
            (gains != [0; 2]).then_some(gains.map(|gain| gain as i16))
        })
    }

    #[inline(always)]
    fn sum<S: Simd>(simd: S, runs: &[Run<'_, Self>], tile: usize) -> [Sums<S>; 2] {
        let [mut even, mut odd] = [[i32x16::splat(simd, 0); 2]; 2];
        for run in runs {
            let cells = i16x32::load_array_ref(simd, &run.tiles[tile]);
            for side in 0..2 {
                // A dot product with (gain, 0) or (0, gain) widens and multiplies in one step, with no shuffle.
                let [on_even, on_odd] = run.gains[side];
                // Quirk: each voice is rounded down by itself, so products cannot be added before the shift.
                even[side] += cells.pairwise_dot_product(repeat_pair(simd, on_even)) >> 8;
                odd[side] += cells.pairwise_dot_product(repeat_pair(simd, on_odd)) >> 8;
            }
        }
        [even[0].interleave(odd[0]), even[1].interleave(odd[1])]
    }
}

#[inline(always)]
fn repeat_pair<S: Simd>(simd: S, pair: [i16; 2]) -> i16x32<S> {
    i32x16::splat(simd, bytemuck::cast(pair)).bitcast()
}

/// Runs that wait to be added to one bus.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a, T> {
    runs: [Run<'a, T>; BATCH],
    count: usize,
}

impl<'a, T: Cell> Batch<'a, T> {
    pub(super) const EMPTY: Self = Self { runs: [Run { tiles: &[], gains: [[[0; 2]; 2]; 2] }; BATCH], count: 0 };

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn is_full(&self) -> bool {
        self.count == BATCH
    }

    /// Adds a run, which must have at least as many cells as the bus.
    #[inline(always)]
    pub(super) fn push(&mut self, cells: &'a [T], gains: [i16; 2]) {
        self.runs[self.count] = Run { tiles: cells.as_chunks().0, gains: gains.map(|gain| [[gain, 0], [0, gain]]) };
        self.count += 1;
    }

    #[inline(never)]
    pub(super) fn drain_into(&mut self, level: SimdLevel, [left, right]: [&mut [i32]; 2]) {
        let runs = &self.runs[..core::mem::take(&mut self.count)];
        quake_simd::dispatch!(level, simd => add_runs(simd, runs, left, right));
    }
}

#[inline(always)]
fn add_runs<S: Simd, T: Cell>(simd: S, runs: &[Run<'_, T>], left: &mut [i32], right: &mut [i32]) {
    for (tile, (left, right)) in left.as_chunks_mut().0.iter_mut().zip(right.as_chunks_mut().0).enumerate() {
        let [left_sums, right_sums] = T::sum(simd, runs, tile);
        add_tile(simd, left_sums, left);
        add_tile(simd, right_sums, right);
    }
}

#[inline(always)]
fn add_tile<S: Simd>(simd: S, sums: Sums<S>, tile: &mut [i32; TILE]) {
    let (low, high) = tile.split_at_mut(TILE / 2);
    (i32x16::from_slice(simd, low) + sums.0).store_slice(low);
    (i32x16::from_slice(simd, high) + sums.1).store_slice(high);
}
