//! Stage 2: from surfaces to the spans of them that can be seen, one band of rows at a time.
//!
//! id sweeps each row through a sorted list of all its edges. The same spans come from taking the surfaces front to
//! back and letting each claim the pixels that are still free, which needs no sorting, takes a vector of rows at a
//! time, and can stop as soon as the band is full. A sweep is left for the few rows where order is not that simple.

mod coverage;
mod spans;
mod sweep;

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use quake_simd::{SimdLevel, dispatch};

use crate::camera::Lens;
use crate::geometry::{Surface, Surfaces};
use crate::kernel::{MAX_LANES, lane_numbers, lanes, load, store};
use coverage::Coverage;
pub use spans::{BACKGROUND, BandSpans, COLUMN_BITS, COLUMN_MASK, SpanList, Spans};
use sweep::Sweep;

/// The columns that a surface covers in a block: a vector of rows. `right` is below `left` where it covers none, and
/// equal to it where it shows only between two pixels.
#[derive(Clone, Copy)]
struct Strip {
    surface: u32,
    block: u32,
    /// The strip before this one in its block, or `NO_STRIP`.
    previous: u32,
    left: [i32; MAX_LANES],
    right: [i32; MAX_LANES],
}

const NO_STRIP: u32 = u32::MAX;
const ABSENT: [i32; 2] = [COLUMN_MASK, 0];

/// Beyond this many strips of one rank in a block, sweeping its rows is cheaper than comparing every pair.
const MOST_COMPARED: usize = 200;

#[derive(Default)]
pub struct Scanner {
    coverage: Coverage,
    /// Those of the rank being scanned.
    strips: Vec<Strip>,
    /// For each block, its last strip.
    last_strips: Vec<u32>,
    /// For each block, a bit for each row that has to be swept.
    tangled: Vec<u64>,
    sweep: Sweep,
}

impl Scanner {
    pub fn scan(&mut self, level: SimdLevel, lens: &Lens, surfaces: &Surfaces, rows: Range<i32>, out: &mut BandSpans) {
        out.clear();
        dispatch!(level, simd => self.scan_with(simd, lens, surfaces, rows, out));
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&mut self, simd: S, lens: &Lens, surfaces: &Surfaces, rows: Range<i32>, out: &mut BandSpans) {
        let blocks = rows.len().div_ceil(lanes::<S>());
        self.coverage.reset(lens, &rows, lanes::<S>());
        self.last_strips.clear();
        self.last_strips.resize(blocks, NO_STRIP);
        self.tangled.clear();
        self.tangled.resize(blocks, 0);

        let (list, mut next) = (&surfaces.list, 0);
        while next < list.len() && !self.coverage.is_full() {
            let (first, leader) = (next, &list[next]);
            next += 1;
            while !leader.see_through && list.get(next).is_some_and(|surface| surface.rank == leader.rank) {
                next += 1;
            }

            self.strips.clear();
            let mut any_tangled = 0;
            for number in first..next {
                any_tangled |= self.add_strips(simd, lens, surfaces, number as u32, &rows, next - first > 1);
            }
            if any_tangled != 0 {
                self.untangle(lens, surfaces, first..next, rows.start, lanes::<S>());
            }
            for strip in &self.strips {
                self.last_strips[strip.block as usize] = NO_STRIP;
                let (left, right) = (load(simd, &strip.left, 0), load(simd, &strip.right, 0));
                self.coverage.claim(simd, strip.block as usize, [left, right], !leader.see_through, &mut out.list);
                out.assign(strip.surface);
            }
        }

        if !self.coverage.is_full() {
            for block in 0..blocks {
                let in_band = (lane_numbers(simd) + (block * lanes::<S>()) as i32).simd_lt(rows.len() as i32);
                let columns = [S::i32s::splat(simd, lens.left), in_band.to_vector() & lens.right];
                self.coverage.claim(simd, block, columns, true, &mut out.list);
            }
            out.assign(BACKGROUND);
        }
    }

