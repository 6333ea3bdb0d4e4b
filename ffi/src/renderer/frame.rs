//! The description of a frame, and what comes of drawing it.

use core::mem::offset_of;
use core::ptr::null;

use bytemuck::{Pod, Zeroable};
use quake_renderer_soft::{Atmosphere, Entity, Fog, Frame, LIGHT_STYLES, Light, Outcome, Particle, View};

use super::entity::{QuakeRenderEntity, quake_render_entity_default};
use super::map::QuakeRenderMap;
use super::scenery::{QuakeSkybox, QuakeStatics};
use super::view::QuakeView;
use crate::collision::types::QuakeContents;
use crate::pointer::{borrow, optional, slice};
use crate::status::Failure;

/// The number of light styles in a frame.
pub const QUAKE_LIGHT_STYLES: usize = 64;

/// A light that is not in the lightmaps: a muzzle flash, a rocket, an explosion.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct QuakeLight {
    /// Where it is.
    pub origin: [f32; 3],
    /// How far it reaches. It is also its brightness at the centre, where 128 is normal light.
    pub radius: f32,
    /// Walls that would get less light than this get none.
    pub min_light: f32,
    /// Red, green and blue, from 0 to 1: all 1 for white. See QUAKE_FEATURE_COLORED_LIGHT.
    pub color: [f32; 3],
}

/// A small square of one colour.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct QuakeParticle {
    /// Where it is.
    pub origin: [f32; 3],
    /// A palette index, in the low byte.
    pub color: u32,
}

// The renderer reads the host's lights and particles in place.
const _: () = {
    assert!(size_of::<QuakeLight>() == size_of::<Light>() && size_of::<QuakeParticle>() == size_of::<Particle>());
    assert!(offset_of!(QuakeLight, radius) == offset_of!(Light, radius));
    assert!(offset_of!(QuakeLight, min_light) == offset_of!(Light, min));
    assert!(offset_of!(QuakeLight, color) == offset_of!(Light, color));
    assert!(offset_of!(QuakeParticle, color) == offset_of!(Particle, color));
};

/// A map's air and liquids. Opacities go from 0, unseen, to 1, solid.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeAtmosphere {
    /// Fog leaves exp(-(density * distance / 64)^2) of a colour. 0 for none; 0.05 is typical.
    pub fog_density: f32,
    /// The fog's red, green and blue, from 0 to 1.
    pub fog_color: [f32; 3],
    /// How much of the sky the fog hides, from 0 to 1.
    pub sky_fog: f32,
    /// The opacity of water, and of any liquid not named below.
    pub water_opacity: f32,
    /// The opacity of slime.
    pub slime_opacity: f32,
    /// The opacity of lava.
    pub lava_opacity: f32,
    /// The opacity of teleporters.
    pub teleporter_opacity: f32,
}

impl From<Atmosphere> for QuakeAtmosphere {
    fn from(Atmosphere { fog, water_opacity, slime_opacity, lava_opacity, teleporter_opacity }: Atmosphere) -> Self {
        let Fog { density: fog_density, color: fog_color, sky: sky_fog } = fog;
        Self { fog_density, fog_color, sky_fog, water_opacity, slime_opacity, lava_opacity, teleporter_opacity }
    }
}

impl From<QuakeAtmosphere> for Atmosphere {
    fn from(air: QuakeAtmosphere) -> Self {
        let QuakeAtmosphere { water_opacity, slime_opacity, lava_opacity, teleporter_opacity, .. } = air;
        let fog = Fog { density: air.fog_density, color: air.fog_color, sky: air.sky_fog };
        Self { fog, water_opacity, slime_opacity, lava_opacity, teleporter_opacity }
    }
}

