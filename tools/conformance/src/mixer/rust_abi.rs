//! The mixer through its Rust interface.

use anyhow::Result;
use quake_formats::wav::{LoopSource, Wav};
use quake_mixer::{AMBIENTS, Channels, Config, Listener, Mixer, Sample, SampleOptions, Sound, StaticSound, Volumes};

use super::interface::{Interface, Mode, SampleFacts, Setup, WavFacts};
use crate::options::Options;

impl Interface for Mixer {
    type Sample = Sample;

    fn parse(wav: &[u8]) -> Result<WavFacts> {
        let mut wav = Wav::parse(wav)?;
        // The vectors record id's reader, which knows no other loops.
        wav.looped = wav.looped.filter(|looped| looped.source == LoopSource::Cue);
        Ok(WavFacts {
            rate: wav.pcm.rate,
            width: wav.pcm.encoding.size(),
            channels: wav.pcm.channels.into(),
            loop_start: wav.looped.map_or(-1, |looped| looped.start as i64),
            frames: WavFacts::count_frames(wav.played().frames(), wav.pcm.frames(), wav.pcm.channels.into()),
            data_offset: wav.data_offset,
        })
    }

    fn describe(sample: &Sample) -> Result<SampleFacts> {
        let frames: Vec<i16> = (0..sample.frames()).map(|index| sample.frame(index)).collect();
        Ok(SampleFacts::new(&frames, sample.loop_start().map_or(-1, |start| start as i64), sample.bits()))
    }

    fn create(Setup { mode, rate, channels, seed }: Setup, options: &Options) -> Result<Self> {
        let base = if mode == Mode::Exact { Config::exact(rate) } else { Config::new(rate) };
        let channels = if channels == 1 { Channels::Mono } else { Channels::Stereo };
        Ok(Self::new(Config { channels, seed, simd: options.simd_level()?, ..base })?)
    }

    fn load(&self, wav: &[u8], as_8bit: bool) -> Result<Sample> {
        Ok(Sample::from_wav(wav, SampleOptions { as_8bit, ..self.config().sample_options() })?)
    }

    fn set_sample(&mut self, number: u32, sample: Option<&Sample>) -> Result<()> {
        self.set_sample(number, sample.cloned())?;
        Ok(())
    }

    fn change_volumes(&mut self, change: impl FnOnce(Volumes) -> Volumes) -> Result<()> {
        self.set_volumes(change(self.volumes()));
        Ok(())
    }

    fn set_ambient_samples(&mut self, samples: [Option<u32>; AMBIENTS]) -> Result<()> {
        self.set_ambient_samples(samples);
        Ok(())
    }

    fn start(&mut self, sound: Sound) -> Result<()> {
        self.start(sound);
        Ok(())
    }

    fn start_local(&mut self, sample: u32) -> Result<()> {
        self.start_local(sample);
        Ok(())
    }

    fn add_static(&mut self, sound: StaticSound) -> Result<()> {
        self.add_static(sound);
        Ok(())
    }

    fn stop(&mut self, entity: i32, channel: i32) -> Result<()> {
        self.stop(entity, channel);
        Ok(())
    }

    fn stop_all(&mut self) -> Result<()> {
        self.stop_all();
        Ok(())
    }

    fn update(&mut self, listener: Listener, seconds: f64) -> Result<()> {
        self.update(listener, seconds);
        Ok(())
    }

    fn mix_i16(&mut self, values: &mut [i16]) -> Result<()> {
        self.mix(values);
        Ok(())
    }

    fn mix_u8(&mut self, values: &mut [u8]) -> Result<()> {
        self.mix(values);
        Ok(())
    }

    fn list_voices(&self) -> Result<Vec<[u64; 6]>> {
        let rows = self.voices().map(|voice| {
            let [left, right] = voice.sides.map(u64::from);
            [voice.slot as u64, voice.sample.into(), left, right, voice.position as u64, voice.end]
        });
        Ok(rows.collect())
    }
}
