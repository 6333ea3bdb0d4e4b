//! Quake's WAD2 and Half-Life's WAD3: collections of textures and pictures. Doom's are in [`doom`](crate::doom).
//!
//! ```
//! use quake_formats::lmp::Picture;
//! use quake_formats::wad::{self, Content, LumpType, Version, Wad};
//!
//! let picture = Picture::new(2, 1, &[15, 255])?;
//! let bytes = wad::write(Version::Wad2, &[("DISC", LumpType::PICTURE, picture.to_bytes())])?;
//! let wad = Wad::parse(&bytes)?;
//! assert!(matches!(wad.content(wad.find("disc").unwrap())?, Content::Picture(found) if found == picture));
//! # Ok::<(), quake_formats::Error>(())
//! ```

pub(crate) mod container;
mod content;
mod textures;

use alloc::vec::Vec;

use container::LUMP;
pub use container::MAX_LUMPS;
pub use content::{Content, Font, Glyph, LumpType};
pub use textures::WadTextures;
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::read::until_nul;
use crate::write::name_field;
use crate::{Result, Warnings};

/// Whose WAD it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// Quake's: everything uses the game's palette.
    Wad2,
    /// Half-Life's: each picture has its own.
    Wad3,
}

impl Version {
    /// The first bytes of a file.
    pub const fn magic(self) -> [u8; 4] {
        match self {
            Self::Wad2 => *b"WAD2",
            Self::Wad3 => *b"WAD3",
        }
    }
}

#[derive(Debug, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Record {
    offset: U32,
    stored_size: U32,
    size: U32,
    lump_type: u8,
    compression: u8,
    padding: [u8; 2],
    name: [u8; 16],
}

/// An entry of a WAD's directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lump<'a> {
    /// Its position in the directory.
    pub index: usize,
    /// Its name as stored: up to 16 bytes, of any value but 0.
    pub name: &'a [u8],
    /// What the directory says it holds.
    pub lump_type: LumpType,
    /// Where its bytes start in the file.
    pub offset: u32,
    /// How many bytes it has there.
    pub size: u32,
    /// Whether it is compressed. The format allows for that, but no engine or tool has a decoder.
    pub compressed: bool,
}

/// A WAD in memory. Opening it reads the directory alone; a damaged lump fails only when it is read.
#[derive(Clone, Debug)]
pub struct Wad<'a> {
    bytes: &'a [u8],
    version: Version,
    records: &'a [Record],
    warnings: Warnings,
}

impl<'a> Wad<'a> {
    /// Reads the header and directory.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let versions = [Version::Wad2, Version::Wad3];
        let (which, records) = container::open(bytes, versions.map(Version::magic))?;
        let mut wad = Self { bytes, version: versions[which], records, warnings: Warnings::new() };
        for lump in wad.lumps() {
            if let Err(unreadable) = wad.read(lump) {
                wad.warnings.add(|| unreadable);
            }
        }
        Ok(wad)
    }

    /// Whose WAD it is.
    pub fn version(&self) -> Version {
        self.version
    }

    /// The directory.
    pub fn lumps(&self) -> impl ExactSizeIterator<Item = Lump<'a>> + Clone + use<'a> {
        self.records.iter().enumerate().map(|(index, record)| lump(index, record))
    }

    /// The lump at a position in the directory.
    pub fn get(&self, index: usize) -> Option<Lump<'a>> {
        self.records.get(index).map(|record| lump(index, record))
    }

    /// The first lump with this name, in any letter case. It goes through the directory in order.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<Lump<'a>> {
        self.lumps().find(|lump| lump.name.eq_ignore_ascii_case(name.as_ref()))
    }

    /// A lump's bytes.
    pub fn read(&self, lump: Lump) -> Result<&'a [u8]> {
        if lump.compressed {
            return Err(LUMP.at(lump.index).unsupported("is compressed"));
        }
        container::span(self.bytes, lump.offset, lump.size as usize, LUMP.at(lump.index))
    }

    /// A lump, read as what it holds.
    pub fn content(&self, lump: Lump) -> Result<Content<'a>> {
        Content::parse(self.version, lump, self.read(lump)?)
            .map_err(|error| LUMP.at(lump.index).error(error.cause().clone()))
    }

    /// The lumps that cannot be read.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

fn lump(index: usize, record: &Record) -> Lump<'_> {
    Lump {
        index,
        name: until_nul(&record.name),
        lump_type: LumpType(record.lump_type),
        offset: record.offset.get(),
        size: record.stored_size.get(),
        // Some tools leave rubbish in the flag, which engines never look at.
        compressed: record.compression != 0 && record.size > record.stored_size,
    }
}

/// A WAD of lumps with these names, types and bytes. Fails if a name is over 16 bytes or the file would reach 2 GiB.
pub fn write(version: Version, lumps: &[(impl AsRef<[u8]>, LumpType, impl AsRef<[u8]>)]) -> Result<Vec<u8>> {
    container::write(version.magic(), lumps.iter().map(|(.., bytes)| bytes.as_ref()), |index, offset, size| {
        let (name, LumpType(lump_type), _) = &lumps[index];
        let name = name_field(name.as_ref(), LUMP.at(index))?;
        Ok(Record { offset, stored_size: size, size, lump_type: *lump_type, compression: 0, padding: [0; 2], name })
    })
}
