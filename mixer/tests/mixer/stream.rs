//! Music and films.

use quake_mixer::{Channels, Config, Encoding, Mixer, Pcm, Volumes};

use crate::{PLAYER, bytes, mix, mixer_with, noise, sound};

fn stereo(rate: u32, data: &[u8]) -> Pcm<'_> {
    Pcm { encoding: Encoding::I16, channels: 2, rate, data }
}

/// Everything that comes out when `pcm` is fed through a queue of `stream_frames`, mixing `cut` frames at a time.
fn play(mut pcm: Pcm<'_>, stream_frames: usize, cut: usize) -> Vec<[i32; 2]> {
    let mut mixer = Mixer::new(Config { stream_frames, ..Config::new(48_000) }).unwrap();
    let mut output = Vec::new();
    while pcm.frames() > 0 || mixer.stream_frames() > 0 {
        pcm = pcm.after(mixer.queue_stream(pcm).unwrap());
        assert!(mixer.stream_frames() <= stream_frames);
        let frames = cut.min(mixer.stream_frames());
        output.extend(mix(&mut mixer, frames));
    }
    output
}

#[test]
fn at_the_output_rate_it_passes_unchanged() {
    let values = noise(4000, 1);
    let expected: Vec<i32> = values.iter().copied().map(i32::from).collect();
    assert_eq!(play(stereo(48_000, &bytes(&values)), 300, 77).as_flattened(), expected);
}

#[test]
fn resampling_keeps_time_however_it_is_fed() {
    for rate in [11_025, 44_100, 96_000] {
        let second = bytes(&noise(2 * rate as usize, 2));
        let whole = play(stereo(rate, &second), 50_000, 50_000);
        assert!(whole.len().abs_diff(48_000) <= 4, "{}", whole.len());
        assert!(play(stereo(rate, &second), 100, 33) == whole);
    }
}

#[test]
fn frames_between_are_interpolated() {
    assert_eq!(play(stereo(24_000, &bytes(&[0, 100, 200, -100])), 100, 100), [[0, 100], [100, 0], [200, -100]]);
}

#[test]
fn it_has_its_own_volume_and_is_added_before_clipping() {
    let mut mixer = mixer_with(Config { channels: Channels::Mono, ..Config::new(48_000) }, &[25_600; 10], None);
    mixer.set_volumes(Volumes { master: 2.0, stream: 0.5, ..Volumes::default() });
    mixer.start(sound(PLAYER, 1));
    mixer.queue_stream(stereo(48_000, &bytes(&[0, 0, -20_000, -30_000]))).unwrap();
    mixer.skip(1);
    let mut output = [0i32; 2];
    mixer.mix(&mut output);
    assert_eq!(output, [51_000 - 12_500, 51_000]);
}
