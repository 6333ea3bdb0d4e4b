//! A dusk sky on the six sides of a cube.

use quake_math::Vec3;

use crate::noise::{ease, fractal};
use crate::palette::{Colour, Palette};

const SIDE: u16 = 160;

/// Each file's suffix, the direction of its middle, and that of its right edge from there.
pub const SIDES: [(&str, [f32; 3], [f32; 3]); 6] = [
    ("rt", [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]),
    ("lf", [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]),
    ("bk", [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]),
    ("ft", [0.0, -1.0, 0.0], [-1.0, 0.0, 0.0]),
    ("up", [0.0, 0.0, 1.0], [0.0, -1.0, 0.0]),
    ("dn", [0.0, 0.0, -1.0], [0.0, -1.0, 0.0]),
];

/// Palette indices from the zenith down to the horizon, and from a cloud's edge to its brightest part. So few
/// colours make long runs, and small files.
const CLEAR: [u8; 9] = [138, 137, 136, 135, 134, 133, 132, 131, 130];
const CLOUD: [u8; 6] = [135, 133, 152, 151, 149, 147];
const HILLS: u8 = 139;

fn sky(direction: Vec3, palette: &Palette) -> Colour {
    let height = direction.z;
    let bearing = libm::atan2f(direction.y, direction.x) / std::f32::consts::TAU;
    if height < 0.02 + 0.05 * fractal([bearing, 0.0], [14, 1], 197) {
        return palette.colour(HILLS);
    }
    // The clouds lie on a plane overhead. They gather in the east, behind the towers, and fade into the haze.
    let overhead = [direction.x, direction.y].map(|along| 0.125 * along / (height + 0.3));
    let cover = 0.42 * ease(-0.1, 0.7, direction.x) - 0.5 - ease(0.24, 0.0, height);
    let cloud = 1.35 * (fractal(overhead, [34, 12], 193) + cover);
    let (shades, position) =
        if cloud > 0.0 { (&CLOUD[..], cloud) } else { (&CLEAR[..], (1.0 - height) * (1.0 - 0.5 * height)) };
    palette.colour(shades[((position * shades.len() as f32) as usize).min(shades.len() - 1)])
}

/// One side as a run-length coded 24-bit TGA file, bottom row first, which every engine with skyboxes reads.
pub fn side(middle: Vec3, right: Vec3, palette: &Palette) -> Vec<u8> {
    let mut file = vec![0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    file.extend([SIDE.to_le_bytes(), SIDE.to_le_bytes(), [24, 0]].as_flattened());
    let offsets = || (0..SIDE).map(|index| f32::from(2 * index + 1) / f32::from(SIDE) - 1.0);
    for y in offsets() {
        let texel = |x| sky((middle + right * x + right.cross(middle) * y).normalized(), palette);
        let row: Vec<_> = offsets().map(texel).collect();
        for run in row.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(128)) {
            file.extend([(127 + run.len()) as u8, run[0].z as u8, run[0].y as u8, run[0].x as u8]);
        }
    }
    file
}
