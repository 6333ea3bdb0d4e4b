//! The textures that a map leaves to WADs, as Half-Life's do.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::{Content, Wad};
use crate::Result;
use crate::bsp::limits::max_uses;
use crate::bsp::{Bsp, BspWriter, Lump, Variant};
use crate::entities::Entity;
use crate::texture::MipTexture;

/// The textures of several WADs, by name in any letter case. The first of a name counts.
#[derive(Clone, Debug, Default)]
pub struct WadTextures<'a> {
    /// By the name in lower case, and whether the texture has a palette of its own.
    textures: BTreeMap<(Vec<u8>, bool), MipTexture<'a>>,
    file_bytes: usize,
}

impl<'a> WadTextures<'a> {
    /// The files of a game that may be the WADs which a map's `world` entity lists, in the order to search them.
    ///
    /// The listed folders are those of the author's disk, so only the files' names are kept.
    pub fn file_names(world: &Entity) -> Vec<Vec<u8>> {
        let mut seen = BTreeSet::new();
        let names = world.wads().filter_map(|path| path.rsplit(|byte| matches!(byte, b'/' | b'\\')).next());
        let names = names.map(<[u8]>::to_ascii_lowercase).filter(|name| seen.insert(name.clone()));
        names.flat_map(|name| [&b""[..], b"wads/", b"gfx/"].map(|folder| [folder, &name].concat())).collect()
    }

    /// Adds the textures that can be read of `wad`.
    pub fn add(&mut self, wad: &Wad<'a>) {
        self.file_bytes += wad.bytes.len();
        for lump in wad.lumps() {
            if let Ok(Content::Texture(texture)) = wad.content(lump) {
                self.textures.entry((lump.name.to_ascii_lowercase(), texture.palette().is_some())).or_insert(texture);
            }
        }
    }

    /// A texture of Half-Life's kind, which has its `own_palette`, or of Quake's.
    pub fn get(&self, name: &[u8], own_palette: bool) -> Option<MipTexture<'a>> {
        self.textures.get(&(name.to_ascii_lowercase(), own_palette)).copied()
    }

    /// The file of `bsp` with the textures that it only names put in. Those that are not here stay without pixels.
    ///
    /// It fails if they come to more than 16 times the WADs, as when a map names one texture in thousands of slots.
    pub fn complete(&self, bsp: &Bsp) -> Result<Vec<u8>> {
        let (mut textures, mut added): (Vec<_>, u64) = (bsp.textures().iter().collect(), 0);
        for blank in textures.iter_mut().flatten().filter(|texture| !texture.has_pixels()) {
            if let Some(found) = self.get(blank.name(), bsp.variant() == Variant::HalfLife) {
                (*blank, added) = (found, added + found.as_bytes().len() as u64);
            }
        }
        Lump::Textures.part().check_limit("the total size of those from WADs", added, max_uses(self.file_bytes))?;
        BspWriter::from(bsp).set_textures(&textures)?.to_bytes()
    }
}
