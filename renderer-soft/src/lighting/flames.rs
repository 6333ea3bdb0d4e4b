//! A wavering light for the flames near the eye.

use alloc::vec::Vec;

use quake_math::Vec3;

use crate::Light;

/// Flames further than this from the eye burn steadily.
const RANGE: f32 = 1024.0;
const COLOR: [f32; 3] = [0.4, 0.25, 0.1];

pub fn add_flame_lights(flames: &[Vec3], eye: Vec3, time: f64, lights: &mut Vec<Light>) {
    for (index, &origin) in flames.iter().enumerate() {
        let distance = (origin - eye).length();
        if distance < RANGE {
            // Two waves that never fall into step, at a phase of each flame's own.
            let phase = index as f64 * 2.4;
            let waver = libm::sin(time * 11.0 + phase) + libm::sin(time * 17.3 + 2.0 * phase);
            let fade = ((RANGE - distance) / (RANGE / 4.0)).min(1.0);
            lights.push(Light { color: COLOR, ..Light::new(origin, (88.0 + 12.0 * waver as f32) * fade) });
        }
    }
}
