//! Loading maps: the built-in level, and BSP2 maps made of 10 and 100 copies of it.
#![allow(missing_docs)]

#[path = "../tests/formats/maps/repeat.rs"]
mod repeat;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quake_formats::bsp::{Bsp, BspWriter, Variant};

fn maps(criterion: &mut Criterion) {
    let sample = Bsp::parse(quake_sample::MAP).unwrap();
    for copies in [1, 10, 100] {
        let bytes = repeat::repeat(&sample, Variant::Bsp2, copies).unwrap();
        let bsp = Bsp::parse(&bytes).unwrap();
        let mut group = criterion.benchmark_group(format!("map x{copies}"));
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        group.bench_function("parse", |bencher| bencher.iter(|| Bsp::parse(black_box(&bytes)).unwrap()));
        group.bench_function("entities", |bencher| bencher.iter(|| bsp.entities().unwrap()));
        group.bench_function("warnings", |bencher| bencher.iter(|| bsp.warnings()));
        group.bench_function("mesh", |bencher| bencher.iter(|| bsp.mesh().unwrap()));
        group.bench_function("write", |bencher| bencher.iter(|| BspWriter::from(&bsp).to_bytes().unwrap()));
    }
}

criterion_group!(benches, maps);
criterion_main!(benches);
