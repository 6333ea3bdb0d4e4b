//! Water, lava and the scrolling sky.

use super::{Spot, Texel};
use crate::noise::{ease, fractal, random, smooth};
use crate::palette::{FLAME, gradient, rgb};

/// 1 on a net of winding lines, falling to 0 between them.
fn veins(spot: Spot, cells: i32, seed: u32) -> f32 {
    let field = smooth(spot.uv, [cells; 2], seed) + 0.45 * smooth(spot.uv, [2 * cells; 2], seed + 1);
    ease(0.4, 0.0, field.abs())
}

pub fn water(spot: Spot) -> Texel {
    let light = 0.36 + 0.16 * fractal(spot.uv, [2, 2], 109) + 0.3 * veins(spot, 4, 113) * veins(spot, 3, 127);
    Texel::Matte(gradient(&[rgb(12, 36, 42), rgb(34, 86, 90), rgb(110, 180, 170)], light), 0.0)
}

pub fn lava(spot: Spot) -> Texel {
    Texel::Glow(gradient(&FLAME, 0.2 + 0.2 * fractal(spot.uv, [4, 4], 131) + 0.5 * veins(spot, 4, 137)))
}

/// Two square layers: near clouds on the left, where black is clear, and the far sky on the right.
pub fn sky(spot: Spot) -> Texel {
    let at = [spot.uv[0] * 2.0, spot.uv[1]];
    let dither = 0.03 * (random(spot.x as i32, spot.y as i32, 139) - 0.5);
    if spot.uv[0] >= 0.5 {
        let far = [rgb(52, 38, 68), rgb(94, 66, 106), rgb(150, 100, 128)];
        return Texel::Matte(gradient(&far, 0.45 + 0.4 * fractal(at, [3, 3], 149) + dither), 0.0);
    }
    let density = fractal(at, [3, 4], 151) - 0.12;
    if density + 3.0 * dither < 0.0 {
        return Texel::Matte(rgb(0, 0, 0), 0.0);
    }
    let cloud = [rgb(118, 80, 112), rgb(170, 98, 94), rgb(214, 144, 114), rgb(244, 190, 134)];
    let sunward = density - (fractal([at[0] + 0.02, at[1] + 0.02], [3, 4], 151) - 0.12);
    Texel::Matte(gradient(&cloud, 1.1 * density + 0.7 * sunward + dither), 0.0)
}
