//! The search must give what the walk alone gives, on any map.

use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use quake_sample::quake2::{Brush, Layout, compile};
use quake_simd::{SimdLevel, dispatch};

use super::*;

/// Mostly on a coarse grid or a hair off it, so that sides coincide, boxes touch and hits tie.
fn coordinate(steps: i32) -> impl Strategy<Value = f32> {
    let offsets = prop::sample::select(&[0.0, 0.0, 0.0, 0.0, CLEARANCE, -CLEARANCE, 0.02, -0.02, 0.125, 3.7][..]);
    (-steps..=steps, offsets).prop_map(|(step, offset)| step as f32 * 16.0 + offset)
}

fn point(steps: i32) -> impl Strategy<Value = Vec3> {
    [coordinate(steps), coordinate(steps), coordinate(steps)].prop_map(Vec3::from)
}

fn brush() -> impl Strategy<Value = Brush> {
    let slope = prop::option::of([-2..=2i8, -2..=2, 1..=2]);
    ([-4..4i8, -4..4, -4..4], [1..5i8, 1..5, 1..5], slope, 1..4u32, any::<bool>()).prop_map(
        |(min, size, slope, contents, rough)| {
            let [min, size] = [min, size].map(|steps| Vec3::from(steps.map(f32::from)) * 16.0);
            let brush = Brush {
                contents,
                ..Brush::new(min.into(), (min + size).into(), if rough { "rough" } else { "smooth" })
            };
            let normal = slope.map(|slope| Vec3::from(slope.map(f32::from)).normalized());
            normal.into_iter().fold(brush, |brush, normal| brush.cut(normal.into(), normal.dot(min + size * 0.5)))
        },
    )
}

fn sweep() -> impl Strategy<Value = Sweep> {
    let boxes = [
        [0f32; 6],
        [-16.0, -16.0, -24.0, 16.0, 16.0, 32.0],
        [0.0, 0.0, 0.0, 16.0, 1.0, 0.0],
        [4.0, 4.0, 4.0, -4.0, -4.0, -4.0],
    ];
    let step = prop_oneof![Just(Vec3::ZERO), point(0), point(1), point(8)];
    (point(7), step, prop::sample::select(boxes.to_vec()), 1..4u32).prop_map(|(start, step, bounds, mask)| Sweep {
        start,
        end: start + step,
        bounds: bytemuck::cast(bounds),
        mask: Contents::from_bits_retain(mask),
    })
}

fn bits(outcome: Outcome) -> impl PartialEq + core::fmt::Debug {
    (outcome.fraction.to_bits(), outcome.embedding, outcome.contents, outcome.side.bits())
}

fn agree(brushes: Vec<Brush>, sweeps: &[Sweep]) -> Result<(), TestCaseError> {
    let map = Map::load(&compile(&[brushes], Layout::Qbsp))?;
    let (world, head) = (map.world(), map.world().head.into());
    let walk = |sweep: &Sweep| dispatch!(SimdLevel::BASELINE, simd => walk::ask_tree(simd, &map, head, sweep));
    // A move that goes on from where another stopped starts at the clearance.
    let onward = sweeps.iter().map(|sweep| Sweep { start: sweep.at(walk(sweep).fraction), ..*sweep });
    for sweep in sweeps.iter().copied().chain(onward) {
        for level in SimdLevel::available() {
            let found = dispatch!(level, simd => map.sweep_model(simd, world, &sweep, Detail::Everything));
            prop_assert_eq!(bits(found), bits(walk(&sweep)), "{:?} on {}", sweep, level);
        }
    }
    Ok(())
}

#[test]
fn the_search_agrees_with_the_walk() {
    let config = Config { cases: 32, rng_seed: RngSeed::Fixed(38), failure_persistence: None, ..Config::default() };
    let inputs = (prop::collection::vec(brush(), 1..24), prop::collection::vec(sweep(), 1000));
    TestRunner::new(config).run(&inputs, |(brushes, sweeps)| agree(brushes, &sweeps)).unwrap();
}
