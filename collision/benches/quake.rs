//! Collision on the built-in level. Each pass has too many inputs for a branch predictor to learn.
#![allow(missing_docs)]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quake_collision::*;

const CASES: usize = 20_000;

/// Points spread evenly through the level, by an additive recurrence.
fn point(index: usize) -> Vec3 {
    let spread =
        Vec3::from([0.819_172_513, 0.671_043_607, 0.549_700_478].map(|step: f64| (step * index as f64).fract() as f32));
    Vec3::new(spread.x * 1300.0 - 600.0, spread.y * 800.0 - 400.0, spread.z * 400.0)
}

fn segments(length: f32) -> Vec<Segment> {
    (0..CASES)
        .map(|index| {
            Segment::new(point(index), point(index) + (point(index * index) - point(index)).normalized() * length)
        })
        .collect()
}

fn collision(criterion: &mut Criterion) {
    criterion.bench_function("prepare", |bencher| bencher.iter(|| CollisionMap::load(quake_sample::MAP)));
    let map = CollisionMap::load(quake_sample::MAP).unwrap();
    let hull = &map.world().hulls()[1];
    let mut group = criterion.benchmark_group("collision");
    group.throughput(Throughput::Elements(CASES as u64));
    let mut traces = vec![Trace::default(); CASES];
    for (name, segments) in [("step", segments(16.0)), ("ray", segments(1000.0))] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| segments.iter().map(|&it| hull.trace(it).fraction).sum::<f32>())
        });
        group.bench_function(format!("{name}, many at once"), |bencher| {
            bencher.iter(|| hull.trace_many(TraceRule::Id, &segments, black_box(&mut traces)));
        });
    }

    // More bodies cover more ground, so that as many are near each move.
    let steps = segments(16.0);
    for side in [10, 100] {
        let mut world = World::new(map.models()).unwrap();
        for id in 1..=side * side {
            let place = |along: u32| (along as f32 - side as f32 / 2.0) * 150.0;
            let origin = Vec3::new(place(id % side), place(id / side), 100.0);
            world.insert(id, Body { solidity: Solidity::Box, origin, size: PLAYER_SIZE, ..Body::default() }).unwrap();
        }
        let fraction = |&segment| world.trace(&Move { segment, size: PLAYER_SIZE, ..Move::default() }).fraction;
        group.bench_function(format!("move among {}", side * side), |bencher| {
            bencher.iter(|| steps.iter().map(fraction).sum::<f32>())
        });
    }
}

criterion_group!(benches, collision);
criterion_main!(benches);
