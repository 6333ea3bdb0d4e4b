//! The host's buffers.

use core::ffi::c_void;

use quake_renderer_soft::{Pixels, Target};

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

/// The caller's two buffers that a frame is drawn into, each from the screen's top left pixel on. They need to reach
/// only as far as the view's rectangle. They must not overlap, and nothing else may use them during the call.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeTarget {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// What the pixels of `color` are.
    pub format: QuakePixelFormat,
    /// The colour of each pixel.
    pub color: *mut c_void,
    /// How many pixels `color` has room for.
    pub color_length: usize,
    /// Pixels from one row of `color` to the next.
    pub color_stride: usize,
    /// 32768 divided by each pixel's distance along the view, read as an `int16_t`: larger is nearer, and negative is
    /// empty space. The view weapon's values are tripled.
    pub depth: *mut u16,
    /// How many values `depth` has room for.
    pub depth_length: usize,
    /// Values from one row of `depth` to the next.
    pub depth_stride: usize,
}

/// The pixels of a colour buffer.
pub(super) unsafe fn pixels<'a>(
    format: QuakePixelFormat,
    color: *mut c_void,
    length: usize,
) -> Result<Pixels<'a>, Failure> {
    // SAFETY: the caller's promise.
    unsafe {
        match format {
            QUAKE_PIXELS_INDEXED => slice_mut(color.cast(), length, "color").map(Pixels::Indexed),
            QUAKE_PIXELS_RGBA => slice_mut(color.cast(), length, "color").map(Pixels::Rgba),
            QUAKE_PIXELS_BGRA => slice_mut(color.cast(), length, "color").map(Pixels::Bgra),
            _ => Err(Failure::argument("`format` is not QUAKE_PIXELS_INDEXED, _RGBA or _BGRA")),
        }
    }
}

impl QuakeTarget {
    pub(super) unsafe fn target<'a>(&self) -> Result<Target<'a>, Failure> {
        // SAFETY: the caller's promise.
        let (color, depth) = unsafe {
            (pixels(self.format, self.color, self.color_length)?, slice_mut(self.depth, self.depth_length, "depth")?)
        };
        Ok(Target { color, color_stride: self.color_stride, depth, depth_stride: self.depth_stride })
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
    let (stride, length) = (width as usize, (width as usize).saturating_mul(height as usize));
    QuakeTarget {
        size: size_of::<QuakeTarget>() as u32,
        format,
        color,
        color_length: length,
        color_stride: stride,
        depth,
        depth_length: length,
        depth_stride: stride,
    }
}
