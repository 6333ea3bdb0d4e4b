//! A map's lightmaps.

use quake_formats::bsp::{Lightmaps, TextureAxis};
use quake_formats::lightmap::{Lightmap, Samples};
use quake_formats::lit::Lit;

use super::QuakeBsp;
use crate::call::{found, get};
use crate::pointer::{borrow_mut, slice};
use crate::status::{Failure, QuakeError, QuakeStatus, guard_explaining};

/// The light on one face.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspLightmap {
    /// `width * height` samples for each style in turn, in the bytes of the map or its `.lit` file.
    pub samples: *const u8,
    /// The bytes in a sample: 1 for grey, 3 for RGB (in both, 128 is neutral), 4 for little-endian E5BGR9.
    pub sample_size: u32,
    /// The samples across.
    pub width: u32,
    /// The samples down.
    pub height: u32,
    /// How many styles it has: at least 1.
    pub style_count: u32,
    /// The styles.
    pub styles: [u16; 16],
    /// For the column and the row: the samples for each unit of x, y and z, then the value at the origin.
    pub axes: [[f32; 4]; 2],
}

impl From<Lightmap<'_>> for QuakeBspLightmap {
    fn from(lightmap: Lightmap) -> Self {
        let (samples, sample_size) = match lightmap.samples() {
            Samples::Grey(samples) => (samples.as_ptr(), 1),
            Samples::Rgb(samples) => (samples.as_ptr().cast(), 3),
            Samples::Hdr(samples) => (samples.as_ptr().cast(), 4),
        };
        let [width, height] = lightmap.grid().size;
        Self {
            samples,
            sample_size,
            width,
            height,
            style_count: lightmap.styles().len() as u32,
            styles: styles(&lightmap.styles()),
            axes: lightmap.grid().axes.map(TextureAxis::into),
        }
    }
}

impl QuakeBsp {
    pub(super) fn lightmaps(&self) -> Result<Lightmaps<'_>, Failure> {
        let own = self.bsp.lightmaps();
        self.lit.map_or(Ok(own), |lit| own.with_lit(lit)).map_err(Failure::format)
    }
}

pub(super) fn styles(styles: &[u16]) -> [u16; 16] {
    core::array::from_fn(|index| styles.get(index).copied().unwrap_or(u16::MAX))
}

/// Takes light from a `.lit` file from now on. On success the handle borrows `bytes` too. If the file is out of date,
/// the map keeps the light that it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_use_lit(
    bsp: *mut QuakeBsp,
    bytes: *const u8,
    size: usize,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules, and the promise that the bytes outlive the handle.
    unsafe {
        guard_explaining(error, || {
            let map = borrow_mut(bsp, "bsp")?;
            let lit = Lit::parse(slice(bytes, size, "bytes")?).map_err(Failure::format)?;
            map.bsp.lightmaps().with_lit(lit).map_err(Failure::format)?;
            map.lit = Some(lit);
            Ok(())
        })
    }
}

/// Describes a face's lightmap, with BSPX applied. A face without one gives `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_lightmap(
    bsp: *const QuakeBsp,
    face: u32,
    lightmap: *mut QuakeBspLightmap,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(bsp, lightmap, |map| found(map.lightmaps()?.get(face as usize)).map(Into::into)) }
}
