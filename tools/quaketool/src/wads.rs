//! The textures that a map leaves to WAD files, as Half-Life's do.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use quake_formats::entities::Entity;
use quake_formats::texture::MipTexture;
use quake_formats::wad::{Content, Wad};

use crate::game::Game;
use crate::terminal;

/// The WADs that a map names and its game has. Their paths are those of the author's disk.
pub fn read(world: Option<&Entity>, game: &Game) -> Result<Vec<Vec<u8>>> {
    let paths = world.into_iter().flat_map(Entity::wads);
    let names = paths.filter_map(|path| path.rsplit(|byte| matches!(byte, b'/' | b'\\')).next());
    let names: BTreeSet<_> = names.map(<[u8]>::to_ascii_lowercase).collect();
    let places = names.iter().flat_map(|name| [&b""[..], b"wads/", b"gfx/"].map(|folder| [folder, name].concat()));
    places.filter_map(|place| game.find(place).transpose()).collect()
}

/// The first texture of each name, which is in lower case.
pub fn textures(wads: &[Vec<u8>]) -> HashMap<Vec<u8>, MipTexture<'_>> {
    let mut textures = HashMap::new();
    for wad in wads.iter().filter_map(|bytes| Wad::parse(bytes).map_err(terminal::warn).ok()) {
        for lump in wad.lumps() {
            if let Ok(Content::Texture(texture)) = wad.content(lump) {
                textures.entry(lump.name.to_ascii_lowercase()).or_insert(texture);
            }
        }
    }
    textures
}
