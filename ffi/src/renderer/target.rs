//! The host's buffers.

use core::ffi::c_void;

use quake_renderer_soft::{DisplayPixels, Pixels, Target};

use crate::pointer::slice_mut;
use crate::status::Failure;

/// What a pixel is: one of the `QUAKE_PIXELS_*` values.
pub type QuakePixelFormat = u32;
/// A byte, which is a palette index: id's format, and the fastest.
pub const QUAKE_PIXELS_INDEXED: QuakePixelFormat = 0;
/// A `uint32_t` whose bytes in memory are red, green, blue and 255. Coloured light and fog need this or the next.
pub const QUAKE_PIXELS_RGBA: QuakePixelFormat = 1;
/// A `uint32_t` whose bytes in memory are blue, green, red and 255.
pub const QUAKE_PIXELS_BGRA: QuakePixelFormat = 2;
/// A `uint16_t` with 5 bits of red, 6 of green and 5 of blue, from the high bits down. Only quake_display_convert
/// writes it.
pub const QUAKE_PIXELS_RGB565: QuakePixelFormat = 3;

/// A colour buffer of the caller's. It needs to reach only as far as the rectangle that a call works on. Nothing else
/// may use it during a call that writes to it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeImage {
    /// From the screen's top left pixel on.
    pub pixels: *mut c_void,
    /// How many pixels it has room for.
    pub length: usize,
    /// Pixels from one row to the next.
    pub stride: usize,
    /// What its pixels are.
    pub format: QuakePixelFormat,
}

impl QuakeImage {
    unsafe fn as_slice<'a, T>(&self) -> Result<&'a mut [T], Failure> {
        // SAFETY: the caller's promise.
        unsafe { slice_mut(self.pixels.cast(), self.length, "pixels") }
    }

    /// For drawing into.
    pub(super) unsafe fn pixels<'a>(&self) -> Result<Pixels<'a>, Failure> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.format {
                QUAKE_PIXELS_INDEXED => self.as_slice().map(Pixels::Indexed),
                QUAKE_PIXELS_RGBA => self.as_slice().map(Pixels::Rgba),
                QUAKE_PIXELS_BGRA => self.as_slice().map(Pixels::Bgra),
                _ => Err(Failure::argument("`format` is not QUAKE_PIXELS_INDEXED, _RGBA or _BGRA")),
            }
        }
    }

    /// For converting into.
    pub(super) unsafe fn display_pixels<'a>(&self) -> Result<DisplayPixels<'a>, Failure> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.format {
                QUAKE_PIXELS_RGBA => self.as_slice().map(DisplayPixels::Rgba),
                QUAKE_PIXELS_BGRA => self.as_slice().map(DisplayPixels::Bgra),
                QUAKE_PIXELS_RGB565 => self.as_slice().map(DisplayPixels::Rgb565),
                _ => Err(Failure::argument("`format` is not QUAKE_PIXELS_RGBA, _BGRA or _RGB565")),
            }
        }
    }
}

/// An image of `height` rows of `width` pixels, with no padding.
#[unsafe(no_mangle)]
pub extern "C" fn quake_image_default(
    format: QuakePixelFormat,
    pixels: *mut c_void,
    width: u32,
    height: u32,
) -> QuakeImage {
    let stride = width as usize;
    QuakeImage { pixels, length: stride.saturating_mul(height as usize), stride, format }
}

/// The caller's two buffers that a frame is drawn into. They must not overlap.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeTarget {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// The colour of each pixel.
    pub color: QuakeImage,
    /// 32768 divided by each pixel's distance along the view, read as an `int16_t`: larger is nearer, and negative is
    /// empty space. The view weapon's values are tripled. The rules of a QuakeImage hold for it too.
    pub depth: *mut u16,
    /// How many values `depth` has room for.
    pub depth_length: usize,
    /// Values from one row of `depth` to the next.
    pub depth_stride: usize,
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

impl QuakeTarget {
    pub(super) unsafe fn target<'a>(&self) -> Result<Target<'a>, Failure> {
        // SAFETY: the caller's promise.
        let (color, depth) = unsafe { (self.color.pixels()?, slice_mut(self.depth, self.depth_length, "depth")?) };
        Ok(Target { color, color_stride: self.color.stride, depth, depth_stride: self.depth_stride })
    }
}

/// A target whose buffers both hold `height` rows of `width` pixels, with no padding.
#[unsafe(no_mangle)]
pub extern "C" fn quake_target_default(
    format: QuakePixelFormat,
    color: *mut c_void,
    depth: *mut u16,
    width: u32,
    height: u32,
) -> QuakeTarget {
    let (size, color) = (size_of::<QuakeTarget>() as u32, quake_image_default(format, color, width, height));
    QuakeTarget { size, color, depth, depth_length: color.length, depth_stride: color.stride, reserved: [0; 8] }
}
