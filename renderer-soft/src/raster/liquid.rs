//! Water, slime and lava: a tile whose rows and columns each sway with a sine of the other.

use alloc::boxed::Box;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};
use quake_simd::{SimdLevel, dispatch};

use super::fetch::Image;
use super::material::{Indices, leave_unlit};
use super::runs::{ROOM, RUN, Ramps, Runs};
use crate::assets::LIQUID_SIDE;
use crate::kernel::{Table, can_shuffle, pick};
use crate::pixel::{Pixel, ShadeQueue, Shader};

/// The length of a wave, in texels or pixels.
const PERIOD: usize = 128;

/// The sway of a liquid's texels at each phase, in 16.16.
pub struct Ripples(Box<[i32; 2 * PERIOD]>);

impl Ripples {
    /// Phases a second.
    pub const SPEED: f64 = 20.0;

    /// A wave between 0 and twice `amplitude`.
    #[expect(clippy::approx_constant, reason = "Quirk: id's waves use this, and so do not quite repeat")]
    pub fn wave(amplitude: f64, phase: f64) -> i32 {
        (amplitude + libm::sin(phase * 3.14159 * 2.0 / PERIOD as f64) * amplitude) as i32
    }

    /// How far the waves have moved at `time`.
    pub fn phase(time: f64) -> usize {
        (time * Self::SPEED) as i64 as usize % PERIOD
    }

    pub fn at(&self, time: f64) -> &[i32] {
        &self.0[Self::phase(time)..][..PERIOD]
    }
}

impl Default for Ripples {
    fn default() -> Self {
        Self(Box::new(core::array::from_fn(|phase| Self::wave(8.0 * 65536.0, phase as f64))))
    }
}

pub struct Liquid<'a, P> {
    pub tile: &'a [u8],
    /// One period.
    pub ripples: &'a [i32],
    pub light: Option<LiquidLight<'a, P>>,
}

/// The light on a liquid's face, as packed darkness.
pub struct LiquidLight<'a, P> {
    pub image: Image<'a, P>,
    /// The liquid's coordinates at the image's corner, in 16.16.
    pub corner: [i32; 2],
    /// Of the face, at mip level 0.
    pub extent: [i32; 2],
    pub mip: u32,
}

impl<P: Pixel> Liquid<'_, P> {
    pub fn color(
        &self,
        level: SimdLevel,
        shader: &Shader,
        runs: &Runs,
        offsets: &mut [u32],
        indices: &mut Indices,
        out: &mut [[P; RUN]],
    ) {
        sway(level, self.tile, self.ripples, runs, offsets, indices);
        match &self.light {
            None => leave_unlit(level, shader, &indices[..runs.len], out),
            Some(light) => dispatch!(level, simd => light.shade(simd, shader, runs, indices, out)),
        }
    }
}

/// Reads each run's texels. `out` has room for an even number of runs.
#[inline(never)]
fn sway(level: SimdLevel, tile: &[u8], ripples: &[i32], runs: &Runs, offsets: &mut [u32], out: &mut [[u8; RUN]]) {
    const TEXELS: i32 = LIQUID_SIDE as i32 - 1;
    let mut cycle = [0; PERIOD + RUN];
    cycle[..PERIOD].copy_from_slice(ripples);
    cycle[PERIOD..].copy_from_slice(&ripples[..RUN]);
    let offsets = &mut offsets[..runs.len.next_multiple_of(2) * RUN];
    dispatch!(level, simd => {
        for (run, offsets) in offsets.chunks_exact_mut(RUN).enumerate().take(runs.len.min(ROOM)) {
            let (s, t) = (runs.s.along(simd, run), runs.t.along(simd, run));
            let column = ((s + ripples_at(&cycle, t, &runs.t, run)) >> 16) & TEXELS;
            let row = (t + ripples_at(&cycle, s, &runs.s, run)) >> (16 - LIQUID_SIDE.ilog2());
            ((row & (TEXELS * LIQUID_SIDE as i32)) | column).cast_unsigned().store_slice(offsets);
        }
        Table::new(tile).gather_all(simd, offsets, out.as_flattened_mut());
    });
}

/// The sway at each of the `coordinates` along a run of `ramps`.
#[inline(always)]
fn ripples_at<S: Simd>(cycle: &[i32; PERIOD + RUN], coordinates: i32x8<S>, ramps: &Ramps, run: usize) -> i32x8<S> {
    let (start, step) = (ramps.start[run], ramps.step[run]);
    if step.unsigned_abs() > 1 << 16 || !can_shuffle::<S>() {
        let phase = |pixel: usize| start.wrapping_add(step.wrapping_mul(pixel as i32)) >> 16;
        return i32x8::from_fn(coordinates.simd, |pixel| cycle[phase(pixel) as usize % PERIOD]);
    }
    // The run meets at most eight phases, and they lie side by side.
    let first = (start >> 16) - ((step >> 31) & (RUN as i32 - 1));
    pick(
        cycle[first as usize % PERIOD..].first_chunk().expect("the cycle goes on for a run"),
        (coordinates >> 16) - first,
    )
}

impl<P: Pixel> LiquidLight<'_, P> {
    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, shader: &Shader, runs: &Runs, indices: &Indices, out: &mut [[P; RUN]]) {
        let (table, shift) = (Table::new(self.image.texels), 16 + self.mip);
        let [last_column, last_row] = self.extent.map(|extent| (extent >> self.mip) - 1);
        let mut queue = ShadeQueue::new(*shader, out.as_flattened_mut());
        for (pair, indices) in indices.as_flattened().as_chunks().0.iter().enumerate().take(runs.len.div_ceil(2)) {
            let mut packed = [P::zeroed(); 2 * RUN];
            for (half, packed) in packed.chunks_exact_mut(RUN).enumerate() {
                let column = (runs.s.along(simd, 2 * pair + half) - self.corner[0]).max(0) >> shift;
                let row = (runs.t.along(simd, 2 * pair + half) - self.corner[1]).max(0) >> shift;
                let offsets = row.min(last_row) * self.image.stride + column.min(last_column);
                table.gather(offsets.cast_unsigned(), |pixel, light| packed[pixel] = light);
            }
            let mut darkness = [i16x16::splat(simd, 0); 3];
            for (channel, darkness) in darkness.iter_mut().enumerate().take(P::CHANNELS) {
                *darkness = i16x16::from_fn(simd, |pixel| packed[pixel].unpack_darkness()[channel]);
            }
            queue.push(indices, &darkness, 2 * RUN * pair);
        }
        queue.flush(simd);
    }
}
