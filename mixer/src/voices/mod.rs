//! The voices: which sample each plays, how far it has got, and how loud it is on each side.

mod ambient;
mod dynamic;
mod placing;
mod voice;

use alloc::vec;
use alloc::vec::Vec;

use quake_math::Vec3;

use crate::sample::Sample;
use crate::{Config, Faults};
use ambient::Ambient;
use placing::{Emitters, LANES};
pub(crate) use voice::Voice;

/// The number of ambient voices: water, sky, slime and lava, as in a map's leaves.
pub const AMBIENTS: usize = 4;

/// A sound that an entity makes once, or until it is stopped if its sample loops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// The sample's number.
    pub sample: u32,
    /// Who makes it. The listener's own entity is heard in full on both sides.
    pub entity: i32,
    /// It replaces the entity's sound on this channel. Channel 0 replaces none, and -1 any.
    pub channel: i32,
    /// Where it is. It does not move.
    pub origin: Vec3,
    /// From 0 to 1.
    pub volume: f32,
    /// It fades out over `1000 / attenuation` units. With 0 it is heard everywhere.
    pub attenuation: f32,
}

impl Sound {
    /// A sample at full volume and normal attenuation, for entity 0 on channel 0, at the origin.
    pub const fn new(sample: u32) -> Self {
        Self { sample, entity: 0, channel: 0, origin: Vec3::ZERO, volume: 1.0, attenuation: 1.0 }
    }
}

/// A loop that stays for the whole level, such as a torch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StaticSound {
    /// The sample's number.
    pub sample: u32,
    /// Where it is.
    pub origin: Vec3,
    /// The volume, from 0 to 255 as the protocol sends it.
    pub level: u8,
    /// As for a [`Sound`]. The protocol sends this in 64ths.
    pub attenuation: f32,
}

/// Who is listening, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    /// The position of the ears.
    pub origin: Vec3,
    /// The unit vector towards the right ear.
    pub right: Vec3,
    /// The entity whose sounds are heard in full on both sides. Static sounds belong to entity 0.
    pub entity: i32,
    /// The ambient levels of the leaf at `origin`. `None` silences the ambients at once.
    pub ambient_levels: Option<[u8; AMBIENTS]>,
}

impl Default for Listener {
    /// Entity 1, at the origin and facing east, in no map.
    fn default() -> Self {
        Self { origin: Vec3::ZERO, right: Vec3::new(0.0, -1.0, 0.0), entity: 1, ambient_levels: None }
    }
}

/// The state of a voice that holds a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoiceInfo {
    /// Which voice: the ambients come first, then the dynamic voices, then the static ones.
    pub slot: usize,
    /// The sample's number.
    pub sample: u32,
    /// The left and right levels. 255 is full; a sound wholly to one side has twice that.
    pub sides: [u32; 2],
    /// The next frame of the sample.
    pub position: usize,
    /// The clock at which it stops or loops.
    pub end: u64,
}

/// The host's samples, by number.
pub(crate) type Samples = [Option<Sample>];

pub(crate) fn find_sample(samples: &Samples, number: u32) -> Option<&Sample> {
    samples.get(number as usize)?.as_ref()
}

#[derive(Debug)]
pub(crate) struct Voices {
    /// The ambients, the dynamic voices, and the static voices so far. It never outgrows its first capacity.
    pub(crate) slots: Vec<Voice>,
    /// Where the slots are, side by side for the placing kernel.
    emitters: Vec<Emitters>,
    pub(crate) ambients: [Ambient; AMBIENTS],
    pub(crate) listener: Listener,
    pub(crate) clock: u64,
    pub(crate) config: Config,
    random: u32,
}

impl Voices {
    pub(crate) fn new(config: Config) -> Self {
        let count = AMBIENTS + config.dynamic_voices + config.static_voices;
        let mut voices = Self {
            slots: Vec::with_capacity(count),
            emitters: vec![Emitters::default(); count.div_ceil(LANES)],
            ambients: Default::default(),
            listener: Listener::default(),
            clock: 0,
            config,
            random: config.seed,
        };
        voices.stop_all();
        voices
    }

    fn has(&self, fault: Faults) -> bool {
        self.config.faults.contains(fault)
    }

    fn first_static(&self) -> usize {
        AMBIENTS + self.config.dynamic_voices
    }

    pub(crate) fn stop_all(&mut self) {
        self.slots.clear();
        self.slots.resize(self.first_static(), Voice::default());
        self.ambients.iter_mut().for_each(Ambient::silence);
    }

    pub(crate) fn stop_sample(&mut self, number: u32) {
        self.slots.iter_mut().filter(|voice| voice.sample == Some(number)).for_each(Voice::stop);
    }

    pub(crate) fn add_static(&mut self, sound: StaticSound, samples: &Samples) -> bool {
        let (first, slot) = (self.first_static(), self.slots.len());
        if slot - first == self.config.static_voices {
            return false;
        }
        // Quirk: a sound that cannot play still uses up a voice.
        self.slots.push(Voice::default());
        let Some(sample) = find_sample(samples, sound.sample).filter(|sample| sample.loop_start().is_some()) else {
            return false;
        };
        let twin = (first..slot).find(|&other| self.slots[other].sample == Some(sound.sample));
        self.slots[slot].merges_into = twin.map(|other| other as u16);
        self.slots[slot].play(sound.sample, sample, self.clock);
        self.place_new(slot, sound.origin, sound.level.into(), sound.attenuation);
        true
    }

    /// Moves the clock and every voice on.
    pub(crate) fn advance(&mut self, frames: u64, samples: &Samples) {
        let (from, to) = (self.clock, self.clock.saturating_add(frames));
        // Quirk: a voice that is not heard is not touched.
        let silent_voices_wait = self.has(Faults::SILENT);
        for voice in self.slots.iter_mut().filter(|voice| from < to && (voice.is_audible() || !silent_voices_wait)) {
            voice.advance(from, to, samples);
        }
        self.clock = to;
    }
}
