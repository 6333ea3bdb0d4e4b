//! Wall textures, which are composed of patches.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use zerocopy::little_endian::{I16, U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use super::patch::check_size;
use super::records::Name;
use super::{Image, MAX_SIDE, Patch, Section, Wad};
use crate::read::{record, records, take, take_many};
use crate::{Part, Result};

const NAMES: Part = Part::new("PNAMES");
const TEXTURE: Part = Part::new("texture");
/// The most runs and pixels that are drawn to compose one texture.
const MAX_STEPS: u64 = 4 * MAX_SIDE as u64 * MAX_SIDE as u64;

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    name: Name,
    flags: U32,
    size: [U16; 2],
    unused: U32,
    placements: U16,
}

/// Where a patch goes in a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Placement {
    /// Its top left corner, rightwards and downwards.
    pub corner: [I16; 2],
    /// An index into [`Textures::patch_names`].
    pub patch: U16,
    unused: [U16; 2],
}

/// The definition of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texture<'a> {
    /// What sides of lines call it.
    pub name: &'a [u8],
    /// The width in pixels.
    pub width: u16,
    /// The height in pixels.
    pub height: u16,
    /// The patches, each over those before it.
    pub placements: &'a [Placement],
}

/// The textures of a WAD, with the patches that they are made of.
#[derive(Clone, Debug)]
pub struct Textures<'a> {
    definitions: Vec<Texture<'a>>,
    patch_names: &'a [Name],
    /// `None` for a patch that no WAD has.
    patches: Vec<Option<Result<Patch<'a>>>>,
}

impl<'a> Textures<'a> {
    /// Reads `PNAMES`, `TEXTURE1` and `TEXTURE2`. Each lump comes from the last of `wads` that has it, so a patch WAD
    /// goes after its game.
    pub fn parse(wads: &[&Wad<'a>]) -> Result<Self> {
        let lump = |name| wads.iter().rev().find_map(|wad| Some(wad.read(wad.find(name)?))).transpose();
        let patch_names = lump("PNAMES")?.map_or(Ok(&[][..]), |bytes| {
            // Placements can name no more than these.
            records(bytes, 4, record::<U32>(bytes, 0, NAMES)?.get().min(1 << 16) as usize, NAMES)
        })?;
        let mut definitions = Vec::new();
        for name in ["TEXTURE1", "TEXTURE2"] {
            lump(name)?.map_or(Ok(()), |bytes| read_definitions(bytes, Part::new(name), &mut definitions))?;
        }
        Ok(Self { definitions, patch_names, patches: read_patches(wads, patch_names)? })
    }

    /// The textures, in the order of their numbers.
    pub fn definitions(&self) -> &[Texture<'a>] {
        &self.definitions
    }

    /// The names of the lumps that textures are made of.
    pub fn patch_names(&self) -> &'a [Name] {
        self.patch_names
    }

    /// The patch of a placement. Fails if it is missing or damaged.
    pub fn patch(&self, placement: &Placement) -> Result<Patch<'a>> {
        let index = NAMES.check_index("patch", placement.patch.get(), self.patches.len())?;
        let missing = || NAMES.at(index).invalid(format!("there is no patch {:?}", self.patch_names[index]));
        self.patches[index].clone().unwrap_or_else(|| Err(missing()))
    }

    /// How many pixels [`Self::compose`] would fill and draw. Fails where that would.
    pub fn cost(&self, texture: &Texture) -> Result<u64> {
        let [width, height] = check_size([texture.width, texture.height].map(U16::new), TEXTURE)?;
        let steps = |placement| self.patch(placement).map(|patch| patch.steps + u64::from(patch.width()));
        let steps = texture.placements.iter().map(steps).sum::<Result<u64>>()?;
        TEXTURE.check_limit("the number of pixels in its patches", steps, MAX_STEPS)?;
        Ok(steps + u64::from(width) * u64::from(height))
    }

    /// Draws a texture's patches, each cut off at its edges. Fails if one is missing or damaged.
    pub fn compose(&self, texture: &Texture) -> Result<Image> {
        self.cost(texture)?;
        let mut image = Image::empty([texture.width, texture.height]);
        for placement in texture.placements {
            image.draw(&self.patch(placement)?, placement.corner.map(I16::get));
        }
        Ok(image)
    }
}

fn read_definitions<'a>(bytes: &'a [u8], part: Part, definitions: &mut Vec<Texture<'a>>) -> Result<()> {
    let offsets: &[U32] = records(bytes, 4, record::<U32>(bytes, 0, part)?.get() as usize, part)?;
    let mut placed = 0;
    for (index, offset) in offsets.iter().enumerate() {
        let part = part.at(index);
        let mut rest = bytes.get(offset.get() as usize..).unwrap_or_default();
        let header: &Header = take(&mut rest, part)?;
        let placements = take_many(&mut rest, header.placements.get().into(), part)?;
        // Definitions can overlap, but going through them all must not take longer than the lump is long.
        placed += placements.len() as u64;
        part.check_limit("the number of patches placed", placed, bytes.len() as u64)?;
        let [width, height] = header.size.map(U16::get);
        definitions.push(Texture { name: header.name.as_slice(), width, height, placements });
    }
    Ok(())
}

fn read_patches<'a>(wads: &[&Wad<'a>], names: &[Name]) -> Result<Vec<Option<Result<Patch<'a>>>>> {
    let find = |name: &[u8]| {
        let mut lumps = wads.iter().rev().flat_map(|wad| wad.find_all(name).map(move |lump| (wad, lump)));
        lumps.find(|(_, lump)| lump.section != Section::Flats).map(|(wad, lump)| wad.read(lump))
    };
    // Names can repeat and lumps can overlap, so each is read once and the total is limited.
    let mut seen = BTreeMap::new();
    let (mut total, limit) = (0, wads.iter().map(|wad| 16 * wad.file_size() as u64).sum());
    let read = |name: &Name| {
        let patch = seen.entry(name.as_slice().to_ascii_uppercase()).or_insert_with_key(|name| {
            Some(find(name)?.inspect(|bytes| total += bytes.len() as u64).and_then(Patch::parse))
        });
        NAMES.check_limit("the size of the patches", total, limit).map(|()| patch.clone())
    };
    names.iter().map(read).collect()
}
