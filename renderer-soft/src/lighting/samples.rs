//! The light at each point of a face's grid: its lightmaps times their styles, plus the dynamic lights.

use fearless_simd::prelude::*;
use quake_simd::dispatch;

use super::{Chore, LightingScratch};
use crate::Features;
use crate::assets::MapData;
use crate::kernel::{lane_numbers, lanes, load, store};
use crate::pipeline::Scene;
use crate::pixel::{ChannelOrder, Pixel};

/// A dynamic light where it falls on a face.
pub struct Glow {
    /// The nearest point of the plane, in texels from the face's corner.
    center: [f32; 2],
    /// The brightness there.
    peak: f32,
    /// The distance from there at which it stops.
    reach: f32,
    color: [f32; 3],
}

/// The dynamic lights that fall on a face. Only the world's map gets any, and its submodels as if they had not moved.
pub fn glows<'a>(scene: &'a Scene, map: &'a MapData, face: usize) -> impl Iterator<Item = Glow> + 'a {
    let (plane, texturing) = (map.faces[face].plane, &map.texturing[face]);
    let lights = if core::ptr::eq(map, scene.map) && scene.lightmaps(scene.map).is_lit { scene.lights } else { &[] };
    lights.iter().filter_map(move |light| {
        let height = plane.distance(light.origin);
        let peak = light.radius - height.abs();
        let reach = Some(peak - light.min).filter(|&reach| reach > 0.0)?;

        let foot = light.origin - plane.normal * height;
        let center = [0, 1].map(|axis| texturing.coordinate(axis, foot) - texturing.corner[axis] as f32);
        // The margin is for the truncation of distances.
        let is_near =
            |axis: usize| center[axis] > -reach - 1.0 && center[axis] < texturing.extent[axis] as f32 + reach + 1.0;
        let glow = Glow { center, peak, reach, color: light.color };
        (is_near(0) && is_near(1) && map.tree.sphere_reaches(texturing.node, light.origin, light.radius))
            .then_some(glow)
    })
}

/// Fills `scratch.darkness` with a grid for each channel.
pub fn darken<P: Pixel>(
    scene: &Scene,
    order: ChannelOrder,
    map: &MapData,
    chore: &Chore,
    scratch: &mut LightingScratch,
) {
    let (layout, face, lightmaps) = (&chore.layout, chore.wanted.face as usize, scene.lightmaps(map));
    let LightingScratch { sums, darkness } = scratch;
    darkness.clear();
    darkness.resize(layout.plane() * P::CHANNELS, 0);
    // Quirk: a world without light makes other maps' models bright too.
    if !scene.lightmaps(scene.map).is_lit {
        return;
    }

    let is_colored = P::CHANNELS > 1 && scene.options.has(Features::COLORED_LIGHT);
    let ([columns, rows], spacing_bits) = (layout.grid, layout.block_bits + chore.wanted.mip);
    for (darkness, channel) in darkness.chunks_exact_mut(layout.plane()).zip(order.arrange([0, 1, 2])) {
        let channel = is_colored.then_some(channel);
        sums.clear();
        sums.resize(layout.plane(), 0);
        dispatch!(scene.level, simd => {
            let stored = lightmaps.grids(face, map.texturing[face].extent, channel);
            for (grid, style) in stored.zip(chore.recipe.styles) {
                // A lightmap finer than two texels of this mip level is thinned out.
                let skip = spacing_bits - grid.spacing_bits;
                if skip == 0 {
                    add_scaled(sums, grid.samples.iter(), style);
                } else {
                    for (sums, row) in sums.chunks_mut(columns).zip(grid.samples.chunks(grid.columns).step_by(1 << skip)) {
                        add_scaled(sums, row.iter().step_by(1 << skip), style);
                    }
                }
            }
            if chore.recipe.has_dynamic_light {
                for glow in glows(scene, map, face) {
                    let strength = channel.map_or(256.0, |channel| 256.0 * glow.color[channel]);
                    glow.add(simd, strength, spacing_bits, layout.grid, sums);
                }
            }
            for (darkness, &sum) in darkness.iter_mut().zip(&sums[..columns * rows]) {
                *darkness = ((255 * 256 - sum.max(0)) >> 2).max(64) as i16;
            }
        });
    }
}

#[inline(always)]
fn add_scaled<'a>(sums: &mut [i32], samples: impl Iterator<Item = &'a u8>, style: i32) {
    for (sum, &sample) in sums.iter_mut().zip(samples) {
        *sum = sum.wrapping_add(style.wrapping_mul(sample.into()));
    }
}

impl Glow {
    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, strength: f32, spacing_bits: u32, [columns, rows]: [usize; 2], sums: &mut [i32]) {
        for first in (0..columns).step_by(lanes::<S>()) {
            let column = lane_numbers(simd) + first as i32;
            let offset = -(column << spacing_bits).to_float::<S::f32s>() + self.center[0];
            let across = offset.to_int_precise::<S::i32s>().abs();
            for row in 0..rows {
                let down = ((self.center[1] - (row << spacing_bits) as f32) as i32).saturating_abs();
                // Quirk: the distance is the larger offset plus half the smaller, in whole texels.
                let distance: S::f32s = (across.max(down) + (across.min(down) >> 1)).to_float();
                let old: S::i32s = load(simd, sums, row * columns + first);
                let new = (old.to_float::<S::f32s>() + (-distance + self.peak) * strength).to_int_precise();
                let is_lit = distance.simd_lt(self.reach) & column.simd_lt(columns as i32);
                store(is_lit.select(new, old), sums, row * columns + first);
            }
        }
    }
}
