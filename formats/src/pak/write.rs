//! Makes archives.

use alloc::vec::Vec;

use zerocopy::IntoBytes;

use super::disk::{Header, Record};
use super::{DIRECTORY, ENTRY, HEADER_SIZE, MAGIC, MAX_ENTRIES};
use crate::Result;
use crate::write::{MAX_FILE_SIZE, name_field};

/// The plan of an archive that is written as a stream: the header, each file's bytes in turn, then the directory.
#[derive(Clone, Debug)]
pub struct Layout {
    header: Header,
    records: Vec<Record>,
}

impl Layout {
    /// Places files with these names and sizes. Fails if a name does not fit, or the archive would reach 2 GiB.
    pub fn new<N: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, u64)>) -> Result<Self> {
        let mut records = Vec::new();
        let mut end = HEADER_SIZE as u64;
        for (index, (name, size)) in files.into_iter().enumerate() {
            let name = name_field(name.as_ref(), ENTRY.at(index))?;
            records.push(Record { name, offset: (end as u32).into(), size: (size as u32).into() });
            end = end.saturating_add(size);
        }
        let directory_size = records.as_bytes().len() as u64;
        DIRECTORY.check_limit("the number of files", records.len() as u64, MAX_ENTRIES as u64)?;
        DIRECTORY.check_limit("the archive's size", end.saturating_add(directory_size), MAX_FILE_SIZE)?;
        let (directory_offset, directory_size) = ((end as u32).into(), (directory_size as u32).into());
        Ok(Self { header: Header { magic: MAGIC, directory_offset, directory_size }, records })
    }

    /// What comes before the files.
    pub fn header(&self) -> &[u8] {
        self.header.as_bytes()
    }

    /// What comes after the files.
    pub fn directory(&self) -> &[u8] {
        self.records.as_bytes()
    }
}

/// An archive of these names and contents, in this order.
pub fn write(files: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)]) -> Result<Vec<u8>> {
    let layout = Layout::new(files.iter().map(|(name, bytes)| (name, bytes.as_ref().len() as u64)))?;
    let contents = files.iter().map(|(_, bytes)| bytes.as_ref());
    Ok([layout.header()].into_iter().chain(contents).chain([layout.directory()]).collect::<Vec<_>>().concat())
}
