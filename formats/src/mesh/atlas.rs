//! Packing rectangles into one picture.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use crate::{Part, Result};

/// A rectangle of an [`Atlas`], in texels from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// Its left column.
    pub x: u32,
    /// Its top row.
    pub y: u32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
}

/// A picture of lightmaps. Tiles need no border: a face's coordinates stay between the centres of its own texels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atlas {
    /// Its width, a power of two.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// Red, green and blue, row by row. 128 shows a texture at its own brightness.
    pub pixels: Vec<[u8; 3]>,
}

impl Atlas {
    /// The most texels across or down.
    pub const MAX_SIZE: u32 = 1 << 14;

    /// Sets the place of each tile, none of them empty, and returns a black atlas of at most `max_texels`.
    ///
    /// Tiles go onto shelves, tallest first. Lightmaps come in few heights, so little is wasted.
    pub(super) fn pack(tiles: &mut [Tile], max_texels: u64) -> Result<Self> {
        let part = Part::new("lightmap atlas");
        let area: u64 = tiles.iter().map(|tile| u64::from(tile.width) * u64::from(tile.height)).sum();
        part.check_limit("the number of samples", area, max_texels.min(u64::from(Self::MAX_SIZE).pow(2)))?;
        let widest = tiles.iter().map(|tile| tile.width).max().unwrap_or(1);
        let width = widest.max(area.isqrt() as u32).next_power_of_two();

        let mut order: Vec<&mut Tile> = tiles.iter_mut().collect();
        order.sort_by_key(|tile| Reverse(tile.height));
        let (mut x, mut y, mut height) = (width, 0, 0);
        for tile in order {
            if x + tile.width > width {
                (x, y, height) = (0, height, height + tile.height);
            }
            (tile.x, tile.y) = (x, y);
            x += tile.width;
        }
        let texels = u64::from(width) * u64::from(height);
        part.check_limit("its width or height", width.max(height).into(), Self::MAX_SIZE.into())?;
        part.check_limit("the number of texels", texels, max_texels)?;
        Ok(Self { width, height, pixels: vec![[0; 3]; texels as usize] })
    }

    /// The pixels of one row of a tile.
    pub(super) fn row(&self, tile: &Tile, row: u32) -> Range<usize> {
        let start = (tile.y + row) as usize * self.width as usize + tile.x as usize;
        start..start + tile.width as usize
    }
}
