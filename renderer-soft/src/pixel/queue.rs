use fearless_simd::{Simd, i16x16};

use super::{Pixel, Shader};
use crate::kernel::Filler;

const LENGTH: usize = 32;

/// Lights colours, sixteen at a time. Places in the light table are worked out as vectors and read one by one, and a
/// queue between the two keeps the reads from waiting.
pub struct ShadeQueue<'a, P: Pixel> {
    shader: Shader<'a>,
    pixels: &'a mut [P],
    waiting: [P::Shading; LENGTH],
    /// Where in `pixels` each goes.
    places: [u32; LENGTH],
    len: usize,
}

impl<'a, P: Pixel> ShadeQueue<'a, P> {
    #[inline(always)]
    pub fn new(shader: Shader<'a>, pixels: &'a mut [P]) -> Self {
        Self { shader, pixels, waiting: [P::Shading::default(); LENGTH], places: [0; LENGTH], len: 0 }
    }

    #[inline(always)]
    pub fn pixels_at(&mut self, at: usize) -> &mut [P; 16] {
        sixteen(self.pixels, at)
    }

    /// Has the pixels from `at` on lit, by the next [`flush`](Self::flush) at the latest.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, indices: &[u8; 16], darkness: &[i16x16<S>; 3], at: usize) {
        let slot = self.len % LENGTH;
        (self.waiting[slot], self.places[slot]) = (P::begin_shading(&self.shader, indices, darkness), at as u32);
        self.len = slot + 1;
        if self.len == LENGTH {
            self.flush(darkness[0].simd);
        }
    }

    #[inline(always)]
    pub fn flush<S: Simd>(&mut self, simd: S) {
        let (filler, shader, pixels) = (Filler::new(simd), self.shader, &mut *self.pixels);
        for (shading, &at) in self.waiting.iter().zip(&self.places).take(self.len) {
            P::end_shading(filler, &shader, shading, sixteen(pixels, at as usize));
        }
        self.len = 0;
    }
}

#[inline(always)]
fn sixteen<P>(pixels: &mut [P], at: usize) -> &mut [P; 16] {
    pixels.get_mut(at..at + 16).and_then(|pixels| pixels.try_into().ok()).expect("there is room for whole tiles")
}
