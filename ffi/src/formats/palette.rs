//! The palette and the light table.

use quake_formats::palette::{Colormap, Palette};

use crate::pointer::{output, slice};
use crate::status::{Failure, QuakeError, QuakeStatus, guard_explaining};

/// Reads `gfx/palette.lmp` into the 768 bytes of `rgb`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_palette_read(
    bytes: *const u8,
    size: usize,
    rgb: *mut u8,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let palette = Palette::parse(slice(bytes, size, "bytes")?).map_err(Failure::format)?.clone();
            output(rgb.cast(), "rgb")?.write(palette);
            Ok(())
        })
    }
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
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let colormap = Colormap::parse(slice(bytes, size, "bytes")?).map_err(Failure::format)?;
            let flags: [u8; 256] = core::array::from_fn(|index| colormap.is_fullbright(index as u8).into());
            output(fullbright.cast(), "fullbright")?.write(flags);
            Ok(())
        })
    }
}
