//! Voices in, PCM out.

use libquake::math::Axes;
use libquake::mixer::{self, Config, Listener, Resampler, Sound, StaticSound, Volumes};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::exchange::Input;

#[wasm_bindgen]
pub struct Mixer {
    mixer: mixer::Mixer,
    /// What was mixed last. A `u32` has room for an output of either type.
    output: Vec<u32>,
}

#[wasm_bindgen]
impl Mixer {
    #[wasm_bindgen(constructor)]
    pub fn new(rate: u32, exact: bool, interpolate: bool, voices: Option<usize>) -> Result<Self> {
        let mut config = if exact { Config::exact(rate) } else { Config::new(rate) };
        config.dynamic_voices = voices.unwrap_or(config.dynamic_voices);
        config.resampler = if interpolate { Resampler::Linear } else { Resampler::Step };
        Ok(Self { mixer: mixer::Mixer::new(config)?, output: Vec::new() })
    }

    pub fn load_sample(&mut self, number: u32, wav: &[u8]) -> Result<()> {
        Ok(self.mixer.load_sample(number, wav)?)
    }

    pub fn remove_sample(&mut self, number: u32) -> Result<()> {
        Ok(self.mixer.set_sample(number, None).map(drop)?)
    }

    pub fn set_volumes(&mut self, master: Option<f32>, ambient: Option<f32>, ambient_fade: Option<f32>) {
        let old = self.mixer.volumes();
        self.mixer.set_volumes(Volumes {
            master: master.unwrap_or(old.master),
            ambient: ambient.unwrap_or(old.ambient),
            ambient_fade: ambient_fade.unwrap_or(old.ambient_fade),
            ..old
        });
    }

    pub fn set_ambient_samples(&mut self, water: Option<u32>, sky: Option<u32>, slime: Option<u32>, lava: Option<u32>) {
        self.mixer.set_ambient_samples([water, sky, slime, lava]);
    }

    pub fn start(&mut self, sample: u32, entity: i32, channel: i32, volume: f32, attenuation: f32) -> bool {
        self.mixer.start(Sound { sample, entity, channel, origin: Input::default().vector(), volume, attenuation })
    }

    pub fn start_local(&mut self, sample: u32) -> bool {
        self.mixer.start_local(sample)
    }

    pub fn add_static(&mut self, sample: u32, level: f32, attenuation: f32) -> bool {
        self.mixer.add_static(StaticSound {
            sample,
            origin: Input::default().vector(),
            level: level as u8,
            attenuation,
        })
    }

    pub fn stop(&mut self, entity: i32, channel: i32) {
        self.mixer.stop(entity, channel);
    }

    pub fn stop_all(&mut self) {
        self.mixer.stop_all();
    }

    pub fn update(&mut self, entity: i32, has_ambients: bool, seconds: f64) {
        let mut input = Input::default();
        let (origin, right) = (input.vector(), Axes::from_angles(input.vector()).right);
        let ambient_levels = has_ambients.then(|| std::array::from_fn(|_| input.double() as u8));
        self.mixer.update(Listener { origin, right, entity, ambient_levels }, seconds);
    }

    pub fn mix_f32(&mut self, frames: usize) -> *const f32 {
        self.mix(frames)
    }

    pub fn mix_i16(&mut self, frames: usize) -> *const i16 {
        self.mix(frames)
    }

    pub fn skip(&mut self, frames: f64) {
        self.mixer.skip(frames as u64);
    }
}

impl Mixer {
    fn mix<T: mixer::Output + bytemuck::Pod>(&mut self, frames: usize) -> *const T {
        self.output.resize(2 * frames, 0);
        let output = &mut bytemuck::cast_slice_mut(&mut self.output)[..2 * frames];
        self.mixer.mix(output);
        output.as_ptr()
    }
}
