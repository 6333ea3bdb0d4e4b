//! The palette and the light table.

use quake_formats::palette::{Colormap, Palette};

use crate::call::read;
use crate::status::{Failure, QuakeError, QuakeStatus};

/// Reads `gfx/palette.lmp` into the 768 bytes of `rgb`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_palette_read(
    bytes: *const u8,
    size: usize,
    rgb: *mut u8,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { read(bytes, size, rgb.cast(), error, |bytes| Palette::parse(bytes).cloned().map_err(Failure::format)) }
}

/// Checks `gfx/colormap.lmp`, whose first 64 rows of 256 bytes are the light table, brightest first. Writes 256 flags
/// to `fullbright`: whether each colour is the same in any light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_colormap_read(
    bytes: *const u8,
    size: usize,
    fullbright: *mut u8,
    error: *mut QuakeError,
) -> QuakeStatus {
    let flags = |bytes| {
        let colormap = Colormap::parse(bytes).map_err(Failure::format)?;
        Ok(core::array::from_fn(|index| colormap.is_fullbright(index as u8).into()))
    };
    // SAFETY: the header's rules.
    unsafe { read::<[u8; 256]>(bytes, size, fullbright.cast(), error, flags) }
}
