//! What gives runs their colours.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16};
use quake_simd::{SimdLevel, dispatch};

use super::fetch::{FetchScratch, Image, fetch};
use super::liquid::Liquid;
use super::runs::{ROOM, RUN, Ramps, Runs};
use super::sky::{SkyLayers, SkyMapping};
use crate::Skybox;
use crate::pixel::{BLACK, Ink, Pixel, ShadeQueue, Shader};

pub enum Material<'a, P> {
    /// A lit surface.
    Surface(Image<'a, P>),
    Liquid(Liquid<'a, P>),
    Sky(SkyLayers<'a>),
    Skybox(&'a Skybox, &'a SkyMapping),
    Sprite(Image<'a, u8>),
    Skin(Skin<'a>),
    /// The palette index that each run has in place of its s.
    Flat,
}

pub struct Skin<'a> {
    pub image: Image<'a, u8>,
    pub shader: Shader<'a>,
    /// The light's share in each channel, out of 256.
    pub tint: [u16; 3],
}

/// Palette indices on their way to becoming pixels.
pub type Indices = [[u8; RUN]; ROOM];

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct ColorScratch {
    indices: [Indices; 2],
    fetch: FetchScratch,
}

impl<P: Pixel> Material<'_, P> {
    /// Sets the first row of `out` for each run. Rows after those may be changed too.
    pub fn color(&self, level: SimdLevel, ink: &Ink, runs: &Runs, scratch: &mut ColorScratch, out: &mut [[P; RUN]]) {
        let (len, ColorScratch { indices: [indices, spare], fetch: scratch }) = (runs.len, scratch);
        match self {
            Self::Surface(image) => fetch(level, *image, runs, 0, scratch, out),
            Self::Liquid(liquid) => liquid.color(level, &ink.shader(false), runs, &mut scratch.offsets, indices, out),
            Self::Sky(layers) => {
                layers.color(level, runs, scratch, indices, spare);
                leave_unlit(level, &ink.shader(false), &indices[..len], out);
            }
            Self::Skybox(skybox, mapping) => mapping.color_from_box(level, skybox, ink.order, runs, out),
            Self::Sprite(image) => {
                fetch(level, *image, runs, 0, scratch, indices);
                leave_unlit(level, &ink.shader(true), &indices[..len], out);
            }
            Self::Skin(skin) => {
                fetch(level, skin.image, runs, 0, scratch, indices);
                dispatch!(level, simd => skin.shade(simd, &runs.darkness, &indices[..len.next_multiple_of(2)], out));
            }
            Self::Flat => {
                let shader = ink.shader(false);
                for (pixels, &index) in out[..len].iter_mut().zip(&runs.s.start) {
                    *pixels = [P::unlit(&shader, index as u8); RUN];
                }
            }
        }
    }
}

#[inline(never)]
pub fn leave_unlit<P: Pixel>(level: SimdLevel, shader: &Shader, indices: &[[u8; RUN]], out: &mut [[P; RUN]]) {
    dispatch!(level, _simd => {
        for (pixel, &index) in out.as_flattened_mut().iter_mut().zip(indices.as_flattened()) {
            *pixel = P::unlit(shader, index);
        }
    });
}

impl Skin<'_> {
    /// Lights runs two at a time.
    #[inline(always)]
    fn shade<S: Simd, P: Pixel>(&self, simd: S, darkness: &Ramps, indices: &[[u8; RUN]], out: &mut [[P; RUN]]) {
        let pixel_numbers = i16x16::from_fn(simd, |lane| (lane % RUN) as i16);
        let ramps = darkness.start.as_chunks::<2>().0.iter().zip(darkness.step.as_chunks::<2>().0);
        let mut queue = ShadeQueue::new(self.shader, out.as_flattened_mut());
        for (pair, (indices, (starts, steps))) in indices.as_flattened().as_chunks().0.iter().zip(ramps).enumerate() {
            let white = (side_by_side(simd, starts) + side_by_side(simd, steps) * pixel_numbers).max(0).min(BLACK - 1);
            let mut darkness = [white; 3];
            if P::CHANNELS > 1 {
                let brightness = (-white + (BLACK - 1)).cast_unsigned() >> 6;
                for (darkness, tint) in darkness.iter_mut().zip(self.tint) {
                    *darkness = -((brightness * tint) >> 2).cast_signed() + (BLACK - 1);
                }
            }
            queue.push(indices, &darkness, 2 * RUN * pair);
        }
        queue.flush(simd);
    }
}

#[inline(always)]
fn side_by_side<S: Simd>(simd: S, [first, second]: &[i32; 2]) -> i16x16<S> {
    i16x8::splat(simd, *first as i16).combine(i16x8::splat(simd, *second as i16))
}
