//! Repeatable randomness, and noise that tiles.

/// A number from 0 to 1 that depends only on the arguments.
pub fn random(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    bits = bits.wrapping_add(seed.wrapping_mul(0xc2b2_ae3d));
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// 0 up to `low`, 1 from `high` on, and an S between them.
pub fn ease(low: f32, high: f32, value: f32) -> f32 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Smooth noise from -1 to 1 with `cells` bumps across and down. It repeats when `u` or `v` grows by 1.
pub fn smooth([u, v]: [f32; 2], [columns, rows]: [i32; 2], seed: u32) -> f32 {
    let (x, y) = (u * columns as f32, v * rows as f32);
    let corner = |right: i32, down: i32| {
        random((x.floor() as i32 + right).rem_euclid(columns), (y.floor() as i32 + down).rem_euclid(rows), seed)
    };
    let blend = |from: f32, to: f32, at: f32| from + (to - from) * ease(0.0, 1.0, at - at.floor());
    2.0 * blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y) - 1.0
}

/// Four octaves of [`smooth`], mostly within -1 to 1.
pub fn fractal(at: [f32; 2], cells: [i32; 2], seed: u32) -> f32 {
    let octave =
        |(level, weight): (u32, f32)| weight * smooth(at, cells.map(|count| count << level), seed + 101 * level);
    (0..).zip([0.7, 0.42, 0.25, 0.15]).map(octave).sum()
}
