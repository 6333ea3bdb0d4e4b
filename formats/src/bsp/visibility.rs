//! Which leaves can be seen from which.

use super::{Bsp, Lump};

impl<'a> Bsp<'a> {
    /// The bytes in a row of visibility. Bit 0 of byte 0 is leaf 1.
    pub fn visibility_row_len(&self) -> usize {
        // Quirk: the world says how many leaves have a bit; the leaves of brush models come after those.
        self.world().visible_leaves.div_ceil(8) as usize
    }

    /// The visibility lump from the start of a leaf's row on, for [`decompress_visibility`]. It is empty for a leaf
    /// that sees everything: leaf 0, one without a row, and one that does not exist.
    pub fn compressed_visibility(&self, leaf: usize) -> &'a [u8] {
        match self.leaves().get(leaf).and_then(|leaf| leaf.visibility_offset) {
            Some(offset) if leaf != 0 => &self.lump(Lump::Visibility)[offset as usize..],
            _ => &[],
        }
    }

    /// Fills `row`, which should have [`Self::visibility_row_len`] bytes, with the leaves that `leaf` may see.
    pub fn visible_from(&self, leaf: usize, row: &mut [u8]) {
        decompress_visibility(self.compressed_visibility(leaf), row);
    }
}

/// Fills `row` from data in which a zero byte is followed by how many zero bytes it stands for.
///
/// A run that overshoots the row is cut. If the data ends early, the rest is visible.
pub fn decompress_visibility(mut compressed: &[u8], row: &mut [u8]) {
    row.fill(0);
    let mut filled = 0;
    while filled < row.len() {
        match compressed {
            [0, run, rest @ ..] => {
                filled += usize::from(*run);
                compressed = rest;
            }
            [] | [0] => return row[filled..].fill(0xFF),
            [bits, rest @ ..] => {
                row[filled] = *bits;
                filled += 1;
                compressed = rest;
            }
        }
    }
}
