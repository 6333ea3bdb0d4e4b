//! Finding the palette's nearest colour.

use fearless_simd::prelude::*;

use crate::kernel::{lane_numbers, lanes, load};
use crate::pixel::HOLE;

pub struct ColorMatcher {
    channels: [[i32; 256]; 3],
}

impl ColorMatcher {
    pub fn new(palette: &[[u8; 3]; 256]) -> Self {
        Self::among(&palette[..HOLE.into()])
    }

    /// Leaves out the colours that glow in the dark.
    pub fn for_lit_textures(palette: &[[u8; 3]; 256]) -> Self {
        const FIRST_FULLBRIGHT: usize = 224;
        Self::among(&palette[..FIRST_FULLBRIGHT])
    }

    fn among(colors: &[[u8; 3]]) -> Self {
        const NEVER_NEAREST: i32 = 1000;
        let level =
            |index: usize, channel: usize| colors.get(index).map_or(NEVER_NEAREST, |color| color[channel].into());
        Self { channels: core::array::from_fn(|channel| core::array::from_fn(|index| level(index, channel))) }
    }

    /// The first of the nearest colours. It is never the hole.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, simd: S, rgb: [u8; 3]) -> u8 {
        let mut best = S::i32s::splat(simd, i32::MAX);
        for first in (0..256).step_by(lanes::<S>()) {
            let mut distance = S::i32s::splat(simd, 0);
            for (levels, wanted) in self.channels.iter().zip(rgb) {
                let difference = load::<S, S::i32s>(simd, levels, first) - i32::from(wanted);
                distance += difference * difference;
            }
            best = best.min((distance << 8) | (lane_numbers(simd) + first as i32));
        }
        best.reduce_min() as u8
    }
}
