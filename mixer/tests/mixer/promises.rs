//! What the crate promises of any scene.

use proptest::prelude::*;
use quake_mixer::{
    Config, Encoding, Faults, Listener, Mixer, Pcm, Sample, SampleOptions, SimdLevel, Sound, StaticSound, Vec3, Volumes,
};

use crate::{PLAYER, mix, mixer_with, noise, sample, sound};

const SAMPLES: u32 = 12;

#[derive(Clone, Debug)]
enum Call {
    Start(Sound),
    Static(StaticSound),
    Update(Listener, f32),
    Ambients([u32; 4]),
    Volumes([f32; 4]),
    Stop(i32, i32),
    Remove(u32),
}

fn number(limit: f32) -> impl Strategy<Value = f32> {
    prop_oneof![60 => 0.0..limit, 1 => prop::sample::select(&[f32::NAN, f32::INFINITY, -1e30, 1e30, -1.0, 0.0][..])]
}

fn point(limit: f32) -> impl Strategy<Value = Vec3> {
    [number(limit), number(limit), number(limit)].prop_map(Vec3::from)
}

/// Calls, each with the frames that follow it.
fn scene() -> impl Strategy<Value = Vec<(Call, usize)>> {
    let sample = || 0..SAMPLES + 1;
    let call = prop_oneof![
        6 => (sample(), 0..5, -1..3, point(600.0), number(1.0), number(2.0)).prop_map(
            |(sample, entity, channel, origin, volume, attenuation)| {
                Call::Start(Sound { sample, entity, channel, origin, volume, attenuation })
            }
        ),
        6 => (sample(), point(600.0), any::<u8>(), number(2.0))
            .prop_map(|(sample, origin, level, attenuation)| Call::Static(StaticSound { sample, origin, level, attenuation })),
        4 => (point(900.0), point(0.6), 0..3, any::<Option<[u8; 4]>>(), number(1.0)).prop_map(
            |(origin, right, entity, ambient_levels, seconds)| {
                Call::Update(Listener { origin, right, entity, ambient_levels }, seconds)
            }
        ),
        2 => [sample(), sample(), sample(), sample()].prop_map(Call::Ambients),
        1 => [number(2.0), number(1.0), number(1.0), number(500.0)].prop_map(Call::Volumes),
        1 => (0..5, 0..3).prop_map(|(entity, channel)| Call::Stop(entity, channel)),
        1 => sample().prop_map(Call::Remove),
    ];
    prop::collection::vec((call, prop_oneof![0..40usize, 0..2500usize]), 1..40)
}

/// Of every rate class, width and kind of loop, with an empty one and a loop of one frame.
fn samples(config: Config) -> Vec<Sample> {
    let shapes = [(0, None), (1, Some(0)), (50, Some(49)), (700, None), (2000, Some(333)), (5000, Some(0))];
    let make = |index: u32| {
        let (frames, loop_start) = shapes[index as usize / 2];
        let rate = [11_025, 22_050, 44_100, 11_025, 8000][index as usize % 5];
        sample(
            &noise(frames, index),
            rate,
            loop_start,
            SampleOptions { as_8bit: index % 2 == 1, ..config.sample_options() },
        )
    };
    (0..SAMPLES).map(make).collect()
}

fn mixer_of(config: Config, samples: &[Sample]) -> Mixer {
    let mut mixer = Mixer::new(config).unwrap();
    for (number, sample) in (0..).zip(samples) {
        mixer.set_sample(number, Some(sample.clone())).unwrap();
    }
    mixer
}

fn apply(mixer: &mut Mixer, call: &Call) {
    match *call {
        Call::Start(sound) => _ = mixer.start(sound),
        Call::Static(sound) => _ = mixer.add_static(sound),
        Call::Update(listener, seconds) => mixer.update(listener, seconds.into()),
        Call::Ambients(samples) => mixer.set_ambient_samples(samples.map(Some)),
        Call::Volumes([master, stream, ambient, ambient_fade]) => {
            mixer.set_volumes(Volumes { master, stream, ambient, ambient_fade });
        }
        Call::Stop(entity, channel) => mixer.stop(entity, channel),
        Call::Remove(number) => _ = mixer.set_sample(number, None).unwrap(),
    }
}

