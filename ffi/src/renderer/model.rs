//! Models, prepared for drawing.

use quake_formats::SyncType;
use quake_renderer_soft::{Model, ModelKind};

use crate::call::{get, load};
use crate::collision::types::QuakeBox;
use crate::pointer::free_handle;
use crate::status::{QuakeError, QuakeStatus};

/// Something that an entity can look like. It never changes, so any number of renderers and threads can share it.
pub struct QuakeRenderModel(pub(super) Model);

/// Faces of a map: a door, a lift, a box of shells.
pub const QUAKE_MODEL_BRUSH: u32 = 0;
/// Triangles with a skin: a monster, a weapon.
pub const QUAKE_MODEL_ALIAS: u32 = 1;
/// A flat picture: an explosion.
pub const QUAKE_MODEL_SPRITE: u32 = 2;

/// What a model is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeRenderModelInfo {
    /// One of the QUAKE_MODEL_* values.
    pub kind: u32,
    /// A box around it in all of its frames, in its own space.
    pub bounds: QuakeBox,
    /// The number of frames. A brush model has two: its textures' two animations.
    pub frames: u32,
    /// The number of skins: none, unless it is an alias model.
    pub skins: u32,
    /// An alias model's trails and other effects, as in its file. They are the host's to carry out.
    pub flags: u32,
    /// A flag: whether its entities should each get a random `sync`.
    pub random_sync: u32,
}

/// Prepares an MDL, SPR or BSP file. Of a map it takes the world, as for `maps/b_shell0.bsp`. The handle needs none of
/// the bytes afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_render_model_load(
    bytes: *const u8,
    size: usize,
    model: *mut *mut QuakeRenderModel,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { load(bytes, size, model, error, |bytes| Model::load(bytes).map(QuakeRenderModel)) }
}

/// Frees a model. Statics that look like it keep what they need.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_render_model_free(model: *mut QuakeRenderModel) {
    // SAFETY: the header's rules.
    unsafe { free_handle(model) }
}

/// Describes a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_render_model_info(
    model: *const QuakeRenderModel,
    info: *mut QuakeRenderModelInfo,
) -> QuakeStatus {
    let describe = |QuakeRenderModel(model): &QuakeRenderModel| {
        Ok(QuakeRenderModelInfo {
            kind: match model.kind() {
                ModelKind::Brush => QUAKE_MODEL_BRUSH,
                ModelKind::Alias => QUAKE_MODEL_ALIAS,
                ModelKind::Sprite => QUAKE_MODEL_SPRITE,
            },
            bounds: bytemuck::cast(model.bounds()),
            frames: model.frame_count() as u32,
            skins: model.skin_count() as u32,
            flags: model.flags().bits(),
            random_sync: (model.sync() == SyncType::Random).into(),
        })
    };
    // SAFETY: the header's rules.
    unsafe { get(model, info, describe) }
}
