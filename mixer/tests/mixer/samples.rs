//! Loading and resampling.

use quake_mixer::{Config, Encoding, Error, Mixer, Pcm, Resampler, Sample, SampleOptions, SimdLevel};

use crate::{PLAYER, bytes, mix, mixer_with, noise, sample, sound};

fn frames(sample: &Sample) -> Vec<i16> {
    (0..sample.frames()).map(|index| sample.frame(index)).collect()
}

#[test]
fn stepping_takes_the_frame_that_is_due() {
    let rates = [8000, 11_025, 22_050, 44_100, 48_000, 96_000];
    let source = noise(3001, 1);
    for (from, to) in rates.into_iter().flat_map(|from| rates.map(|to| (from, to))) {
        for (simd, as_8bit) in SimdLevel::available().flat_map(|simd| [(simd, false), (simd, true)]) {
            let loaded =
                sample(&source, from, None, SampleOptions { simd, as_8bit, ..Config::new(to).sample_options() });
            let (from, to, kept) = (from as usize, to as usize, if as_8bit { !0xff } else { !0 });
            let expected: Vec<i16> = (0..3001 * to / from).map(|index| source[index * from / to] & kept).collect();
            assert!(frames(&loaded) == expected, "{from} to {to} Hz on {simd}");
        }
    }
}

#[test]
fn interpolation_leads_into_the_loop_or_to_silence() {
    let options = Config { resampler: Resampler::Linear, ..Config::new(22_050) }.sample_options();
    assert_eq!(frames(&sample(&[0, 100, -300], 11_025, None, options)), [0, 50, 100, -100, -300, -150]);
    assert_eq!(frames(&sample(&[0, 100, -300], 11_025, Some(1), options)), [0, 50, 100, -100, -300, -100]);
}

#[test]
fn channels_are_averaged() {
    let pcm = Pcm { encoding: Encoding::I16, channels: 2, rate: 11_025, data: &bytes(&[100, 300, 32_767, 32_767, 5]) };
    assert_eq!(frames(&Sample::from_pcm(pcm, None, Config::new(11_025).sample_options()).unwrap()), [200, 32_767]);
}

#[test]
fn only_the_exact_mode_refuses_stereo() {
    let file = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x11\x2b\0\0\x22\x56\0\0\x02\0\x08\0data\x02\0\0\0\x80\xc0";
    assert_eq!(frames(&Sample::from_wav(file, Config::new(11_025).sample_options()).unwrap()), [0x2000]);
    assert_eq!(Sample::from_wav(file, Config::exact(11_025).sample_options()).unwrap_err(), Error::NotPlainMono);
}

#[test]
fn a_loop_keeps_a_frame_at_a_lower_rate() {
    let loaded = sample(&[1; 9], 44_100, Some(8), Config::new(11_025).sample_options());
    assert_eq!((loaded.frames(), loaded.loop_start()), (2, Some(1)));
}

#[test]
fn removing_a_sample_stops_its_voices() {
    let mut mixer = mixer_with(Config::new(11_025), &[1000; 100], Some(0));
    mixer.start(sound(PLAYER, 1));
    assert_eq!(mixer.set_sample(0, None).unwrap().unwrap().frames(), 100);
    assert_eq!((mixer.voices().count(), mix(&mut mixer, 1)), (0, vec![[0; 2]]));
    assert!(!mixer.start(sound(PLAYER, 1)));
}

#[test]
fn what_is_out_of_range_is_refused() {
    let config = Config::new(48_000);
    assert_eq!(Mixer::new(Config::new(0)).unwrap_err(), Error::Rate(0));
    assert!(matches!(Mixer::new(Config { static_voices: usize::MAX, ..config }), Err(Error::TooMany { .. })));

    let hours = Pcm { encoding: Encoding::U8, channels: 1, rate: 1000, data: &vec![0; 10_000_000] };
    assert!(matches!(Sample::from_pcm(hours, None, config.sample_options()), Err(Error::TooMany { .. })));

    let mut mixer = Mixer::new(config).unwrap();
    let other = sample(&[1], 11_025, None, Config::new(11_025).sample_options());
    assert_eq!(mixer.set_sample(0, Some(other)).unwrap_err(), Error::RateMismatch { sample: 11_025, mixer: 48_000 });
    assert_eq!(mixer.set_sample(2048, None).unwrap_err(), Error::SampleNumber { number: 2048, count: 2048 });
}
