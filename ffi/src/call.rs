//! The shapes that most functions have: they load a handle from bytes, or ask a handle a question.

use crate::pointer::{borrow, into_handle, output, slice};
use crate::status::{Failure, QUAKE_ERROR_NOT_FOUND, QuakeError, QuakeStatus, guard_explaining};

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
#[inline(always)]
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
#[inline(always)]
pub(crate) unsafe fn get<'a, Handle: 'a, T>(
    handle: *const Handle,
    out: *mut T,
    answer: impl FnOnce(&'a Handle) -> Result<T, Failure>,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { ask(handle, out, core::ptr::null_mut(), answer) }
}

pub(crate) fn found<T>(item: Option<T>) -> Result<T, Failure> {
    item.ok_or_else(|| Failure::new(QUAKE_ERROR_NOT_FOUND, "nothing has that name or number"))
}
