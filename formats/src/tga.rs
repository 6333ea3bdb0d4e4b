//! TGA pictures, which sky boxes are made of. Needs the `tga` feature, which brings in the `tinytga` crate.

use alloc::vec::Vec;
use alloc::{format, vec};

use tinytga::{Bpp, Compression, DataType, ImageOrigin, RawTga};

use crate::{Part, Result};

/// The greatest width or height of a picture.
pub const MAX_SIDE: u32 = 16_384;

const HEADER: Part = Part::new("TGA header");
const PIXELS: Part = Part::new("TGA pixels");
/// A packet of the run-length encoding holds at most this many pixels.
const LONGEST_RUN: usize = 128;

/// A decoded picture, at least 1x1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tga {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// Red, green, blue and alpha, from the top row down.
    pub pixels: Vec<[u8; 4]>,
}

impl Tga {
    /// Decodes a grey, colour-mapped or true-colour file, compressed or not, stored from any corner.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        // The footer is of no use here, and tinytga would trust its offsets.
        let mut bytes = bytes;
        while let Some(rest) = bytes.strip_suffix(b"TRUEVISION-XFILE.\0") {
            bytes = rest;
        }
        let tga = RawTga::from_slice(bytes).map_err(|error| HEADER.unsupported(format!("is not valid ({error:?})")))?;
        let (width, height) = (tga.size().width, tga.size().height);
        HEADER.check_limit("the width or height", width.max(height).into(), MAX_SIDE.into())?;
        let area = width as usize * height as usize;
        if area == 0 || tga.data_type() == DataType::NoData {
            return Err(HEADER.invalid("there are no pixels"));
        }
        let pixel_size = usize::from(tga.image_data_bpp().bytes());
        let least_size = match tga.compression() {
            Compression::Uncompressed => area * pixel_size,
            Compression::Rle => area.div_ceil(LONGEST_RUN) * (1 + pixel_size),
        };
        if tga.image_data().len() < least_size {
            return Err(PIXELS.truncated(least_size as u64, tga.image_data().len()));
        }

        let from_right = matches!(tga.image_origin(), ImageOrigin::TopRight | ImageOrigin::BottomRight);
        let first_color = tga.header().color_map_start.into();
        let mut pixels = vec![[0; 4]; area];
        let mut decoded = 0;
        for pixel in tga.pixels() {
            let (x, y) = (pixel.position.x as usize, pixel.position.y as usize);
            let x = if from_right { width as usize - 1 - x } else { x };
            pixels[y * width as usize + x] = color(&tga, first_color, pixel.color)
                .ok_or_else(|| PIXELS.invalid(format!("colour {} is not in the colour map", pixel.color)))?;
            decoded += 1;
        }
        if decoded < area {
            return Err(PIXELS.invalid(format!("cut short after {decoded} of {area}")));
        }
        Ok(Self { width, height, pixels })
    }
}

#[inline]
fn color(tga: &RawTga, first_color: u32, stored: u32) -> Option<[u8; 4]> {
    let (value, depth) = match tga.data_type() {
        DataType::ColorMapped => {
            (tga.color_map()?.get_raw(stored.checked_sub(first_color)? as usize)?, tga.color_bpp())
        }
        _ => (stored, tga.image_data_bpp()),
    };
    let [first, second, third, fourth] = value.to_le_bytes();
    let five_bits = |shift: u32| ((value >> shift & 31) * 255 / 31) as u8;
    Some(match depth {
        Bpp::Bits8 => [first, first, first, 255],
        Bpp::Bits16 if tga.data_type() == DataType::BlackAndWhite => [first, first, first, second],
        Bpp::Bits16 => [five_bits(10), five_bits(5), five_bits(0), 255],
        Bpp::Bits32 => [third, second, first, fourth],
        _ => [third, second, first, 255],
    })
}
