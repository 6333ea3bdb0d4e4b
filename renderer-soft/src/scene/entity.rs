use quake_formats::palette::Colormap;
use quake_math::Vec3;

use crate::Model;

/// A model at a place. Numbers that are out of range are harmless: a missing frame or skin means the first, and an
/// entity whose origin is not finite is left out.
///
/// `M` is how it holds its model. Frames borrow theirs.
#[derive(Clone, Copy, Debug)]
pub struct Entity<'a, M = &'a Model> {
    /// What it looks like.
    pub model: M,
    /// Where it is.
    pub origin: Vec3,
    /// Pitch, yaw and roll, in degrees.
    pub angles: Vec3,
    /// Its pose or picture. For a brush model, any frame but 0 picks the textures' other animation.
    pub frame: i32,
    /// Which of an alias model's skins it wears.
    pub skin: i32,
    /// Seconds added to the time, for the animation of frame groups and skin groups.
    pub sync: f32,
    /// The frame that an alias model is moving from.
    pub previous_frame: i32,
    /// How far it has come: 0 shows `previous_frame`, and 1 shows `frame`.
    pub blend: f32,
    /// From 0, unseen, to 1, solid.
    pub opacity: f32,
    /// Its size, 1 being the model's own.
    pub scale: f32,
    /// An alias model's own light table, such as [`player_colors`] makes.
    pub colors: Option<&'a Colormap>,
    /// An alias model's own skin. It is used if it has as many pixels as the model's skins have.
    pub skin_pixels: Option<&'a [u8]>,
}

impl<'a, M> Entity<'a, M> {
    /// `model` at `origin`: unturned and solid, in its first frame and skin.
    pub fn new(model: M, origin: Vec3) -> Self {
        Self {
            model,
            origin,
            angles: Vec3::ZERO,
            frame: 0,
            skin: 0,
            sync: 0.0,
            previous_frame: 0,
            blend: 1.0,
            opacity: 1.0,
            scale: 1.0,
            colors: None,
            skin_pixels: None,
        }
    }

    /// The same entity with another hold on a model, and without what it borrows besides.
    pub(crate) fn detached<'b, N>(&self, model: N) -> Entity<'b, N> {
        let Self { origin, angles, frame, skin, sync, previous_frame, blend, opacity, scale, .. } = *self;
        Entity { angles, frame, skin, sync, previous_frame, blend, opacity, scale, ..Entity::new(model, origin) }
    }
}

/// `table` with a player's shirt and trousers recoloured. `top` and `bottom` are rows of the palette, 0 to 15.
pub fn player_colors(table: &Colormap, top: u8, bottom: u8) -> Colormap {
    const SHIRT: usize = 16;
    const TROUSERS: usize = 96;
    Colormap(table.0.map(|shades| {
        let mut recolored = shades;
        for (start, color) in [(SHIRT, top & 15), (TROUSERS, bottom & 15)] {
            let ramp = &mut recolored[start..start + 16];
            ramp.copy_from_slice(&shades[usize::from(color) * 16..][..16]);
            // The second half of the palette runs from light to dark.
            if color >= 8 {
                ramp.reverse();
            }
        }
        recolored
    }))
}

/// Where a monster stands after one of its steps, which come ten times a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// Its position.
    pub origin: Vec3,
    /// Its pitch, yaw and roll, in degrees.
    pub angles: Vec3,
}

impl Step {
    /// Further than this along an axis is a teleport.
    const LONGEST: f32 = 100.0;

    /// The place `blend` (0 to 1) of the way to `next`, turning the short way round. A teleport is not blended.
    pub fn towards(self, next: Self, blend: f32) -> Self {
        let travel = next.origin - self.origin;
        if blend >= 1.0 || travel.to_array().iter().any(|distance| distance.abs() > Self::LONGEST) {
            return next;
        }
        let blend = blend.max(0.0);
        let turn = (next.angles - self.angles).map(|degrees| libm::remainderf(degrees, 360.0));
        Self { origin: self.origin + travel * blend, angles: self.angles + turn * blend }
    }
}
