//! SP2: a sprite, whose frames are pictures in other files.

use zerocopy::little_endian::{I32, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use super::check_signature;
use crate::read::{take, take_many, until_nul};
use crate::{Part, Result, Warnings};

/// A file's first bytes.
pub const MAGIC: [u8; 4] = *b"IDS2";

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    version: U32,
    frames: I32,
}

/// One frame, as it lies in the file.
#[derive(Debug, FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Frame {
    size: [I32; 2],
    origin: [I32; 2],
    picture: [u8; 64],
}

impl Frame {
    /// Its width and height in units.
    pub fn size(&self) -> [i32; 2] {
        self.size.map(I32::get)
    }

    /// How far the entity's origin is from the frame's left edge, and from its bottom edge.
    pub fn origin(&self) -> [i32; 2] {
        self.origin.map(I32::get)
    }

    /// The path of its picture in the game, such as `sprites/s_bubble_0.pcx`.
    pub fn picture(&self) -> &[u8] {
        until_nul(&self.picture)
    }
}

/// A sprite, borrowed from its file.
#[derive(Clone, Debug)]
pub struct Sp2<'a> {
    /// The frames. With none, nothing is drawn.
    pub frames: &'a [Frame],
    warnings: Warnings,
}

impl<'a> Sp2<'a> {
    /// Reads a sprite.
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self> {
        let part = Part::new("SP2 header");
        let header: &Header = take(&mut bytes, part)?;
        check_signature(part, (header.magic, header.version), (MAGIC, 2))?;
        let count = part.check_count("the number of frames", header.frames.get(), usize::MAX)?;
        let mut warnings = Warnings::new();
        if count == 0 {
            warnings.add(|| part.invalid("there are no frames, so nothing is drawn"));
        }
        Ok(Self { frames: take_many(&mut bytes, count, Part::new("SP2 frames"))?, warnings })
    }

    /// The damage that was worked around.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}
