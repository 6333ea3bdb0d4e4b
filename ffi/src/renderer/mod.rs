//! The software renderer.

pub mod canvas;
pub mod display;
pub mod entity;
pub mod frame;
pub mod handle;
pub mod jobs;
pub mod map;
pub mod model;
pub mod options;
pub mod scenery;
pub mod target;
pub mod view;

use quake_formats::palette::{Colormap, Palette};
use quake_renderer_soft::Error;

use crate::pointer::slice;
use crate::status::{Failure, QUAKE_ERROR_ARGUMENT, QUAKE_ERROR_BUFFER};

fn failure(cause: Error) -> Failure {
    let is_buffer = matches!(cause, Error::Buffer { .. });
    Failure::new(if is_buffer { QUAKE_ERROR_BUFFER } else { QUAKE_ERROR_ARGUMENT }, cause)
}

/// The palette in the bytes of `gfx/palette.lmp`.
unsafe fn palette_in<'a>(bytes: *const u8, size: usize) -> Result<&'a Palette, Failure> {
    // SAFETY: the caller's promise.
    Palette::parse(unsafe { slice(bytes, size, "palette") }?).map_err(Failure::format)
}

/// The light table in the bytes of `gfx/colormap.lmp`.
unsafe fn colormap_in<'a>(bytes: *const u8, size: usize) -> Result<&'a Colormap, Failure> {
    // SAFETY: the caller's promise.
    Colormap::parse(unsafe { slice(bytes, size, "colormap") }?).map_err(Failure::format)
}
