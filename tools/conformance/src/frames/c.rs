//! Frames through the functions of `quake.h`.
// Every call passes live handles, and pointers to values and slices that outlive it.
#![expect(clippy::undocumented_unsafe_blocks)]

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicPtr, Ordering};

use anyhow::{Context, Result};
use quake::renderer::{entity::*, frame::*, handle::*, jobs::*, map::*, model::*};
use quake::renderer::{options::*, scenery::*, target::*, view::*};
use quake::status::{QuakeError, QuakeStatus};
use quake_renderer_soft::{Jobs, Rayon};

use super::script::{self, ModelSource, Script};
use super::{Player, Screen};
use crate::options::Options;
use crate::suite::{c_call, c_status};

/// A handle, and the function that frees it.
struct Owned<T>(*mut T, unsafe extern "C" fn(*mut T));

impl<T> Owned<T> {
    fn new(
        free: unsafe extern "C" fn(*mut T),
        make: impl FnOnce(*mut *mut T, *mut QuakeError) -> QuakeStatus,
    ) -> Result<Self> {
        let mut handle = null_mut();
        c_call(|error| make(&raw mut handle, error))?;
        Ok(Self(handle, free))
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        unsafe { self.1(self.0) }
    }
}

struct Assets {
    map: Owned<QuakeRenderMap>,
    models: Vec<Owned<QuakeRenderModel>>,
    player_colors: BTreeMap<[u8; 2], Vec<u8>>,
}

impl Assets {
    fn load(script: &Script) -> Result<Self> {
        let map = Owned::new(quake_render_map_free, |map, error| unsafe {
            quake_render_map_load(script.map.as_ptr(), script.map.len(), null(), map, error)
        })?;
        let model = |source: &ModelSource| match source {
            ModelSource::Submodel(number) => {
                let number = u32::try_from(*number)?;
                Owned::new(quake_render_model_free, |model, _| unsafe { quake_render_map_model(map.0, number, model) })
                    .context("no such submodel")
            }
            ModelSource::File(bytes) => Owned::new(quake_render_model_free, |model, error| unsafe {
                quake_render_model_load(bytes.as_ptr(), bytes.len(), model, error)
            }),
        };
        let recolor = |[top, bottom]: [u8; 2]| {
            let (plain, mut table) = (&script.colormap, vec![0; QUAKE_COLORMAP_SIZE]);
            c_status(unsafe { quake_colormap_recolor(plain.as_ptr(), plain.len(), top, bottom, table.as_mut_ptr()) })?;
            Ok(([top, bottom], table))
        };
        Ok(Self {
            models: script.models.iter().map(model).collect::<Result<_>>()?,
            player_colors: script.player_colors().into_iter().map(recolor).collect::<Result<_>>()?,
            map,
        })
    }

    fn entity(&self, entity: &script::Entity) -> QuakeRenderEntity {
        let &script::Entity { model, origin, angles, frame, skin, sync, colors } = entity;
        let colors = colors.and_then(|colors| self.player_colors.get(&colors)).map_or(null(), Vec::as_ptr);
        let plain = quake_render_entity_default(self.models[model].0);
        QuakeRenderEntity { origin, angles, frame, skin, sync, colors, ..plain }
    }
}

/// The host's job system: the same pool as for Rust, behind C's callback.
unsafe extern "C" fn run_jobs(_context: *mut c_void, count: u32, job: QuakeJob, work: *mut c_void) {
    let work = AtomicPtr::new(work);
    Rayon.run(count as usize, &|index| unsafe { job(work.load(Ordering::Relaxed), index as u32) });
}

struct CPlayer {
    renderer: Owned<QuakeRenderer>,
    frames: Vec<QuakeFrame>,
}

impl Player for CPlayer {
    fn clear_cache(&mut self) -> Result<()> {
        c_status(unsafe { quake_renderer_clear_cache(self.renderer.0) })
    }

    fn draw(&mut self, frame: usize, screen: &mut Screen) -> Result<i32> {
        let (width, height) = (screen.stride as u32, (screen.color.len() / screen.stride) as u32);
        let (color, depth) = (screen.color.as_mut_ptr().cast(), screen.depth.as_mut_ptr());
        let target = quake_target_default(QUAKE_PIXELS_INDEXED, color, depth, width, height);
        let jobs = QuakeJobs { run: Some(run_jobs), context: null_mut(), threads: Rayon.threads() as u32 };
        let (frame, mut outcome) = (&self.frames[frame], QuakeFrameOutcome::default());
        c_call(|error| unsafe { quake_renderer_draw(self.renderer.0, frame, &jobs, &target, &mut outcome, error) })?;
        Ok(outcome.contents)
    }
}

/// Loads a script, and lends `work` a player for it.
pub fn with_player(
    script: &Script,
    options: &Options,
    work: &mut dyn FnMut(&mut dyn Player) -> Result<()>,
) -> Result<()> {
    let assets = Assets::load(script)?;
    let statics = Owned::new(quake_statics_free, |statics, _| unsafe { quake_statics_new(assets.map.0, statics) })?;
    for entity in &script.statics {
        c_status(unsafe { quake_statics_add(statics.0, &assets.entity(entity)) })?;
    }

    let light = |&script::Light { origin, radius, min }: &script::Light| QuakeLight {
        origin,
        radius,
        min_light: min,
        color: [1.0; 3],
    };
    let particle = |&(x, y, z, color): &(_, _, _, u8)| QuakeParticle { origin: [x, y, z], color: color.into() };
    let lists = script.frames.iter().map(|frame| {
        let entities = frame.entities.iter().map(|entity| assets.entity(entity));
        (entities.collect(), frame.lights.iter().map(light).collect(), frame.particles.iter().map(particle).collect())
    });
    let lists: Vec<(Vec<_>, Vec<_>, Vec<_>)> = lists.collect();
    let bare = unsafe { quake_frame_default(assets.map.0, 1, 1) };
    let frames = script.frames.iter().zip(&lists).map(|(frame, (entities, lights, particles))| {
        Ok(QuakeFrame {
            view: view(&script.views[frame.view]),
            time: frame.time,
            origin: frame.origin,
            angles: frame.angles,
            statics: statics.0,
            entities: entities.as_ptr(),
            entity_count: entities.len(),
            lights: lights.as_ptr(),
            light_count: lights.len(),
            particles: particles.as_ptr(),
            particle_count: particles.len(),
            weapon: frame.weapon.as_ref().map_or(bare.weapon, |weapon| assets.entity(weapon)),
            styles: frame.styles.as_slice().try_into().context("a frame needs 64 styles")?,
            ..bare
        })
    });

    let options = QuakeRenderOptions { simd: options.c_simd(), ..quake_render_options_classic() };
    let Script { palette, colormap, .. } = script;
    let renderer = Owned::new(quake_renderer_free, |out, error| unsafe {
        quake_renderer_new(&options, palette.as_ptr(), palette.len(), colormap.as_ptr(), colormap.len(), out, error)
    })?;
    work(&mut CPlayer { renderer, frames: frames.collect::<Result<_>>()? })
}

fn view(view: &script::View) -> QuakeView {
    let rect = |[x, y, width, height]: [u32; 4]| QuakeRect { x, y, width, height };
    let (warp_rect, warp_aspect) = view.warp.as_ref().map(|warp| (rect(warp.rect), warp.aspect)).unwrap_or_default();
    let &script::View { screen, aspect, fov_x, .. } = view;
    QuakeView { screen, rect: rect(view.rect), aspect, fov_x, warp_rect, warp_aspect, ..QuakeView::default() }
}
