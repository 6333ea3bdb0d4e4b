//! Quake II's queries on the small built-in map. For real maps, time the reference vectors with `conformance`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use quake_collision::quake2::{Body, Contents, Map, Shape, Sweep, Trace};
use quake_math::{Bounds, Vec3};
use quake_sample::quake2::YARD;

const COUNT: usize = 1 << 14;

/// Points that fill the yard evenly, in no order that a branch predictor can learn.
fn point(index: usize) -> Vec3 {
    let spread = |step: f64| (index as f64 * index as f64 * step).fract() as f32;
    Vec3::new(spread(0.819_172) * 1024.0 - 512.0, spread(0.671_043) * 1024.0 - 512.0, spread(0.549_700) * 160.0)
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    criterion.bench_function("quake2/load", |bencher| bencher.iter(|| Map::load(black_box(YARD))));

    let map = Map::load(YARD).expect("the built-in map loads");
    let bounds = Bounds::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0));
    let sweep = |index| Sweep { start: point(index), end: point(index + COUNT), bounds, mask: Contents::MASK_PLAYER };
    let (sweeps, mut traces) = (Vec::from_iter((0..COUNT).map(sweep)), vec![Trace::default(); COUNT]);
    let door = Body { shape: Shape::Model(1), origin: Vec3::ZERO, angles: Vec3::new(0.0, 30.0, 0.0) };

    let mut group = criterion.benchmark_group("quake2");
    group.throughput(Throughput::Elements(COUNT as u64));
    group.bench_function("trace", |bencher| bencher.iter(|| map.trace_many(&sweeps, black_box(&mut traces))));
    group.bench_function("trace_body", |bencher| {
        bencher.iter(|| sweeps.iter().map(|sweep| map.trace_body(black_box(&door), sweep).fraction).sum::<f32>())
    });
    group.bench_function("contents", |bencher| {
        bencher.iter(|| sweeps.iter().map(|sweep| map.contents(sweep.start)).collect::<Contents>())
    });
    group.finish();
    criterion.final_summary();
}
