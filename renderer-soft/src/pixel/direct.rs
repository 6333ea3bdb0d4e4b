use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask16x8, u16x16, u32x8};

use super::ink::{GLOWS, OPAQUE};
use super::{BLACK, ChannelOrder, Ink, Opacity, Pixel, Shader};
use crate::kernel::Filler;

/// 256ths of `first`, and the rest of `second`: a pixel's weight is in both its lanes. The alpha is `first`'s.
#[inline(always)]
fn mix<S: Simd>(first: u32x8<S>, second: u32x8<S>, weights: u16x16<S>) -> u32x8<S> {
    let (first, second): (u16x16<S>, u16x16<S>) = (first.bitcast(), second.bitcast());
    // The differences wrap, and the sums come right again.
    let even = ((first & 0xFF) - (second & 0xFF)) * weights + (second << 8);
    let whole_alphas = u16x16::from_fn(first.simd, |lane| lane as u16 % 2 * 256);
    let odd = ((first >> 8) - (second >> 8)) * weights.max(whole_alphas) + (second & 0xFF00);
    ((even >> 8) | (odd & 0xFF00)).bitcast()
}

impl Pixel for u32 {
    const CHANNELS: usize = 3;
    type Shading = [Self; 16];

    #[inline(always)]
    fn unlit(shader: &Shader, index: u8) -> Self {
        let swatch = shader.swatches[usize::from(index)];
        if swatch & OPAQUE == 0 { swatch } else { swatch | OPAQUE }
    }

    #[inline(always)]
    fn begin_shading<S: Simd>(shader: &Shader, indices: &[u8; 16], darkness: &[i16x16<S>; 3]) -> [Self; 16] {
        let simd = darkness[0].simd;
        let swatches = |first: usize| -> [u32; 8] {
            core::array::from_fn(|lane| shader.swatches[usize::from(indices[first + lane])])
        };
        let (low, high): (u32x8<S>, u32x8<S>) = (swatches(0).simd_into(simd), swatches(8).simd_into(simd));
        let (first_two, last_two) = low.bitcast::<u16x16<S>>().deinterleave(high.bitcast::<u16x16<S>>());

        let (alpha, mut channels) = (last_two >> 8, [first_two & 0xFF, first_two >> 8, last_two & 0xFF]);
        let glows = alpha.simd_eq((GLOWS >> 24) as u16);
        for (channel, &darkness) in channels.iter_mut().zip(darkness) {
            // 128ths, rounded.
            let brightness = (-darkness + (BLACK + 32)).cast_unsigned() >> 6;
            *channel = glows.select(*channel, ((*channel * brightness) >> 7).min(255));
        }
        let alpha = alpha.simd_ne(0).to_vector().cast_unsigned() << 8;
        let (low, high) = (channels[0] | (channels[1] << 8)).interleave(channels[2] | alpha);
        low.bitcast::<u32x8<S>>().combine(high.bitcast::<u32x8<S>>()).into()
    }

    #[inline(always)]
    fn end_shading<S: Simd>(_: Filler<S>, _: &Shader, pixels: &[Self; 16], out: &mut [Self; 16]) {
        *out = *pixels;
    }

    #[inline(always)]
    fn pack_darkness([first, second, third]: [i16; 3]) -> Self {
        (first as u32 >> 6) | (second as u32 >> 6 << 8) | (third as u32 >> 6 << 16)
    }

    #[inline(always)]
    fn unpack_darkness(self) -> [i16; 3] {
        [(self & 0xFF) as i16 * 64, (self >> 8 & 0xFF) as i16 * 64, (self >> 16 & 0xFF) as i16 * 64]
    }

    fn choose<'a>(_: &'a [u8], direct: &'a [u32]) -> &'a [Self] {
        direct
    }

    #[inline(always)]
    fn reordered(self, order: ChannelOrder) -> Self {
        match order {
            ChannelOrder::Rgb => self,
            ChannelOrder::Bgr => self.swap_bytes().rotate_right(8),
        }
    }

    #[inline(always)]
    fn solid<S: Simd>(simd: S, pixels: &[Self; 8]) -> mask16x8<S> {
        let (low, high) = (u32x8::load_array_ref(simd, pixels).cast_signed() >> 31).split();
        mask16x8::from_vector(low.saturating_narrow(high))
    }

    #[inline(always)]
    fn merge<S: Simd>(chosen: mask16x8<S>, pixels: &[Self; 8], out: &mut [Self; 8]) {
        let (simd, (low, high)) = (chosen.token(), chosen.to_vector().widen());
        let (new, old) = (u32x8::load_array_ref(simd, pixels), u32x8::load_array_ref(simd, out));
        (old ^ ((old ^ new) & low.combine(high).cast_unsigned())).store_array(out);
    }

    #[inline(always)]
    fn blend<S: Simd>(simd: S, _: &Ink, opacity: Opacity, pixels: &mut [Self; 8], behind: &[Self; 8]) {
        let weight = u16x16::splat(simd, opacity.weight() as u16);
        mix(u32x8::load_array_ref(simd, pixels), u32x8::load_array_ref(simd, behind), weight).store_array(pixels);
    }

    #[inline(always)]
    fn fog<S: Simd>(color: u32, clarity: u16x16<S>, pixels: &mut [Self; 8]) {
        let simd = clarity.simd;
        mix(u32x8::load_array_ref(simd, pixels), u32x8::splat(simd, color), clarity).store_array(pixels);
    }
}
