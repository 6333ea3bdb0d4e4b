//! Models at places.

use core::ptr::null;

use quake_formats::palette::Colormap;
use quake_math::Vec3;
use quake_renderer_soft::{Entity, Step, player_colors};

use super::colormap_in;
use super::model::QuakeRenderModel;
use crate::pointer::{optional, output, slice};
use crate::status::{Failure, QuakeStatus, guard};

/// The bytes in a light table: 64 rows of 256 colours.
pub const QUAKE_COLORMAP_SIZE: usize = 16384;
const _: () = assert!(QUAKE_COLORMAP_SIZE == size_of::<Colormap>());

/// A model at a place. Numbers that are out of range are harmless: a missing frame or skin means the first, and an
/// entity whose origin is not finite is left out.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeRenderEntity {
    /// What it looks like. With NULL it is left out.
    pub model: *const QuakeRenderModel,
    /// Where it is.
    pub origin: [f32; 3],
    /// Its pitch, yaw and roll.
    pub angles: [f32; 3],
    /// Its pose or picture. For a brush model, any frame but 0 picks the textures' other animation.
    pub frame: i32,
    /// Which of an alias model's skins it wears.
    pub skin: i32,
    /// Seconds added to the time, for the animation of frame groups and skin groups.
    pub sync: f32,
    /// The frame that an alias model is moving from.
    pub previous_frame: i32,
    /// How far it has come: 0 shows `previous_frame`, and 1 (the default) shows `frame`.
    pub blend: f32,
    /// From 0, unseen, to 1 (the default), solid.
    pub opacity: f32,
    /// Its size, 1 (the default) being the model's own.
    pub scale: f32,
    /// NULL, or an alias model's own light table of QUAKE_COLORMAP_SIZE bytes: see quake_colormap_recolor.
    pub colors: *const u8,
    /// An alias model's own skin, as palette indices. It is used if it is as large as the model's skins.
    pub skin_pixels: *const u8,
    /// The bytes in `skin_pixels`, or 0 for none.
    pub skin_size: usize,
}

impl QuakeRenderEntity {
    /// `None` if it has no model.
    #[inline]
    pub(super) unsafe fn entity<'a>(&self) -> Result<Option<Entity<'a>>, Failure> {
        // SAFETY: the caller's promise.
        let (model, colors, skin_pixels) = unsafe {
            (
                optional(self.model, "model")?,
                optional(self.colors.cast::<Colormap>(), "colors")?,
                slice(self.skin_pixels, self.skin_size, "skin_pixels")?,
            )
        };
        let &Self { origin, angles, frame, skin, sync, previous_frame, blend, opacity, scale, .. } = self;
        Ok(model.map(|QuakeRenderModel(model)| Entity {
            model,
            origin: origin.into(),
            angles: angles.into(),
            frame,
            skin,
            sync,
            previous_frame,
            blend,
            opacity,
            scale,
            colors,
            skin_pixels: (!skin_pixels.is_empty()).then_some(skin_pixels),
        }))
    }
}

/// `model`, which may be NULL, at the origin: unturned and solid, in its first frame and skin.
#[unsafe(no_mangle)]
pub extern "C" fn quake_render_entity_default(model: *const QuakeRenderModel) -> QuakeRenderEntity {
    let Entity { origin, angles, frame, skin, sync, previous_frame, blend, opacity, scale, .. } =
        Entity::new((), Vec3::ZERO);
    QuakeRenderEntity {
        model,
        origin: origin.to_array(),
        angles: angles.to_array(),
        frame,
        skin,
        sync,
        previous_frame,
        blend,
        opacity,
        scale,
        colors: null(),
        skin_pixels: null(),
        skin_size: 0,
    }
}

/// Writes the light table of `gfx/colormap.lmp`, with a player's shirt and trousers recoloured, to the
/// QUAKE_COLORMAP_SIZE bytes of `colors`. `top` and `bottom` are rows of the palette, 0 to 15.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_colormap_recolor(
    colormap: *const u8,
    colormap_size: usize,
    top: u8,
    bottom: u8,
    colors: *mut u8,
) -> QuakeStatus {
    // SAFETY: the header's rules. The input is done with before the output is taken, so the two may be one.
    guard(|| unsafe {
        let recolored = player_colors(colormap_in(colormap, colormap_size)?, top, bottom);
        output(colors.cast::<Colormap>(), "colors")?.write(recolored);
        Ok(())
    })
}

/// Where a monster stands after one of its steps, which come ten times a second.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeStep {
    /// Its position.
    pub origin: [f32; 3],
    /// Its pitch, yaw and roll.
    pub angles: [f32; 3],
}

/// The place `blend` (0 to 1) of the way from `step` to `next`, turning the short way round. A teleport is not blended.
#[unsafe(no_mangle)]
pub extern "C" fn quake_step_towards(step: QuakeStep, next: QuakeStep, blend: f32) -> QuakeStep {
    let [step, next] = [step, next].map(|step| Step { origin: step.origin.into(), angles: step.angles.into() });
    let Step { origin, angles } = step.towards(next, blend);
    QuakeStep { origin: origin.to_array(), angles: angles.to_array() }
}
