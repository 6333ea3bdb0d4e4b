//! Which pixels of a band are taken, as one bit each. A lane holds a word of one row.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::{COLUMN_BITS, SpanList};
use crate::camera::Lens;
use crate::kernel::{lane_numbers, lanes, load, lowest_bit, power_of_two, store, store_chosen};

/// Pixels to a word. Leaving out the sign bit lets a shift span a whole word.
const WORD: i32 = 31;

#[derive(Default)]
pub struct Coverage {
    /// For each block of rows, for each word: a vector of the pixels taken, then a vector of the pixels at which a
    /// span must start anew.
    bits: Vec<i32>,
    words_a_row: usize,
    top: i32,
    free_pixels: i32,
}

impl Coverage {
    pub fn reset(&mut self, lens: &Lens, rows: &Range<i32>, lanes: usize) {
        self.words_a_row = (lens.right / WORD + 1) as usize;
        self.top = rows.start;
        self.free_pixels = lens.width() * rows.len() as i32;
        self.bits.clear();
        self.bits.resize(rows.len().next_multiple_of(lanes) * self.words_a_row * 2, 0);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.free_pixels == 0
    }

    /// Adds to `spans` the free pixels from `left` up to `right` in each row of a block. If `hides`, they are taken.
    #[inline(always)]
    pub fn claim<S: Simd>(
        &mut self,
        simd: S,
        block: usize,
        [left, right]: [S::i32s; 2],
        hides: bool,
        spans: &mut SpanList,
    ) {
        let zero = S::i32s::splat(simd, 0);
        let rows = (lane_numbers(simd) + (self.top + (block * lanes::<S>()) as i32)) << COLUMN_BITS;
        let hiding = if hides { -1 } else { 0 };
        // Quirk: a surface that shows only between two pixels still ends the span behind it.
        let divides = left.simd_eq(right).to_vector() & hiding;
        let (mut span_start, mut is_open, mut carry, mut claimed) = (zero, zero.simd_lt(zero), zero, zero);

        for word in left.reduce_min() as u32 / WORD as u32..right.reduce_max() as u32 / WORD as u32 + 1 {
            let column = word as i32 * WORD;
            let at = (block * self.words_a_row + word as usize) * 2 * lanes::<S>();
            let bits = &mut self.bits[at..at + 2 * lanes::<S>()];
            let (taken, divided): (S::i32s, S::i32s) = (load(simd, bits, 0), load(simd, bits, lanes::<S>()));
            let first_bit = power_of_two(simd, (left - column).max(0).min(WORD));
            let end_bit = power_of_two(simd, (right - column).max(0).min(WORD));
            let shown = -first_bit & (end_bit - 1) & !taken;
            store(taken | (shown & hiding), bits, 0);
            store(divided | (first_bit & divides & !left.simd_lt(column).to_vector()), bits, lanes::<S>());

            let after_shown = (shown << 1) | carry;
            let mut starts = shown & (!after_shown | divided);
            let mut ends = after_shown & (!shown | divided) & i32::MAX;
            carry = shown >> (WORD as u32 - 1);
            while (starts | ends).simd_gt(0).any_true() {
                let opens = starts.simd_gt(0) & !is_open;
                span_start = opens.select(lowest_bit::<S>(starts) + column, span_start);
                starts &= starts + opens.to_vector();
                let closes = ends.simd_gt(0);
                let length = lowest_bit::<S>(ends) + column - span_start;
                ends &= ends - 1;
                is_open = (is_open | opens) & !closes;

                spans.reserve();
                store_chosen::<S>(span_start | rows, Some(closes), &mut spans.places, spans.len);
                store_chosen::<S>(length, Some(closes), &mut spans.lengths, spans.len);
                spans.len += closes.to_bitmask().count_ones() as usize;
                claimed += length & closes.to_vector();
            }
        }
        self.free_pixels -= claimed.reduce_sum() & hiding;
    }
}
