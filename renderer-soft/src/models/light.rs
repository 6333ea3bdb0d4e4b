//! The light on an alias model.

use quake_math::{Axes, Vec3};

use super::Subject;
use crate::Features;
use crate::lighting::light_below;
use crate::pipeline::Scene;
use crate::pixel::ChannelOrder;

pub struct ModelLight {
    /// The darkness of a vertex that faces away from the light.
    pub ambient: i32,
    /// How much less dark one is that faces it squarely.
    pub directed: f32,
    /// The way that the light travels, in model space.
    pub direction: Vec3,
    /// The share of each of the target's channels, out of 256.
    pub tint: [u16; 3],
}

impl ModelLight {
    /// `order` is the target's, if it has channels.
    pub fn new(scene: &Scene, subject: &Subject, axes: &Axes, order: Option<ChannelOrder>) -> Self {
        let (origin, least) = (subject.entity.origin, if subject.is_weapon { 24 } else { 0 });
        let (lightmaps, styles) = (scene.lightmaps(scene.map), scene.frame.styles);
        let order = order.filter(|_| scene.options.has(Features::COLORED_LIGHT));
        let [red, green, blue] = match order {
            Some(_) => light_below(scene.map, lightmaps, styles, origin, [Some(0), Some(1), Some(2)]),
            None => [light_below(scene.map, lightmaps, styles, origin, [None])[0]; 3],
        }
        .map(|brightness| brightness.max(least));
        // The tint only takes light away, so the strongest channel sets the brightness.
        let floor = red.max(green).max(blue);

        let (mut ambient, mut color) = (floor, Vec3::new(red as f32, green as f32, blue as f32));
        for light in scene.lights {
            let brightness = light.radius - (origin - light.origin).length();
            if brightness > 0.0 {
                ambient = (ambient as f32 + brightness) as i32;
                color += Vec3::from(light.color) * brightness;
            }
        }
        let ambient = ambient.min(128);
        let strongest = color.x.max(color.y).max(color.z);
        let tint = match order {
            Some(order) if strongest > 0.0 => {
                order.arrange(color.to_array().map(|channel| ((channel / strongest * 256.0) as u16).min(256)))
            }
            _ => [256; 3],
        };
        Self {
            ambient: (255 - ambient.max(5)) << 6,
            directed: floor.min(192 - ambient) as f32 * 64.0,
            // It comes from the east.
            direction: Vec3::new(-axes.forward.x, axes.right.x, -axes.up.x),
            tint,
        }
    }
}
