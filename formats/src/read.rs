//! Bounds-checked borrowing of disk structs, for readers. The structs must have alignment 1.

use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use crate::{Part, Result};

/// A struct as it lies on disk.
pub trait Disk: FromBytes + Immutable + KnownLayout + Unaligned {}

impl<T: FromBytes + Immutable + KnownLayout + Unaligned> Disk for T {}

/// The `count` records at byte `offset`.
#[inline]
pub fn records<T: Disk>(bytes: &[u8], offset: usize, count: usize, part: Part) -> Result<&[T]> {
    let found = bytes.get(offset..).and_then(|rest| <[T]>::ref_from_prefix_with_elems(rest, count).ok());
    found.map(|(records, _)| records).ok_or_else(|| {
        let needed = (count as u64).saturating_mul(size_of::<T>() as u64).saturating_add(offset as u64);
        part.truncated(needed, bytes.len())
    })
}

/// The record at byte `offset`.
#[inline]
pub fn record<T: Disk>(bytes: &[u8], offset: usize, part: Part) -> Result<&T> {
    Ok(&records(bytes, offset, 1, part)?[0])
}

/// The `count` records at the start of `bytes`, which is moved past them.
#[inline]
pub fn take_many<'a, T: Disk>(bytes: &mut &'a [u8], count: usize, part: Part) -> Result<&'a [T]> {
    let taken = records(bytes, 0, count, part)?;
    *bytes = &bytes[size_of_val(taken)..];
    Ok(taken)
}

/// The record at the start of `bytes`, which is moved past it.
#[inline]
pub fn take<'a, T: Disk>(bytes: &mut &'a [u8], part: Part) -> Result<&'a T> {
    Ok(&take_many(bytes, 1, part)?[0])
}

/// A text field up to its first NUL, or all of it if it has none.
#[inline]
pub fn until_nul(field: &[u8]) -> &[u8] {
    core::ffi::CStr::from_bytes_until_nul(field).map_or(field, core::ffi::CStr::to_bytes)
}
