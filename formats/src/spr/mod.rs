//! Sprites (`.spr`): flat pictures in the world, in Quake's, Half-Life's and the 32-bit layout.
//!
//! ```
//! use quake_formats::Animated;
//! use quake_formats::spr::{Parts, Picture, PixelFormat, Properties, Sprite};
//!
//! let spark = Picture { left: -1, top: 1, width: 2, height: 2, pixels: &[255, 254, 254, 255] };
//! let bytes = Sprite::new(Parts {
//!     properties: Properties { max_width: 2, max_height: 2, ..Properties::default() },
//!     format: PixelFormat::Indexed,
//!     frames: vec![Animated::Single(spark)],
//! })?
//! .to_bytes();
//! assert_eq!(Sprite::parse(&bytes)?.frames()[0].members(), [spark]);
//! # Ok::<(), quake_formats::Error>(())
//! ```

mod disk;
mod parts;
mod read;
mod write;

use alloc::format;
use alloc::vec::Vec;

pub use parts::{Blend, Frame, Orientation, Parts, Picture, PixelFormat, Properties};

use crate::{Part, Result, Warnings};

/// The first bytes of a sprite.
pub const MAGIC: [u8; 4] = *b"IDSP";
/// The greatest width or height of a picture.
pub const MAX_SIDE: u32 = 16_384;

const HEADER: Part = Part::new("SPR header");
const PALETTE: Part = Part::new("SPR palette");
const FRAME: Part = Part::new("SPR frame");

/// A checked sprite that borrows its pixels.
///
/// It has at least one frame, and every picture has the pixels that its size calls for. A size can be zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite<'a> {
    parts: Parts<'a>,
    warnings: Warnings,
}

impl<'a> Sprite<'a> {
    /// Reads a file of version 1, 2 or 32. Bytes after the last frame are ignored.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut warnings = Warnings::new();
        Self::checked(read::parts(bytes, &mut warnings)?, warnings)
    }

    /// Checks a sprite that was built or edited in memory.
    pub fn new(parts: Parts<'a>) -> Result<Self> {
        Self::checked(parts, Warnings::new())
    }

    fn checked(parts: Parts<'a>, mut warnings: Warnings) -> Result<Self> {
        if parts.frames.is_empty() {
            return Err(HEADER.invalid("there are no frames"));
        }
        if let PixelFormat::HalfLife { palette, .. } = parts.format {
            PALETTE.check_limit("the number of colours", palette.len() as u64, 256)?;
        }
        for (index, frame) in parts.frames.iter().enumerate() {
            let part = FRAME.at(index);
            frame.check(part, &mut warnings)?;
            for Picture { width, height, pixels, .. } in frame.members() {
                let expected = picture_length(*width, *height, parts.format, part)?;
                if pixels.len() != expected {
                    return Err(part.invalid(format!("has {} bytes of pixels instead of {expected}", pixels.len())));
                }
            }
        }
        Ok(Self { parts, warnings })
    }

    /// The sprite as a file, of the version that its pixel format belongs to.
    pub fn to_bytes(&self) -> Vec<u8> {
        write::parts(&self.parts)
    }

    /// The contents, for editing.
    pub fn into_parts(self) -> Parts<'a> {
        self.parts
    }

    /// The header's fields.
    pub fn properties(&self) -> &Properties {
        &self.parts.properties
    }

    /// What the pictures' bytes mean.
    pub fn format(&self) -> PixelFormat<'a> {
        self.parts.format
    }

    /// The frames, which game code picks by number.
    pub fn frames(&self) -> &[Frame<'a>] {
        &self.parts.frames
    }

    /// The damage that was tolerated.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

/// The number of bytes in a picture.
fn picture_length(width: u32, height: u32, format: PixelFormat, part: Part) -> Result<usize> {
    let width = part.check_count("width", width, MAX_SIDE as usize)?;
    let height = part.check_count("height", height, MAX_SIDE as usize)?;
    Ok(width * height * format.bytes_per_pixel())
}
