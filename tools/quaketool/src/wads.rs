//! The WAD files that a map leaves its textures to.

use anyhow::Result;
use quake_formats::entities::Entity;
use quake_formats::wad::{Wad, WadTextures};

use crate::game::Game;
use crate::terminal;

/// The WADs that a map names and its game has.
pub fn read(world: Option<&Entity>, game: &Game) -> Result<Vec<Vec<u8>>> {
    world.into_iter().flat_map(WadTextures::file_names).filter_map(|name| game.find(name).transpose()).collect()
}

/// Their textures. A damaged WAD is passed over with a warning.
pub fn textures(wads: &[Vec<u8>]) -> WadTextures<'_> {
    let mut textures = WadTextures::default();
    wads.iter().filter_map(|bytes| Wad::parse(bytes).map_err(terminal::warn).ok()).for_each(|wad| textures.add(&wad));
    textures
}
