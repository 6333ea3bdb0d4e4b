//! Wall textures, as maps and WADs store them, and what their names mean.

use alloc::borrow::Cow;
use alloc::format;
use core::fmt;

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::palette::Palette;
use crate::{Part, Result, Warnings, read};

/// How many sizes a texture is stored in, each half the one before.
pub const MIP_LEVELS: usize = 4;

/// The most texels across or down a texture.
pub const MAX_TEXTURE_SIZE: u32 = 1 << 15;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    name: [u8; 16],
    size: [U32; 2],
    offsets: [U32; MIP_LEVELS],
}

/// A named texture of palette indices, in four sizes.
#[derive(Clone, Copy)]
pub struct MipTexture<'a> {
    header: &'a Header,
    /// From the header to the end of whatever holds the texture.
    bytes: &'a [u8],
    half_life: bool,
}

impl<'a> MipTexture<'a> {
    /// Reads Quake's kind of texture from the start of `bytes`.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Self::read(bytes, false, Part::new("texture"))
    }

    /// Reads Half-Life's kind, which has its own palette, from the start of `bytes`.
    pub fn parse_half_life(bytes: &'a [u8]) -> Result<Self> {
        Self::read(bytes, true, Part::new("texture"))
    }

    pub(crate) fn read(bytes: &'a [u8], half_life: bool, part: Part) -> Result<Self> {
        let texture = Self { header: read::record(bytes, 0, part)?, bytes, half_life };
        let (width, height) = (texture.width(), texture.height());
        if width == 0 || height == 0 {
            return Err(part.invalid(format!("\"{}\" is {width}x{height}", texture.name().escape_ascii())));
        }
        part.check_limit("its width or height", width.max(height).into(), MAX_TEXTURE_SIZE.into())?;
        Ok(texture)
    }

    /// Its name, of up to 16 bytes.
    pub fn name(&self) -> &'a [u8] {
        read::until_nul(&self.header.name)
    }

    /// Its width in texels: at least 1, and usually a multiple of 16.
    pub fn width(&self) -> u32 {
        self.header.size[0].get()
    }

    /// Its height in texels: at least 1, and usually a multiple of 16.
    pub fn height(&self) -> u32 {
        self.header.size[1].get()
    }

    /// What its name says about how it is drawn.
    pub fn kind(&self) -> TextureKind {
        if self.half_life && self.name().starts_with(b"!") { TextureKind::Liquid } else { TextureKind::of(self.name()) }
    }

    /// Whether [`Self::mip`] has pixels to give. If not, they are in a WAD, or nearly all of them were cut off.
    pub fn has_pixels(&self) -> bool {
        // Filling in what was cut off must not make much out of little.
        self.stored(0).len() >= self.area(0).div_ceil(16)
    }

    /// Whether all four sizes are stored in full.
    pub fn is_complete(&self) -> bool {
        (0..MIP_LEVELS).all(|level| self.stored(level).len() == self.area(level))
    }

    /// The `(width >> level) * (height >> level)` pixels of one size, row by row. `None` if the texture has no pixels,
    /// or `level` is over 3.
    ///
    /// They are borrowed, unless the file lacks some. Then mip 0 is padded with zeros, and others are sampled from it.
    pub fn mip(&self, level: usize) -> Option<Cow<'a, [u8]>> {
        if level >= MIP_LEVELS || !self.has_pixels() {
            return None;
        }
        let stored = self.stored(level);
        if stored.len() == self.area(level) {
            return Some(Cow::Borrowed(stored));
        }
        let (full, width) = (self.stored(0), self.width() as usize);
        let texel = |x: usize, y: usize| full.get((y * width + x) << level).copied().unwrap_or(0);
        Some((0..self.height() as usize >> level).flat_map(|y| (0..width >> level).map(move |x| texel(x, y))).collect())
    }

    /// A Half-Life texture's own colours.
    pub fn palette(&self) -> Option<&'a Palette> {
        let last = MIP_LEVELS - 1;
        let after_pixels = self.bytes.get(self.start(last)?..)?.get(self.area(last)..)?;
        let colors = after_pixels.strip_prefix(&256u16.to_le_bytes())?;
        Palette::parse(colors).ok().filter(|_| self.half_life)
    }

    /// The bytes from the header to the end of the last thing that belongs to the texture, for copying it elsewhere.
    pub fn as_bytes(&self) -> &'a [u8] {
        let ends = (0..MIP_LEVELS).filter_map(|level| Some(self.start(level)? + self.stored(level).len()));
        // A count of colours comes before the palette, and two bytes of padding after it.
        let palette = self.palette().map_or(0, |palette| size_of_val(palette) + 4);
        &self.bytes[..(ends.max().unwrap_or(size_of::<Header>()) + palette).min(self.bytes.len())]
    }

    /// Notes what is odd about the texture.
    pub(crate) fn audit(&self, part: Part, warnings: &mut Warnings) {
        let faults = [
            (self.name().is_empty(), "has no name"),
            (!(self.width() | self.height()).is_multiple_of(16), "is not a multiple of 16 in size"),
            (self.start(0).is_some() && !self.is_complete(), "lacks some of its pixels"),
        ];
        for (_, fault) in faults.into_iter().filter(|&(found, _)| found) {
            warnings.add(|| part.invalid(format!("{self:?} {fault}")));
        }
    }

    fn area(&self, level: usize) -> usize {
        (self.width() >> level) as usize * (self.height() >> level) as usize
    }

    fn start(&self, level: usize) -> Option<usize> {
        match self.header.offsets[level].get() as usize {
            // Quirk: a first offset of 0 means that the pixels are stored elsewhere.
            _ if self.header.offsets[0] == 0 => None,
            offset if (size_of::<Header>()..self.bytes.len()).contains(&offset) => Some(offset),
            // Quirk: GL engines ignore the offsets and read mip 0 from after the header, so bad ones go unnoticed.
            _ => (level == 0).then_some(size_of::<Header>()),
        }
    }

    /// As much of a mip as the file has.
    fn stored(&self, level: usize) -> &'a [u8] {
        let rest = self.start(level).map_or(&[][..], |start| &self.bytes[start..]);
        &rest[..self.area(level).min(rest.len())]
    }
}

