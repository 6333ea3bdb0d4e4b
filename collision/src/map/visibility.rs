//! Rows of bits that say which leaves a leaf may see.

use alloc::boxed::Box;
use alloc::vec;

use quake_formats::bsp::{Bsp, Lump, decompress_visibility};

#[derive(Clone, Debug)]
pub(super) struct Visibility {
    pub(super) row_len: usize,
    /// Expanded rows, or the lump as it is where those would be too large.
    data: Box<[u8]>,
    expanded: bool,
    /// Where each leaf's row starts in `data`. Leaves that see everything start at its end.
    starts: Box<[u32]>,
}

impl Visibility {
    /// Expands the rows if they fit in `budget` bytes.
    pub(super) fn new(bsp: &Bsp, budget: usize) -> Self {
        let (row_len, lump) = (bsp.visibility_row_len(), bsp.lump(Lump::Visibility));
        let rows = (0..bsp.leaves().len()).map(|leaf| bsp.compressed_visibility(leaf));
        let size = rows.clone().filter(|row| !row.is_empty()).count().saturating_mul(row_len);
        if size > budget {
            let starts = rows.map(|row| (lump.len() - row.len()) as u32).collect();
            return Self { row_len, data: lump.into(), expanded: false, starts };
        }
        let mut data = vec![0; size].into_boxed_slice();
        let mut filled = 0;
        let starts = rows.map(|row| {
            if row.is_empty() {
                return size as u32;
            }
            decompress_visibility(row, &mut data[filled..][..row_len]);
            filled += row_len;
            (filled - row_len) as u32
        });
        let starts = starts.collect();
        Self { row_len, data, expanded: true, starts }
    }

    pub(super) fn memory(&self) -> usize {
        self.data.len() + size_of_val(&*self.starts)
    }

    /// The part of a caller's buffer that a row fills.
    #[inline(always)]
    pub(super) fn fit<'a>(&self, row: &'a mut [u8]) -> &'a mut [u8] {
        let len = row.len().min(self.row_len);
        &mut row[..len]
    }

    /// Gives `visit` a leaf's row in stretches, each with its place. What it leaves out is zero.
    #[inline(always)]
    fn stretches(&self, leaf: u32, mut visit: impl FnMut(usize, &[u8])) {
        let mut data = self.starts.get(leaf as usize).map_or(&[][..], |&start| &self.data[start as usize..]);
        if self.expanded && !data.is_empty() {
            return visit(0, &data[..self.row_len]);
        }
        let mut place = 0;
        while place < self.row_len {
            let rest = self.row_len - place;
            let stretch = match data {
                [0, zeros, later @ ..] => {
                    (place, data) = (place + usize::from(*zeros), later);
                    continue;
                }
                [] | [0] => &[0xff; 256][..rest.min(256)],
                _ => {
                    let len = data.iter().take(rest).take_while(|&&bits| bits != 0).count();
                    data.split_off(..len).unwrap_or_default()
                }
            };
            visit(place, stretch);
            place += stretch.len();
        }
    }

    /// Sets in `row` the bits of the leaves that `leaf` may see.
    #[inline(always)]
    pub(super) fn add_seen(&self, leaf: u32, row: &mut [u8]) {
        self.stretches(
            leaf,
            #[inline(always)]
            |place, stretch| {
                merge(row.get_mut(place..).unwrap_or_default(), stretch);
            },
        );
    }

    /// Sets in `row` the bits of the leaves that `leaf` may see, and of those that they may see.
    #[inline(always)]
    pub(super) fn add_heard(&self, leaf: u32, row: &mut [u8]) {
        self.add_seen(leaf, row);
        self.stretches(
            leaf,
            #[inline(always)]
            |start, stretch| {
                for (place, mut bits) in (start as u32..).zip(stretch.iter().copied()) {
                    while bits != 0 {
                        self.add_seen(place * 8 + bits.trailing_zeros() + 1, row);
                        bits &= bits - 1;
                    }
                }
            },
        );
    }
}

/// ORs `bits` into `row`. The last block overlaps the one before it, which spares a loop over single bytes.
#[inline(always)]
fn merge(row: &mut [u8], bits: &[u8]) {
    const BLOCK: usize = 32;
    let merge_block = |row: &mut [u8; BLOCK], bits: &[u8; BLOCK]| *row = core::array::from_fn(|at| row[at] | bits[at]);
    let len = row.len().min(bits.len());
    let (row, bits) = (&mut row[..len], &bits[..len]);
    let (Some(mut last), Some(last_bits)) = (row.last_chunk().copied(), bits.last_chunk()) else {
        return row.iter_mut().zip(bits).for_each(|(row, bits)| *row |= bits);
    };
    merge_block(&mut last, last_bits);
    row.as_chunks_mut().0.iter_mut().zip(bits.as_chunks().0).for_each(|(row, bits)| merge_block(row, bits));
    row[len - BLOCK..].copy_from_slice(&last);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_stay_compressed_read_as_expanded_ones_do() {
        let bsp = Bsp::parse(quake_sample::MAP).unwrap();
        let [compressed, expanded] = [0, usize::MAX].map(|budget| Visibility::new(&bsp, budget));
        assert!(!compressed.expanded && expanded.expanded);
        for leaf in 0..=bsp.leaves().len() as u32 {
            let heard = |visibility: &Visibility| {
                let mut row = vec![0; visibility.row_len];
                visibility.add_heard(leaf, &mut row);
                row
            };
            assert_eq!(heard(&compressed), heard(&expanded));
        }
    }
}
