//! A dusk sky on the six sides of a cube.

use quake_math::Vec3;

use crate::noise::{ease, fractal};
use crate::palette::{Colour, Palette};

const SIDE: u16 = 256;

/// Each file's suffix, the direction of its middle, and that of its right edge from there.
pub const SIDES: [(&str, [f32; 3], [f32; 3]); 6] = [
    ("rt", [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]),
    ("lf", [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]),
    ("bk", [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]),
    ("ft", [0.0, -1.0, 0.0], [-1.0, 0.0, 0.0]),
    ("up", [0.0, 0.0, 1.0], [0.0, -1.0, 0.0]),
    ("dn", [0.0, 0.0, -1.0], [0.0, -1.0, 0.0]),
];

/// Palette indices from the zenith's blue to the brightest cloud. So few colours make long runs, and small files.
const SHADES: [u8; 15] = [139, 138, 137, 136, 135, 134, 133, 152, 151, 150, 149, 148, 147, 146, 145];

fn sky(direction: Vec3, palette: &Palette) -> Colour {
    let height = direction.z.max(0.0);
    let clear = 0.08 + 0.62 * ease(0.85, -0.1, height);
    // The clouds lie on a plane overhead, drawn out from north to south, and fade into the haze.
    let overhead = [direction.x, direction.y].map(|along| 0.125 * along / (height + 0.22));
    let cloud = ease(0.02, 0.75, fractal(overhead, [15, 7], 193)) * ease(0.12, 0.32, height);
    let shade = clear + (0.98 - 0.4 * height - clear) * cloud;
    palette.colour(SHADES[(shade * SHADES.len() as f32) as usize])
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
