//! The texture lump.

use alloc::borrow::Cow;
use alloc::format;
use core::fmt;

use zerocopy::little_endian::I32;

use super::limits::max_uses;
use super::{Bsp, Face, Lump, Variant};
use crate::texture::MipTexture;
use crate::{Part, Result, read};

/// A map's table of textures. A slot can be empty; engines draw a placeholder for it.
#[derive(Clone, Copy)]
pub struct Textures<'a> {
    lump: &'a [u8],
    offsets: &'a [I32],
    variant: Variant,
}

impl<'a> Textures<'a> {
    pub(super) fn parse(lump: &'a [u8], variant: Variant) -> Result<Self> {
        let part = Lump::Textures.part();
        let count = if lump.is_empty() { 0 } else { read::record::<I32>(lump, 0, part)?.get() };
        let count = part.check_count("the number of textures", count, usize::MAX)?;
        let offsets = if count == 0 { &[] } else { read::records(lump, size_of::<I32>(), count, part)? };

        let textures = Self { lump, offsets, variant };
        let stored = textures.iter().flatten().filter(MipTexture::has_pixels);
        let pixels = stored.map(|texture| u64::from(texture.width()) * u64::from(texture.height())).sum();
        part.check_limit("the total size of its overlapping textures", pixels, max_uses(lump.len()))?;
        Ok(textures)
    }

    /// How many slots there are.
    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    /// Whether there are no slots.
    pub fn is_empty(&self) -> bool {
        self.offsets.is_empty()
    }

    /// The texture in a slot, or `None` if the compiler did not find it or its header is unusable.
    ///
    /// A texture that is there may still lack [pixels](MipTexture::has_pixels).
    pub fn get(&self, index: usize) -> Option<MipTexture<'a>> {
        self.read(index)?.ok()
    }

    /// Every slot in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<MipTexture<'a>>> + Clone + use<'a> {
        let textures = *self;
        (0..self.len()).map(move |index| textures.get(index))
    }

    /// How many have a name but no pixels. [`WadTextures`](crate::wad::WadTextures) puts those in.
    pub fn blank_count(&self) -> usize {
        self.iter().flatten().filter(|texture| !texture.has_pixels()).count()
    }

    /// A name for any slot: the texture's own, or `unnamed` and its number.
    pub fn name(&self, index: usize) -> Cow<'a, [u8]> {
        match self.get(index).map(|texture| texture.name()) {
            Some(name) if !name.is_empty() => Cow::Borrowed(name),
            _ => Cow::Owned(format!("unnamed{index}").into_bytes()),
        }
    }

    pub(super) fn read(&self, index: usize) -> Option<Result<MipTexture<'a>>> {
        let offset = usize::try_from(self.offsets.get(index)?.get()).ok()?;
        let bytes = self.lump.get(offset..).unwrap_or_default();
        Some(MipTexture::read(bytes, self.variant == Variant::HalfLife, Part::new("texture").at(index)))
    }
}

impl fmt::Debug for Textures<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

impl<'a> Bsp<'a> {
    /// The texture on one of this map's faces, unless it is missing.
    pub fn face_texture(&self, face: &Face) -> Option<MipTexture<'a>> {
        self.textures.get(self.texinfos().at(face.texinfo as usize).texture? as usize)
    }
}
