//! Sampled sounds.

use zerocopy::little_endian::{U16, U32};

use crate::read::take;
use crate::{Part, Result};

const SOUND: Part = Part::new("sound");

/// A mono sound of unsigned 8-bit samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sound<'a> {
    /// Samples a second: not zero.
    pub rate: u16,
    /// Every sample in the lump.
    pub samples: &'a [u8],
    stated_length: u32,
}

impl<'a> Sound<'a> {
    pub(super) fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(&[3, 0])
    }

    /// Reads a lump. If it is shorter than it says, the sound is what there is.
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self> {
        if !Self::has_signature(bytes) {
            return Err(SOUND.unsupported("is not of format 3"));
        }
        let [_, rate] = take::<[U16; 2]>(&mut bytes, SOUND)?.map(U16::get);
        let stated_length = take::<U32>(&mut bytes, SOUND)?.get();
        if rate == 0 {
            return Err(SOUND.invalid("the rate is 0"));
        }
        Ok(Self { rate, samples: bytes.get(..stated_length as usize).unwrap_or(bytes), stated_length })
    }

    /// Whether the lump has all the samples that it says.
    pub fn is_whole(&self) -> bool {
        self.samples.len() == self.stated_length as usize
    }

    /// The samples that Doom plays: it takes 16 at each end for padding.
    pub fn played(&self) -> &'a [u8] {
        self.samples.get(16..self.samples.len().saturating_sub(16)).unwrap_or_default()
    }
}
