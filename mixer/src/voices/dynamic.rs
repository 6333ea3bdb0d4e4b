//! Starting and stopping the sounds that entities make.

use core::ops::Range;

use super::{AMBIENTS, Samples, Sound, Voice, Voices, find_sample};
use crate::Faults;

impl Voices {
    fn dynamic_slots(&self) -> Range<usize> {
        AMBIENTS..self.first_static()
    }

    pub(crate) fn start(&mut self, sound: Sound, samples: &Samples) -> bool {
        let Some(slot) = self.choose_slot(sound) else { return false };
        // Quirk: the voice is taken, and whatever it played is lost, even if the new sound turns out not to play.
        self.slots[slot] = Voice { entity: sound.entity, channel: sound.channel, ..Voice::default() };
        self.place_new(slot, sound.origin, (sound.volume * 255.0) as u16, sound.attenuation);
        let Some(sample) = find_sample(samples, sound.sample).filter(|_| self.slots[slot].is_audible()) else {
            return false;
        };

        let dynamic = &self.slots[self.dynamic_slots()];
        let is_doubled = dynamic.iter().any(|other| other.sample == Some(sound.sample) && other.position == 0);
        self.slots[slot].play(sound.sample, sample, self.clock);
        if is_doubled {
            self.offset_at_random(slot, sample.frames());
        }
        true
    }

    /// The voice that the sound replaces, or else the one that ends first.
    fn choose_slot(&self, sound: Sound) -> Option<usize> {
        let is_replaced = |voice: &Voice| {
            voice.entity == sound.entity && sound.channel != 0 && [voice.channel, -1].contains(&sound.channel)
        };
        let own = self.listener.entity;
        let is_protected = |voice: &Voice| voice.sample.is_some() && voice.entity == own && sound.entity != own;
        self.dynamic_slots().find(|&slot| is_replaced(&self.slots[slot])).or_else(|| {
            self.dynamic_slots()
                .filter(|&slot| !is_protected(&self.slots[slot]))
                .min_by_key(|&slot| self.slots[slot].end)
        })
    }

    /// Skips up to a tenth of a second, since two copies in step would only sound like one that is louder.
    fn offset_at_random(&mut self, slot: usize, frames: usize) {
        // The generator of Microsoft's C library, which WinQuake was built with.
        self.random = self.random.wrapping_mul(214_013).wrapping_add(2_531_011);
        let random = u64::from(self.random >> 16 & 0x7fff);
        let tenth = u64::from(self.config.rate / 10);
        let offset = if self.has(Faults::OFFSET) {
            // Quirk: limited by the clock at the sound's end, where its length was meant.
            (random % tenth).min(self.slots[slot].end.saturating_sub(1))
        } else {
            random % tenth.min(frames as u64).max(1)
        };
        self.slots[slot].position = offset as usize;
        self.slots[slot].end -= offset;
    }

    pub(crate) fn stop(&mut self, entity: i32, channel: i32) {
        // Quirk: the search covers as many slots as there are dynamic voices, but begins at the ambients.
        let (slots, most) = if self.has(Faults::STOP) {
            (0..self.config.dynamic_voices, 1)
        } else {
            (self.dynamic_slots(), usize::MAX)
        };
        let named = self.slots[slots].iter_mut().filter(|voice| (voice.entity, voice.channel) == (entity, channel));
        named.take(most).for_each(Voice::stop);
    }
}
