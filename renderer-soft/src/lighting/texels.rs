//! Spreads a grid of samples over a face's texels, a tile of 16 columns and one block of rows at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, u8x32};
use quake_simd::{SimdLevel, dispatch};

use super::{Layout, TILE};
use crate::assets::{Mip, TileRows};
use crate::kernel::{can_shuffle, load};
use crate::pixel::{Pixel, ShadeQueue, Shader};

/// The texture under the light.
pub struct Source<'a> {
    pub mip: Mip<'a>,
    /// The texel at the face's corner, before wrapping.
    pub corner: [i32; 2],
}

/// Lights the tiles whose samples differ from `previous`, or all if there is none. Without a source, the light itself
/// is stored.
#[inline(never)]
pub fn light<P: Pixel>(
    level: SimdLevel,
    layout: &Layout,
    source: Option<&Source>,
    shader: Shader,
    previous: Option<&[i16]>,
    darkness: &[i16],
    pixels: &mut [P],
) {
    dispatch!(level, simd => {
        let (spreader, mut queue) = (Spreader::new(simd, layout), ShadeQueue::new(shader, pixels));
        for x in (0..layout.stride).step_by(TILE) {
            let mut rows = source.map(|source| source.mip.rows_from(source.corner[0] + x as i32, source.corner[1]));
            for block_row in 0..layout.height >> layout.block_bits {
                let first = block_row * layout.grid[0] + (x >> layout.block_bits);
                if let Some(previous) = previous && !spreader.differs::<P>(previous, darkness, first) {
                    rows.iter_mut().for_each(|rows| rows.skip(1 << layout.block_bits));
                    continue;
                }
                spreader.light_tile(rows.as_mut(), darkness, first, (block_row << layout.block_bits) * layout.stride + x, &mut queue);
            }
        }
        queue.flush(simd);
    });
}

struct Spreader<'a, S: Simd> {
    simd: S,
    layout: &'a Layout,
    /// For each of a tile's columns, the two bytes of its block's sample.
    sample_bytes: u8x32<S>,
    /// For each of a tile's columns, how many come after it in its block.
    from_right: i16x16<S>,
}

impl<'a, S: Simd> Spreader<'a, S> {
    #[inline(always)]
    fn new(simd: S, layout: &'a Layout) -> Self {
        let (columns, bits) = (i16x16::from_fn(simd, |column| column as i16), layout.block_bits);
        let sample_bytes = ((columns >> bits) * 0x0202 + 0x0100).bitcast();
        Self { simd, layout, sample_bytes, from_right: !columns & ((1 << bits) - 1) }
    }

    /// Whether a sample of the tile whose top left one is `first` has changed.
    #[inline(always)]
    fn differs<P: Pixel>(&self, previous: &[i16], darkness: &[i16], first: usize) -> bool {
        let mut changes = i16x16::splat(self.simd, 0);
        for channel in 0..P::CHANNELS {
            for at in [first, first + self.layout.grid[0]] {
                let at = at + channel * self.layout.plane();
                changes |=
                    load::<S, i16x16<S>>(self.simd, previous, at) ^ load::<S, i16x16<S>>(self.simd, darkness, at);
            }
        }
        changes.simd_ne(0).to_bitmask() & ((2 << (TILE >> self.layout.block_bits)) - 1) != 0
    }

    /// For each of a tile's columns, its block's sample, counting from `first`.
    #[inline(always)]
    fn spread(&self, darkness: &[i16], first: usize) -> i16x16<S> {
        let samples: i16x8<S> = load(self.simd, darkness, first);
        let mut spread = i16x16::block_splat(samples);
        if can_shuffle::<S>() {
            return spread.swizzle_dyn_within_blocks(self.sample_bytes);
        }
        for _ in 0..self.layout.block_bits {
            spread = spread.zip_low(spread);
        }
        spread
    }

    #[inline(always)]
    fn light_tile<P: Pixel>(
        &self,
        mut rows: Option<&mut TileRows>,
        darkness: &[i16],
        first: usize,
        at: usize,
        queue: &mut ShadeQueue<P>,
    ) {
        let (simd, layout, bits) = (self.simd, self.layout, self.layout.block_bits);
        let zero = i16x16::splat(simd, 0);
        // For each channel: the left and right sides of the blocks, and their steps downwards.
        let (mut sides, mut steps) = ([[zero; 2]; 3], [[zero; 2]; 3]);
        for channel in 0..P::CHANNELS {
            for side in 0..2 {
                let top = first + channel * layout.plane() + side;
                sides[channel][side] = self.spread(darkness, top);
                steps[channel][side] = (self.spread(darkness, top + layout.grid[0]) - sides[channel][side]) >> bits;
            }
        }

        for row in 0..1 << bits {
            let mut darkness = [zero; 3];
            for channel in 0..P::CHANNELS {
                let ([left, right], [left_step, right_step]) = (sides[channel], steps[channel]);
                // Quirk: light steps along a row from the right, and every step is rounded down.
                darkness[channel] = right + ((left - right) >> bits) * self.from_right;
                sides[channel] = [left + left_step, right + right_step];
            }
            let at = at + row * layout.stride;
            if let Some(rows) = &mut rows {
                queue.push(rows.next_row(), &darkness, at);
            } else {
                let [first, second, third] = darkness;
                *queue.pixels_at(at) =
                    core::array::from_fn(|column| P::pack_darkness([first[column], second[column], third[column]]));
            }
        }
    }
}
