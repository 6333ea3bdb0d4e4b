//! Each of id's faults, measured with its flag and without.

use quake_mixer::{Config, Faults, Listener, Mixer, Sound, StaticSound, Vec3, Volumes};

use crate::{PLAYER, mix, mixer_with, sample, sound};

/// What `measure` gives by default, and with the fault.
fn both<T>(fault: Faults, rate: u32, measure: impl Fn(Config) -> T) -> (T, T) {
    (measure(Config::new(rate)), measure(Config { faults: fault, ..Config::new(rate) }))
}

#[test]
fn there_is_no_step_at_a_loops_seam() {
    let largest_step = |config| {
        let mut mixer = mixer_with(config, &[10_240; 1000], Some(0));
        mixer.start(sound(PLAYER, 1));
        mix(&mut mixer, 5000).windows(2).map(|pair| pair[0][0].abs_diff(pair[1][0])).max().unwrap()
    };
    let (mended, faulty) = both(Faults::SEAM, 11_025, largest_step);
    assert_eq!(mended, 0);
    assert!(faulty >= 10_200);
}

#[test]
fn pitch_is_true_and_the_tail_is_kept() {
    // Each value is its own frame's number, so the last one says how far a second of output has got.
    let ramp: Vec<i16> = (0..11_025).collect();
    let pitch_error = |config: Config| {
        let loaded = sample(&ramp, 11_025, None, config.sample_options());
        assert!(loaded.frames().abs_diff(48_000) <= 1);
        (f64::from(loaded.frame(loaded.frames() - 1) + 1) / 11_025.0 - 1.0).abs()
    };
    let (mended, faulty) = both(Faults::STEP, 48_000, pitch_error);
    assert!(mended < 0.0001, "{mended}");
    assert!(faulty > 0.013, "{faulty}");
}

#[test]
fn a_fade_is_the_same_at_any_update_rate() {
    let level_after_half_a_second = |config, updates_a_second: u32| {
        let mut mixer = mixer_with(config, &[1000; 10], Some(0));
        mixer.set_ambient_samples([Some(0), None, None, None]);
        mixer.set_volumes(Volumes { ambient_fade: 99.0, ..mixer.volumes() });
        for _ in 0..updates_a_second / 2 {
            let listener = Listener { ambient_levels: Some([255; 4]), ..Listener::default() };
            mixer.update(listener, 1.0 / f64::from(updates_a_second));
        }
        mixer.voices().next().unwrap().sides[0]
    };
    let levels = both(Faults::AMBIENT, 11_025, |config| [72, 500].map(|rate| level_after_half_a_second(config, rate)));
    assert_eq!(levels, ([49, 49], [36, 0]));
}

#[test]
fn every_dynamic_voice_can_be_stopped_and_no_ambient() {
    let slots_left = |config| {
        let mut mixer = mixer_with(config, &[1000; 5000], Some(0));
        mixer.set_ambient_samples([Some(0), None, None, None]);
        mixer.update(Listener { ambient_levels: Some([255; 4]), ..Listener::default() }, 1.0);
        (2..10).for_each(|entity| assert!(mixer.start(sound(entity, 1))));
        (2..10).for_each(|entity| mixer.stop(entity, 1));
        mixer.stop(0, 0);
        mixer.voices().map(|voice| voice.slot).collect::<Vec<_>>()
    };
    assert_eq!(both(Faults::STOP, 11_025, slots_left), (vec![0], vec![8, 9, 10, 11]));
}

#[test]
fn a_doubled_sound_starts_inside_its_sample() {
    let heard = |config| {
        let is_heard = |&seed: &u32| {
            let mut mixer = mixer_with(Config { seed, ..config }, &[256; 150], None);
            mixer.skip(2000);
            mixer.start(sound(2, 0));
            mixer.start(sound(3, 0));
            mix(&mut mixer, 1) == [[510; 2]]
        };
        (0..1000).step_by(10).filter(is_heard).count()
    };
    let (mended, faulty) = both(Faults::OFFSET, 11_025, heard);
    assert_eq!(mended, 100);
    assert!(faulty < 30, "{faulty}");
}

#[test]
fn a_voice_out_of_earshot_keeps_time() {
    let ramp: Vec<i16> = (0..1000).collect();
    let position = |config| {
        let mut mixer = mixer_with(config, &ramp, Some(400));
        mixer.start(sound(2, 1));
        mixer.update(Listener { origin: Vec3::splat(5000.0), ..Listener::default() }, 0.01);
        assert_eq!(mix(&mut mixer, 1700), [[0; 2]; 1700]);
        mixer.voices().next().unwrap().position
    };
    assert_eq!(both(Faults::SILENT, 11_025, position), (500, 0));
}

#[test]
fn loud_sums_clip_and_never_wrap() {
    let output = |config| {
        let mut mixer: Mixer = mixer_with(config, &[32_767; 100], Some(0));
        for _ in 0..300 {
            mixer.add_static(StaticSound { sample: 0, origin: Vec3::ZERO, level: 255, attenuation: 1.0 });
        }
        mixer.update(Listener::default(), 0.01);
        let mut output = [0i16; 2];
        mixer.mix(&mut output);
        output
    };
    assert_eq!(both(Faults::WRAP, 11_025, output), ([32_767; 2], [-32_768; 2]));
}

#[test]
fn the_most_voices_at_their_loudest_do_not_wrap() {
    let config = Config { dynamic_voices: 4092, static_voices: 0, ..Config::new(11_025) };
    let mut mixer = mixer_with(config, &[i16::MIN; 2000], Some(0));
    mixer.set_volumes(Volumes { master: f32::INFINITY, ..Volumes::default() });
    (0..4092).for_each(|_| assert!(mixer.start(Sound { volume: 1e9, ..sound(2, 0) })));
    assert!(mix(&mut mixer, 64).as_flattened().iter().all(|&value| value < -8_000_000));
}
