//! What is set up once for a level: static entities and the skybox.

use quake_renderer_soft::{Skybox, Statics};

use super::entity::QuakeRenderEntity;
use super::map::QuakeRenderMap;
use super::{failure, palette_in};
use crate::call::get;
use crate::formats::picture::QuakePicture;
use crate::pointer::{borrow, borrow_mut, free_handle, into_handle, output, slice};
use crate::status::{QuakeError, QuakeStatus, guard, guard_explaining};

/// Entities that never move, such as torches. Each is drawn when a leaf that it touches is in view. Any number of
/// renderers can draw them at once, while none is being added.
pub struct QuakeStatics(pub(super) Statics);

/// Makes an empty set of statics, for frames of `map`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_statics_new(map: *const QuakeRenderMap, statics: *mut *mut QuakeStatics) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(map, statics, |map| Ok(into_handle(QuakeStatics(Statics::new(&map.0))))) }
}

/// Frees a set of statics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_statics_free(statics: *mut QuakeStatics) {
    // SAFETY: the header's rules.
    unsafe { free_handle(statics) }
}

/// Adds a copy of an entity, without any light table or skin of its own. Its model may be freed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_statics_add(
    statics: *mut QuakeStatics,
    entity: *const QuakeRenderEntity,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (statics, entity) = unsafe { (borrow_mut(statics, "statics")?, borrow(entity, "entity")?.entity()?) };
        if let Some(entity) = entity {
            statics.0.add(&entity);
        }
        Ok(())
    })
}

/// How many entities have been added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_statics_count(statics: *const QuakeStatics, count: *mut usize) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(statics, count, |statics| Ok(statics.0.len())) }
}

/// Six pictures of the distance, shown in place of a map's sky. Any number of renderers and threads can share it.
pub struct QuakeSkybox(pub(super) Skybox);

/// Prepares a copy of six `sides` with four bytes a pixel, as quake_tga_picture gives them. They are in the order rt,
/// lf, bk, ft, up, dn: for the name `dusk`, the first is `gfx/env/duskrt.tga`. All are brought to the size of the
/// largest, up to 4096. Indexed targets get the nearest colours of `palette`, the bytes of `gfx/palette.lmp`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_skybox_new(
    sides: *const QuakePicture,
    palette: *const u8,
    palette_size: usize,
    skybox: *mut *mut QuakeSkybox,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (palette, skybox) = (palette_in(palette, palette_size)?, output(skybox, "skybox")?);
            let mut pictures = [Default::default(); 6];
            for (picture, side) in pictures.iter_mut().zip(slice(sides, 6, "sides")?) {
                let count = (side.width as usize).saturating_mul(side.height as usize);
                *picture = (side.width, side.height, slice(side.pixels.cast(), count, "pixels")?);
            }
            skybox.write(into_handle(QuakeSkybox(Skybox::new(pictures, palette).map_err(failure)?)));
            Ok(())
        })
    }
}

/// Frees a skybox.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_skybox_free(skybox: *mut QuakeSkybox) {
    // SAFETY: the header's rules.
    unsafe { free_handle(skybox) }
}