    /// Adds a surface's strips, and returns a non-zero value if it marked any row as tangled.
    #[inline(always)]
    fn add_strips<S: Simd>(
        &mut self,
        simd: S,
        lens: &Lens,
        surfaces: &Surfaces,
        number: u32,
        band: &Range<i32>,
        has_equals: bool,
    ) -> u64 {
        let surface: &Surface = &surfaces.list[number as usize];
        let (top, bottom) = (surface.rows.start.max(band.start), surface.rows.end.min(band.end));
        if top >= bottom {
            return 0;
        }
        let mut any_tangled = 0;
        for block in (top - band.start) as usize / lanes::<S>()..((bottom - band.start) as usize).div_ceil(lanes::<S>())
        {
            let y = lane_numbers(simd) + (band.start + (block * lanes::<S>()) as i32);
            let (mut left, mut right) = (S::i32s::splat(simd, i32::MAX), S::i32s::splat(simd, i32::MAX - 1));
            // Each counts down from 0.
            let (mut openings, mut closings) = (S::i32s::splat(simd, 0), S::i32s::splat(simd, 0));
            for edge in surfaces.edges_of(surface) {
                let crosses = y.simd_lt(edge.bottom) & !y.simd_lt(edge.top);
                let x = (y - edge.top) * edge.step + edge.x;
                let opening = S::mask32s::splat(simd, edge.opens);
                let (opens, closes) = (crosses & opening, crosses & !opening);
                (left, right) = (opens.select(x, left), closes.select(x, right));
                (openings, closings) = (openings + opens.to_vector(), closings + closes.to_vector());
            }

            let in_band = y.simd_lt(band.end);
            let is_present = left.simd_lt(right) & in_band;
            let first = (left >> lens.edge_bits).max(lens.left).min(lens.right);
            let end = (right >> lens.edge_bits).max(lens.left).min(lens.right);
            // Two edges at the very same x hide nothing, but their order says whether they divide the span behind.
            let is_tie = left.simd_eq(right) & first.simd_gt(lens.left) & first.simd_lt(lens.right);
            let mut is_tangled = (is_tie | openings.min(closings).simd_lt(-1)) & in_band;
            let first = is_present.select(first, S::i32s::splat(simd, ABSENT[0]));
            let end = is_present.select(end, S::i32s::splat(simd, ABSENT[1]));

            let previous = self.last_strips[block];
            if has_equals {
                self.last_strips[block] = self.strips.len() as u32;
                let (mut other, mut compared) = (previous, 0);
                while let Some(strip) = self.strips.get(other as usize) {
                    let (other_first, other_end): (S::i32s, S::i32s) =
                        (load(simd, &strip.left, 0), load(simd, &strip.right, 0));
                    is_tangled |= first.simd_lt(other_end) & other_first.simd_lt(end);
                    (other, compared) = (strip.previous, compared + 1);
                    if compared == MOST_COMPARED {
                        is_tangled = in_band;
                        break;
                    }
                }
            }
            self.tangled[block] |= is_tangled.to_bitmask();
            any_tangled |= is_tangled.to_bitmask();

            let mut strip = Strip::absent(number, block as u32, previous);
            store(first, &mut strip.left, 0);
            store(end, &mut strip.right, 0);
            self.strips.push(strip);
        }
        any_tangled
    }

    /// Replaces what the strips say of each tangled row by the result of sweeping it.
    #[inline(never)]
    fn untangle(&mut self, lens: &Lens, surfaces: &Surfaces, group: Range<usize>, band_top: i32, lanes: usize) {
        let strip_count = self.strips.len();
        for block in 0..self.tangled.len() {
            let tangled = core::mem::take(&mut self.tangled[block]);
            for lane in (0..lanes).filter(|lane| tangled >> lane & 1 != 0) {
                let y = band_top + (block * lanes + lane) as i32;
                for strip in self.strips.iter_mut().filter(|strip| strip.block == block as u32) {
                    [strip.left[lane], strip.right[lane]] = ABSENT;
                }
                for &(surface, columns) in self.sweep.row(lens, surfaces, group.clone(), y) {
                    let is_free = |strip: &Strip| {
                        (strip.surface, strip.block) == (surface, block as u32) && strip.right[lane] < strip.left[lane]
                    };
                    let index = self.strips.iter().position(is_free).unwrap_or_else(|| {
                        self.strips.push(Strip::absent(surface, block as u32, NO_STRIP));
                        self.strips.len() - 1
                    });
                    let strip = &mut self.strips[index];
                    [strip.left[lane], strip.right[lane]] = columns;
                }
            }
        }
        if self.strips.len() > strip_count {
            self.strips.sort_unstable_by_key(|strip| (strip.surface, strip.block));
        }
    }
}

impl Strip {
    #[inline(always)]
    fn absent(surface: u32, block: u32, previous: u32) -> Self {
        Self { surface, block, previous, left: [ABSENT[0]; MAX_LANES], right: [ABSENT[1]; MAX_LANES] }
    }
}
