//! Maps, prepared for drawing.

use quake_formats::bsp::Bsp;
use quake_formats::entities::Entities;
use quake_formats::lit::Lit;
use quake_renderer_soft::{LIGHT_STYLES, Map, MapExtras};

use super::model::QuakeRenderModel;
use super::palette_in;
use crate::call::{get, read};
use crate::collision::types::QuakeContents;
use crate::formats::bytes::QuakeBytes;
use crate::pointer::{borrow, descriptor, free_handle, into_handle, slice};
use crate::status::{Failure, QUAKE_ERROR_NOT_FOUND, QuakeError, QuakeStatus};

/// A map, prepared for drawing. It never changes, so any number of renderers and threads can share it.
pub struct QuakeRenderMap(pub(super) Map);

/// What can come with a map from other files. A file of no bytes is absent, as all are by default.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeRenderMapExtras {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// A `.lit` file: coloured light, in place of the map's own. One made for another map is an error.
    pub lit: QuakeBytes,
    /// An `.ent` file: entities, in place of the map's own.
    pub entities: QuakeBytes,
    /// The `gfx/palette.lmp` to convert textures to, if they bring palettes of their own as Half-Life's do.
    pub palette: QuakeBytes,
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

/// No other files.
#[unsafe(no_mangle)]
pub extern "C" fn quake_render_map_extras_default() -> QuakeRenderMapExtras {
    let (size, absent) = (size_of::<QuakeRenderMapExtras>() as u32, QuakeBytes::default());
    QuakeRenderMapExtras { size, lit: absent, entities: absent, palette: absent, reserved: [0; 8] }
}

fn prepare(bsp: &[u8], lit: &[u8], entities: &[u8], extras: MapExtras) -> quake_formats::Result<Map> {
    let bsp = Bsp::parse(bsp)?;
    let lightmaps = (!lit.is_empty()).then(|| bsp.lightmaps().with_lit(Lit::parse(lit)?)).transpose()?;
    let entities = (!entities.is_empty()).then(|| Entities::parse(entities)).transpose()?;
    Ok(Map::with_extras(&bsp, MapExtras { lightmaps: lightmaps.as_ref(), entities: entities.as_ref(), ..extras }))
}

/// Prepares a BSP file. `extras` may be NULL. The handle needs none of the bytes afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_render_map_load(
    bytes: *const u8,
    size: usize,
    extras: *const QuakeRenderMapExtras,
    map: *mut *mut QuakeRenderMap,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        read(bytes, size, map, error, |bsp| {
            let QuakeRenderMapExtras { lit, entities, palette, .. } =
                if extras.is_null() { quake_render_map_extras_default() } else { *descriptor(extras, "extras")? };
            let lit = slice(lit.data, lit.size, "lit")?;
            let entities = slice(entities.data, entities.size, "entities")?;
            let palette = (palette.size != 0).then(|| palette_in(palette.data, palette.size)).transpose()?;
            let map = prepare(bsp, lit, entities, MapExtras { palette, ..MapExtras::default() });
            Ok(into_handle(QuakeRenderMap(map.map_err(Failure::format)?)))
        })
    }
}

/// Frees a map. Its models and statics keep what they need of it, and may be freed before or after.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_render_map_free(map: *mut QuakeRenderMap) {
    // SAFETY: the header's rules.
    unsafe { free_handle(map) }
}

/// What a map holds. quake_frame_default gives its start and its atmosphere.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeRenderMapInfo {
    /// The name of the skybox that it asks for, or no bytes. It lasts as long as the handle.
    pub skybox_name: QuakeBytes,
    /// The number of brush models, the world included.
    pub models: u32,
}

/// Describes a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_render_map_info(
    map: *const QuakeRenderMap,
    info: *mut QuakeRenderMapInfo,
) -> QuakeStatus {
    let describe = |QuakeRenderMap(map): &QuakeRenderMap| {
        let skybox_name = map.skybox_name().unwrap_or_default().into();
        Ok(QuakeRenderMapInfo { skybox_name, models: map.model_count() as u32 })
    };
    // SAFETY: the header's rules.
    unsafe { get(map, info, describe) }
}

/// Makes a handle, which the caller frees, for the brush model that entities name as `*index`. Number 0 is the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_render_map_model(
    map: *const QuakeRenderMap,
    index: u32,
    model: *mut *mut QuakeRenderModel,
) -> QuakeStatus {
    let find = |QuakeRenderMap(map): &QuakeRenderMap| match map.model(index as usize) {
        Some(model) => Ok(into_handle(QuakeRenderModel(model))),
        None => Err(Failure::new(QUAKE_ERROR_NOT_FOUND, "the map has no such model")),
    };
    // SAFETY: the header's rules.
    unsafe { get(map, model, find) }
}

/// The contents at `point`, which is three floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_render_map_contents(
    map: *const QuakeRenderMap,
    point: *const f32,
    contents: *mut QuakeContents,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(map, contents, |map| Ok(map.0.contents(*borrow(point.cast(), "point")?))) }
}

/// The light that a model at `point`, which is three floats, gets from the floor below it: 128 is normal. `styles` has
/// QUAKE_LIGHT_STYLES values, as in a frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_render_map_light_at(
    map: *const QuakeRenderMap,
    point: *const f32,
    styles: *const i32,
    light: *mut i32,
) -> QuakeStatus {
    let styles = styles.cast::<[i32; LIGHT_STYLES]>();
    // SAFETY: the header's rules.
    unsafe { get(map, light, |map| Ok(map.0.light_at(*borrow(point.cast(), "point")?, borrow(styles, "styles")?))) }
}
