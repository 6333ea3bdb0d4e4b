//! The sky: two layers that drift over a flattened dome, or the six sides of a box.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use quake_math::Axes;
use quake_simd::{SimdLevel, dispatch};

use super::fetch::{FetchScratch, Image, fetch};
use super::perspective::Mapping;
use super::runs::{RUN, Runs, unpack};
use crate::Skybox;
use crate::assets::{SKY_SIDE, SkyTexture};
use crate::camera::{Gradient, Lens};
use crate::kernel::{Table, truncate};
use crate::pixel::{ChannelOrder, Pixel};

/// The direction of each pixel.
pub struct SkyMapping {
    /// Pixels right of and above the centre.
    gradients: [Gradient; 3],
    /// The pixels that span a right angle, across and down.
    quarter_turn: [f32; 2],
    axes: Axes,
    /// How far the back layer has moved, in texels.
    drift: f32,
}

impl SkyMapping {
    /// The pixels between exact coordinates.
    pub const STRIDE: i32 = 32;

    /// The sky through the world's lens.
    pub fn projected(lens: &Lens, axes: Axes, time: f64) -> Self {
        Self::new(lens.center, lens.scale.map(|scale| 2.0 * scale), axes, time)
    }

    /// Quirk: id's sky is centred on the screen, and ignores the field of view and the aspect.
    pub fn classic(lens: &Lens, screen: [u32; 2], axes: Axes, time: f64) -> Self {
        Self::new(screen.map(|side| (side / 2) as f32), [lens.width().max(lens.height()) as f32; 2], axes, time)
    }

    fn new(center: [f32; 2], quarter_turn: [f32; 2], axes: Axes, time: f64) -> Self {
        let right = Gradient { origin: -center[0], per_x: 1.0, per_y: 0.0 };
        let up = Gradient { origin: center[1], per_x: 0.0, per_y: -1.0 };
        Self { gradients: [right, up, Gradient::default()], quarter_turn, axes, drift: (time % 512.0) as f32 * 8.0 }
    }

    /// The layers of `texture` at this moment.
    pub fn layers<'a>(&self, texture: &'a SkyTexture, is_smooth: bool) -> SkyLayers<'a> {
        let lead = (self.drift * 65536.0) as i32;
        SkyLayers { texture, lead: if is_smooth { lead } else { (self.drift as i32) << 16 } }
    }

    #[inline(always)]
    fn direction<S: Simd, F: SimdFloat<S, Element = f32>>(&self, right: F, up: F) -> [F; 3] {
        let (right, up) = (right * 8192.0 / self.quarter_turn[0], up * 8192.0 / self.quarter_turn[1]);
        let mut direction = [right; 3];
        for (axis, direction) in direction.iter_mut().enumerate() {
            *direction = right * self.axes.right[axis] + 4096.0 * self.axes.forward[axis] + up * self.axes.up[axis];
        }
        direction
    }

    pub fn color_from_box<P: Pixel>(
        &self,
        level: SimdLevel,
        skybox: &Skybox,
        order: ChannelOrder,
        runs: &Runs,
        out: &mut [[P; RUN]],
    ) {
        let (texels, side) = (Table::new(skybox.texels::<P>()), skybox.side() as i32);
        dispatch!(level, simd => {
            for (&place, out) in runs.places[..runs.len].iter().zip(out) {
                let (x, y, _) = unpack(place);
                let right = f32x8::from_fn(simd, |lane| lane as f32) + (x as f32 + self.gradients[0].origin);
                let up = f32x8::splat(simd, self.gradients[1].origin - y as f32);
                let offsets = box_offsets(self.direction(right, up), side).cast_unsigned();
                texels.gather(offsets, |pixel, texel| out[pixel] = texel.reordered(order));
            }
        });
    }
}

/// Where directions meet a box whose sides are stored in the order +x, -x, +y, -y, +z, -z.
#[inline(always)]
fn box_offsets<S: Simd>([x, y, z]: [f32x8<S>; 3], side: i32) -> i32x8<S> {
    let simd = x.simd;
    let (is_level, is_x) = (x.abs().simd_ge(z.abs()) | y.abs().simd_ge(z.abs()), x.abs().simd_ge(y.abs()));
    let ahead = is_level.select(is_x.select(x, y), z);
    let across = is_level.select(is_x.select(-y, x), -y) / is_level.select(ahead, z.abs());
    let down = is_level.select(-z, x) / is_level.select(ahead.abs(), z);
    let pair = is_level.select(is_x.select(i32x8::splat(simd, 0), i32x8::splat(simd, 2)), i32x8::splat(simd, 4));
    let face = pair - ahead.simd_lt(0.0).to_vector();
    let half = side as f32 * 0.5;
    let column = (across * half + half).to_int::<i32x8<S>>().min(side - 1);
    let row = (down * half + half).to_int::<i32x8<S>>().min(side - 1);
    (face * side + row) * side + column
}

impl Mapping for SkyMapping {
    #[inline(always)]
    fn gradients(&self) -> &[Gradient; 3] {
        &self.gradients
    }

    #[inline(always)]
    fn coordinates<S: Simd>(&self, simd: S, [right, up, _]: [S::f32s; 3], _: i32) -> [S::i32s; 2] {
        const FLATTENING: f32 = 3.0;
        const DOME_RADIUS: f32 = 378.0;
        let [x, y, z] = self.direction(right, up);
        let z = z * FLATTENING;
        let shrink = S::f32s::splat(simd, 1.0) / (x * x + y * y + z * z).sqrt();
        [
            truncate(simd, (x * shrink * DOME_RADIUS + self.drift) * 65536.0),
            truncate(simd, (y * shrink * DOME_RADIUS + self.drift) * 65536.0),
        ]
    }
}

pub struct SkyLayers<'a> {
    texture: &'a SkyTexture,
    /// How far the front layer is ahead of the back one, in 16.16.
    lead: i32,
}

impl SkyLayers<'_> {
    pub fn color(
        &self,
        level: SimdLevel,
        runs: &Runs,
        scratch: &mut FetchScratch,
        out: &mut [[u8; RUN]],
        spare: &mut [[u8; RUN]],
    ) {
        let layer = |texels| Image { texels, stride: SkyTexture::STRIDE as i32, wrap: SKY_SIDE as u16 - 1 };
        fetch(level, layer(&self.texture.front), runs, self.lead, scratch, out);
        fetch(level, layer(&self.texture.back), runs, 0, scratch, spare);
        for (front, &back) in out[..runs.len].as_flattened_mut().iter_mut().zip(spare.as_flattened()) {
            *front = if *front == 0 { back } else { *front };
        }
    }
}
