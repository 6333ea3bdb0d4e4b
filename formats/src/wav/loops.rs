//! Loops, from a `cue ` or a `smpl` chunk.

use super::chunks::{Chunks, word};
use crate::{Part, Warnings};

const PART: Part = Part::new("WAV loop");

/// Where a file's loop is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopSource {
    /// The first point of the `cue ` chunk, as in id's files. It wins where a file has both.
    Cue,
    /// The first loop of the `smpl` chunk, which id's engines ignore.
    Sampler,
}

/// The frames that repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    /// The first frame of the loop.
    pub start: usize,
    /// The frame after its last.
    pub end: usize,
    /// Which chunk says so.
    pub source: LoopSource,
}

/// A loop as the file states it.
struct Stated {
    start: u32,
    end: Option<u64>,
    source: LoopSource,
}

impl Loop {
    pub(super) fn find(chunks: &Chunks<'_>, frames: usize, warnings: &mut Warnings) -> Option<Self> {
        let Stated { start, end, source } = from_cue(chunks).or_else(|| from_sampler(chunks.sampler?))?;
        if start as usize >= frames {
            warnings.add(|| PART.out_of_range("first frame", start, frames));
            return None;
        }
        let end = match end {
            Some(end) if end > frames as u64 => {
                warnings.add(|| PART.out_of_range("last frame", end as i64 - 1, frames));
                frames
            }
            Some(end) if end > u64::from(start) => end as usize,
            _ => frames,
        };
        Some(Self { start: start as usize, end, source })
    }
}

fn from_cue(chunks: &Chunks<'_>) -> Option<Stated> {
    const FIRST_POINT_FRAME: usize = 24;
    const LABEL_LENGTH: usize = 16;
    const LABEL_PURPOSE: usize = 20;
    let start = word(chunks.cue?, FIRST_POINT_FRAME)?;
    // Quirk: only the first label of the first list after the cue gives a length, and only as Cool Edit wrote it.
    let marker = chunks.list_after_cue.filter(|list| list.get(LABEL_PURPOSE..LABEL_PURPOSE + 4) == Some(b"mark"));
    let end = marker.and_then(|list| word(list, LABEL_LENGTH)).map(|length| u64::from(start) + u64::from(length));
    Some(Stated { start, end, source: LoopSource::Cue })
}

fn from_sampler(body: &[u8]) -> Option<Stated> {
    const LOOP_COUNT: usize = 28;
    const FIRST_FRAME: usize = 44;
    const LAST_FRAME: usize = 48;
    word(body, LOOP_COUNT).filter(|&count| count > 0)?;
    let (start, last) = (word(body, FIRST_FRAME)?, word(body, LAST_FRAME)?);
    // Some editors write a last frame of zero for "to the end".
    Some(Stated { start, end: (last > 0).then(|| u64::from(last) + 1), source: LoopSource::Sampler })
}
