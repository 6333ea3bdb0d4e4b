//! The frame that Quake's, Half-Life's and Doom's WADs share: a header, the lumps, and a directory.

use alloc::format;
use alloc::vec::Vec;

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::read::{self, Disk};
use crate::write::MAX_FILE_SIZE;
use crate::{Part, Result};

/// The most lumps in a WAD.
pub const MAX_LUMPS: usize = 1 << 20;

const HEADER: Part = Part::new("WAD header");
const DIRECTORY: Part = Part::new("WAD directory");
pub(crate) const LUMP: Part = Part::new("WAD lump");

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    lumps: U32,
    directory_offset: U32,
}

/// Which of two signatures a file has, and its directory.
pub(crate) fn open<Record: Disk>(bytes: &[u8], signatures: [[u8; 4]; 2]) -> Result<(usize, &[Record])> {
    let header: &Header = read::record(bytes, 0, HEADER)?;
    let which = signatures.iter().position(|magic| *magic == header.magic).ok_or_else(|| {
        let [found, first, second] = [&header.magic, &signatures[0], &signatures[1]].map(|magic| magic.escape_ascii());
        HEADER.unsupported(format!("starts with \"{found}\", not {first} or {second}"))
    })?;
    let count = HEADER.check_count("the number of lumps", header.lumps.get(), MAX_LUMPS)?;
    Ok((which, span(bytes, header.directory_offset.get(), count, DIRECTORY)?))
}

/// `count` records at `offset`. Tools leave any offset on something that is empty.
pub(crate) fn span<T: Disk>(bytes: &[u8], offset: u32, count: usize, part: Part) -> Result<&[T]> {
    read::records(bytes, if count == 0 { 0 } else { offset as usize }, count, part)
}

/// A file of these lumps, each on a 4-byte boundary. `record` describes one, given its number, offset and size.
pub(crate) fn write<'a, Record: IntoBytes + Immutable>(
    magic: [u8; 4],
    lumps: impl ExactSizeIterator<Item = &'a [u8]> + Clone,
    mut record: impl FnMut(usize, U32, U32) -> Result<Record>,
) -> Result<Vec<u8>> {
    let count = lumps.len() as u64;
    HEADER.check_limit("the number of lumps", count, MAX_LUMPS as u64)?;
    let end = lumps.clone().fold(size_of::<Header>() as u64, |end, lump| (end + lump.len() as u64).next_multiple_of(4));
    let size = end + count * size_of::<Record>() as u64;
    DIRECTORY.check_limit("the file's size", size, MAX_FILE_SIZE)?;

    let (mut out, mut directory) = (Vec::with_capacity(size as usize), Vec::new());
    out.extend(Header { magic, lumps: (count as u32).into(), directory_offset: (end as u32).into() }.as_bytes());
    for (index, lump) in lumps.enumerate() {
        directory.push(record(index, (out.len() as u32).into(), (lump.len() as u32).into())?);
        out.extend(lump);
        out.resize(out.len().next_multiple_of(4), 0);
    }
    out.extend(directory.as_bytes());
    Ok(out)
}
