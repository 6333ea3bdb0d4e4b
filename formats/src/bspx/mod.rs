//! BSPX: named lumps that later compilers append to a map, and that older engines do not see.

mod brushes;

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

pub use brushes::{Brush, ModelBrushes};

use crate::bsp::limits::max_uses;
use crate::{Part, Warnings, read};

pub(crate) const SIGNATURE: &[u8; 4] = b"BSPX";

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(crate) struct Entry {
    pub name: [u8; 24],
    pub offset: U32,
    pub length: U32,
}

/// One BSPX lump.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BspxLump<'a> {
    /// Its name, such as `RGBLIGHTING`.
    pub name: &'a [u8],
    /// Its contents, which are not empty.
    pub bytes: &'a [u8],
}

impl fmt::Debug for BspxLump<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({} bytes)", self.name.escape_ascii(), self.bytes.len())
    }
}

/// What follows a map's ordinary lumps. Damage here never stops a map from loading.
#[derive(Clone, Debug, Default)]
pub struct Bspx<'a> {
    lumps: Vec<BspxLump<'a>>,
    trailer: &'a [u8],
}

impl<'a> Bspx<'a> {
    /// Reads what follows byte `lumps_end`, the furthest end of an ordinary lump, in a map for Quake or Quake II.
    pub fn find(file: &'a [u8], lumps_end: usize, warnings: &mut Warnings) -> Self {
        let mut bspx = Self::default();
        let mut end = lumps_end.min(file.len());
        if let Some(rest) = file.get(end.next_multiple_of(4)..).and_then(|rest| rest.strip_prefix(SIGNATURE)) {
            let part = Part::new("BSPX directory");
            let count = read::record::<U32>(rest, 0, part);
            match count.and_then(|count| read::records(rest, size_of::<U32>(), count.get() as usize, part)) {
                Ok(entries) => {
                    let directory_end = file.len() - rest.len() + size_of::<U32>() + size_of_val(entries);
                    end = directory_end.max(bspx.add_lumps(file, entries, warnings));
                }
                Err(error) => {
                    warnings.add(|| error);
                    return bspx;
                }
            }
        }
        let padding = file[end..].iter().take(end.next_multiple_of(4) - end).take_while(|&&byte| byte == 0).count();
        bspx.trailer = &file[end + padding..];
        bspx
    }

    /// Keeps the usable lumps, and returns where the last one ends.
    fn add_lumps(&mut self, file: &'a [u8], entries: &'a [Entry], warnings: &mut Warnings) -> usize {
        let (mut names, mut end, mut total) = (BTreeSet::new(), 0, 0);
        for (index, entry) in entries.iter().enumerate() {
            let (name, offset) = (read::until_nul(&entry.name), entry.offset.get() as usize);
            let part = Part::new("BSPX lump").at(index);
            let fault = match read::records::<u8>(file, offset, entry.length.get() as usize, part) {
                Err(_) => "lies outside the file",
                Ok([]) => "is empty",
                Ok(bytes) if total + bytes.len() as u64 > max_uses(file.len()) => "overlaps too many others",
                Ok(_) if !names.insert(name) => "is repeated",
                Ok(bytes) => {
                    self.lumps.push(BspxLump { name, bytes });
                    (end, total) = (end.max(offset + bytes.len()), total + bytes.len() as u64);
                    continue;
                }
            };
            warnings.add(|| part.invalid(format!("\"{}\" {fault}, and is ignored", name.escape_ascii())));
        }
        end
    }

    /// The lumps in the directory's order, known to this library or not.
    pub fn lumps(&self) -> &[BspxLump<'a>] {
        &self.lumps
    }

    /// The contents of the lump with this name.
    pub fn get(&self, name: impl AsRef<[u8]>) -> Option<&'a [u8]> {
        self.lumps.iter().find(|lump| lump.name == name.as_ref()).map(|lump| lump.bytes)
    }

    /// Whatever comes after every lump, such as a ZIP archive.
    pub fn trailer(&self) -> &'a [u8] {
        self.trailer
    }
}