/// Everything that decides a picture. Nothing carries over from one frame to the next, and all that it points to stays
/// the caller's.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeFrame {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// Where on the screen it goes.
    pub view: QuakeView,
    /// Seconds, for everything that animates.
    pub time: f64,
    /// The eye.
    pub origin: [f32; 3],
    /// The eye's pitch (positive looks down), yaw and roll.
    pub angles: [f32; 3],
    /// The world.
    pub map: *const QuakeRenderMap,
    /// NULL, or entities that stay where they are, made for `map`. They are drawn after `entities`.
    pub statics: *const QuakeStatics,
    /// NULL, or what to show in place of the map's sky.
    pub skybox: *const QuakeSkybox,
    /// In drawing order, which decides ties in depth.
    pub entities: *const QuakeRenderEntity,
    /// How many there are.
    pub entity_count: usize,
    /// Dynamic lights.
    pub lights: *const QuakeLight,
    /// How many there are.
    pub light_count: usize,
    /// In drawing order.
    pub particles: *const QuakeParticle,
    /// How many there are.
    pub particle_count: usize,
    /// The alias model in the player's hands. By default it has no model.
    pub weapon: QuakeRenderEntity,
    /// Fog, and how clear the liquids are.
    pub atmosphere: QuakeAtmosphere,
    /// The brightness of each light style, 256 being normal: see quake_renderer_style_value.
    pub styles: [i32; QUAKE_LIGHT_STYLES],
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

impl QuakeFrame {
    /// The frame, with `entities` for its own.
    pub(super) unsafe fn frame<'a>(&'a self, entities: &'a [Entity<'a>]) -> Result<Frame<'a>, Failure> {
        // SAFETY: the caller's promise.
        unsafe {
            Ok(Frame {
                map: &borrow(self.map, "map")?.0,
                view: self.view.into(),
                origin: self.origin.into(),
                angles: self.angles.into(),
                time: self.time,
                styles: &self.styles,
                entities,
                statics: optional(self.statics, "statics")?.map(|statics| &statics.0),
                weapon: self.weapon.entity()?,
                lights: bytemuck::cast_slice(slice(self.lights, self.light_count, "lights")?),
                particles: bytemuck::cast_slice(slice(self.particles, self.particle_count, "particles")?),
                atmosphere: self.atmosphere.into(),
                skybox: optional(self.skybox, "skybox")?.map(|skybox| &skybox.0),
            })
        }
    }
}

/// The bare map at time 0, from its player's start, with steady lights and its own atmosphere, in the view
/// quake_view_default(width, height). With NULL for `map`, the frame is dark and cannot be drawn until it is given one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_frame_default(map: *const QuakeRenderMap, width: u32, height: u32) -> QuakeFrame {
    let view = View::new(width, height);
    // SAFETY: the header's rules.
    let bare = unsafe { borrow(map, "map") }.ok().map(|map| Frame::new(&map.0, view));
    QuakeFrame {
        size: size_of::<QuakeFrame>() as u32,
        view: view.into(),
        time: 0.0,
        origin: bare.map_or([0.0; 3], |bare| bare.origin.to_array()),
        angles: bare.map_or([0.0; 3], |bare| bare.angles.to_array()),
        map,
        statics: null(),
        skybox: null(),
        entities: null(),
        entity_count: 0,
        lights: null(),
        light_count: 0,
        particles: null(),
        particle_count: 0,
        weapon: quake_render_entity_default(null()),
        atmosphere: bare.map(|bare| bare.atmosphere).unwrap_or_default().into(),
        styles: bare.map_or([0; LIGHT_STYLES], |bare| *bare.styles),
        reserved: [0; 8],
    }
}

/// What came of drawing a frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeFrameOutcome {
    /// Where the eye looks, as a unit vector.
    pub forward: [f32; 3],
    /// To its right, which the mixer's listener needs.
    pub right: [f32; 3],
    /// Over its head.
    pub up: [f32; 3],
    /// The contents at the eye.
    pub contents: QuakeContents,
    /// A flag: whether the picture was warped.
    pub warped: u32,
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

impl From<Outcome> for QuakeFrameOutcome {
    fn from(outcome: Outcome) -> Self {
        let Outcome { axes, contents, warped, faces, visible_faces, lit_faces, spans, models, triangles } = outcome;
        let [forward, right, up] = [axes.forward, axes.right, axes.up].map(|axis| axis.to_array());
        let warped = warped.into();
        Self { forward, right, up, contents, warped, faces, visible_faces, lit_faces, spans, models, triangles }
    }
}
