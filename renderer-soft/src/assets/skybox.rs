use alloc::vec::Vec;
use core::fmt;

use quake_formats::palette::Palette;
use quake_simd::{SimdLevel, dispatch};

use crate::Error;
use crate::colors::ColorMatcher;
use crate::pixel::{HOLE, Pixel};

/// The greatest width of a side.
const LARGEST: usize = 4096;

/// Six pictures of the distance, shown in place of a map's sky.
#[derive(Clone)]
pub struct Skybox {
    side: usize,
    indexed: Vec<u8>,
    direct: Vec<u32>,
}

impl Skybox {
    /// The ends of the sides' file names, in the order that [`new`](Self::new) takes them. For the name `dusk`, the
    /// first is `gfx/env/duskrt.tga`.
    pub const SUFFIXES: [&str; 6] = ["rt", "lf", "bk", "ft", "up", "dn"];

    /// Prepares six sides, each given as its width, its height and its RGBA pixels from the top row down. All are
    /// brought to the size of the largest, up to 4096. Indexed targets get the nearest colours of `palette`.
    pub fn new(sides: [(u32, u32, &[[u8; 4]]); 6], palette: &Palette) -> Result<Self, Error> {
        for (width, height, pixels) in sides {
            if pixels.is_empty() || u64::from(width) * u64::from(height) != pixels.len() as u64 {
                return Err(Error::PictureSize { width, height, length: pixels.len() });
            }
        }
        let side = sides.iter().fold(1, |side, &(width, height, _)| side.max(width.min(height) as usize)).min(LARGEST);
        let mut direct = Vec::with_capacity(6 * side * side);
        for (width, height, pixels) in
            sides.map(|(width, height, pixels)| (u64::from(width), u64::from(height), pixels))
        {
            for y in 0..side as u64 {
                let row = &pixels[(y * height / side as u64 * width) as usize..];
                direct.extend(
                    (0..side as u64).map(|x| u32::from_le_bytes(row[(x * width / side as u64) as usize]) | 0xFF << 24),
                );
            }
        }

        // Colours that agree in the top six bits of each channel share a search.
        let (matcher, mut nearest) = (ColorMatcher::new(&palette.0), alloc::vec![HOLE; 1 << 18]);
        let mut indexed = Vec::with_capacity(direct.len());
        dispatch!(SimdLevel::best(), simd => {
            for pixel in &direct {
                let [red, green, blue, _] = pixel.to_le_bytes().map(|channel| channel >> 2);
                let index = &mut nearest[usize::from(red) << 12 | usize::from(green) << 6 | usize::from(blue)];
                if *index == HOLE {
                    *index = matcher.nearest(simd, [red, green, blue].map(|channel| channel * 4 + 2));
                }
                indexed.push(*index);
            }
        });
        Ok(Self { side, indexed, direct })
    }

    pub(crate) fn side(&self) -> usize {
        self.side
    }

    pub(crate) fn texels<P: Pixel>(&self) -> &[P] {
        P::choose(&self.indexed, &self.direct)
    }
}

impl fmt::Debug for Skybox {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Skybox").field("side", &self.side).finish_non_exhaustive()
    }
}
