//! WAL: a wall texture, in the colours of `pics/colormap.pcx`.

use zerocopy::little_endian::{I32, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use super::{Contents, SurfaceFlags, check_picture_size};
use crate::read::{record, records, until_nul};
use crate::texture::MIP_LEVELS;
use crate::{Part, Result, Warnings};

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    name: [u8; 32],
    size: [U32; 2],
    offsets: [U32; MIP_LEVELS],
    next: [u8; 32],
    flags: U32,
    contents: U32,
    value: I32,
}

/// A texture, borrowed from its file.
#[derive(Clone, Debug)]
pub struct Wal<'a> {
    /// Its path under `textures/`, without `.wal`.
    pub name: &'a [u8],
    /// The width in texels.
    pub width: u32,
    /// The height in texels.
    pub height: u32,
    /// Palette indices, row by row. Each level is half as wide and high as the last, rounded down. The first is always
    /// there; a later one is empty if the file lacks it.
    pub mips: [&'a [u8]; MIP_LEVELS],
    /// The name of the next frame of its animation, or nothing.
    pub next: &'a [u8],
    /// What an editor gives a surface with this texture.
    pub flags: SurfaceFlags,
    /// What an editor gives a brush with this texture.
    pub contents: Contents,
    /// The strength of its light.
    pub value: i32,
    warnings: Warnings,
}

impl<'a> Wal<'a> {
    /// Reads a texture.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let part = Part::new("WAL header");
        let header: &Header = record(bytes, 0, part)?;
        let [width, height] = check_picture_size(part, header.size.map(U32::get))?;
        let (mut mips, mut warnings) = ([&[][..]; MIP_LEVELS], Warnings::new());
        for (level, (mip, offset)) in mips.iter_mut().zip(header.offsets).enumerate() {
            let (part, area) = (Part::new("mip level").at(level), (width >> level) * (height >> level));
            let pixels = match offset.get() as usize {
                offset if offset < size_of::<Header>() && area != 0 => Err(part.invalid("starts inside the header")),
                offset => records(bytes, offset, area as usize, part),
            };
            match pixels {
                Ok(pixels) => *mip = pixels,
                Err(error) if level == 0 => return Err(error),
                Err(error) => warnings.add(|| error),
            }
        }
        Ok(Self {
            name: until_nul(&header.name),
            width,
            height,
            mips,
            next: until_nul(&header.next),
            flags: SurfaceFlags::from_bits_retain(header.flags.get()),
            contents: Contents::from_bits_retain(header.contents.get()),
            value: header.value.get(),
            warnings,
        })
    }

    /// The damage that was worked around.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}
