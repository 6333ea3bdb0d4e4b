//! An archive's list of files, which needs none of their contents.

use alloc::borrow::Cow;
use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::disk::{Header, Record};
use super::{DIRECTORY, ENTRY, HEADER, MAGIC, MAX_ENTRIES};
use crate::read::{self, until_nul};
use crate::{Cause, Part, Result, Warnings, file_name};

/// A file in an archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    /// Its position in the directory.
    pub index: usize,
    /// Its name as stored. This can be any bytes: never use it as a path or print it unchecked.
    pub name: &'a [u8],
    /// Where its bytes start in the archive.
    pub offset: u32,
    /// How many bytes it has.
    pub size: u32,
}

impl Entry<'_> {
    /// Where the file's bytes are, if that is inside an archive of this length.
    pub fn place(&self, archive_length: u64) -> Result<Range<u64>> {
        place(self.offset, self.size, archive_length, ENTRY.at(self.index))
    }
}

fn place(offset: u32, size: u32, available: u64, part: Part) -> Result<Range<u64>> {
    // Tools leave any offset on something that is empty.
    let start = if size == 0 { 0 } else { u64::from(offset) };
    let needed = start + u64::from(size);
    if needed > available { Err(part.error(Cause::Truncated { needed, available })) } else { Ok(start..needed) }
}

/// The names, offsets and sizes of an archive's files, indexed by name.
///
/// To open an archive that is not in memory, read its first [`HEADER_SIZE`](super::HEADER_SIZE) bytes for
/// [`Self::locate`], then the range that this gives for [`Self::parse`].
#[derive(Clone, Debug)]
pub struct Directory<'a> {
    records: Cow<'a, [Record]>,
    /// Entry numbers in the order of the stored names, and of the directory among equals.
    by_name: Vec<usize>,
    /// Likewise by canonical name, for the entries whose stored name is another.
    by_other_spelling: Vec<(Vec<u8>, usize)>,
    warnings: Warnings,
}

impl<'a> Directory<'a> {
    /// Where the directory is, given the archive's first bytes and its length.
    pub fn locate(header: &[u8], archive_length: u64) -> Result<Range<u64>> {
        let header: &Header = read::record(header, 0, HEADER)?;
        if header.magic != MAGIC {
            return Err(HEADER.unsupported(format!("starts with \"{}\", not PACK", header.magic.escape_ascii())));
        }
        let place = place(header.directory_offset.get(), header.directory_size.get(), archive_length, DIRECTORY)?;
        count_entries(header.directory_size.get() as usize)?;
        Ok(place)
    }

    /// Reads the directory's bytes. An entry outside the archive is a warning here, and an error when it is read.
    pub fn parse(bytes: &'a [u8], archive_length: u64) -> Result<Self> {
        let records: &[Record] = read::records(bytes, 0, count_entries(bytes.len())?, DIRECTORY)?;
        let mut warnings = Warnings::new();
        if records.is_empty() {
            warnings.add(|| DIRECTORY.invalid("there are no files"));
        }
        if bytes.len() != size_of_val(records) {
            warnings.add(|| DIRECTORY.invalid("it ends in part of an entry"));
        }
        let mut by_other_spelling = Vec::new();
        for entry in entries(records) {
            if let Err(outside) = entry.place(archive_length) {
                warnings.add(|| outside);
            }
            let canonical = file_name::canonical(entry.name).filter(|canonical| canonical != entry.name);
            by_other_spelling.extend(canonical.map(|canonical| (canonical, entry.index)));
        }
        by_other_spelling.sort_unstable();

        let name = |index: usize| until_nul(&records[index].name);
        let mut by_name: Vec<usize> = (0..records.len()).collect();
        by_name.sort_by_cached_key(|&index| name(index));
        for pair in by_name.windows(2).filter(|pair| name(pair[0]) == name(pair[1])) {
            warnings.add(|| ENTRY.at(pair[1]).invalid(format!("\"{}\" is listed twice", name(pair[1]).escape_ascii())));
        }
        Ok(Self { records: Cow::Borrowed(records), by_name, by_other_spelling, warnings })
    }

    /// A directory that no longer borrows its bytes.
    pub fn into_owned(self) -> Directory<'static> {
        let Self { records, by_name, by_other_spelling, warnings } = self;
        Directory { records: Cow::Owned(records.into_owned()), by_name, by_other_spelling, warnings }
    }

    /// The files, in the archive's order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> + Clone {
        entries(&self.records)
    }

    /// The file at a position in the directory.
    pub fn get(&self, index: usize) -> Option<Entry<'_>> {
        self.records.get(index).map(|record| entry(index, record))
    }

    /// The first file with exactly this name, or else the first with the same [`file_name::canonical`] name.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<Entry<'_>> {
        let name = name.as_ref();
        let index = self.find_exact(name).or_else(|| {
            let canonical = file_name::canonical(name)?;
            let first = self.by_other_spelling.partition_point(|(key, _)| *key < canonical);
            let other = self.by_other_spelling.get(first).filter(|(key, _)| *key == canonical);
            other.map(|&(_, index)| index).into_iter().chain(self.find_exact(&canonical)).min()
        });
        self.get(index?)
    }

    fn find_exact(&self, name: &[u8]) -> Option<usize> {
        let stored = |index: usize| until_nul(&self.records[index].name);
        let first = self.by_name.partition_point(|&index| stored(index) < name);
        self.by_name.get(first).copied().filter(|&index| stored(index) == name)
    }

    /// The damage that was tolerated.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

fn count_entries(directory_size: usize) -> Result<usize> {
    let count = directory_size / size_of::<Record>();
    DIRECTORY.check_limit("the number of files", count as u64, MAX_ENTRIES as u64).map(|()| count)
}

fn entries(records: &[Record]) -> impl ExactSizeIterator<Item = Entry<'_>> + Clone {
    records.iter().enumerate().map(|(index, record)| entry(index, record))
}

fn entry(index: usize, record: &Record) -> Entry<'_> {
    Entry { index, name: until_nul(&record.name), offset: record.offset.get(), size: record.size.get() }
}
