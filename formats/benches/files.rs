//! Opening archives and models, and decoding demos.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use quake_formats::dem::{ClientData, Demo, EntityUpdate, Message, Writer};
use quake_formats::mdl::Mdl;
use quake_formats::pak::{self, Pak};
use quake_math::Vec3;

fn archives(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pak");
    for count in [1000u32, 10_000] {
        let name = |number: u32| format!("sound/{:x}.wav", number.wrapping_mul(0x9e37_79b9));
        let files = Vec::from_iter((0..count).map(|number| (name(number), "")));
        let bytes = pak::write(&files).unwrap();
        let pak = Pak::parse(&bytes).unwrap();
        group.throughput(Throughput::Elements(count.into()));
        group.bench_function(BenchmarkId::new("open", count), |bencher| bencher.iter(|| Pak::parse(black_box(&bytes))));
        group.bench_function(BenchmarkId::new("find each", count), |bencher| {
            bencher.iter(|| files.iter().filter_map(|(name, _)| pak.directory().find(name)).count());
        });
    }
}

fn demos(criterion: &mut Criterion) {
    let mut writer = Writer::new(-1);
    for frame in 0..5000u16 {
        let moved = |entity: u16| [1, 2, 4].map(|axis| ((entity * 7 + frame) & axis != 0).then_some(entity.into()));
        let updates =
            (1..30).map(|entity| Message::Update(EntityUpdate { entity, origin: moved(entity), ..Default::default() }));
        let messages =
            [Message::Time(frame.into()), Message::ClientData(ClientData::default())].into_iter().chain(updates);
        writer.block(Vec3::ZERO, &Vec::from_iter(messages)).unwrap();
    }
    let bytes = writer.into_bytes();
    criterion.benchmark_group("demo").throughput(Throughput::Bytes(bytes.len() as u64)).bench_function(
        "decode",
        |bencher| {
            bencher.iter(|| Demo::parse(&bytes).unwrap().messages().map(black_box).filter(Result::is_ok).count());
        },
    );
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    archives(&mut criterion);
    demos(&mut criterion);
    criterion.bench_function("model/parse", |bencher| bencher.iter(|| Mdl::parse(black_box(quake_sample::MODEL))));
    criterion.final_summary();
}
