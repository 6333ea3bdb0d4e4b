//! What lumps hold. Nothing in the file says: it follows from a lump's name and place.

use alloc::format;

use super::{Lump, Map, Patch, Section, Sound, Wad};
use crate::Result;
use crate::lmp::Picture;
use crate::palette::Palette;
use crate::read::{self, Disk};
use crate::wad::container::LUMP;

/// A lump, read as what it holds.
#[derive(Clone, Debug)]
pub enum Content<'a> {
    /// `PLAYPAL`: the game's colours, then the same under each tint. There is at least one.
    Palettes(&'a [Palette]),
    /// `COLORMAP`: what each index becomes at 32 levels of light from the brightest, then under invulnerability.
    LightTables(&'a [[u8; 256]]),
    /// A sprite, a piece of a wall texture, or a picture of the menus and status bar.
    Patch(Patch<'a>),
    /// A floor or ceiling.
    Flat(Picture<'a>),
    /// A sampled sound.
    Sound(Sound<'a>),
    /// The map that this lump names.
    Map(Map<'a>),
    /// Anything else: markers, music, demos, texture definitions, a map's own lumps, and later ports' formats.
    Other(&'a [u8]),
}

impl<'a> Wad<'a> {
    /// A lump, read as what it holds.
    pub fn content(&self, lump: Lump) -> Result<Content<'a>> {
        let bytes = self.read(lump)?;
        let is_text_map = || self.lumps().get(lump.index + 1).is_some_and(|next| next.is_named("TEXTMAP"));
        let is_sound = || lump.name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(b"DS"));
        let content = match lump.section {
            Section::MapMarker if !is_text_map() => return Map::parse(self, lump).map(Content::Map),
            Section::MapMarker | Section::MapData => Ok(Content::Other(bytes)),
            _ if bytes.is_empty() || bytes.starts_with(b"\x89PNG") => Ok(Content::Other(bytes)),
            Section::Sprites | Section::Patches => Patch::parse(bytes).map(Content::Patch),
            Section::Flats => flat(bytes).map(Content::Flat),
            Section::Global if lump.is_named("PLAYPAL") => tables(bytes).map(Content::Palettes),
            Section::Global if lump.is_named("COLORMAP") => tables(bytes).map(Content::LightTables),
            Section::Global if is_sound() && Sound::has_signature(bytes) => Sound::parse(bytes).map(Content::Sound),
            Section::Global => {
                let unknown = |_| Sound::parse(bytes).ok().filter(Sound::is_whole).map(Content::Sound);
                Ok(Patch::parse(bytes).map(Content::Patch).map_or_else(unknown, Some).unwrap_or(Content::Other(bytes)))
            }
        };
        content.map_err(|error| LUMP.at(lump.index).invalid(format!("{error}")))
    }

    /// The game's colours: the first palette of `PLAYPAL`. Patch WADs seldom have one.
    pub fn palette(&self) -> Option<&'a Palette> {
        Palette::parse(self.read(self.find("PLAYPAL")?).ok()?).ok()
    }
}

fn tables<T: Disk>(bytes: &[u8]) -> Result<&[T]> {
    read::records(bytes, 0, (bytes.len() / size_of::<T>()).max(1), crate::Part::new("tables"))
}

/// Flats have no header. Doom's are 64x64, Heretic's and Hexen's scrolling ones taller, and later ports' larger squares.
fn flat(bytes: &[u8]) -> Result<Picture<'_>> {
    let side = bytes.len().isqrt();
    let width = if side * side == bytes.len() { side } else { 64 };
    Picture::parse_pixels([width as u32, (bytes.len() / width).max(1) as u32], bytes)
}
