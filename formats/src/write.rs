//! What the writers share.

use alloc::format;

use crate::{Part, Result};

/// The longest archive that is written: engines read offsets as signed 32-bit numbers.
pub(crate) const MAX_FILE_SIZE: u64 = i32::MAX as u64;

/// `name` padded with NULs to a field of `N` bytes.
pub(crate) fn name_field<const N: usize>(name: &[u8], part: Part) -> Result<[u8; N]> {
    if name.len() > N {
        return Err(part.invalid(format!("the name \"{}\" is longer than {N} bytes", name.escape_ascii())));
    }
    if name.contains(&0) {
        return Err(part.invalid(format!("the name \"{}\" holds a NUL", name.escape_ascii())));
    }
    Ok(core::array::from_fn(|index| name.get(index).copied().unwrap_or(0)))
}
