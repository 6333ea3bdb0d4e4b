//! Quake's collision, against plain models of it and on hostile input.

mod allocations;
mod hulls;
mod maps;
mod world;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quake_collision::{CollisionMap, Segment, SimdLevel, Vec3};
use quake_formats::bsp::Bsp;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1996), failure_persistence: None, ..Config::default() }
}

fn sample_at(simd: SimdLevel) -> CollisionMap {
    CollisionMap::new(&Bsp::parse(quake_sample::MAP).unwrap(), simd).unwrap()
}

/// Points in and around the built-in level, half of them on the grid that its planes lie on.
fn point() -> impl Strategy<Value = Vec3> {
    (-700.0..800.0f32, -500.0..500.0f32, -150.0..450.0f32, any::<bool>())
        .prop_map(|(x, y, z, snap)| Vec3::new(x, y, z).map(|at| if snap { (at / 8.0).round() * 8.0 } else { at }))
}

/// Segments from no length to the level's.
fn segment() -> impl Strategy<Value = Segment> {
    let share = prop::sample::select(vec![0.0, 0.01, 0.03, 0.06, 0.2, 1.0]);
    (point(), point(), share).prop_map(|(start, far, share)| Segment::new(start, start + (far - start) * share))
}

fn hostile_point() -> impl Strategy<Value = Vec3> {
    let values = vec![f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, 1e9, -0.0, 1e-42, 64.0];
    prop::array::uniform3(prop::sample::select(values)).prop_map(Vec3::from)
}
