use bytemuck::{Pod, Zeroable};
use quake_math::{Axes, Vec3};

use crate::{Entity, LIGHT_STYLES, Map, Skybox, Statics, View};

/// Everything that decides a picture. Nothing carries over from one frame to the next.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The world.
    pub map: &'a Map,
    /// Where on the screen it goes.
    pub view: View,
    /// The eye.
    pub origin: Vec3,
    /// The eye's pitch (positive looks down), yaw and roll, in degrees.
    pub angles: Vec3,
    /// Seconds, for everything that animates.
    pub time: f64,
    /// The brightness of each light style, 256 being normal. See [`Options::style_value`](crate::Options).
    // With the constant's name here, rustc 1.95 crashes on a closure that says `..frame`.
    pub styles: &'a [i32; 64],
    /// In drawing order, which decides ties in depth.
    pub entities: &'a [Entity<'a>],
    /// Entities that stay where they are, drawn after `entities`.
    pub statics: Option<&'a Statics>,
    /// The alias model in the player's hands.
    pub weapon: Option<Entity<'a>>,
    /// Dynamic lights, any number of them.
    pub lights: &'a [Light],
    /// In drawing order.
    pub particles: &'a [Particle],
    /// Fog, and how clear the liquids are.
    pub atmosphere: Atmosphere,
    /// Shown in place of the map's sky.
    pub skybox: Option<&'a Skybox>,
}

impl<'a> Frame<'a> {
    /// The bare map at time 0, from its player's start, with steady lights and its own atmosphere.
    pub fn new(map: &'a Map, view: View) -> Self {
        let (origin, angles) = map.start();
        Self {
            map,
            view,
            origin,
            angles,
            time: 0.0,
            styles: &[264; LIGHT_STYLES],
            entities: &[],
            statics: None,
            weapon: None,
            lights: &[],
            particles: &[],
            atmosphere: map.atmosphere(),
            skybox: None,
        }
    }
}

/// A light that is not in the lightmaps: a muzzle flash, a rocket, an explosion.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Light {
    /// Where it is.
    pub origin: Vec3,
    /// How far it reaches. It is also its brightness at the centre, where 128 is normal light.
    pub radius: f32,
    /// Walls that would get less than this get nothing.
    pub min: f32,
    /// Red, green and blue, from 0 to 1.
    pub color: [f32; 3],
}

impl Light {
    /// A white light.
    pub fn new(origin: Vec3, radius: f32) -> Self {
        Self { origin, radius, min: 0.0, color: [1.0; 3] }
    }
}

/// A small square of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// Where it is.
    pub origin: Vec3,
    /// A palette index, in the low byte.
    pub color: u32,
}

/// Fog that leaves `exp(-(density * distance / 64)²)` of a colour, as the `fog` key of a map means it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fog {
    /// 0 for none. 0.05 is typical.
    pub density: f32,
    /// Red, green and blue, from 0 to 1.
    pub color: [f32; 3],
    /// How much of the sky it hides, from 0 to 1.
    pub sky: f32,
}

/// What a map's first entity says of its air and liquids. Opacities go from 0, unseen, to 1, solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atmosphere {
    /// The fog.
    pub fog: Fog,
    /// The opacity of water, and of any liquid not named below.
    pub water_opacity: f32,
    /// The opacity of textures named `*slime...`.
    pub slime_opacity: f32,
    /// The opacity of textures named `*lava...`.
    pub lava_opacity: f32,
    /// The opacity of textures named `*tele...`.
    pub teleporter_opacity: f32,
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self { fog: Fog::default(), water_opacity: 1.0, slime_opacity: 1.0, lava_opacity: 1.0, teleporter_opacity: 1.0 }
    }
}

/// What came of drawing a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The eye's directions, which the mixer needs too.
    pub axes: Axes,
    /// The contents at the eye: -1 empty, -2 solid, -3 water, -4 slime, -5 lava, -6 sky.
    pub contents: i32,
    /// Whether the picture was warped.
    pub warped: bool,
    /// Faces of the world and of brush entities that were in the field of view.
    pub faces: u32,
    /// Those of them that were not wholly hidden.
    pub visible_faces: u32,
    /// Those of them that had to be lit, for being new or for a change in their light.
    pub lit_faces: u32,
    /// The faces' spans: their stretches of one row.
    pub spans: u32,
    /// Alias models that were not wholly hidden.
    pub models: u32,
    /// Their triangles that faced the eye.
    pub triangles: u32,
}
