//! Mixing 8, 70 and 1,000 voices, and loading a sample. An element is an output frame.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quake_mixer::{Config, Listener, Mixer, Resampler, Sample, SampleOptions, StaticSound, Vec3};

const FRAMES: usize = 612;

fn fire() -> &'static [u8] {
    quake_sample::file("sound/ambience/fire1.wav").expect("the built-in level has a fire")
}

/// Voices that are all heard, each with a sample of its own, half of them 8-bit, and no two in step.
fn crowd(rate: u32, voices: u16) -> Mixer {
    let config = Config::new(rate);
    let mut mixer = Mixer::new(config).unwrap();
    for voice in 0..voices {
        let options = SampleOptions { as_8bit: voice % 2 == 0, ..config.sample_options() };
        mixer.set_sample(voice.into(), Some(Sample::from_wav(fire(), options).unwrap())).unwrap();
        let origin = Vec3::new(f32::from(voice % 32), f32::from(voice / 32), 0.0) * 10.0;
        assert!(mixer.add_static(StaticSound { sample: voice.into(), origin, level: 128, attenuation: 1.0 }));
        mixer.skip(997);
    }
    mixer
}

fn mixing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("update and mix");
    group.throughput(Throughput::Elements(FRAMES as u64));
    for (rate, voices) in [44_100, 48_000].into_iter().flat_map(|rate| [8, 70, 1000].map(|voices| (rate, voices))) {
        let mut mixer = crowd(rate, voices);
        let mut output = [0i16; 2 * FRAMES];
        group.bench_function(format!("{voices} voices at {rate} Hz"), |bencher| {
            bencher.iter(|| {
                mixer.update(black_box(Listener::default()), 1.0 / 72.0);
                mixer.mix(black_box(&mut output));
            });
        });
    }
}

fn loading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("load");
    for (rate, resampler) in [(44_100, Resampler::Step), (48_000, Resampler::Step), (48_000, Resampler::Linear)] {
        let load = || Sample::from_wav(black_box(fire()), Config { resampler, ..Config::new(rate) }.sample_options());
        group.throughput(Throughput::Elements(load().unwrap().frames() as u64));
        group.bench_function(format!("{resampler:?} to {rate} Hz"), |bencher| bencher.iter(load));
    }
}

criterion_group!(benches, mixing, loading);
criterion_main!(benches);
