//! How an install lays out its game folders.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::folder::{children_named, find_file};

/// The folders that mods lie over, in Quake, Quake II, Half-Life and Hexen II.
pub const BASE_GAMES: [&str; 4] = ["id1", "baseq2", "valve", "data1"];

/// Folders that only a game folder has.
const CONTENT_FOLDERS: [&str; 9] = ["maps", "progs", "gfx", "sound", "models", "sprites", "textures", "pics", "env"];

/// Files that only a game folder has.
const LANDMARKS: [&str; 4] = ["pak0.pak", "progs.dat", "gfx/palette.lmp", "pics/colormap.pcx"];

/// The game folder that a file belongs to: the nearest folder above it that has a game's usual files, or that holds
/// it in a folder such as `maps`. The file need not exist.
pub fn game_folder_around(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    let mut folders = file.ancestors().zip(file.ancestors().skip(1));
    let (_, game) = folders.find(|(child, folder)| {
        is_one_of(child.file_name(), &CONTENT_FOLDERS)
            || is_one_of(folder.file_name(), &BASE_GAMES)
            || LANDMARKS.iter().any(|name| find_file(folder, name.as_bytes()).is_some())
    })?;
    Some(game.into())
}

/// The base game inside `folder` or beside it, unless it is one itself.
pub(super) fn base_game_for(folder: &Path) -> Option<PathBuf> {
    if is_one_of(folder.file_name(), &BASE_GAMES) {
        return None;
    }
    let bases = |install| BASE_GAMES.iter().flat_map(move |name| children_named(install, name.as_bytes()));
    folder.ancestors().take(2).flat_map(bases).find(|base| base.is_dir())
}

fn is_one_of(name: Option<&OsStr>, names: &[&str]) -> bool {
    name.is_some_and(|name| names.iter().any(|candidate| name.eq_ignore_ascii_case(candidate)))
}
