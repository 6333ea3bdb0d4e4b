//! Quake II's collision, through the public API.

mod places;
mod traces;

use quake_collision::quake2::{Contents, Map, Sweep};
use quake_math::{Bounds, Vec3};

const PLAYER: Bounds = Bounds::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0));

fn yard() -> Map {
    Map::load(quake_sample::quake2::YARD).unwrap()
}

fn walk(start: [f32; 3], end: [f32; 3]) -> Sweep {
    Sweep { start: start.into(), end: end.into(), bounds: PLAYER, mask: Contents::MASK_PLAYER }
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(38);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
