//! The mixer, through its public interface.

mod faults;
mod promises;
mod samples;
mod stream;
mod voices;

use quake_mixer::{Config, Encoding, Mixer, Pcm, Sample, SampleOptions, Sound, Volumes};

/// The default listener's entity.
const PLAYER: i32 = 1;

fn bytes(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn sample(values: &[i16], rate: u32, loop_start: Option<usize>, options: SampleOptions) -> Sample {
    let pcm = Pcm { encoding: Encoding::I16, channels: 1, rate, data: &bytes(values) };
    Sample::from_pcm(pcm, loop_start, options).unwrap()
}

/// A mixer at a master volume of 1, whose sample 0 is `values` at the output rate.
fn mixer_with(config: Config, values: &[i16], loop_start: Option<usize>) -> Mixer {
    let mut mixer = Mixer::new(config).unwrap();
    mixer.set_volumes(Volumes { master: 1.0, ..Volumes::default() });
    mixer.set_sample(0, Some(sample(values, config.rate, loop_start, config.sample_options()))).unwrap();
    mixer
}

/// Sample 0, at the listener's place.
fn sound(entity: i32, channel: i32) -> Sound {
    Sound { entity, channel, ..Sound::new(0) }
}

/// The next frames of a stereo mixer, not clipped.
fn mix(mixer: &mut Mixer, frames: usize) -> Vec<[i32; 2]> {
    let mut output = vec![[0; 2]; frames];
    mixer.mix(output.as_flattened_mut());
    output
}

fn noise(count: usize, seed: u32) -> Vec<i16> {
    let states =
        std::iter::successors(Some(seed), |state| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
    states.skip(1).take(count).map(|state| (state >> 16) as i16).collect()
}
