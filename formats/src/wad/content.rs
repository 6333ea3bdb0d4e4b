//! What lumps hold.

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::{LUMP, Lump, Version};
use crate::Result;
use crate::lmp::Picture;
use crate::palette::Palette;
use crate::read::take;
use crate::texture::MipTexture;

/// A lump's type byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LumpType(pub u8);

impl LumpType {
    /// Bytes of no stated meaning.
    pub const NONE: Self = Self(0);
    /// In WAD2 a palette. In WAD3 a player's spray, laid out as a texture.
    pub const PALETTE: Self = Self(0x40);
    /// A [`Picture`].
    pub const PICTURE: Self = Self(0x42);
    /// In WAD3, a texture with its own palette.
    pub const HALF_LIFE_TEXTURE: Self = Self(0x43);
    /// A texture in the game's palette.
    pub const TEXTURE: Self = Self(0x44);
    /// In WAD3, a [`Font`].
    pub const FONT: Self = Self(0x46);
}

/// A lump, read as what it holds.
#[derive(Clone, Copy, Debug)]
pub enum Content<'a> {
    /// A wall texture.
    Texture(MipTexture<'a>),
    /// A picture, in which index 255 is transparent.
    Picture(Picture<'a>),
    /// `conchars`: 16 rows of 16 characters, in which index 0 is transparent too.
    ConsoleFont(Picture<'a>),
    /// One of Half-Life's fonts.
    Font(Font<'a>),
    /// The colours that the other lumps were made for.
    Palette(&'a Palette),
    /// Anything else.
    Other(&'a [u8]),
}

impl<'a> Content<'a> {
    pub(super) fn parse(version: Version, lump: Lump, bytes: &'a [u8]) -> Result<Self> {
        match (version, lump.lump_type) {
            (Version::Wad3, LumpType::FONT) => Font::parse(bytes).map(Self::Font),
            // Quirk: id's own file calls it a texture, and engines know it by name.
            _ if lump.name.eq_ignore_ascii_case(b"conchars") => {
                Picture::parse_console_font(bytes).map(Self::ConsoleFont)
            }
            (Version::Wad3, LumpType::HALF_LIFE_TEXTURE | LumpType::PALETTE) => {
                MipTexture::parse_half_life(bytes).map(Self::Texture)
            }
            (_, LumpType::TEXTURE) => MipTexture::parse(bytes).map(Self::Texture),
            (_, LumpType::PICTURE) => Picture::parse(bytes).map(Self::Picture),
            // id's tools gave this type to anything that they copied in unchanged.
            (_, LumpType::PALETTE) if bytes.len() == size_of::<Palette>() => Palette::parse(bytes).map(Self::Palette),
            _ => Ok(Self::Other(bytes)),
        }
    }
}

/// A font of Half-Life's: rows of characters on one sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Font<'a> {
    /// The sheet, 256 pixels wide.
    pub sheet: Picture<'a>,
    /// The height of a character, in pixels.
    pub row_height: u32,
    /// Where each character is. They are not checked against the sheet.
    pub glyphs: &'a [Glyph; 256],
}

/// Where a character is on a font's sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Glyph {
    /// The index of its top left pixel.
    pub offset: U16,
    /// Its width in pixels.
    pub width: U16,
}

impl<'a> Font<'a> {
    fn parse(mut bytes: &'a [u8]) -> Result<Self> {
        // Quirk: the stated width is not always the sheet's.
        let [_width, height, _rows, row_height] = take::<[U32; 4]>(&mut bytes, LUMP)?.map(U32::get);
        let glyphs = take(&mut bytes, LUMP)?;
        Ok(Self { sheet: Picture::parse_pixels([256, height], bytes)?, row_height, glyphs })
    }
}
