//! PCX: skins, sprites' frames, skies and the menus' pictures.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use super::check_picture_size;
use crate::palette::Palette;
use crate::read::take;
use crate::{Part, Result, Warnings};

/// A file's first byte.
pub const MAGIC: u8 = 10;
/// The file whose palette is Quake II's.
pub const PALETTE_FILE: &str = "pics/colormap.pcx";

const HEADER: Part = Part::new("PCX header");
const PIXELS: Part = Part::new("PCX pixels");
/// A byte with these bits set has the length of a run in the others.
const RUN: u8 = 0xC0;

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    magic: u8,
    version: u8,
    encoding: u8,
    bits: u8,
    first: [U16; 2],
    last: [U16; 2],
    resolution: [U16; 2],
    colors: [[u8; 3]; 16],
    reserved: u8,
    planes: u8,
    bytes_per_line: U16,
    filler: [u8; 60],
}

/// What a picture's bytes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A palette index for each pixel. The game draws index 255 as transparent.
    Indexed,
    /// Red, green and blue.
    Rgb,
    /// Red, green, blue and alpha.
    Rgba,
}

impl Layout {
    /// The bytes in a pixel.
    pub fn channels(self) -> usize {
        match self {
            Self::Indexed => 1,
            Self::Rgb => 3,
            Self::Rgba => 4,
        }
    }
}

/// A decoded picture.
#[derive(Clone, Debug)]
pub struct Pcx {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// What `pixels` holds.
    pub layout: Layout,
    /// Rows from the top down, without padding.
    pub pixels: Vec<u8>,
    /// The colours of an indexed picture, unless the file lacks them.
    pub palette: Option<Palette>,
    warnings: Warnings,
}

impl Pcx {
    /// Decodes a picture of 1, 2, 4 or 8 bits in one plane, of 1 bit in up to four, or of 8 bits in three or four.
    pub fn decode(mut bytes: &[u8]) -> Result<Self> {
        let header: &Header = take(&mut bytes, HEADER)?;
        if header.magic != MAGIC || header.encoding > 1 {
            return Err(HEADER.unsupported("this is not a PCX picture"));
        }
        let (bits, planes) = (usize::from(header.bits), usize::from(header.planes));
        let layout = match (bits, planes) {
            (1 | 2 | 4 | 8, 1) | (1, 2..=4) => Layout::Indexed,
            (8, 3) => Layout::Rgb,
            (8, 4) => Layout::Rgba,
            _ => return Err(HEADER.unsupported(format!("{planes} planes of {bits} bits are not a known layout"))),
        };
        let side =
            |axis: usize| (u32::from(header.last[axis].get()) + 1).saturating_sub(header.first[axis].get().into());
        let [width, height] = check_picture_size(HEADER, [side(0), side(1)])?;

        let mut warnings = Warnings::new();
        let (stated, needed) = (usize::from(header.bytes_per_line.get()), (width as usize * bits).div_ceil(8));
        if stated < needed {
            warnings.add(|| HEADER.invalid(format!("a row needs {needed} bytes, not the {stated} stated")));
        }
        let line = stated.max(needed);
        let size = line as u64 * planes as u64 * u64::from(height);
        let lines = unpack(&mut bytes, size, header.encoding == 1)?;

        let pixels = if (bits, planes, line) == (8, 1, needed) {
            lines
        } else {
            let mut pixels = vec![0; width as usize * height as usize * layout.channels()];
            let rows = pixels.chunks_exact_mut(width as usize * layout.channels());
            rows.zip(lines.chunks_exact(line * planes))
                .for_each(|(row, lines)| gather(lines.chunks_exact(line), bits, layout, row));
            pixels
        };
        let palette = match (layout, bits) {
            // Quirk: the byte that should announce the palette may be missing.
            (Layout::Indexed, 8) => bytes.last_chunk::<768>().and_then(|colors| Palette::parse(colors).ok()).cloned(),
            (Layout::Indexed, _) => Some(small_palette(header)),
            _ => None,
        };
        if layout == Layout::Indexed && palette.is_none() {
            warnings.add(|| Part::new("PCX palette").truncated(768, bytes.len()));
        }
        Ok(Self { width, height, layout, pixels, palette, warnings })
    }

    /// The damage that was worked around.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

/// The first `size` bytes that the data stands for. Runs may cross the ends of rows. `data` is moved past them.
fn unpack(data: &mut &[u8], size: u64, has_runs: bool) -> Result<Vec<u8>> {
    let cut_short = || PIXELS.invalid(format!("the file ends before all {size} bytes of the picture are there"));
    let possible = size <= data.len() as u64 * u64::from(!RUN) / 2;
    let size = usize::try_from(size).ok().filter(|_| possible).ok_or_else(cut_short)?;
    if !has_runs {
        return Ok(data.split_off(..size).ok_or_else(cut_short)?.to_vec());
    }
    // With room to spare, every run can be written at the greatest length, which needs no loop.
    const LONGEST: usize = 64;
    let (mut unpacked, mut filled, mut rest) = (vec![0; size + LONGEST], 0, *data);
    while filled < size {
        match *rest {
            [run @ RUN..=u8::MAX, value, ref tail @ ..] => {
                unpacked[filled..filled + LONGEST].fill(value);
                (filled, rest) = (filled + usize::from(run & !RUN), tail);
            }
            [value @ 0..RUN, ref tail @ ..] => {
                unpacked[filled] = value;
                (filled, rest) = (filled + 1, tail);
            }
            _ => return Err(cut_short()),
        }
    }
    *data = rest;
    unpacked.truncate(size);
    Ok(unpacked)
}

/// Makes a row of pixels from its line in each plane.
fn gather<'a>(lines: impl Iterator<Item = &'a [u8]>, bits: usize, layout: Layout, row: &mut [u8]) {
    for (plane, line) in lines.enumerate() {
        if bits == 8 {
            row[plane..].iter_mut().step_by(layout.channels()).zip(line).for_each(|(slot, &value)| *slot = value);
        } else {
            for (column, index) in row.iter_mut().enumerate() {
                let first_bit = column * bits;
                *index |= line[first_bit / 8] << (first_bit % 8) >> (8 - bits) << plane;
            }
        }
    }
}

/// The colours of a picture that has at most 16.
fn small_palette(header: &Header) -> Palette {
    let mut palette = Palette([[0; 3]; 256]);
    match (header.bits, header.planes) {
        // Writers of black and white leave the header's colours unset.
        (1, 1) => palette.0[1] = [u8::MAX; 3],
        _ => palette.0[..header.colors.len()].copy_from_slice(&header.colors),
    }
    palette
}
