//! The level: a roofless abbey at dusk. Its axis runs east along x, and the court's floor is at height 0.

mod aisles;
mod arch;
mod brush;
mod chancel;
mod court;
mod forge;
mod lights;
mod map;

use map::{Entity, Map};

/// Multiplies a y coordinate to give its southern and northern twins.
const SIDES: [i32; 2] = [-1, 1];
/// The height of the terrace and of the chancel's floor.
const DAIS: i32 = 64;
/// The height of the walks on top of the aisles.
const ROOF: i32 = 288;
/// The underside of the floors.
const BEDROCK: i32 = -128;
/// The underside of the sky.
const ZENITH: i32 = 864;

/// The text of the `.map` file, which takes its textures from `wad`.
pub fn source(wad: &str) -> String {
    let mut map = Map::default();
    court::build(&mut map);
    aisles::build(&mut map);
    chancel::build(&mut map);
    forge::build(&mut map);

    let worldspawn = Entity::new("worldspawn")
        .with("message", "The Drowned Abbey")
        .with("wad", wad)
        .with("sky", "dusk")
        .with("fog", "0.022 0.42 0.3 0.4")
        .with("skyfog", 0.1)
        .with("wateralpha", 0.6)
        .with("lavaalpha", 1);
    map.into_text(lights::daylight(worldspawn))
}
