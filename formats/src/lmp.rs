//! `.lmp` files: the pictures of menus and the console, and a few tables.
//!
//! ```
//! use quake_formats::lmp::Picture;
//!
//! let picture = Picture::parse(&[2, 0, 0, 0, 1, 0, 0, 0, 15, 255])?;
//! assert_eq!((picture.width(), picture.height(), picture.pixels()), (2, 1, &[15, 255][..]));
//! # Ok::<(), quake_formats::Error>(())
//! ```

use alloc::format;
use alloc::vec::Vec;

use zerocopy::IntoBytes;
use zerocopy::little_endian::U32;

use crate::palette::{Colormap, Palette};
use crate::read::{record, take, take_many};
use crate::{Part, Result, file_name};

/// The greatest width or height of a picture.
pub const MAX_SIDE: u32 = 16_384;

const PICTURE: Part = Part::new("picture");

/// What a `.lmp` file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lmp<'a> {
    /// A picture, in which index 255 is transparent.
    Picture(Picture<'a>),
    /// `conchars`: 16 rows of 16 characters, in which index 0 is transparent too.
    ConsoleFont(Picture<'a>),
    /// The game's colours.
    Palette(&'a Palette),
    /// The light table.
    Colormap(&'a Colormap),
}

impl<'a> Lmp<'a> {
    /// Reads a file. They have no signature, so the name decides where engines go by it, and otherwise the size.
    pub fn parse(name: &[u8], bytes: &'a [u8]) -> Result<Self> {
        let name = file_name::canonical(name).unwrap_or_default();
        let file = name.rsplit(|&byte| byte == b'/').next().unwrap_or_default();
        let has_header = record::<[U32; 2]>(bytes, 0, PICTURE).is_ok_and(|size| area(size.map(U32::get)).is_ok());
        match (file.strip_suffix(b".lmp").unwrap_or(file), has_header, bytes.len()) {
            (b"conchars", ..) => Picture::parse_console_font(bytes).map(Self::ConsoleFont),
            // The proof of purchase is a bare block.
            (b"pop", _, 256) => Picture::new(16, 16, bytes).map(Self::Picture),
            (b"palette", ..) | (_, false, 768) => Palette::parse(bytes).map(Self::Palette),
            (b"colormap", ..) | (_, false, 16_384 | 16_385) => Colormap::parse(bytes).map(Self::Colormap),
            _ => Picture::parse(bytes).map(Self::Picture),
        }
    }
}

/// A picture of palette indices, at least 1x1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture<'a> {
    size: [u32; 2],
    pixels: &'a [u8],
    palette: Option<&'a Palette>,
}

impl<'a> Picture<'a> {
    /// A picture of `width * height` indices, from the top row down.
    pub fn new(width: u32, height: u32, pixels: &'a [u8]) -> Result<Self> {
        if area([width, height])? != pixels.len() {
            return Err(PICTURE.invalid(format!("is {width}x{height}, but has {} pixels", pixels.len())));
        }
        Ok(Self { size: [width, height], pixels, palette: None })
    }

    /// The picture with colours of its own, as in Half-Life.
    pub fn with_palette(self, palette: &'a Palette) -> Self {
        Self { palette: Some(palette), ..self }
    }

    /// Reads a width, a height and the pixels, and Half-Life's palette if one follows.
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self> {
        let size = take::<[U32; 2]>(&mut bytes, PICTURE)?.map(U32::get);
        Self::parse_pixels(size, bytes)
    }

    pub(crate) fn parse_pixels(size: [u32; 2], mut bytes: &'a [u8]) -> Result<Self> {
        let pixels = take_many(&mut bytes, area(size)?, PICTURE)?;
        let palette = bytes.strip_prefix(&256u16.to_le_bytes()).and_then(|colors| Palette::parse(colors).ok());
        Ok(Self { size, pixels, palette })
    }

    /// Reads `conchars`: a bare block of 128x128 in id's files, and an ordinary picture in some others.
    pub fn parse_console_font(bytes: &'a [u8]) -> Result<Self> {
        const SIDE: u32 = 128;
        let with_header = Self::parse(bytes).ok().filter(|_| bytes.len() != (SIDE * SIDE) as usize);
        with_header.map_or_else(|| Self::parse_pixels([SIDE; 2], bytes), Ok)
    }

    /// The picture as a file or lump.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = [self.size.map(U32::new).as_bytes(), self.pixels].concat();
        if let Some(palette) = self.palette {
            out.extend([&256u16.to_le_bytes(), palette.as_bytes(), &[0; 2]].concat());
        }
        out
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size[1]
    }

    /// The rows from the top down.
    pub fn pixels(&self) -> &'a [u8] {
        self.pixels
    }

    /// Its own colours, if it does not use the game's.
    pub fn palette(&self) -> Option<&'a Palette> {
        self.palette
    }
}

fn area([width, height]: [u32; 2]) -> Result<usize> {
    PICTURE.check_limit("its width or height", width.max(height).into(), MAX_SIDE.into())?;
    match width as usize * height as usize {
        0 => Err(PICTURE.invalid(format!("is {width}x{height}"))),
        area => Ok(area),
    }
}
