//! Showing a finished picture: palette flashes, gamma, and the screen's format.

use bytemuck::{Pod, Zeroable};
use quake_formats::palette::Palette;
use quake_renderer_soft::{DisplayPalette, SimdLevel};

use super::target::{QUAKE_PIXELS_INDEXED, QuakeImage};
use super::view::QuakeRect;
use super::{failure, palette_in};
use crate::call::get;
use crate::pointer::{borrow, borrow_mut, free_handle, into_handle, output, slice};
use crate::simd::{self, QuakeSimd};
use crate::status::{Failure, QuakeError, QuakeStatus, guard, guard_explaining};

/// The colours on the screen: the game's palette after flashes and gamma. Only making one allocates. Any number of
/// threads can convert with it at once, while none is adjusting it.
pub struct QuakeDisplay {
    game: Palette,
    shown: DisplayPalette,
    simd: SimdLevel,
}

/// A colour laid over the whole screen, for a liquid, damage, a pickup or a power-up. id's game applies those four, in
/// that order.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct QuakeFlash {
    /// Red, green and blue.
    pub color: [u8; 3],
    /// How far every colour moves towards it, in 256ths. id calls this `percent`.
    pub strength: u8,
}

/// Makes a display with a copy of the bytes of `gfx/palette.lmp`, no flashes and a gamma of 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_display_new(
    palette: *const u8,
    palette_size: usize,
    simd: QuakeSimd,
    display: *mut *mut QuakeDisplay,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (game, display) = (palette_in(palette, palette_size)?.clone(), output(display, "display")?);
            let simd = simd::level(simd)?;
            let shown = DisplayPalette::new(&game, &[], 1.0).with_simd(simd);
            display.write(into_handle(QuakeDisplay { game, shown, simd }));
            Ok(())
        })
    }
}

/// Frees a display.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_display_free(display: *mut QuakeDisplay) {
    // SAFETY: the header's rules.
    unsafe { free_handle(display) }
}

/// Replaces the flashes, which apply in order, and the gamma, which follows them. A gamma of 1 changes nothing, and
/// less is brighter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_display_adjust(
    display: *mut QuakeDisplay,
    flashes: *const QuakeFlash,
    flash_count: usize,
    gamma: f32,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (display, flashes) = unsafe { (borrow_mut(display, "display")?, slice(flashes, flash_count, "flashes")?) };
        display.shown =
            DisplayPalette::new(&display.game, bytemuck::cast_slice(flashes), gamma).with_simd(display.simd);
        Ok(())
    })
}

/// Writes the 256 colours to the 768 bytes of `rgb`, for a screen that has a palette of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_display_colors(display: *const QuakeDisplay, rgb: *mut u8) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(display, rgb.cast(), |display| Ok(display.shown.colors().clone())) }
}

/// Converts `rect` of an indexed image into the same rectangle of `screen`, which is RGBA, BGRA or RGB565. The two must
/// not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_display_convert(
    display: *const QuakeDisplay,
    indexed: *const QuakeImage,
    rect: QuakeRect,
    screen: *const QuakeImage,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (shown, from, to) =
                (&borrow(display, "display")?.shown, borrow(indexed, "indexed")?, borrow(screen, "screen")?);
            if from.format != QUAKE_PIXELS_INDEXED {
                return Err(Failure::argument("the format of `indexed` is not QUAKE_PIXELS_INDEXED"));
            }
            let indices = slice(from.pixels.cast(), from.length, "pixels")?;
            shown.convert(indices, from.stride, to.display_pixels()?, to.stride, rect.into()).map_err(failure)
        })
    }
}

/// Applies the flashes and gamma, in place, to `rect` of an image that was drawn in 32 bits. An indexed one stays as it
/// is: it gets them from quake_display_convert.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_display_tint(
    display: *const QuakeDisplay,
    rect: QuakeRect,
    image: *const QuakeImage,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (display, image) = (borrow(display, "display")?, borrow(image, "image")?);
            display.shown.tint(image.pixels()?, image.stride, rect.into()).map_err(failure)
        })
    }
}
