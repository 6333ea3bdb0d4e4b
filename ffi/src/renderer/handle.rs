//! Making a renderer, and drawing with it.

use alloc::vec::Vec;
use core::ffi::c_char;

use quake_renderer_soft::{Entity, Renderer};

use super::frame::{QuakeFrame, QuakeFrameOutcome};
use super::jobs::QuakeJobs;
use super::map::QuakeRenderMap;
use super::options::QuakeRenderOptions;
use super::target::QuakeTarget;
use super::{colormap_in, failure, palette_in};
use crate::call::get;
use crate::pointer::{borrow, borrow_mut, descriptor, free_handle, into_handle, optional, output, slice, string};
use crate::status::{QuakeError, QuakeStatus, guard, guard_explaining};

/// Draws frames. It holds working state only, which grows with the frames that it draws: once it has drawn one, it
/// allocates nothing to draw one like it. One thread at a time may use it.
pub struct QuakeRenderer {
    renderer: Renderer,
    /// As the host gave them.
    options: QuakeRenderOptions,
    /// Room for a frame's entities. It is empty between calls, so the lifetime is never relied on.
    entities: Vec<Entity<'static>>,
}

/// Makes a renderer, with a copy of the bytes of `gfx/palette.lmp` and `gfx/colormap.lmp`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_renderer_new(
    options: *const QuakeRenderOptions,
    palette: *const u8,
    palette_size: usize,
    colormap: *const u8,
    colormap_size: usize,
    renderer: *mut *mut QuakeRenderer,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (options, handle) = (*descriptor(options, "options")?, output(renderer, "renderer")?);
            let (palette, colormap) = (palette_in(palette, palette_size)?, colormap_in(colormap, colormap_size)?);
            let renderer = Renderer::new(palette, colormap, options.options()?);
            handle.write(into_handle(QuakeRenderer { renderer, options, entities: Vec::new() }));
            Ok(())
        })
    }
}

/// Frees a renderer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_renderer_free(renderer: *mut QuakeRenderer) {
    // SAFETY: the header's rules.
    unsafe { free_handle(renderer) }
}

/// Gets the options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_renderer_options(
    renderer: *const QuakeRenderer,
    options: *mut QuakeRenderOptions,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(renderer, options, |handle| Ok(handle.options)) }
}

/// Changes the options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_renderer_set_options(
    renderer: *mut QuakeRenderer,
    options: *const QuakeRenderOptions,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (handle, options) = (borrow_mut(renderer, "renderer")?, descriptor(options, "options")?);
            handle.renderer.set_options(options.options()?);
            handle.options = *options;
            Ok(())
        })
    }
}

/// Forgets all lit surfaces. This is for measuring: no picture ever needs it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_renderer_clear_cache(renderer: *mut QuakeRenderer) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        unsafe { borrow_mut(renderer, "renderer") }?.renderer.clear_cache();
        Ok(())
    })
}

/// A light style's value at `time`, for `QuakeFrame.styles`. `pattern` ends in a NUL, and has a letter for each tenth
/// of a second, from `a` (0) through `m` (264) to `z`. An empty one is 256. See QUAKE_FEATURE_GLIDING_STYLES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_renderer_style_value(
    renderer: *const QuakeRenderer,
    pattern: *const c_char,
    time: f64,
    value: *mut i32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(renderer, value, |handle| Ok(handle.renderer.options().style_value(string(pattern, "pattern")?, time)))
    }
}

/// Fills `values`, which has room for QUAKE_LIGHT_STYLES, for a host that runs no game code: the patterns are those
/// that Quake's own has as the level begins. Torches flicker, and lights that wait for a switch are off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_renderer_style_values(
    renderer: *const QuakeRenderer,
    map: *const QuakeRenderMap,
    time: f64,
    values: *mut i32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(renderer, values.cast(), |handle| Ok(handle.renderer.options().style_values(&borrow(map, "map")?.0, time)))
    }
}

/// Draws a frame, on the threads of `jobs` or, if that is NULL, on the calling one. The picture is the same for any
/// number of threads. `outcome` may be NULL. A buffer that is too small for the view's rectangle gives
/// QUAKE_ERROR_BUFFER, and the target is untouched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_renderer_draw(
    renderer: *mut QuakeRenderer,
    frame: *const QuakeFrame,
    jobs: *const QuakeJobs,
    target: *const QuakeTarget,
    outcome: *mut QuakeFrameOutcome,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let (handle, frame) = (borrow_mut(renderer, "renderer")?, descriptor(frame, "frame")?);
            let mut target = descriptor(target, "target")?.target()?;
            let outcome = (!outcome.is_null()).then(|| output(outcome, "outcome")).transpose()?;

            // Taken out of the handle, so that a failure leaves nothing of the caller's in it.
            let mut entities = core::mem::take(&mut handle.entities);
            for entity in slice(frame.entities, frame.entity_count, "entities")? {
                entities.extend(entity.entity()?);
            }
            let frame = frame.frame(&entities)?;
            let drawn = match optional(jobs, "jobs")? {
                Some(jobs) => handle.renderer.draw_with(&frame, &mut target, &jobs.host()?),
                None => handle.renderer.draw(&frame, &mut target),
            };
            entities.clear();
            handle.entities = entities;

            let drawn = drawn.map_err(failure)?;
            if let Some(outcome) = outcome {
                outcome.write(drawn.into());
            }
            Ok(())
        })
    }
}
