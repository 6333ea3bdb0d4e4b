//! `.lmp` and TGA pictures.

use core::ffi::c_char;

use quake_formats::lmp::{Lmp, Picture};
use quake_formats::palette::Palette;
use quake_formats::tga::Tga;

use crate::call::{get, load, read};
use crate::pointer::{free_handle, string};
use crate::status::{Failure, QuakeError, QuakeStatus};

/// A picture. Its pointers last as long as the bytes or the handle that it came from.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakePicture {
    /// The rows from the top down, with no padding: palette indices, unless the function says otherwise.
    pub pixels: *const u8,
    /// Its own 256 RGB colours, or NULL if it uses the game's.
    pub palette: *const u8,
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
}

impl QuakePicture {
    pub(crate) fn new([width, height]: [u32; 2], pixels: &[u8], palette: Option<&Palette>) -> Self {
        let palette = palette.map_or(core::ptr::null(), |palette| palette.as_bytes().as_ptr());
        Self { pixels: pixels.as_ptr(), palette, width, height }
    }
}

impl From<Picture<'_>> for QuakePicture {
    fn from(picture: Picture) -> Self {
        Self::new([picture.width(), picture.height()], picture.pixels(), picture.palette())
    }
}

/// Reads a `.lmp` picture. It needs the file's name, since `conchars` has no header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_lmp_read(
    name: *const c_char,
    bytes: *const u8,
    size: usize,
    picture: *mut QuakePicture,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        read(bytes, size, picture, error, |bytes| {
            match Lmp::parse(string(name, "name")?, bytes).map_err(Failure::format)? {
                Lmp::Picture(picture) | Lmp::ConsoleFont(picture) => Ok(picture.into()),
                Lmp::Palette(_) | Lmp::Colormap(_) => {
                    Err(Failure::format("the file is a table of colours, not a picture"))
                }
            }
        })
    }
}

/// A decoded TGA file, such as a side of a sky box. It needs none of the file's bytes.
pub struct QuakeTga(Tga);

/// Decodes a TGA file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_tga_load(
    bytes: *const u8,
    size: usize,
    tga: *mut *mut QuakeTga,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { load(bytes, size, tga, error, |bytes| Tga::decode(bytes).map(QuakeTga)) }
}

/// Frees a decoded file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_tga_free(tga: *mut QuakeTga) {
    // SAFETY: the header's rules.
    unsafe { free_handle(tga) }
}

/// Gives the picture, with four bytes a pixel: red, green, blue and alpha.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_tga_picture(tga: *const QuakeTga, picture: *mut QuakePicture) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(tga, picture, |QuakeTga(tga)| {
            Ok(QuakePicture::new([tga.width, tga.height], tga.pixels.as_flattened(), None))
        })
    }
}
