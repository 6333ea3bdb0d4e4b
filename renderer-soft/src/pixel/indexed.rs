use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask16x8, u8x16, u16x16, u64x2};

use super::{ChannelOrder, HOLE, Ink, Opacity, Pixel, Shader};
use crate::kernel::{Filler, Shades};

#[inline(always)]
fn vector<S: Simd>(simd: S, pixels: &[u8; 8]) -> u8x16<S> {
    u64x2::simd_from(simd, [u64::from_ne_bytes(*pixels), 0]).bitcast()
}

impl Pixel for u8 {
    const CHANNELS: usize = 1;
    type Shading = Shades;

    #[inline(always)]
    fn unlit(_: &Shader, index: u8) -> Self {
        index
    }

    #[inline(always)]
    fn begin_shading<S: Simd>(_: &Shader, indices: &[u8; 16], darkness: &[i16x16<S>; 3]) -> Shades {
        Shades::new(u8x16::load_array_ref(darkness[0].simd, indices), darkness[0])
    }

    #[inline(always)]
    fn end_shading<S: Simd>(filler: Filler<S>, shader: &Shader, shades: &Shades, out: &mut [Self; 16]) {
        shades.look_up(filler, shader.table, out);
    }

    #[inline(always)]
    fn pack_darkness(darkness: [i16; 3]) -> Self {
        (darkness[0] >> 6) as u8
    }

    #[inline(always)]
    fn unpack_darkness(self) -> [i16; 3] {
        [i16::from(self) << 6; 3]
    }

    fn choose<'a>(indexed: &'a [u8], _: &'a [u32]) -> &'a [Self] {
        indexed
    }

    #[inline(always)]
    fn reordered(self, _: ChannelOrder) -> Self {
        self
    }

    #[inline(always)]
    fn solid<S: Simd>(simd: S, pixels: &[Self; 8]) -> mask16x8<S> {
        vector(simd, pixels).widen().0.simd_ne(u16::from(HOLE))
    }

    #[inline(always)]
    fn merge<S: Simd>(chosen: mask16x8<S>, pixels: &[Self; 8], out: &mut [Self; 8]) {
        let simd = chosen.token();
        let merged = chosen.narrow(chosen).select(vector(simd, pixels), vector(simd, out));
        *out = merged.bitcast::<u64x2<S>>()[0].to_ne_bytes();
    }

    #[inline(always)]
    fn blend<S: Simd>(_: S, ink: &Ink, opacity: Opacity, pixels: &mut [Self; 8], behind: &[Self; 8]) {
        let Some(table) = ink.blend_table(opacity) else { return };
        for (pixel, &behind) in pixels.iter_mut().zip(behind) {
            *pixel = table[usize::from(*pixel)][usize::from(behind)];
        }
    }

    /// A palette has no room for fog.
    #[inline(always)]
    fn fog<S: Simd>(_: u32, _: u16x16<S>, _: &mut [Self; 8]) {}
}
