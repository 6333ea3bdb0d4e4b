//! The loops that Quake's game code starts in a level.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use quake_formats::bsp::Bsp;
use quake_formats::entities::{Entities, Entity};
use quake_mixer::{Mixer, StaticSound};

use crate::game::Game;
use crate::terminal;

const ATTENUATION: f32 = 3.0;
const HALF: u8 = 127;
const FULL: u8 = 255;
const SILENT_TELEPORTER: i32 = 2;

/// The name of an entity's sound in `sound/ambience`, and its level.
fn loop_of(entity: &Entity<'_>) -> Option<(&'static str, u8)> {
    Some(match entity.classname() {
        b"light_torch_small_walltorch"
        | b"light_flame_large_yellow"
        | b"light_flame_small_yellow"
        | b"light_flame_small_white" => ("fire1", HALF),
        b"light_fluoro" | b"ambient_light_buzz" => ("fl_hum1", HALF),
        b"light_fluorospark" => ("buzz1", HALF),
        b"ambient_flouro_buzz" => ("buzz1", FULL),
        b"ambient_suck_wind" => ("suck1", FULL),
        b"ambient_drone" => ("drone6", HALF),
        b"ambient_drip" => ("drip1", HALF),
        b"ambient_comp_hum" => ("comp1", FULL),
        b"ambient_thunder" => ("thunder1", HALF),
        b"ambient_swamp1" => ("swamp1", HALF),
        b"ambient_swamp2" => ("swamp2", HALF),
        b"trigger_teleport" if entity.integer("spawnflags").unwrap_or(0) & SILENT_TELEPORTER == 0 => ("hum1", HALF),
        _ => return None,
    })
}

/// Loads a loop as sample `number`, or says why it will not be heard. Returns whether the game has the file.
fn load(mixer: &mut Mixer, game: &Game, number: u32, name: &str) -> Result<bool> {
    let path = format!("sound/ambience/{name}.wav");
    let Some(bytes) = game.find(&path)? else {
        terminal::warn(format_args!("the game has no {path}"));
        return Ok(false);
    };
    if let Err(error) = mixer.load_sample(number, &bytes) {
        terminal::warn(format_args!("{path}: {error}"));
    } else if mixer.sample(number).is_some_and(|sample| sample.loop_start().is_none()) {
        terminal::warn(format_args!("{path} has no loop, so as in Quake it is silent"));
    }
    Ok(true)
}

/// Sets up the ambients and the static sounds, and returns how many of the latter play.
pub fn add_all(mixer: &mut Mixer, game: &Game, bsp: &Bsp<'_>, entities: &Entities<'_>) -> Result<usize> {
    let sources: Vec<_> = entities.0.iter().filter_map(|entity| Some((entity, loop_of(entity)?))).collect();
    let (mut numbers, mut any_found) = (HashMap::new(), false);
    for name in ["water1", "wind2"].into_iter().chain(sources.iter().map(|&(_, (name, _))| name)) {
        if !numbers.contains_key(name) {
            let number = numbers.len() as u32;
            numbers.insert(name, number);
            any_found |= load(mixer, game, number, name)?;
        }
    }
    ensure!(any_found, "none of the map's sounds was found: name the game folder with --game");
    mixer.set_ambient_samples([Some(numbers["water1"]), Some(numbers["wind2"]), None, None]);

    let room = mixer.config().static_voices;
    if sources.len() > room {
        terminal::warn(format_args!("only the first {room} of {} static sounds have a voice", sources.len()));
    }
    let mut playing = 0;
    for (entity, (name, level)) in sources {
        let brush = entity.brush_model().and_then(|index| bsp.models().get(index)).map(|model| model.bounds());
        let origin = brush.map_or(entity.origin(), |bounds| (bounds.min + bounds.max) * 0.5);
        let sound = StaticSound { sample: numbers[name], origin, level, attenuation: ATTENUATION };
        playing += usize::from(mixer.add_static(sound));
    }
    Ok(playing)
}
