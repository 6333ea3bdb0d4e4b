//! PAK archives: [`Pak`] for one in memory, [`Directory`] for one that is not, and `PakFile` (`std`) for one on disk.
//!
//! ```
//! use quake_formats::pak::{self, Pak};
//!
//! let bytes = pak::write(&[("maps/start.ent", "{}")])?;
//! let pak = Pak::parse(&bytes)?;
//! let entry = pak.directory().find(r"Maps\START.ENT").unwrap();
//! assert_eq!(pak.read(entry)?, b"{}");
//! # Ok::<(), quake_formats::Error>(())
//! ```

mod directory;
mod disk;
#[cfg(feature = "std")]
mod file;
mod write;

pub use directory::{Directory, Entry};
#[cfg(feature = "std")]
pub use file::PakFile;
pub use write::{Layout, write};

use crate::{Part, Result};

/// The first bytes of an archive.
pub const MAGIC: [u8; 4] = *b"PACK";
/// The length of the header, in bytes.
pub const HEADER_SIZE: usize = size_of::<disk::Header>();
/// The length of a name's field. id's engine needs the last byte for a NUL.
pub const NAME_SIZE: usize = 56;
/// The most files in an archive.
pub const MAX_ENTRIES: usize = 1 << 20;

const HEADER: Part = Part::new("PAK header");
const DIRECTORY: Part = Part::new("PAK directory");
const ENTRY: Part = Part::new("PAK entry");

/// An archive in memory, or mapped into it. Opening touches the header and directory alone.
#[derive(Clone, Debug)]
pub struct Pak<'a> {
    bytes: &'a [u8],
    directory: Directory<'a>,
}

impl<'a> Pak<'a> {
    /// Reads the header and directory.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let length = bytes.len() as u64;
        let place = Directory::locate(bytes, length)?;
        Ok(Self { bytes, directory: Directory::parse(&bytes[place.start as usize..place.end as usize], length)? })
    }

    /// The list of files.
    pub fn directory(&self) -> &Directory<'a> {
        &self.directory
    }

    /// A file's bytes. Fails if they lie outside the archive.
    pub fn read(&self, entry: Entry) -> Result<&'a [u8]> {
        let place = entry.place(self.bytes.len() as u64)?;
        Ok(&self.bytes[place.start as usize..place.end as usize])
    }
}
