//! What a map's entities say about how to show it.

use alloc::vec::Vec;

use quake_formats::bsp::Bsp;
use quake_formats::entities::{Entities, Entity};
use quake_math::Vec3;

use crate::{Atmosphere, Fog, LIGHT_STYLES};

/// From a player's origin up to the eye.
const EYE_HEIGHT: f32 = 22.0;
const STARTS: [&str; 3] = ["info_player_start", "info_player_deathmatch", "info_player_coop"];
const FLAMES: [&[u8]; 2] = [b"light_torch", b"light_flame"];

pub struct Setting {
    pub start: (Vec3, Vec3),
    pub atmosphere: Atmosphere,
    pub skybox: Option<Vec<u8>>,
    pub flames: Vec<Vec3>,
    pub patterns: [&'static str; LIGHT_STYLES],
}

impl Setting {
    pub fn new(bsp: &Bsp, entities: &Entities) -> Self {
        let bounds = bsp.world().bounds();
        let start = STARTS.iter().find_map(|class| entities.of_class(class).next());
        let start = start.map(|start| (start.origin() + Vec3::new(0.0, 0.0, EYE_HEIGHT), start.angles()));
        let flames =
            entities.iter().filter(|entity| FLAMES.iter().any(|prefix| entity.classname().starts_with(prefix)));
        let world = entities.first();
        Self {
            start: start.unwrap_or(((bounds.min + bounds.max) * 0.5, Vec3::ZERO)),
            atmosphere: world.map(atmosphere).unwrap_or_default(),
            skybox: world.and_then(|world| value(world, "sky").or_else(|| value(world, "skyname"))).map(<[u8]>::to_vec),
            flames: flames.map(Entity::origin).collect(),
            patterns: super::patterns::at_start(entities),
        }
    }
}

/// A key meant for the engine, which mappers write with or without an underscore to hide it from the game.
fn value<'a>(world: &'a Entity, key: &str) -> Option<&'a [u8]> {
    let mut fields = world.fields.iter().rev();
    let field = fields.find(|field| field.key.strip_prefix(b"_").unwrap_or(&field.key) == key.as_bytes())?;
    Some(field.value.trim_ascii()).filter(|value| !value.is_empty())
}

fn numbers<'a>(world: &'a Entity, key: &str) -> impl Iterator<Item = f32> + 'a {
    let words = value(world, key).unwrap_or_default().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.map_while(|word| core::str::from_utf8(word).ok()?.parse().ok())
}

/// What is left out has the value that QuakeSpasm gives it.
fn atmosphere(world: &Entity) -> Atmosphere {
    let mut fog = numbers(world, "fog");
    let opacity = |key| numbers(world, key).next().filter(|&opacity| opacity > 0.0);
    let water_opacity = opacity("wateralpha").unwrap_or(1.0);
    Atmosphere {
        fog: Fog {
            density: fog.next().unwrap_or(0.0),
            color: core::array::from_fn(|_| fog.next().unwrap_or(0.3)),
            sky: numbers(world, "skyfog").next().unwrap_or(0.5),
        },
        water_opacity,
        slime_opacity: opacity("slimealpha").unwrap_or(water_opacity),
        lava_opacity: opacity("lavaalpha").unwrap_or(water_opacity),
        teleporter_opacity: opacity("telealpha").unwrap_or(water_opacity),
    }
}
