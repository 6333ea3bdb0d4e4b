//! Lists of spans, laid out for vector loads.

use alloc::vec::Vec;
use core::ops::Range;

use crate::kernel::MAX_LANES;

/// The surface number of the pixels that no surface covers.
pub const BACKGROUND: u32 = u32::MAX;

/// The bits of a column in a packed place; the row is above them.
pub const COLUMN_BITS: u32 = 14;
pub const COLUMN_MASK: i32 = (1 << COLUMN_BITS) - 1;

/// Stretches of pixels, each within a row. Both slices go on for a vector after the last.
#[derive(Clone, Copy)]
pub struct Spans<'a> {
    pub count: usize,
    /// The first pixel's column and row.
    pub places: &'a [i32],
    pub lengths: &'a [i32],
}

/// A growing list of spans.
#[derive(Default)]
pub struct SpanList {
    pub len: usize,
    pub(super) places: Vec<i32>,
    pub(super) lengths: Vec<i32>,
}

impl SpanList {
    /// Makes room for a vector of spans, and the slack after it.
    #[inline(always)]
    pub(super) fn reserve(&mut self) {
        if self.places.len() < self.len + 2 * MAX_LANES {
            let room = self.len * 3 / 2 + 16 * MAX_LANES;
            self.places.resize(room, 0);
            self.lengths.resize(room, 0);
        }
    }

    pub fn push(&mut self, x: i32, y: i32, length: i32) {
        self.reserve();
        (self.places[self.len], self.lengths[self.len]) = (x | y << COLUMN_BITS, length);
        self.len += 1;
    }

    pub fn get(&self, range: Range<usize>) -> Spans<'_> {
        Spans { count: range.len(), places: &self.places[range.start..], lengths: &self.lengths[range.start..] }
    }
}

/// The spans of one band.
#[derive(Default)]
pub struct BandSpans {
    pub list: SpanList,
    /// The surfaces that have spans here, in order, each with the end of them in `list`.
    ends: Vec<(u32, usize)>,
}

impl BandSpans {
    pub(super) fn clear(&mut self) {
        self.list.len = 0;
        self.ends.clear();
    }

    /// Each surface's number and spans, from front to back.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, Spans<'_>)> {
        self.ends.iter().enumerate().map(|(index, &(surface, end))| {
            let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous].1);
            (surface, self.list.get(start..end))
        })
    }

    /// Gives `surface` the spans that nobody has yet.
    #[inline(always)]
    pub(super) fn assign(&mut self, surface: u32) {
        match self.ends.last_mut() {
            Some((last, end)) if *last == surface => *end = self.list.len,
            Some(&mut (_, end)) if end == self.list.len => {}
            None if self.list.len == 0 => {}
            _ => self.ends.push((surface, self.list.len)),
        }
    }
}
