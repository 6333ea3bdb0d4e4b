//! The 2-D layer.

use core::ffi::c_char;

use quake_formats::lmp::Picture;
use quake_renderer_soft::Canvas;

use super::target::QuakeImage;
use super::view::QuakeRect;
use super::{failure, palette_in};
use crate::formats::picture::QuakePicture;
use crate::pointer::{borrow, descriptor, slice};
use crate::status::{Failure, QuakeStatus, guard};

/// Where flat things are drawn: a status bar, a menu, a console. Positions and sizes are in cells, which are squares of
/// `scale` pixels. Any position and size is harmless. Pictures are in the game's palette.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeCanvas {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// The width and height of a cell, in pixels. Default 1; 0 counts as 1.
    pub scale: u32,
    /// The pixel at the corner of cell (0, 0), as for centring a status bar. Default (0, 0).
    pub origin: [i32; 2],
    /// Nothing outside these pixels is touched. If `image` does not hold them, calls give QUAKE_ERROR_BUFFER.
    pub clip: QuakeRect,
    /// What to draw on: indexed, RGBA or BGRA.
    pub image: QuakeImage,
    /// The caller's bytes of `gfx/palette.lmp`, from which 32-bit pixels get their colours.
    pub palette: *const u8,
    /// How many there are.
    pub palette_size: usize,
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

/// A canvas on `clip` of an image, whose cells are its pixels. It points to `palette`, and makes no copy.
#[unsafe(no_mangle)]
pub extern "C" fn quake_canvas_default(
    image: QuakeImage,
    clip: QuakeRect,
    palette: *const u8,
    palette_size: usize,
) -> QuakeCanvas {
    QuakeCanvas {
        size: size_of::<QuakeCanvas>() as u32,
        scale: 1,
        origin: [0; 2],
        clip,
        image,
        palette,
        palette_size,
        reserved: [0; 8],
    }
}

unsafe fn open<'a>(canvas: *const QuakeCanvas) -> Result<Canvas<'a>, Failure> {
    // SAFETY: the caller's promise.
    unsafe {
        let &QuakeCanvas { scale, origin, clip, image, palette, palette_size, .. } = descriptor(canvas, "canvas")?;
        let canvas = Canvas::new(image.pixels()?, image.stride, clip.into(), palette_in(palette, palette_size)?);
        Ok(canvas.map_err(failure)?.scaled(scale).with_origin(origin))
    }
}

unsafe fn indexed<'a>(picture: *const QuakePicture) -> Result<Picture<'a>, Failure> {
    // SAFETY: the caller's promise.
    unsafe {
        let &QuakePicture { pixels, width, height, .. } = borrow(picture, "picture")?;
        let pixels = slice(pixels, (width as usize).saturating_mul(height as usize), "pixels")?;
        Picture::new(width, height, pixels).map_err(Failure::argument)
    }
}

unsafe fn paint_with(
    canvas: *const QuakeCanvas,
    picture: *const QuakePicture,
    draw: impl FnOnce(&mut Canvas, &Picture),
) -> QuakeStatus {
    // SAFETY: the caller's promise.
    guard(|| unsafe {
        draw(&mut open(canvas)?, &indexed(picture)?);
        Ok(())
    })
}

/// Draws every pixel of a picture, with its top left at (x, y).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_canvas_picture(
    canvas: *const QuakeCanvas,
    x: i32,
    y: i32,
    picture: *const QuakePicture,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { paint_with(canvas, picture, |canvas, picture| canvas.picture([x, y], picture)) }
}

/// Draws a picture in which colour 255 is a hole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_canvas_transparent_picture(
    canvas: *const QuakeCanvas,
    x: i32,
    y: i32,
    picture: *const QuakePicture,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { paint_with(canvas, picture, |canvas, picture| canvas.transparent_picture([x, y], picture)) }
}

/// Draws a picture with holes, and each of its other colours as the 256 bytes of `colors` say, as for a player's
/// portrait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_canvas_recolored_picture(
    canvas: *const QuakeCanvas,
    x: i32,
    y: i32,
    picture: *const QuakePicture,
    colors: *const u8,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        open(canvas)?.recolored_picture([x, y], &indexed(picture)?, borrow(colors.cast(), "colors")?);
        Ok(())
    })
}

/// Draws one line of text, a character for each of `length` bytes. `font` is a sheet of 16 by 16 characters such as
/// `conchars`, in which colours 0 and 255 are holes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_canvas_text(
    canvas: *const QuakeCanvas,
    x: i32,
    y: i32,
    font: *const QuakePicture,
    text: *const c_char,
    length: usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        open(canvas)?.text([x, y], &indexed(font)?, slice(text.cast(), length, "text")?);
        Ok(())
    })
}

/// Fills a rectangle with one colour of the palette.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_canvas_fill(
    canvas: *const QuakeCanvas,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    color: u8,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { open(canvas) }.map(|mut canvas| canvas.fill([x, y], [width, height], color)))
}

/// Fills a rectangle with copies of a picture. They are laid from cell (0, 0), so that rectangles join up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_canvas_tile(
    canvas: *const QuakeCanvas,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    picture: *const QuakePicture,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { paint_with(canvas, picture, |canvas, picture| canvas.tile([x, y], [width, height], picture)) }
}

/// Darkens the whole clipping rectangle as id's menus do, by setting three cells of every four to colour 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_canvas_fade(canvas: *const QuakeCanvas) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { open(canvas) }.map(|mut canvas| canvas.fade()))
}
