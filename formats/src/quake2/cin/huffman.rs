//! A film's pictures: each pixel has a Huffman code that depends on the pixel before it.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::format;
use core::cmp::Reverse;

use super::Frame;
use crate::{Part, Result};

/// Numbers below this are pixel values, and the others are forks.
const FIRST_FORK: u16 = 256;
/// Stands for the root of a code with under two values, which no encoder writes.
const NO_CODE: u16 = 511;
/// How many bits are decoded at once.
const PEEK_BITS: u32 = 8;

/// The code that follows one pixel value.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
struct Code {
    /// For each value of the next bits: where they lead, times 16, plus how many of them that takes.
    shortcuts: [u16; 1 << PEEK_BITS],
    /// Where a 0 and a 1 lead from each fork.
    forks: [[u16; 2]; 256],
}

impl Code {
    fn build(&mut self, counts: &[u8; 256]) {
        // Quirk: of equal counts, the lower number is taken first.
        let values = counts.iter().zip(0..).filter(|&(&count, _)| count != 0);
        let mut waiting: BinaryHeap<_> = values.map(|(&count, value)| Reverse((u32::from(count), value))).collect();
        let mut root = NO_CODE;
        for (fork, number) in self.forks.iter_mut().zip(FIRST_FORK..) {
            let (Some(Reverse(zero)), Some(Reverse(one))) = (waiting.pop(), waiting.pop()) else { break };
            (*fork, root) = ([zero.1, one.1], number);
            waiting.push(Reverse((zero.0 + one.0, number)));
        }
        for (shortcut, bits) in self.shortcuts.iter_mut().zip(0..) {
            let (mut at, mut taken) = (root, 0);
            while (FIRST_FORK..NO_CODE).contains(&at) && taken < PEEK_BITS as u16 {
                at = self.forks[usize::from(at - FIRST_FORK)][bits >> taken & 1];
                taken += 1;
            }
            *shortcut = at << 4 | taken;
        }
    }
}

/// Decodes the pictures of the film that it came from. Any number of threads can share it.
#[derive(Clone, Debug)]
pub struct Decoder(Box<[Code; 256]>);

impl Decoder {
    pub(super) fn new(counts: &[[u8; 256]; 256]) -> Self {
        let mut codes: Box<[Code; 256]> = bytemuck::zeroed_box();
        codes.iter_mut().zip(counts).for_each(|(code, counts)| code.build(counts));
        Self(codes)
    }

    /// Writes a frame's palette indices, row by row, into `pixels`, which must have [`Cin::area`](super::Cin::area).
    pub fn decode(&self, frame: &Frame, pixels: &mut [u8]) -> Result<()> {
        let part = Part::new("frame").at(frame.index);
        if pixels.len() != frame.area {
            return Err(part.invalid(format!("has {} pixels, not {}", frame.area, pixels.len())));
        }
        let (mut position, mut previous) = (0, 0);
        // Seven shortcuts fit into the 57 bits that one read is sure to bring.
        for run in pixels.chunks_mut(7) {
            let mut bits = bits_at(frame.code, position);
            for pixel in run {
                let code = &self.0[usize::from(previous)];
                let shortcut = code.shortcuts[usize::from(bits as u8)];
                let (mut at, taken) = (shortcut >> 4, shortcut & 15);
                (bits, position) = (bits >> taken, position + u64::from(taken));
                while at >= FIRST_FORK {
                    if at == NO_CODE {
                        return Err(part.invalid(format!("no code says what follows the value {previous}")));
                    }
                    at = code.forks[usize::from(at as u8)][bits_at(frame.code, position) as usize & 1];
                    position += 1;
                    bits = bits_at(frame.code, position);
                }
                previous = at as u8;
                *pixel = previous;
            }
        }
        let needed = position.div_ceil(8);
        if needed > frame.code.len() as u64 { Err(part.truncated(needed, frame.code.len())) } else { Ok(()) }
    }
}

/// The bits from `position` on, lowest first, with zeros after the end.
#[inline(always)]
fn bits_at(code: &[u8], position: u64) -> u64 {
    let rest = code.get((position / 8) as usize..).unwrap_or_default();
    let word = match rest.first_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    word >> (position % 8)
}
