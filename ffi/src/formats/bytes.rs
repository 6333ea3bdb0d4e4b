//! Bytes that stay in the file that they are part of.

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
