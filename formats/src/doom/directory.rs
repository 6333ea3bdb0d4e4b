//! The list of lumps, whose order gives them their meaning.

use alloc::vec::Vec;

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::records::Name;
use crate::wad::container::{self, LUMP};
use crate::write::name_field;
use crate::{Result, Warnings};

/// Whether a WAD is a game or an addition to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WadKind {
    /// An IWAD: a whole game.
    Game,
    /// A PWAD: lumps that replace or add to a game's.
    Patch,
}

impl WadKind {
    /// The first bytes of a file.
    pub const fn magic(self) -> [u8; 4] {
        match self {
            Self::Game => *b"IWAD",
            Self::Patch => *b"PWAD",
        }
    }
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Record {
    offset: U32,
    size: U32,
    name: Name,
}

/// The part of the directory that a lump is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// None of the others.
    Global,
    /// Between `S_START` and `S_END`.
    Sprites,
    /// Between `F_START` and `F_END`: floors and ceilings.
    Flats,
    /// Between `P_START` and `P_END`: the pieces of wall textures.
    Patches,
    /// It names a map, such as `E1M1`.
    MapMarker,
    /// One of the lumps after a map's name.
    MapData,
}

/// An entry of the directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lump<'a> {
    /// Its position in the directory.
    pub index: usize,
    /// Its name as stored: up to 8 bytes, of any value but 0.
    pub name: &'a [u8],
    /// The part of the directory that it is in.
    pub section: Section,
    /// Where its bytes start in the file.
    pub offset: u32,
    /// How many bytes it has.
    pub size: u32,
}

impl Lump<'_> {
    /// Whether it has this name, in any letter case.
    pub fn is_named(&self, name: impl AsRef<[u8]>) -> bool {
        self.name.eq_ignore_ascii_case(name.as_ref())
    }
}

/// A WAD in memory. Opening it reads the directory alone; a damaged lump fails only when it is read.
#[derive(Clone, Debug)]
pub struct Wad<'a> {
    bytes: &'a [u8],
    kind: WadKind,
    lumps: Vec<Lump<'a>>,
    /// Lump numbers by upper-case name, the last of a name first.
    by_name: Vec<(u64, usize)>,
    warnings: Warnings,
}

impl<'a> Wad<'a> {
    /// Reads the header and directory.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let kinds = [WadKind::Game, WadKind::Patch];
        let (which, records) = container::open::<Record>(bytes, kinds.map(WadKind::magic))?;
        let mut section = Section::Global;
        let lumps: Vec<_> = records
            .iter()
            .enumerate()
            .map(|(index, Record { offset, size, name })| {
                section = next_section(section, name, records.get(index + 1).map(|next| &next.name));
                Lump { index, name: name.as_slice(), section, offset: offset.get(), size: size.get() }
            })
            .collect();
        let mut by_name: Vec<_> = lumps.iter().filter_map(|lump| Some((key(lump.name)?, lump.index))).collect();
        by_name.sort_unstable_by_key(|&(key, index)| (key, core::cmp::Reverse(index)));
        let mut wad = Self { bytes, kind: kinds[which], lumps, by_name, warnings: Warnings::new() };
        for index in 0..wad.lumps.len() {
            if let Err(unreadable) = wad.read(wad.lumps[index]) {
                wad.warnings.add(|| unreadable);
            }
        }
        Ok(wad)
    }

    /// Whether it is a game or an addition to one.
    pub fn kind(&self) -> WadKind {
        self.kind
    }

    pub(super) fn file_size(&self) -> usize {
        self.bytes.len()
    }

    /// The directory.
    pub fn lumps(&self) -> &[Lump<'a>] {
        &self.lumps
    }

    /// The last lump with this name, in any letter case.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<Lump<'a>> {
        self.find_all(name).next()
    }

    /// The lumps with this name, the last first. A flat and a patch can share one.
    pub fn find_all(&self, name: impl AsRef<[u8]>) -> impl Iterator<Item = Lump<'a>> {
        let wanted = key(name.as_ref());
        let first = self.by_name.partition_point(|&(key, _)| Some(key) < wanted);
        self.by_name[first..]
            .iter()
            .take_while(move |&&(key, _)| Some(key) == wanted)
            .map(|&(_, index)| self.lumps[index])
    }

    /// A lump's bytes.
    pub fn read(&self, lump: Lump) -> Result<&'a [u8]> {
        container::span(self.bytes, lump.offset, lump.size as usize, LUMP.at(lump.index))
    }

    /// The lumps that cannot be read.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

fn key(name: &[u8]) -> Option<u64> {
    let mut padded = [0; 8];
    padded.get_mut(..name.len())?.copy_from_slice(name);
    padded.make_ascii_uppercase();
    Some(u64::from_be_bytes(padded))
}

fn next_section(before: Section, name: &Name, next: Option<&Name>) -> Section {
    const MAP_DATA: [&str; 16] = [
        "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP",
        "BEHAVIOR", "SCRIPTS", "TEXTMAP", "ZNODES", "DIALOGUE", "ENDMAP",
    ];
    let is = |name: &Name, names: &[&str]| names.iter().any(|one| name.as_slice().eq_ignore_ascii_case(one.as_bytes()));
    let in_map = matches!(before, Section::MapMarker | Section::MapData);
    // Patch WADs double the letter, at either end or both, to keep the game's own section in force.
    match () {
        () if in_map && is(name, &MAP_DATA) => Section::MapData,
        () if next.is_some_and(|next| is(next, &["THINGS", "TEXTMAP"])) => Section::MapMarker,
        () if is(name, &["S_START", "SS_START"]) => Section::Sprites,
        () if is(name, &["F_START", "FF_START"]) => Section::Flats,
        () if is(name, &["P_START", "PP_START"]) => Section::Patches,
        () if in_map || is(name, &["S_END", "SS_END", "F_END", "FF_END", "P_END", "PP_END"]) => Section::Global,
        () => before,
    }
}

/// A WAD of lumps with these names and bytes. Fails if a name is over 8 bytes or the file would reach 2 GiB.
pub fn write(kind: WadKind, lumps: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)]) -> Result<Vec<u8>> {
    container::write(kind.magic(), lumps.iter().map(|(_, bytes)| bytes.as_ref()), |index, offset, size| {
        Ok(Record { offset, size, name: Name(name_field(lumps[index].0.as_ref(), LUMP.at(index))?) })
    })
}
