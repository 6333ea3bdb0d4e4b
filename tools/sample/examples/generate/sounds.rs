//! Sounds made of filtered noise and decaying tones, as 8-bit WAV files.

use std::f32::consts::TAU;

use libm::{expf, sinf};

use crate::noise::random;

const RATE: u32 = 11_025;

/// Noise through a resonant filter, whose pitch in hertz is a function of the position from 0 to 1. It loops smoothly.
fn hiss(length: usize, damping: f32, seed: u32, pitch: impl Fn(f32) -> f32) -> Vec<f32> {
    let (mut low, mut band) = (0.0, 0.0);
    let filter = |index: usize| {
        let step = TAU * pitch(index as f32 / length as f32) / RATE as f32;
        low += step * band;
        band += step * (random(index as i32, 0, seed) - 0.5 - low - damping * band);
        band
    };
    // The first pass only brings the filter to the state in which the loop ends.
    (0..length).chain(0..length).map(filter).collect::<Vec<_>>().split_off(length)
}

/// Adds `count` short events at random places, wrapping around. `event` takes seconds and a number from 0 to 1.
fn scatter(samples: &mut [f32], count: i32, event: impl Fn(f32, f32) -> f32) {
    let length = samples.len();
    for number in 0..count {
        let (start, variety) = ((random(number, 1, 167) * length as f32) as usize, random(number, 2, 167));
        for index in 0..length / 4 {
            samples[(start + index) % length] += event(index as f32 / RATE as f32, variety);
        }
    }
}

pub fn water() -> Vec<u8> {
    let mut samples = hiss(5120, 1.2, 173, |_| 700.0);
    // A bubble rings higher as it nears the surface.
    scatter(&mut samples, 23, |time, size| {
        0.3 * expf(-70.0 * time) * sinf(TAU * (450.0 + 900.0 * size) * time * (1.0 + 9.0 * time))
    });
    wav(&samples, 0.6, true)
}

pub fn wind() -> Vec<u8> {
    wav(&hiss(4864, 0.45, 179, |position| 260.0 + 18.0 * sinf(TAU * position)), 0.6, true)
}

pub fn fire() -> Vec<u8> {
    let mut samples = hiss(4096, 1.4, 181, |_| 120.0);
    scatter(&mut samples, 11, |time, size| {
        0.4 * size * expf(-700.0 * time) * sinf(TAU * (3400.0 - 1800.0 * size) * time)
    });
    wav(&samples, 0.8, true)
}

/// A grunt: a falling voice under a breath.
pub fn jump() -> Vec<u8> {
    let breath = hiss(2048, 0.5, 191, |position| 800.0 - 300.0 * position);
    let sample = |(index, breath): (usize, &f32)| {
        let (time, left) = (index as f32 / RATE as f32, 1.0 - index as f32 / 2048.0);
        let angle = TAU * 150.0 * time * (1.0 - 1.1 * time);
        let voice: f32 =
            (1u8..).zip([0.5, 0.4, 0.6, 0.5, 0.2]).map(|(n, gain)| gain * sinf(angle * f32::from(n))).sum();
        (0.4 * voice + breath) * (60.0 * time).min(1.0) * left * left
    };
    wav(&breath.iter().enumerate().map(sample).collect::<Vec<_>>(), 0.85, false)
}

/// A mono file whose loudest sample is `peak` of full scale. A cue point at its start makes Quake loop it.
fn wav(samples: &[f32], peak: f32, looped: bool) -> Vec<u8> {
    let chunk = |id: &[u8; 4], body: &[u8]| [id, &(body.len() as u32).to_le_bytes(), body].concat();
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let gain = 127.0 * peak / samples.iter().fold(0.0, |loudest, sample| sample.abs().max(loudest));
    let data: Vec<_> = samples.iter().map(|sample| (128.0 + sample * gain).round() as u8).collect();

    let (pcm_mono, one_byte_of_8_bits) = (0x0001_0001, 0x0008_0001);
    let mut body = [&b"WAVE"[..], &chunk(b"fmt ", &words(&[pcm_mono, RATE, RATE, one_byte_of_8_bits]))].concat();
    body.extend(chunk(b"data", &data));
    if looped {
        body.extend(chunk(b"cue ", &words(&[1, 1, 0, u32::from_le_bytes(*b"data"), 0, 0, 0])));
    }
    chunk(b"RIFF", &body)
}
