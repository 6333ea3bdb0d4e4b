//! Wood, metal, cloth and glass.

use std::f32::consts::{FRAC_PI_6, TAU};

use libm::{atan2f, cosf, hypotf, sinf};

use super::{Spot, Texel};
use crate::noise::{ease, fractal, random};
use crate::palette::{Colour, FLAME, SPIRIT, gradient, mix, rgb};

const IRON: Colour = rgb(70, 66, 68);
const GOLD: Colour = rgb(190, 142, 52);
const LEAD: Texel = Texel::Matte(rgb(24, 22, 26), 0.0);

/// The distance from `value` to the nearest multiple of `period`.
fn to_grid(value: f32, period: f32) -> f32 {
    (value - (value / period).round() * period).abs()
}

pub fn planks(spot: Spot) -> Texel {
    let plank = (spot.x / 16.0) as i32;
    let grain = fractal(spot.uv, [12, 1], 71 + plank as u32);
    let board = ease(0.0, 1.6, to_grid(spot.x - 0.5, 16.0));
    let colour = rgb(96, 66, 40) * (0.85 + 0.25 * random(plank, 0, 73) + 0.22 * grain);
    Texel::Matte(colour * (0.4 + 0.6 * board), 1.5 * board + 0.5 * grain)
}

fn rusty(spot: Spot) -> Colour {
    let rust = ease(0.1, 0.7, fractal(spot.uv, [3, 3], 79));
    mix(IRON, rgb(98, 58, 40), rust) * (1.0 + 0.14 * fractal(spot.uv, [8, 8], 83))
}

/// Riveted plates.
pub fn iron(spot: Spot) -> Texel {
    let plate = ease(0.0, 1.5, to_grid(spot.x - 0.5, 32.0).min(to_grid(spot.y - 0.5, 16.0)));
    let rivet = ease(2.6, 0.8, hypotf(to_grid(spot.x - 8.5, 16.0), to_grid(spot.y - 8.5, 16.0)));
    Texel::Matte(rusty(spot) * (0.5 + 0.5 * plate + 0.35 * rivet), 1.5 * plate + 2.5 * rivet)
}

/// A lattice of iron bars.
pub fn grate(spot: Spot) -> Texel {
    let to_bar = to_grid(spot.x + spot.y, 32.0).min(to_grid(spot.x - spot.y, 32.0)).min(1.5 * to_grid(spot.x, 32.0));
    if to_bar > 2.5 { Texel::Hole } else { Texel::Matte(rusty(spot), 2.5 - to_bar) }
}

/// A golden sun on red cloth.
pub fn banner(spot: Spot) -> Texel {
    // The design is measured in map units, of which the cloth has 48 by 160.
    let spot = Spot { x: 48.0 * spot.uv[0], y: 160.0 * spot.uv[1], ..spot };
    let (x, y) = (spot.x - 24.0, spot.y - 60.0);
    let (radius, rays) = (hypotf(x, y), cosf(8.0 * atan2f(y, x)));
    let to_edge = (24.0 - x.abs()).min((160.0 - spot.y - x.abs()) * 0.7).min(spot.y);
    let sun = radius < 6.0 || (8.0..12.5 + 4.0 * rays).contains(&radius);
    let chevrons = (96.0..126.0).contains(&(spot.y + x.abs())) && to_grid(spot.y + x.abs() - 99.0, 12.0) < 2.0;
    let gilt = (2.0..4.5).contains(&to_edge) || sun || (chevrons && x.abs() < 12.0);
    let folds = 0.16 * sinf(x * 0.45 + fractal(spot.uv, [1, 2], 89)) + 0.06 * fractal(spot.uv, [6, 12], 97);
    Texel::Matte(if gilt { GOLD } else { rgb(122, 22, 24) } * (1.0 + folds), if gilt { 0.6 } else { 0.0 })
}

/// Amber diamonds in lead.
pub fn glass(spot: Spot) -> Texel {
    let (rising, falling) = (spot.x + spot.y, spot.x - spot.y);
    if to_grid(rising, 16.0).min(to_grid(falling, 16.0)) < 0.9 {
        return LEAD;
    }
    Texel::Glow(gradient(&FLAME, 0.66 + 0.16 * fractal(spot.uv, [2, 2], 101)))
}

/// A quarter of a window of twelve petals, whose centre is the top left corner.
pub fn rose(spot: Spot) -> Texel {
    let (radius, angle) = (1.14 * hypotf(spot.x, spot.y), atan2f(spot.y, spot.x));
    let (to_axis, to_spoke) =
        (radius * to_grid(angle - FRAC_PI_6 / 2.0, FRAC_PI_6), radius * to_grid(angle, FRAC_PI_6));
    // How far the spot lies inside each kind of pane.
    let eye = 11.0 - radius;
    let petal = if radius < 42.0 { (to_spoke - 1.4).min(radius - 14.0) } else { 9.4 - hypotf(radius - 42.0, to_axis) };
    let roundel = 6.2 - hypotf(radius - 55.5, to_spoke);

    let shimmer = 0.16 * fractal(spot.uv, [8, 8], 103);
    let inside = eye.max(petal).max(roundel);
    if radius > 63.5 {
        let roll = ease(4.5, 1.0, (radius - 68.0).abs());
        Texel::Matte(rgb(150, 130, 104) * (0.5 + 0.5 * roll + shimmer), 0.0)
    } else if inside < 0.0 {
        Texel::Matte(rgb(92, 80, 68) * (0.6 + 0.4 * ease(0.0, -2.0, inside) + shimmer), (-inside).min(1.5))
    } else if eye >= 0.0 {
        Texel::Glow(gradient(&FLAME, 0.6 + eye / 24.0 + shimmer))
    } else if roundel >= 0.0 {
        Texel::Glow(gradient(&FLAME, 0.3 + roundel / 14.0 + shimmer))
    } else if hypotf(radius - 42.0, to_axis) < 4.0 {
        Texel::Glow(gradient(&FLAME, 0.78 + shimmer))
    } else {
        Texel::Glow(gradient(&SPIRIT, 0.78 - radius / 80.0 + petal / 30.0 + shimmer))
    }
}

/// A sigil whose glow ripples outwards as `phase` goes from 0 to 1.
pub fn rune(spot: Spot, phase: f32) -> Texel {
    let (x, y) = ((spot.x - 16.0).abs(), (spot.y - 16.0).abs());
    let to_stroke = ((x + y - 11.0).abs() * 0.7).min((hypotf(x, y) - 3.0).abs());
    if to_stroke < 1.0 {
        return Texel::Glow(gradient(&SPIRIT, 0.55 + 0.35 * sinf(TAU * (phase - (x + y) / 24.0))));
    }
    let relief = ease(0.5, 2.5, to_stroke) + 1.5 * ease(16.0, 14.0, x.max(y));
    Texel::Matte(rgb(66, 66, 88) * (1.0 + 0.18 * fractal(spot.uv, [4, 4], 107)), relief)
}
