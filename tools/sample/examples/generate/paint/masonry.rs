//! Stone, brick and tile.

use std::f32::consts::TAU;

use super::{Spot, Texel};
use crate::noise::{ease, fractal, random, smooth};
use crate::palette::{Colour, mix, rgb};

const LIMESTONE: Colour = rgb(134, 114, 90);
const MOSS: Colour = rgb(58, 66, 36);

/// The stone that a spot lies on.
struct Stone {
    /// Texels to the nearest joint.
    margin: f32,
    /// Two numbers from 0 to 1 that are the same all over the stone.
    tone: f32,
    hue: f32,
}

/// A course of stones: its height, and the x of each joint in rising order.
type Course<'a> = (f32, &'a [f32]);

/// Finds the stone at `spot` in a bond that repeats every `width` texels.
fn lay(spot: Spot, width: f32, courses: &[Course]) -> Stone {
    let (mut row, mut y) = (0, spot.y);
    while y >= courses[row].0 {
        y -= courses[row].0;
        row += 1;
    }
    let (height, joints) = courses[row];
    // Joints lie on texel centres, which keeps them one texel wide.
    let (x, y) = (spot.x - 0.5, y - 0.5);
    let column = joints.iter().filter(|&&joint| joint <= x).count() % joints.len();
    let to_joint = joints.iter().map(|joint| (x - joint).abs()).map(|gap| gap.min(width - gap));
    let margin = to_joint.fold(y.min(height - y), f32::min);
    Stone { margin, tone: random(column as i32, row as i32, 7), hue: random(column as i32, row as i32, 19) }
}

/// Weathers a stone: chips its edges and pits its face, by `wear` from 0 to 1. `cells` sizes the blotches.
fn weathered(spot: Spot, stone: &Stone, colour: Colour, wear: f32, cells: [i32; 2]) -> Texel {
    let finer = |times: i32| cells.map(|count| count * times);
    let margin = stone.margin - 2.2 * wear * ease(0.15, 0.8, fractal(spot.uv, finer(4), 3));
    let grain = random(spot.x as i32, spot.y as i32, 5) - 0.5;
    let blotch = fractal(spot.uv, finer(2), 11);
    let face = colour * (0.82 + 0.36 * stone.tone + 0.13 * blotch + 0.09 * grain);
    let face = mix(face * (0.52 + 0.1 * grain), face, ease(-0.4, 1.1, margin));
    let pits = ease(0.5, 0.9, smooth(spot.uv, finer(12), 23));
    let rough = fractal(spot.uv, finer(4), 31 + (stone.tone * 64.0) as u32);
    let moss = wear * ease(0.1, 0.7, fractal(spot.uv, cells, 41)) * ease(4.0, 0.0, margin + 2.0 * grain);
    Texel::Matte(mix(face, MOSS, 0.8 * moss), 1.5 * ease(0.0, 2.2, margin) + wear * (0.8 * rough - 0.4 * pits))
}

pub fn ashlar(spot: Spot) -> Texel {
    let courses: [Course; 5] = [
        (20.0, &[0.0, 34.0, 62.0]),
        (16.0, &[16.0, 48.0, 80.0]),
        (24.0, &[28.0, 70.0]),
        (16.0, &[10.0, 42.0, 84.0]),
        (20.0, &[22.0, 52.0, 76.0]),
    ];
    let stone = lay(spot, 96.0, &courses);
    let rain = 1.0 - 0.16 * ease(0.0, 0.8, fractal(spot.uv, [8, 1], 53));
    weathered(spot, &stone, mix(rgb(98, 84, 68), rgb(106, 87, 65), stone.hue) * rain, 0.8, [2, 2])
}

pub fn paving(spot: Spot) -> Texel {
    let stone = lay(spot, 64.0, &[(32.0, &[0.0, 32.0]), (32.0, &[14.0, 50.0])]);
    weathered(spot, &stone, mix(rgb(98, 86, 72), rgb(104, 88, 68), stone.hue), 0.8, [2, 2])
}

pub fn dressed(spot: Spot) -> Texel {
    let stone = lay(spot, 64.0, &[(16.0, &[0.0, 32.0]), (16.0, &[16.0, 48.0])]);
    weathered(spot, &stone, LIMESTONE, 0.45, [2, 1])
}

pub fn column(spot: Spot) -> Texel {
    let stone = Stone { margin: (spot.y - 0.5).min(32.5 - spot.y), tone: 0.6, hue: 0.0 };
    weathered(spot, &stone, LIMESTONE * (1.0 + 0.06 * smooth(spot.uv, [12, 1], 61)), 0.4, [1, 1])
}

pub fn brick(spot: Spot) -> Texel {
    let pair: [Course; 2] = [(8.0, &[0.0, 21.0, 43.0]), (8.0, &[10.0, 32.0, 54.0])];
    let stone = lay(spot, 64.0, &pair.repeat(4));
    weathered(spot, &stone, mix(rgb(100, 56, 42), rgb(94, 58, 42), stone.hue), 0.45, [2, 2])
}

pub fn mosaic(spot: Spot) -> Texel {
    let stone = lay(spot, 32.0, &[(8.0, &[0.0, 8.0, 16.0, 24.0][..]); 4]);
    let glaze = if stone.hue > 0.8 { rgb(50, 78, 130) } else { rgb(60, 120, 118) };
    weathered(spot, &stone, glaze, 0.2, [1, 1])
}

/// A carved band: a zigzag between two rolls.
pub fn frieze(spot: Spot) -> Texel {
    let from_middle = (spot.y - 8.0).abs();
    let zigzag = (spot.x % 16.0 - 8.0).abs() + 4.0;
    let relief = if from_middle > 5.0 {
        1.2 - 0.8 * libm::cosf((from_middle - 5.0) * TAU / 3.0)
    } else {
        1.8 * ease(2.8, 1.0, (spot.y - zigzag).abs())
    };
    let wear = 0.1 * fractal(spot.uv, [4, 2], 67);
    Texel::Matte(LIMESTONE * (0.56 + 0.5 * ease(0.0, 1.4, relief) + wear), relief)
}

/// Overlapping plates of green copper.
pub fn copper(spot: Spot) -> Texel {
    let stone = lay(spot, 32.0, &[(16.0, &[0.0, 16.0]), (16.0, &[8.0, 24.0])]);
    weathered(spot, &stone, rgb(40, 88, 88) * (0.8 + spot.y % 16.0 / 48.0), 0.2, [1, 1])
}
