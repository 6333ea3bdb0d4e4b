//! Quake's movement, on the built-in level.

mod entities;
mod players;

use quake_collision::{CollisionMap, Vec3, World};

/// Where a player stands on the terrace.
const STANDING: Vec3 = Vec3::new(quake_sample::START[0], quake_sample::START[1], quake_sample::START[2] + 1.0 / 32.0);

fn sample() -> (CollisionMap, World) {
    let map = CollisionMap::load(quake_sample::MAP).unwrap();
    let world = World::new(map.models()).unwrap();
    (map, world)
}
