//! A map, with the files that go with it.

use anyhow::{Context, Result};
use quake_formats::bsp::{Bsp, Contents};
use quake_formats::entities::Entities;
use quake_formats::lit::Lit;
use quake_formats::palette::Palette;
use quake_formats::tga::Tga;
use quake_math::Vec3;
use quake_renderer_soft::{Map, MapExtras, Skybox};

use super::{SceneArguments, World, props};
use crate::game::{Game, Input};
use crate::{terminal, wads};

/// How the classes of the entities that stand where players go begin.
const VISITED: [&str; 6] = ["info_player_", "info_teleport_", "info_intermission", "item_", "weapon_", "monster_"];
const EYE_HEIGHT: Vec3 = Vec3::new(0.0, 0.0, 22.0);

pub fn load(input: &Input, bsp: &Bsp, palette: &Palette, arguments: &SceneArguments) -> Result<World> {
    let [for_this_build, for_any] = bsp.entity_file_names("");
    let ent = input.companion(&for_this_build).transpose().or_else(|| input.companion(&for_any).transpose());
    let ent = ent.transpose()?;
    let entities = match &ent {
        Some(text) => Entities::parse(text).with_context(|| format!("the .ent file of {}", input.label))?,
        None => bsp.entities().map_err(terminal::warn).unwrap_or_default(),
    };

    let completed = with_wad_textures(bsp, &entities, &input.game)?;
    let completed = completed.as_deref().map(Bsp::parse).transpose()?;
    let bsp = completed.as_ref().unwrap_or(bsp);

    let lit = input.companion(".lit")?;
    let colored = lit.as_deref().map(|lit| bsp.lightmaps().with_lit(Lit::parse(lit)?));
    let lightmaps = colored.and_then(|colored| colored.map_err(terminal::warn).ok());
    let extras = MapExtras { lightmaps: lightmaps.as_ref(), entities: Some(&entities), palette: Some(palette) };
    let map = Map::with_extras(bsp, extras);

    let props = match arguments.no_entities {
        true => Vec::new(),
        false => props::spawn(bsp, &map, &entities, &input.game, arguments.skill).context(input.label.clone())?,
    };
    Ok(World { places: places(&map, &entities), subject: None, props, map })
}

fn places(map: &Map, entities: &Entities) -> Vec<Vec3> {
    let is_visited = |class: &[u8]| VISITED.iter().any(|prefix| class.starts_with(prefix.as_bytes()));
    let origins = entities.iter().filter(|entity| is_visited(entity.classname())).map(|entity| entity.origin());
    let is_open = |&eye: &Vec3| ![Contents::SOLID, Contents::SKY].contains(&Contents(map.contents(eye)));
    origins.map(|origin| origin + EYE_HEIGHT).filter(is_open).collect()
}

/// The map's file with the textures that it only names put in, if there are such.
fn with_wad_textures(bsp: &Bsp, entities: &Entities, game: &Game) -> Result<Option<Vec<u8>>> {
    if bsp.textures().blank_count() == 0 {
        return Ok(None);
    }
    let completed = wads::textures(&wads::read(entities.first(), game)?).complete(bsp)?;
    if let missing @ 1.. = Bsp::parse(&completed)?.textures().blank_count() {
        terminal::warn(format_args!("{missing} textures are in neither the map nor its game's WADs"));
    }
    Ok(Some(completed))
}

pub fn skybox(game: &Game, name: &[u8], palette: &Palette) -> Result<Skybox> {
    let name = String::from_utf8_lossy(name);
    let side = |suffix| {
        let path = format!("gfx/env/{name}{suffix}.tga");
        Tga::decode(&game.read(&path)?).context(path)
    };
    let sides: Vec<Tga> = Skybox::SUFFIXES.into_iter().map(side).collect::<Result<_>>().context("the skybox")?;
    let sides = std::array::from_fn(|side| (sides[side].width, sides[side].height, &sides[side].pixels[..]));
    Ok(Skybox::new(sides, palette)?)
}
