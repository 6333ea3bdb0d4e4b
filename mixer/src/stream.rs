//! The queue for music and films.

use alloc::collections::VecDeque;

use quake_formats::wav::Pcm;

use crate::config::check_rate;
use crate::sample::between;
use crate::{Channels, Config, Error};

/// Stereo frames at the output rate, waiting to be mixed.
#[derive(Debug)]
pub(crate) struct Stream {
    queue: VecDeque<[i16; 2]>,
    capacity: usize,
    rate: u32,
    channels: Channels,
    /// The last source frame taken.
    previous: [i16; 2],
    /// How far past `previous` the next output frame lies, in source frames times `rate`: exact, so it never drifts.
    ahead: u32,
}

impl Stream {
    pub(crate) fn new(config: &Config) -> Self {
        let &Config { stream_frames: capacity, rate, channels, .. } = config;
        Self { queue: VecDeque::with_capacity(capacity), capacity, rate, channels, previous: [0; 2], ahead: rate }
    }

    pub(crate) fn queued(&self) -> usize {
        self.queue.len()
    }

    pub(crate) fn clear(&mut self) {
        self.queue.clear();
        (self.previous, self.ahead) = ([0; 2], self.rate);
    }

    /// Takes as many frames as there is room for, and returns their number.
    pub(crate) fn push(&mut self, pcm: Pcm<'_>) -> Result<usize, Error> {
        const FRAMES_AT_ONCE: usize = 128;
        check_rate(pcm.rate)?;
        let channels @ (1 | 2) = usize::from(pcm.channels) else { return Err(Error::Channels(pcm.channels)) };

        let reach = u64::from(self.ahead) + (self.capacity - self.queue.len()) as u64 * u64::from(pcm.rate);
        let taken = ((reach - 1) / u64::from(self.rate)).min(pcm.frames() as u64) as usize;
        let to_fraction = (1 << 63) / u64::from(self.rate);
        let mut scratch = [0; 2 * FRAMES_AT_ONCE];
        for bytes in pcm.first(taken).data.chunks(FRAMES_AT_ONCE * pcm.frame_size()) {
            for values in pcm.encoding.decode(bytes, &mut scratch).chunks_exact(channels) {
                let (left, right) = (values[0], values[channels - 1]);
                let next = if self.channels == Channels::Mono { [left.midpoint(right); 2] } else { [left, right] };
                while self.ahead <= self.rate {
                    // Measured back from `next`, so that at equal rates the source passes through unchanged.
                    let back = ((u64::from(self.rate - self.ahead) * to_fraction) >> 31) as u32;
                    self.queue.push_back([0, 1].map(|side| between(next[side], self.previous[side], back)));
                    self.ahead += pcm.rate;
                }
                self.ahead -= self.rate;
                self.previous = next;
            }
        }
        Ok(taken)
    }

    /// Moves the oldest frames onto both sides of a block, times `gain` 256ths.
    pub(crate) fn add_to(&mut self, [left, right]: [&mut [i32]; 2], gain: i32) {
        let count = left.len().min(self.queue.len());
        let (older, newer) = self.queue.as_slices();
        let mut done = 0;
        for frames in [older, newer] {
            for ((left, right), frame) in left[done..].iter_mut().zip(&mut right[done..]).zip(frames) {
                *left += (i32::from(frame[0]) * gain) >> 8;
                *right += (i32::from(frame[1]) * gain) >> 8;
            }
            done = older.len().min(count);
        }
        self.discard(count);
    }

    pub(crate) fn discard(&mut self, frames: usize) {
        self.queue.drain(..frames.min(self.queue.len()));
    }
}
