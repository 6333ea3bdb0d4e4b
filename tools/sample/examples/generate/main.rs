//! Makes the built-in level's files. docs/sample-level.md says how to run it and then compile the map.

mod level;
mod models;
mod noise;
mod paint;
mod palette;
mod skybox;
mod sounds;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use quake_formats::wad::{self, LumpType, Version};

use paint::Canvas;
use palette::Palette;

/// The textures, for the map compiler.
fn texture_wad(palette: &Palette) -> Result<Vec<u8>> {
    let lump = |(name, canvas): (String, Canvas)| {
        let texture = canvas.to_mip_texture(&name, palette);
        (name, LumpType::TEXTURE, texture)
    };
    Ok(wad::write(Version::Wad2, &paint::textures().into_iter().map(lump).collect::<Vec<_>>())?)
}

/// The game folder's files, but for those that the map compiler makes.
fn game_files(palette: &Palette) -> Result<Vec<(String, Vec<u8>)>> {
    let files = [
        ("gfx/palette.lmp", palette.to_bytes()),
        ("gfx/colormap.lmp", palette.light_table()),
        ("progs/armillary.mdl", models::armillary(palette)?),
        ("progs/flame.mdl", models::torch(palette)?),
        ("progs/flame2.mdl", models::fire(palette)?),
        ("progs/s_light.spr", models::wisp(palette)?),
        ("sound/ambience/water1.wav", sounds::water()),
        ("sound/ambience/wind2.wav", sounds::wind()),
        ("sound/ambience/fire1.wav", sounds::fire()),
        ("sound/player/plyrjmp8.wav", sounds::jump()),
    ];
    let sky = skybox::SIDES.map(|(suffix, middle, right)| {
        (format!("gfx/env/dusk{suffix}.tga"), skybox::side(middle.into(), right.into(), palette))
    });
    Ok(files.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)).chain(sky).collect())
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn main() -> Result<()> {
    let folders: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [game, source] = &folders[..] else { bail!("usage: generate GAME_FOLDER SOURCE_FOLDER") };
    let palette = Palette::new();
    for (path, bytes) in game_files(&palette)? {
        save(&game.join(path), &bytes)?;
    }
    save(&source.join("sample.wad"), &texture_wad(&palette)?)?;
    save(&source.join("sample.map"), level::source("sample.wad").as_bytes())
}

#[cfg(test)]
mod tests {
    use quake_formats::bsp::Bsp;

    use super::*;

    #[test]
    fn the_committed_files_are_fresh() -> Result<()> {
        for (path, bytes) in game_files(&Palette::new())? {
            assert!(quake_sample::file(&path) == Some(&bytes), "{path} is stale");
        }
        Ok(())
    }

    #[test]
    fn the_committed_map_has_fresh_textures() -> Result<()> {
        let (palette, map) = (Palette::new(), Bsp::parse(quake_sample::MAP)?);
        for (name, canvas) in paint::textures() {
            let texture = map.textures().iter().flatten().find(|texture| texture.name() == name.as_bytes());
            let fresh = canvas.to_mip_texture(&name, &palette);
            assert!(texture.is_some_and(|texture| texture.as_bytes() == fresh), "{name} is stale");
        }
        Ok(())
    }
}
