//! Placing, voice stealing and the output formats.

use quake_mixer::{Config, Listener, Mixer, Output, Sound, StaticSound, Vec3, Volumes};

use crate::{PLAYER, mix, mixer_with, sound};

fn sides(mixer: &Mixer) -> Vec<[u32; 2]> {
    mixer.voices().map(|voice| voice.sides).collect()
}

#[test]
fn sounds_are_panned_and_fade_but_not_the_listeners_own() {
    let mut mixer = mixer_with(Config::new(11_025), &[0; 5000], None);
    let at = |entity, x, y| Sound { origin: Vec3::new(x, y, 0.0), ..sound(entity, 0) };
    for sound in [at(2, 250.0, 0.0), at(2, 0.0, -256.0), at(PLAYER, 0.0, 5000.0)] {
        assert!(mixer.start(sound));
    }
    assert!(!mixer.start(at(2, 1001.0, 0.0)));
    assert_eq!(sides(&mixer), [[191, 191], [0, 379], [255, 255]]);
}

#[test]
fn the_voice_that_ends_first_is_stolen_unless_it_is_the_listeners() {
    let mut mixer = mixer_with(Config { dynamic_voices: 3, ..Config::new(11_025) }, &[0; 1000], None);
    for entity in [PLAYER, 2, 3, 4] {
        mixer.start(sound(entity, 1));
        mixer.skip(10);
    }
    assert_eq!(mixer.voices().map(|voice| voice.end).collect::<Vec<_>>(), [1000, 1030, 1020]);

    for channel in 2..5 {
        assert!(mixer.start(sound(PLAYER, channel)));
        mixer.skip(10);
    }
    assert!(!mixer.start(sound(5, 1)));
}

#[test]
fn a_channel_replaces_its_own_sound_but_channel_0_none() {
    let mut mixer = mixer_with(Config::new(11_025), &[0; 5000], None);
    for (channel, voices) in [(1, 1), (1, 1), (2, 2), (0, 3), (0, 4), (-1, 4)] {
        mixer.start(sound(2, channel));
        assert_eq!(mixer.voices().count(), voices);
    }
}

#[test]
fn static_sounds_of_one_sample_merge_without_limit() {
    let mut mixer = mixer_with(Config { static_voices: 200, ..Config::new(11_025) }, &[-3; 100], Some(0));
    let torch = StaticSound { sample: 0, origin: Vec3::ZERO, level: 255, attenuation: 3.0 };
    assert_eq!((0..300).filter(|_| mixer.add_static(torch)).count(), 200);
    mixer.update(Listener::default(), 0.01);
    assert_eq!(sides(&mixer)[..2], [[51_000; 2], [0; 2]]);
    assert_eq!(mix(&mut mixer, 1), [[(-3 * 51_000) >> 8; 2]]);
    mixer.stop_all();
    assert!(mixer.add_static(torch));
}

#[test]
fn each_output_type_has_its_own_range() {
    fn left<T: Output>() -> [T; 3] {
        let mut mixer = mixer_with(Config::new(11_025), &[4096, 25_600, -25_600], None);
        mixer.set_volumes(Volumes { master: 2.0, ..Volumes::default() });
        mixer.start_local(0);
        let mut output = [T::default(); 6];
        mixer.mix(&mut output);
        [output[0], output[2], output[4]]
    }
    assert_eq!(left::<i32>(), [8160, 51_000, -51_000]);
    assert_eq!(left::<i16>(), [8160, 32_767, -32_768]);
    assert_eq!(left::<u8>(), [159, 255, 0]);
    assert_eq!(left::<f32>(), [8160.0 / 32_768.0, 32_767.0 / 32_768.0, -1.0]);
}