impl fmt::Debug for MipTexture<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{}\" {}x{}", self.name().escape_ascii(), self.width(), self.height())
    }
}

/// How a texture is drawn, which its name decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureKind {
    /// Opaque and lit.
    Wall,
    /// Two scrolling layers: the name starts with `sky`, in any case.
    Sky,
    /// Warped: the name starts with `*`, or in Half-Life with `!`.
    Liquid,
    /// Index 255 is a hole, in engines later than id's: the name starts with `{`.
    Cutout,
}

impl TextureKind {
    /// The kind that a name stands for in Quake.
    pub fn of(name: &[u8]) -> Self {
        match name {
            [b'*', ..] => Self::Liquid,
            [b'{', ..] => Self::Cutout,
            [b's' | b'S', b'k' | b'K', b'y' | b'Y', ..] => Self::Sky,
            _ => Self::Wall,
        }
    }
}

/// The meaning of a name such as `+0button` or `+abutton`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationFrame<'a> {
    /// The rest of the name, which all the frames share.
    pub family: &'a [u8],
    /// Whether it is in the cycle `a` to `j` (in either case), rather than `0` to `9`.
    pub alternate: bool,
    /// Its place in the cycle, from 0 to 9.
    pub number: u8,
}

impl<'a> AnimationFrame<'a> {
    /// The most frames in a cycle.
    pub const MAX_FRAMES: usize = 10;

    /// The frame that a name stands for, if any.
    pub fn from_name(name: &'a [u8]) -> Option<Self> {
        let [b'+', mark, family @ ..] = name else { return None };
        match mark.to_ascii_lowercase() {
            digit @ b'0'..=b'9' => Some(Self { family, alternate: false, number: digit - b'0' }),
            letter @ b'a'..=b'j' => Some(Self { family, alternate: true, number: letter - b'a' }),
            _ => None,
        }
    }
}
