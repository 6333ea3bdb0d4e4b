//! From voices to output, a block at a time.
//!
//! Nearly every voice plays straight through a block. Those are added up in batches, at the rate at which their samples
//! are stored: see [`bus`]. A voice that ends or loops inside the block is cut into stretches, each of which is copied
//! between zeros and then goes through the same kernels.

mod batch;
mod bus;
mod output;

use core::ops::Range;

use quake_simd::SimdLevel;

use crate::Faults;
use crate::sample::{Cells, Sample};
use crate::voices::{Samples, Voice, Voices, find_sample};
use batch::{Batch, Cell};
pub(crate) use bus::MAX_HOLD;
use bus::{BUSES, BusId, Buses};
pub use output::Output;
pub(crate) use output::{apply_gain, write};

/// The most frames that are painted at once: a multiple of [`SEAM_BLOCK`], and small enough for the first-level cache.
pub(crate) const BLOCK: usize = 1024;
/// The cells that a kernel works on at once.
pub(crate) const TILE: usize = 32;
/// The size of id's blocks, which shows only with [`Faults::SEAM`].
const SEAM_BLOCK: usize = 512;

#[derive(Debug)]
pub(crate) struct Painter {
    buses: Buses,
    simd: SimdLevel,
    has_seam_fault: bool,
}

impl Painter {
    pub(crate) fn new(simd: SimdLevel, faults: Faults) -> Self {
        Self { buses: Buses::new(), simd, has_seam_fault: faults.contains(Faults::SEAM) }
    }

    /// The left and right sums of the voices' next `frames`, at most a [`BLOCK`], and then padding up to a whole tile.
    pub(crate) fn paint(&mut self, voices: &Voices, samples: &Samples, frames: usize) -> [&mut [i32]; 2] {
        self.buses.begin(frames);
        let mut narrow = [Batch::EMPTY; BUSES];
        let mut wide = [Batch::EMPTY; BUSES];
        for voice in voices.slots.iter().filter(|voice| voice.is_audible()) {
            let Some(sample) = voice.sample.and_then(|number| find_sample(samples, number)) else { continue };
            let remaining = voice.end.saturating_sub(voices.clock).min(frames as u64) as usize;
            match &*sample.cells {
                Cells::Narrow(cells) => self.add_voice(voice, sample, cells, remaining, &mut narrow),
                Cells::Wide(cells) => self.add_voice(voice, sample, cells, remaining, &mut wide),
            }
        }
        self.flush(&mut narrow);
        self.flush(&mut wide);
        self.buses.finish(self.simd)
    }

    /// Adds a voice that stops or loops after `remaining` frames, unless the block ends first.
    #[inline(always)]
    fn add_voice<'a, T: Cell>(
        &mut self,
        voice: &Voice,
        sample: &Sample,
        cells: &'a [T],
        remaining: usize,
        batches: &mut [Batch<'a, T>; BUSES],
    ) {
        if remaining == self.buses.frames() && voice.position + remaining <= sample.frames() {
            let bus = BusId::new(sample.hold, voice.position);
            let batch = &mut batches[bus.index()];
            for gains in T::gains(voice.sides) {
                batch.push(&cells[voice.position >> sample.hold..], gains);
                if batch.is_full() {
                    batch.drain_into(self.simd, self.buses.sides(bus));
                }
            }
        } else {
            self.add_in_stretches(voice, sample, cells, remaining);
        }
    }

    fn flush<T: Cell>(&mut self, batches: &mut [Batch<'_, T>; BUSES]) {
        for (bus, batch) in BusId::all().zip(batches).filter(|(_, batch)| !batch.is_empty()) {
            batch.drain_into(self.simd, self.buses.sides(bus));
        }
    }

    #[inline(never)]
    fn add_in_stretches<T: Cell>(&mut self, voice: &Voice, sample: &Sample, cells: &[T], remaining: usize) {
        let mut staged = [T::default(); BLOCK];
        let (mut position, mut now, mut end) = (voice.position, 0, remaining);
        while now < self.buses.frames() {
            if now == end {
                let Some(loop_start) = sample.loop_start() else { return };
                position = loop_start;
                end = self.buses.frames().min(now + sample.frames() - loop_start);
            }
            let (at, count) = if self.has_seam_fault {
                // Quirk: every stretch lands at the start of its block.
                let block = now - now % SEAM_BLOCK;
                (block, end.min(block + SEAM_BLOCK) - now)
            } else {
                (now, end - now)
            };
            // An ambient whose sample was changed under it can be past the end of the new one.
            let inside = count.min(sample.frames().saturating_sub(position));
            let tiles = at - at % TILE..(at + inside).next_multiple_of(TILE);
            staged[tiles.clone()].fill(T::default());
            for (frame, value) in (position..).zip(&mut staged[at..at + inside]) {
                *value = cells[frame >> sample.hold];
            }
            self.add_staged(&staged, tiles, voice.sides);
            position += count;
            now += count;
        }
    }

    fn add_staged<T: Cell>(&mut self, staged: &[T], tiles: Range<usize>, sides: [u32; 2]) {
        let mut batch = Batch::EMPTY;
        for gains in T::gains(sides) {
            batch.push(&staged[tiles.clone()], gains);
            batch.drain_into(self.simd, self.buses.sides(BusId::OUTPUT).map(|side| &mut side[tiles.clone()]));
        }
    }
}