/// The output of a scene, with the frames after each call made by `produce`.
fn play(
    config: Config,
    scene: &[(Call, usize)],
    produce: impl Fn(&mut Mixer, usize) -> Vec<[i32; 2]>,
) -> Vec<[i32; 2]> {
    let mut mixer = mixer_of(config, &samples(config));
    let mut output = Vec::new();
    for (call, frames) in scene {
        apply(&mut mixer, call);
        output.extend(produce(&mut mixer, *frames));
    }
    output
}

/// The specification's formula, for one frame at a time.
fn mix_by_formula(mixer: &mut Mixer, frames: usize) -> Vec<[i32; 2]> {
    let mut next = |_| {
        let mut sums = [0i64; 2];
        for voice in mixer.voices() {
            let sample = mixer.sample(voice.sample).unwrap();
            let position = if voice.end > mixer.clock() { Some(voice.position) } else { sample.loop_start() };
            let value = i64::from(position.map_or(0, |position| sample.frame(position)));
            for (sum, side) in sums.iter_mut().zip(voice.sides) {
                *sum += (value * i64::from(if sample.bits() == 8 { side.min(255) & !7 } else { side })) >> 8;
            }
        }
        mixer.skip(1);
        let gain = i64::from((mixer.volumes().master * 256.0) as u16);
        let limit = i64::from(i32::MAX) / gain.max(1);
        sums.map(|sum| ((sum.clamp(-limit, limit) * gain) >> 8) as i32)
    };
    (0..frames).map(&mut next).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_output_is_the_sum_of_the_voices(scene in scene()) {
        let config = Config::new(44_100);
        prop_assert!(play(config, &scene, mix) == play(config, &scene, mix_by_formula));
    }

    #[test]
    fn the_output_does_not_depend_on_how_calls_are_cut(scene in scene(), cut in 1..700usize) {
        let in_pieces = |mixer: &mut Mixer, frames: usize| {
            (0..frames).step_by(cut).flat_map(|done| mix(mixer, cut.min(frames - done))).collect()
        };
        let config = Config::new(44_100);
        prop_assert!(play(config, &scene, mix) == play(config, &scene, in_pieces));
    }

    #[test]
    fn every_simd_level_agrees_with_any_faults(scene in scene(), faults: u32, rate in prop::sample::select(&[11_025, 44_100, 48_000][..])) {
        let at = |simd| play(Config { simd, faults: Faults::from_bits_truncate(faults), ..Config::new(rate) }, &scene, mix);
        let baseline = at(SimdLevel::BASELINE);
        prop_assert!(SimdLevel::available().all(|level| at(level) == baseline));
    }

    #[test]
    fn playing_and_mixing_never_allocate(scene in scene()) {
        let config = Config::new(44_100);
        let samples = samples(config);
        let mut mixer = mixer_of(config, &samples);
        let music = Pcm { encoding: Encoding::U8, channels: 2, rate: 8000, data: &[7; 2000] };
        let counted = allocation_counter::measure(|| {
            for (call, frames) in &scene {
                apply(&mut mixer, call);
                mixer.queue_stream(music).unwrap();
                mixer.mix(&mut [0.0; 2500][..*frames]);
            }
            mixer.stop_all();
        });
        prop_assert_eq!((counted.count_total, counted.count_current), (0, 0));
    }
}

#[test]
fn the_clock_passes_32_bits() {
    let mut mixer = mixer_with(Config::new(48_000), &[0, 256, 512, 768, 1024], Some(2));
    mixer.start(sound(PLAYER, 1));
    // Two frames lead into a loop of three, and 2³² - 2 is two more than a multiple of three.
    mixer.skip(1 << 32);
    assert_eq!(mix(&mut mixer, 3), [[1020; 2], [510; 2], [765; 2]]);
    assert_eq!(mixer.clock(), (1 << 32) + 3);

    mixer.skip(u64::MAX);
    mixer.start(sound(2, 1));
    mixer.start(sound(3, 1));
    mix(&mut mixer, 100);
    assert_eq!(mixer.clock(), u64::MAX);
}

#[test]
fn a_sound_at_nan_is_silent() {
    let mut mixer = mixer_with(Config::new(11_025), &[1000; 100], None);
    assert!(!mixer.start(Sound { origin: Vec3::new(f32::NAN, 0.0, 0.0), ..sound(2, 1) }));
    assert!(mixer.start(sound(2, 1)));
    mixer.update(Listener { origin: Vec3::splat(f32::NAN), ..Listener::default() }, f64::NAN);
    assert_eq!(mix(&mut mixer, 10), [[0; 2]; 10]);
}
