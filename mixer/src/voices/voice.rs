//! One voice's way through its sample.

use super::{Samples, find_sample};
use crate::sample::Sample;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Voice {
    pub(crate) sample: Option<u32>,
    /// The left and right levels.
    pub(crate) sides: [u32; 2],
    /// The next frame of the sample.
    pub(crate) position: usize,
    /// The clock at which it stops or loops. It outlives the sound: the voice that ended first is reused first.
    pub(crate) end: u64,
    pub(super) entity: i32,
    pub(super) channel: i32,
    /// The first static voice with the same sample, which sounds for both.
    pub(super) merges_into: Option<u16>,
}

impl Voice {
    pub(crate) fn is_audible(&self) -> bool {
        self.sides != [0; 2]
    }

    pub(super) fn play(&mut self, number: u32, sample: &Sample, clock: u64) {
        self.sample = Some(number);
        self.end = clock.saturating_add(sample.frames() as u64);
    }

    pub(super) fn stop(&mut self) {
        self.sample = None;
        self.end = 0;
    }

    /// Moves on from one reading of the clock to a later one, in constant time.
    #[inline]
    pub(super) fn advance(&mut self, from: u64, to: u64, samples: &Samples) {
        let Some(number) = self.sample else { return };
        if to < self.end {
            self.position += (to - from) as usize;
            return;
        }
        match find_sample(samples, number).and_then(|sample| Some((sample.loop_start()?, sample.frames()))) {
            Some((loop_start, frames)) => {
                let into_lap = (to - self.end.max(from)) % (frames - loop_start) as u64;
                self.position = loop_start + into_lap as usize;
                self.end = to.saturating_add((frames - self.position) as u64);
            }
            None => self.sample = None,
        }
    }
}
