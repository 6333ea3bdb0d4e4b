//! What the handles of files share: they are loaded from bytes, and then answer questions.

use crate::pointer::{borrow, into_handle, output, slice};
use crate::status::{Failure, QuakeError, QuakeStatus, guard_explaining};

/// A run of bytes inside a file that was loaded. Text has no NUL at its end, and need not be UTF-8.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBytes {
    /// The first byte, with no alignment; NULL if there are none.
    pub data: *const u8,
    /// How many there are.
    pub size: usize,
}

impl From<&[u8]> for QuakeBytes {
    fn from(bytes: &[u8]) -> Self {
        Self { data: if bytes.is_empty() { core::ptr::null() } else { bytes.as_ptr() }, size: bytes.len() }
    }
}

impl Default for QuakeBytes {
    fn default() -> Self {
        Self::from(&[][..])
    }
}

/// Writes what `parse` makes of a file. If that borrows the bytes, the caller has promised to keep them.
pub(crate) unsafe fn read<T>(
    bytes: *const u8,
    size: usize,
    out: *mut T,
    error: *mut QuakeError,
    parse: impl FnOnce(&'static [u8]) -> Result<T, Failure>,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let out = output(out, "out")?;
            out.write(parse(slice(bytes, size, "bytes")?)?);
            Ok(())
        })
    }
}

/// Like [`read`], for a handle.
pub(crate) unsafe fn load<T>(
    bytes: *const u8,
    size: usize,
    handle: *mut *mut T,
    error: *mut QuakeError,
    parse: impl FnOnce(&'static [u8]) -> quake_formats::Result<T>,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { read(bytes, size, handle, error, |bytes| parse(bytes).map(into_handle).map_err(Failure::format)) }
}

/// Writes what `answer` finds in a handle.
pub(crate) unsafe fn ask<'a, Handle: 'a, T>(
    handle: *const Handle,
    out: *mut T,
    error: *mut QuakeError,
    answer: impl FnOnce(&'a Handle) -> Result<T, Failure>,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let out = output(out, "out")?;
            out.write(answer(borrow(handle, "handle")?)?);
            Ok(())
        })
    }
}

/// Like [`ask`], where a failure needs no words.
pub(crate) unsafe fn get<'a, Handle: 'a, T>(
    handle: *const Handle,
    out: *mut T,
    answer: impl FnOnce(&'a Handle) -> Result<T, Failure>,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { ask(handle, out, core::ptr::null_mut(), answer) }
}
