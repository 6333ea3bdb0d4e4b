//! How failures, and panics, reach C.

use core::ffi::{CStr, c_char};
use core::fmt::{self, Display, Write};

/// What a call came to: `QUAKE_OK` or one of the `QUAKE_ERROR_*` values.
pub type QuakeStatus = i32;

/// The call succeeded.
pub const QUAKE_OK: QuakeStatus = 0;
/// A pointer that must not be NULL is NULL, or is not aligned for its type.
pub const QUAKE_ERROR_POINTER: QuakeStatus = 1;
/// An argument is outside its documented range.
pub const QUAKE_ERROR_ARGUMENT: QuakeStatus = 2;
/// The bytes are not a usable file of the expected format.
pub const QUAKE_ERROR_FORMAT: QuakeStatus = 3;
/// An output buffer is too small.
pub const QUAKE_ERROR_BUFFER: QuakeStatus = 4;
/// The CPU or this build lacks what was asked for.
pub const QUAKE_ERROR_UNSUPPORTED: QuakeStatus = 5;
/// Nothing has that name or number.
pub const QUAKE_ERROR_NOT_FOUND: QuakeStatus = 6;
/// A fault in libquake itself. Free the handles that the call was given.
pub const QUAKE_ERROR_INTERNAL: QuakeStatus = 7;

/// The size of `QuakeError.message`, in bytes.
pub const QUAKE_ERROR_MESSAGE_SIZE: usize = 256;

/// The cause of a failure. A function that takes one fills it in only when it fails; pass NULL to ignore it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeError {
    /// The status that the function returned.
    pub status: QuakeStatus,
    /// The cause, in English: UTF-8, ending in a NUL.
    pub message: [c_char; QUAKE_ERROR_MESSAGE_SIZE],
}

impl QuakeError {
    pub(crate) fn new(status: QuakeStatus, cause: &dyn Display) -> Self {
        let mut error = Self { status, ..Self::default() };
        let room = bytemuck::cast_slice_mut(&mut error.message[..QUAKE_ERROR_MESSAGE_SIZE - 1]);
        // Running out of room is the only way to fail, and a cut message is still useful.
        let _ = write!(Truncating(room), "{cause}");
        error
    }
}

impl Default for QuakeError {
    fn default() -> Self {
        Self { status: QUAKE_OK, message: [0; QUAKE_ERROR_MESSAGE_SIZE] }
    }
}

impl Display for QuakeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = CStr::from_bytes_until_nul(bytemuck::cast_slice(&self.message)).unwrap_or_default();
        formatter.write_str(&message.to_string_lossy())
    }
}

impl core::error::Error for QuakeError {}

/// A short description of a status. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn quake_status_message(status: QuakeStatus) -> *const c_char {
    let message = match status {
        QUAKE_OK => c"no error",
        QUAKE_ERROR_POINTER => c"a pointer is NULL or misaligned",
        QUAKE_ERROR_ARGUMENT => c"an argument is out of range",
        QUAKE_ERROR_FORMAT => c"the file is damaged or of another format",
        QUAKE_ERROR_BUFFER => c"a buffer is too small",
        QUAKE_ERROR_UNSUPPORTED => c"not supported by this CPU or build",
        QUAKE_ERROR_NOT_FOUND => c"not found",
        QUAKE_ERROR_INTERNAL => c"internal error",
        _ => c"unknown status",
    };
    message.as_ptr()
}

/// Why a call failed. It is small, so that the calls that succeed pay nothing for it.
pub(crate) struct Failure {
    status: QuakeStatus,
    cause: alloc::boxed::Box<dyn Display>,
}

impl Failure {
    #[cold]
    pub(crate) fn new(status: QuakeStatus, cause: impl Display + 'static) -> Self {
        Self { status, cause: alloc::boxed::Box::new(cause) }
    }

    #[cold]
    pub(crate) fn argument(cause: impl Display + 'static) -> Self {
        Self::new(QUAKE_ERROR_ARGUMENT, cause)
    }

    #[cold]
    pub(crate) fn format(cause: impl Display + 'static) -> Self {
        Self::new(QUAKE_ERROR_FORMAT, cause)
    }

    #[cold]
    pub(crate) fn describe(&self) -> QuakeError {
        QuakeError::new(self.status, &self.cause)
    }
}

struct Truncating<'a>(&'a mut [u8]);

impl Write for Truncating<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let length = text.floor_char_boundary(self.0.len());
        let filled = self.0.split_off_mut(..length).ok_or(fmt::Error)?;
        filled.copy_from_slice(&text.as_bytes()[..length]);
        if length == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// Runs the body of an exported function that takes no `QuakeError`.
#[inline(always)]
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> QuakeStatus {
    // SAFETY: NULL is allowed.
    unsafe { guard_explaining(core::ptr::null_mut(), body) }
}

/// Runs the body of an exported function, and describes its failure in `error` unless that is NULL.
#[inline(always)]
pub(crate) unsafe fn guard_explaining(
    error: *mut QuakeError,
    body: impl FnOnce() -> Result<(), Failure>,
) -> QuakeStatus {
    #[cfg(feature = "std")]
    let result = std::panic::catch_unwind(core::panic::AssertUnwindSafe(body))
        .unwrap_or_else(|_| Err(Failure::new(QUAKE_ERROR_INTERNAL, "libquake panicked")));
    #[cfg(not(feature = "std"))]
    let result = body();

    let Err(failure) = result else { return QUAKE_OK };
    if !error.is_null() {
        // SAFETY: the caller passes NULL or room for a `QuakeError`.
        unsafe { error.write_unaligned(failure.describe()) };
    }
    failure.status
}
