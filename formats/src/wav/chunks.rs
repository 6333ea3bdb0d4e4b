//! One pass over the RIFF chunks.

use crate::{Part, Warnings};

const HEADER: usize = 8;

/// The bodies of the chunks that matter. Where a file has two of a kind, the first counts.
#[derive(Default)]
pub(super) struct Chunks<'a> {
    pub(super) format: Option<&'a [u8]>,
    /// With its offset in the file.
    pub(super) data: Option<(usize, &'a [u8])>,
    pub(super) cue: Option<&'a [u8]>,
    pub(super) list_after_cue: Option<&'a [u8]>,
    pub(super) sampler: Option<&'a [u8]>,
}

impl<'a> Chunks<'a> {
    pub(super) fn find(file: &'a [u8], warnings: &mut Warnings) -> Self {
        let mut chunks = Self::default();
        let mut rest = file.get(12..).unwrap_or_default();
        while let Some((id, claimed, after)) = split_header(rest) {
            // A recorder that cannot seek, or is interrupted, leaves the size at zero.
            let is_unsized = id == b"data" && claimed == 0 && !begins_with_chunk(after);
            let (body, next) = after.split_at(if is_unsized { after.len() } else { claimed.min(after.len()) });
            match id {
                b"fmt " => chunks.format = chunks.format.or(Some(body)),
                b"data" if chunks.data.is_none() => {
                    if claimed > body.len() {
                        warnings.add(|| Part::new("WAV data").truncated(claimed as u64, body.len()));
                    }
                    chunks.data = Some((file.len() - after.len(), body));
                }
                b"cue " => chunks.cue = chunks.cue.or(Some(body)),
                b"LIST" if chunks.cue.is_some() => chunks.list_after_cue = chunks.list_after_cue.or(Some(body)),
                b"smpl" => chunks.sampler = chunks.sampler.or(Some(body)),
                _ => {}
            }
            rest = if body.len() % 2 == 1 { skip_pad(next) } else { next };
        }
        chunks
    }
}

/// A chunk's id, the size that it claims, and everything after its header.
fn split_header(bytes: &[u8]) -> Option<(&[u8; 4], usize, &[u8])> {
    Some((bytes.first_chunk()?, word(bytes, 4)? as usize, &bytes[HEADER..]))
}

fn begins_with_chunk(bytes: &[u8]) -> bool {
    split_header(bytes).is_some_and(|(id, size, after)| {
        is_known(id) || (id.iter().all(|byte| (b' '..=b'~').contains(byte)) && size <= after.len())
    })
}

fn is_known(id: &[u8; 4]) -> bool {
    matches!(id, b"fmt " | b"data" | b"cue " | b"LIST" | b"smpl")
}

/// Passes the byte that follows a chunk of odd size, unless the writer left it out. Not all writers make it zero.
fn skip_pad(bytes: &[u8]) -> &[u8] {
    let padded = bytes.get(1..).unwrap_or_default();
    let is_missing =
        bytes.first_chunk().is_some_and(is_known) || (begins_with_chunk(bytes) && !begins_with_chunk(padded));
    if is_missing { bytes } else { padded }
}

/// The little-endian number at `offset`, if all of it is there.
pub(super) fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}
