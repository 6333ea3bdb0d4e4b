//! The two kinds of pixel, and everything in which they differ. The stages are written once, over [`Pixel`].

mod direct;
mod indexed;
mod ink;
mod queue;

use bytemuck::Pod;
use fearless_simd::{Simd, i16x16, mask16x8, u16x16};

pub use ink::{ChannelOrder, Haze, Ink, Opacity, Shader};
pub use queue::ShadeQueue;

use crate::kernel::Filler;

/// Light is measured as darkness: 0 is twice normal brightness, half of this is normal, and this is black.
pub const BLACK: i16 = 1 << 14;

/// The colour that is a hole, where there are holes.
pub const HOLE: u8 = 255;

/// A palette index (`u8`) or three channels and an alpha (`u32`).
pub trait Pixel: Pod + Send + Sync {
    /// How many channels light has.
    const CHANNELS: usize;

    /// A colour of the palette at full brightness.
    fn unlit(shader: &Shader, index: u8) -> Self;

    /// Sixteen pixels on their way to being lit: see [`ShadeQueue`].
    type Shading: Copy + Default;

    /// Colours of the palette in the light of the first [`CHANNELS`](Self::CHANNELS) vectors of `darkness`.
    fn begin_shading<S: Simd>(shader: &Shader, indices: &[u8; 16], darkness: &[i16x16<S>; 3]) -> Self::Shading;

    fn end_shading<S: Simd>(filler: Filler<S>, shader: &Shader, shading: &Self::Shading, out: &mut [Self; 16]);

    /// Keeps a light in the room of a pixel, for liquids, whose texture moves under it.
    fn pack_darkness(darkness: [i16; 3]) -> Self;

    fn unpack_darkness(self) -> [i16; 3];

    /// One of a skybox's two versions.
    fn choose<'a>(indexed: &'a [u8], direct: &'a [u32]) -> &'a [Self];

    /// From the order of a skybox's channels to the target's.
    fn reordered(self, order: ChannelOrder) -> Self;

    /// Which pixels are not holes.
    fn solid<S: Simd>(simd: S, pixels: &[Self; 8]) -> mask16x8<S>;

    /// Copies the chosen pixels.
    fn merge<S: Simd>(chosen: mask16x8<S>, pixels: &[Self; 8], out: &mut [Self; 8]);

    /// Lets `behind` show through `pixels`.
    fn blend<S: Simd>(simd: S, ink: &Ink, opacity: Opacity, pixels: &mut [Self; 8], behind: &[Self; 8]);

    /// Fades pixels into `color`. `clarity` has two lanes for each: the weight that it keeps, out of 256.
    fn fog<S: Simd>(color: u32, clarity: u16x16<S>, pixels: &mut [Self; 8]);
}
