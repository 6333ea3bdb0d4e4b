//! The calls that a game and its audio callback make.

use alloc::vec;
use alloc::vec::Vec;

use quake_formats::wav::Pcm;

use crate::config::fixed_gain;
use crate::paint::{self, BLOCK, Output, Painter};
use crate::stream::Stream;
use crate::voices::{Voices, find_sample};
use crate::{AMBIENTS, Config, Error, Faults, Listener, Sample, Sound, StaticSound, VoiceInfo, Volumes};

/// Voices in, PCM out.
///
/// Samples go by numbers that the host chooses, such as the server's precache numbers. So a game thread can name a
/// sample without waiting for the audio thread, and a number that has no sample is merely silent.
#[derive(Debug)]
pub struct Mixer {
    samples: Vec<Option<Sample>>,
    voices: Voices,
    stream: Stream,
    painter: Painter,
    volumes: Volumes,
}

impl Mixer {
    /// A silent mixer, with all the memory that it will need but for its samples.
    pub fn new(config: Config) -> Result<Self, Error> {
        config.check()?;
        Ok(Self {
            samples: vec![None; config.samples],
            voices: Voices::new(config),
            stream: Stream::new(&config),
            painter: Painter::new(config.simd, config.faults),
            volumes: Volumes::default(),
        })
    }

    /// What it was made with.
    pub fn config(&self) -> &Config {
        &self.voices.config
    }

    /// Loads a WAV file as sample `number`: [`Sample::from_wav`], then [`Self::set_sample`].
    pub fn load_sample(&mut self, number: u32, wav: &[u8]) -> Result<(), Error> {
        self.set_sample(number, Some(Sample::from_wav(wav, self.config().sample_options())?)).map(drop)
    }

    /// Replaces or removes sample `number`, and stops the voices that play it.
    ///
    /// The old sample is returned, so that an audio callback can send it elsewhere to be freed.
    pub fn set_sample(&mut self, number: u32, sample: Option<Sample>) -> Result<Option<Sample>, Error> {
        let &Config { rate, samples: count, .. } = self.config();
        if let Some(sample) = sample.as_ref().filter(|sample| sample.rate() != rate) {
            return Err(Error::RateMismatch { sample: sample.rate(), mixer: rate });
        }
        let entry = self.samples.get_mut(number as usize).ok_or(Error::SampleNumber { number, count })?;
        self.voices.stop_sample(number);
        Ok(core::mem::replace(entry, sample))
    }

    /// Sample `number`, if there is one.
    pub fn sample(&self, number: u32) -> Option<&Sample> {
        find_sample(&self.samples, number)
    }

    /// The current volumes.
    pub fn volumes(&self) -> Volumes {
        self.volumes
    }

    /// Changes the volumes. Those of the ambients take effect at the next [`Self::update`].
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
    }

    /// Chooses the ambients' samples from the next [`Self::update`] on. One that has no loop is silent.
    ///
    /// Quake has `ambience/water1.wav`, `ambience/wind2.wav`, and none for slime and lava.
    pub fn set_ambient_samples(&mut self, samples: [Option<u32>; AMBIENTS]) {
        for (ambient, sample) in self.voices.ambients.iter_mut().zip(samples) {
            ambient.sample = sample;
        }
    }

    /// Starts a sound on a dynamic voice. If none is free it takes the one that ends first, though the listener's own
    /// sounds yield only to each other.
    ///
    /// Returns whether it plays: not if it is out of earshot, has no sample, or finds no voice.
    pub fn start(&mut self, sound: Sound) -> bool {
        self.voices.start(sound, &self.samples)
    }

    /// Starts a sound that has no place, such as a menu's, as the listener's own. Returns whether it plays.
    pub fn start_local(&mut self, sample: u32) -> bool {
        self.start(Sound { entity: self.voices.listener.entity, channel: -1, ..Sound::new(sample) })
    }

    /// Adds a loop that stays until [`Self::stop_all`].
    ///
    /// Returns whether it plays: not if its sample is missing or has no loop, or if the static voices are used up.
    pub fn add_static(&mut self, sound: StaticSound) -> bool {
        self.voices.add_static(sound, &self.samples)
    }

    /// Stops what `entity` plays on `channel`.
    pub fn stop(&mut self, entity: i32, channel: i32) {
        self.voices.stop(entity, channel);
    }

    /// Stops every voice and forgets the static sounds, as between levels. The samples and the stream stay.
    pub fn stop_all(&mut self) {
        self.voices.stop_all();
    }

    /// Moves the listener, fades the ambients by the `seconds` since the last update, and places every voice anew.
    pub fn update(&mut self, listener: Listener, seconds: f64) {
        self.voices.listener = listener;
        self.voices.fade_ambients(seconds, &self.volumes, &self.samples);
        self.voices.place_all();
    }

    /// Queues mono or stereo music or film sound, interpolated to the output rate.
    ///
    /// Returns how many of its frames there was room for: offer the rest again after mixing.
    pub fn queue_stream(&mut self, pcm: Pcm<'_>) -> Result<usize, Error> {
        self.stream.push(pcm)
    }

    /// How many output frames of the stream are waiting. When they run out it is silent.
    pub fn stream_frames(&self) -> usize {
        self.stream.queued()
    }

    /// Drops what is waiting in the stream.
    pub fn clear_stream(&mut self) {
        self.stream.clear();
    }

    /// Overwrites `output` with the next frames, interleaved. Half a frame at its end is left as it is.
    pub fn mix<T: Output>(&mut self, output: &mut [T]) {
        let &Config { channels, faults, simd: level, .. } = self.config();
        let (master_gain, stream_gain) = (fixed_gain(self.volumes.master), fixed_gain(self.volumes.stream));
        let whole_frames = output.len() - output.len() % channels.count();
        for output in output[..whole_frames].chunks_mut(BLOCK * channels.count()) {
            let frames = output.len() / channels.count();
            let [left, right] = self.painter.paint(&self.voices, &self.samples, frames);
            quake_simd::dispatch!(level, simd => {
                paint::apply_gain(simd, left, master_gain, faults.contains(Faults::WRAP));
                paint::apply_gain(simd, right, master_gain, faults.contains(Faults::WRAP));
                self.stream.add_to([&mut left[..frames], &mut right[..frames]], stream_gain);
                paint::write(simd, [left, right], channels, output);
            });
            self.voices.advance(frames as u64, &self.samples);
        }
    }

    /// Moves on as if `frames` had been mixed, in a time that does not depend on their number.
    pub fn skip(&mut self, frames: u64) {
        self.voices.advance(frames, &self.samples);
        self.stream.discard(frames.try_into().unwrap_or(usize::MAX));
    }

    /// How many frames have been mixed or skipped.
    pub fn clock(&self) -> u64 {
        self.voices.clock
    }

    /// The voices that hold a sample, heard or not.
    pub fn voices(&self) -> impl Iterator<Item = VoiceInfo> {
        self.voices.slots.iter().enumerate().filter_map(|(slot, voice)| {
            Some(VoiceInfo {
                slot,
                sample: voice.sample?,
                sides: voice.sides,
                position: voice.position,
                end: voice.end,
            })
        })
    }
}
