//! The four loops whose levels come from the listener's leaf.

use super::placing::MAX_SIDE;
use super::{Samples, Voices, find_sample};
use crate::{Faults, Volumes};

/// An aim below this level counts as silence.
const QUIETEST: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ambient {
    pub(crate) sample: Option<u32>,
    level: f64,
}

impl Ambient {
    pub(super) fn silence(&mut self) {
        self.level = 0.0;
    }
}

impl Voices {
    /// Moves each ambient's level towards that of the listener's leaf.
    pub(crate) fn fade_ambients(&mut self, seconds: f64, volumes: &Volumes, samples: &Samples) {
        let Some(leaf_levels) = self.listener.ambient_levels.filter(|_| volumes.ambient != 0.0) else {
            self.slots[..self.ambients.len()].iter_mut().for_each(|voice| voice.sample = None);
            return;
        };
        let (drops_fraction, keeps_place) = (self.has(Faults::AMBIENT), self.has(Faults::SILENT));
        let reach = (seconds * f64::from(volumes.ambient_fade)).max(0.0);
        for ((ambient, voice), leaf_level) in self.ambients.iter_mut().zip(&mut self.slots).zip(leaf_levels) {
            let sample = ambient.sample.filter(|&number| find_sample(samples, number).is_some());
            // Quirk: an ambient is never started. An end in the past sends it to its loop, or stops it if it has none.
            if sample != voice.sample && !keeps_place {
                voice.stop();
            }
            voice.sample = sample;

            let aim = volumes.ambient * f32::from(leaf_level);
            let aim = if aim >= QUIETEST { f64::from(aim.min(MAX_SIDE)) } else { 0.0 };
            let level = aim.clamp(ambient.level - reach, ambient.level + reach);
            voice.sides = [level as u32; 2];
            // Quirk: the fraction is lost, and with it any rise of less than one.
            ambient.level = if drops_fraction { voice.sides[0].into() } else { level };
        }
    }
}
