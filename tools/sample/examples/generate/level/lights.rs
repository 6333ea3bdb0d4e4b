//! The sun, the sky and the kinds of lamp.

use super::brush::{Brush, UP, square};
use super::map::{Entity, Map};

pub const FIRE: &str = "255 188 120";
pub const EMBER: &str = "255 104 48";
pub const SPIRIT: &str = "120 190 255";
pub const LAGOON: &str = "130 240 230";

/// Light styles, as Quake's game code numbers them.
pub const FLICKER: u8 = 1;
pub const PULSE: u8 = 5;
pub const OTHER_FLICKER: u8 = 6;

/// Adds a low, warm sun in the south-west and a cool sky.
pub fn daylight(worldspawn: Entity) -> Entity {
    worldspawn
        .with("_sunlight", 440)
        .with("_sunlight_mangle", "41 -32 0")
        .with("_sunlight_color", "255 220 178")
        .with("_sunlight_penumbra", 1)
        .with("_sunlight2", 210)
        .with("_sunlight2_color", "165 180 255")
        .with("_anglescale", 0.7)
        .with("_bounce", 1)
        .with("_bouncescale", 0.6)
        .with("_dirt", 1)
        .with("_dirtdepth", 64)
        .with("_sunlight_dirt", -1)
        .with("_minlight", 38)
        .with("_minlight_color", "170 170 255")
}

/// A light that fades evenly to nothing at `reach` units.
pub fn lamp(classname: &str, origin: [i32; 3], colour: &str, brightness: u16, reach: u16) -> Entity {
    let fade = f32::from(brightness) / f32::from(reach);
    let lamp = Entity::at(classname, origin).with("light", brightness).with("wait", format!("{fade:.2}"));
    lamp.with("_color", colour).with("_dirt", -1).with("_anglescale", 0.4)
}

pub fn torch(origin: [i32; 3], style: u8) -> Entity {
    // Every face that a flickering light reaches needs another lightmap.
    let reach = if style == 0 { 170 } else { 140 };
    lamp("light_torch_small_walltorch", origin, FIRE, 370, reach).with("style", style)
}

/// A fire in an iron bowl that stands at `[x, y, z]`.
pub fn brazier(map: &mut Map, [x, y, z]: [i32; 3], style: u8) {
    map.detail.push(Brush::loft(&square(x, y, z, 6), &square(x, y, z + 16, 18), "iron").facing(UP, "glass"));
    map.entities.push(lamp("light_flame_large_yellow", [x, y, z + 32], FIRE, 480, 130).with("style", style));
}
