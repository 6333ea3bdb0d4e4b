//! `gfx/palette.lmp` and `gfx/colormap.lmp`.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::{Part, Result, read};

/// The red, green and blue of each of the 256 colour indices.
#[derive(Clone, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(transparent)]
pub struct Palette(pub [[u8; 3]; 256]);

impl Palette {
    /// The index that is transparent in pictures, sprites and cut-out textures.
    pub const TRANSPARENT: u8 = 255;

    /// Borrows a palette. As in id's engine, bytes after the 768th are ignored.
    pub fn parse(bytes: &[u8]) -> Result<&Self> {
        read::record(bytes, 0, Part::new("palette"))
    }

    /// The colour of an index.
    #[inline]
    pub fn rgb(&self, index: u8) -> [u8; 3] {
        self.0[usize::from(index)]
    }

    /// The file's 768 bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

/// The light table: what each colour index becomes at each of 64 levels of light, from the brightest to the darkest.
#[derive(Clone, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(transparent)]
pub struct Colormap(pub [[u8; 256]; Colormap::LEVELS]);

impl Colormap {
    /// The number of rows.
    pub const LEVELS: usize = 64;

    /// Borrows a light table. Bytes after the 16,384th are ignored: id's own file has one.
    pub fn parse(bytes: &[u8]) -> Result<&Self> {
        read::record(bytes, 0, Part::new("light table"))
    }

    /// Whether a colour glows: it is the same at every level of light.
    pub fn is_fullbright(&self, index: u8) -> bool {
        self.0.iter().all(|row| row[usize::from(index)] == index)
    }

    /// The table's 16,384 bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}
