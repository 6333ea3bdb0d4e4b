//! PAK archives.

use core::ffi::c_char;

use quake_formats::pak::{Directory, Entry, Pak};

use super::bytes::QuakeBytes;
use crate::call::{found, get, load, read};
use crate::pointer::{free_handle, string};
use crate::status::{Failure, QuakeError, QuakeStatus};

/// How many of an archive's first bytes `quake_pak_locate` needs.
pub const QUAKE_PAK_HEADER_SIZE: usize = 12;

/// An archive's directory. It is a copy, and needs none of the archive's bytes.
pub struct QuakePak {
    directory: Directory<'static>,
    archive_size: u64,
}

/// A place in an archive. It lies inside the archive.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakePakRange {
    /// Bytes from the archive's start.
    pub offset: u32,
    /// Its length in bytes.
    pub size: u32,
}

/// A file in an archive.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakePakEntry {
    /// Its name as stored, until the handle is freed. Never use it as a path unchecked.
    pub name: QuakeBytes,
    /// Where its bytes are.
    pub range: QuakePakRange,
}

impl From<core::ops::Range<u64>> for QuakePakRange {
    fn from(range: core::ops::Range<u64>) -> Self {
        Self { offset: range.start as u32, size: (range.end - range.start) as u32 }
    }
}

impl QuakePak {
    fn describe(&self, entry: Option<Entry>) -> Result<QuakePakEntry, Failure> {
        let entry = found(entry)?;
        Ok(QuakePakEntry {
            name: entry.name.into(),
            range: entry.place(self.archive_size).map_err(Failure::format)?.into(),
        })
    }
}

/// Reads the directory of an archive that is in memory, or mapped into it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_pak_load(
    bytes: *const u8,
    size: usize,
    pak: *mut *mut QuakePak,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        load(bytes, size, pak, error, |bytes| {
            Ok(QuakePak { directory: Pak::parse(bytes)?.directory().clone().into_owned(), archive_size: size as u64 })
        })
    }
}

/// For an archive that is not in memory: says where its directory is, given its first bytes and its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_pak_locate(
    header: *const u8,
    size: usize,
    archive_size: u64,
    directory: *mut QuakePakRange,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        read(header, size, directory, error, |header| {
            Directory::locate(header, archive_size).map(Into::into).map_err(Failure::format)
        })
    }
}

/// Reads the bytes that `quake_pak_locate` pointed to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_pak_load_directory(
    directory: *const u8,
    size: usize,
    archive_size: u64,
    pak: *mut *mut QuakePak,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        load(directory, size, pak, error, |bytes| {
            Ok(QuakePak { directory: Directory::parse(bytes, archive_size)?.into_owned(), archive_size })
        })
    }
}

/// Frees a directory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_pak_free(pak: *mut QuakePak) {
    // SAFETY: the header's rules.
    unsafe { free_handle(pak) }
}

/// Gives the number of files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_pak_count(pak: *const QuakePak, count: *mut u32) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(pak, count, |pak| Ok(pak.directory.entries().len() as u32)) }
}

/// Describes a file by its position. One that lies outside the archive gives `QUAKE_ERROR_FORMAT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_pak_entry(pak: *const QuakePak, index: u32, entry: *mut QuakePakEntry) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(pak, entry, |pak| pak.describe(pak.directory.get(index as usize))) }
}

/// Describes the first file with exactly this name, or else the first in any letter case and with either slash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_pak_find(
    pak: *const QuakePak,
    name: *const c_char,
    entry: *mut QuakePakEntry,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(pak, entry, |pak| pak.describe(pak.directory.find(string(name, "name")?))) }
}
