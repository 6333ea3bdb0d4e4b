//! A frame from start to finish: what is drawn where, in which order, and by which job.

mod draw_list;
mod faces;
mod framing;
mod painting;
mod present;
mod scene;
mod stages;

use alloc::vec::Vec;

use quake_formats::bsp::Contents;
use quake_formats::palette::{Colormap, Palette};

pub use scene::{EntityId, Scene};

use crate::assets::tame;
use crate::pixel::{ChannelOrder, Ink, Pixel};
use crate::raster::{NARROWEST_ROW, Rows};
use crate::{Error, Features, Frame, Jobs, Light, OneThread, Options, Outcome, Pixels, Rect, Target};
use framing::Framing;
use present::Presenter;
use stages::Stages;

/// Unless the host sets a budget, the surface cache starts at this plus four times the colour buffer.
const BASE_CACHE_BYTES: usize = 224 << 10;
/// For the large faces of today's maps it then grows to hold any one frame, up to this. The classic preset stays small.
const CACHE_GROWTH_LIMIT: usize = 16 << 20;

/// Draws frames. It holds working state only, so one [`Map`](crate::Map) can serve any number of renderers.
pub struct Renderer {
    options: Options,
    /// The size of the pixels that the surface cache holds.
    pixel_size: usize,
    stages: Stages,
    presenter: Presenter,
    /// Colour and depth, for a scene that is not drawn straight into the target.
    offscreen: (Vec<u32>, Vec<u16>),
    /// The frame's lights and those of the flames.
    lights: Vec<Light>,
}

impl Renderer {
    /// A renderer with a copy of the game's palette and light table. Its buffers grow with the frames that it draws.
    pub fn new(palette: &Palette, colormap: &Colormap, options: Options) -> Self {
        Self {
            options,
            pixel_size: 0,
            stages: Stages::new(Ink::new(palette, colormap)),
            presenter: Presenter::default(),
            offscreen: Default::default(),
            lights: Vec::new(),
        }
    }

    /// How it draws.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes how it draws.
    pub fn set_options(&mut self, options: Options) {
        if options.features != self.options.features {
            self.clear_cache();
        }
        self.options = options;
    }

    /// Forgets all lit surfaces. This is for measuring: no picture ever needs it.
    pub fn clear_cache(&mut self) {
        self.stages.cache.clear();
    }

    /// Draws a frame on the calling thread.
    pub fn draw(&mut self, frame: &Frame, target: &mut Target) -> Result<Outcome, Error> {
        self.draw_with(frame, target, &OneThread)
    }

    /// Draws a frame on the threads of a job system. The picture is the same for any number of them.
    pub fn draw_with(&mut self, frame: &Frame, target: &mut Target, jobs: &dyn Jobs) -> Result<Outcome, Error> {
        frame.view.check()?;
        if frame.statics.is_some_and(|statics| !statics.belong_to(frame.map)) {
            return Err(Error::ForeignStatics);
        }
        let (rect, stride) = (frame.view.rect, target.color_stride);
        let depth = rows_of("depth", target.depth, target.depth_stride, rect)?;
        Ok(match &mut target.color {
            Pixels::Indexed(color) => {
                self.draw_into(frame, ChannelOrder::Rgb, rows_of("colour", color, stride, rect)?, depth, jobs)
            }
            Pixels::Rgba(color) => {
                self.draw_into(frame, ChannelOrder::Rgb, rows_of("colour", color, stride, rect)?, depth, jobs)
            }
            Pixels::Bgra(color) => {
                self.draw_into(frame, ChannelOrder::Bgr, rows_of("colour", color, stride, rect)?, depth, jobs)
            }
        })
    }

    fn draw_into<P: Pixel>(
        &mut self,
        frame: &Frame,
        order: ChannelOrder,
        mut color: Rows<P>,
        mut depth: Rows<u16>,
        jobs: &dyn Jobs,
    ) -> Outcome {
        if (self.pixel_size, self.stages.ink.order) != (size_of::<P>(), order) {
            self.pixel_size = size_of::<P>();
            self.stages.ink.set_order(order);
            self.clear_cache();
        }
        let Self { options, stages, presenter, offscreen, lights, .. } = self;

        let eye = frame.origin.map(tame);
        let contents = frame.map.contents(eye);
        let warp = frame.view.warp.filter(|_| contents <= Contents::WATER.0);
        let framing = Framing::new(options, &frame.view, warp, frame.time);
        let lights = if options.has(Features::FLAME_FLICKER) {
            lights.clear();
            lights.extend_from_slice(frame.lights);
            crate::lighting::add_flame_lights(&frame.map.data().setting.flames, eye, frame.time, lights);
            lights
        } else {
            frame.lights
        };
        let scene = Scene::new(frame, options, &framing, eye, lights);

        let pixels = framing.rect.width as usize * framing.rect.height as usize;
        let usual_bytes = BASE_CACHE_BYTES.saturating_add(pixels.saturating_mul(4 * size_of::<P>()));
        let limit = if options.features.is_empty() { 0 } else { CACHE_GROWTH_LIMIT };
        let automatic = usual_bytes..usual_bytes.max(limit).max(size_of_val(stages.cache.words()));
        stages.cache.set_budget(options.cache_bytes.map_or(automatic, |bytes| bytes..bytes));

        let counts = match &framing.stretch {
            None => stages.run(&scene, &mut color, &mut depth, jobs),
            Some(stretch) => {
                let rows = presenter.plan(stretch, framing.rect, frame.view.rect);
                let stride = (framing.rect.right() as usize + NARROWEST_ROW as usize).next_multiple_of(4);
                let (len, columns) = (stride * rows.len(), 0..stride as i32);
                offscreen.0.resize(offscreen.0.len().max(len * size_of::<P>() / 4), 0);
                offscreen.1.resize(offscreen.1.len().max(len), 0);
                let values = bytemuck::cast_slice_mut(&mut offscreen.0);
                let mut own_color = Rows { values, stride, rows: rows.clone(), columns: columns.clone() };
                let mut own_depth = Rows { values: &mut offscreen.1, stride, rows, columns };
                let counts = stages.run(&scene, &mut own_color, &mut own_depth, jobs);
                presenter.present((&own_color, &own_depth), (&mut color, &mut depth), jobs);
                counts
            }
        };
        Outcome { axes: scene.camera.axes, contents, warped: warp.is_some(), ..counts }
    }
}

impl core::fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("Renderer").field("options", &self.options).finish_non_exhaustive()
    }
}

/// The rows of `rect` in one of the host's buffers.
fn rows_of<'a, T>(name: &'static str, buffer: &'a mut [T], stride: usize, rect: Rect) -> Result<Rows<'a, T>, Error> {
    rect.check_buffer(name, buffer.len(), stride)?;
    let (rows, columns) = (rect.y as i32..rect.bottom() as i32, rect.x as i32..rect.right() as i32);
    Ok(Rows { values: &mut buffer[rect.y as usize * stride..], stride, rows, columns })
}

/// Rows to a band: enough to spread the cost of each surface, and few enough for the second-level cache and to give
/// every thread several bands.
fn band_height<T>(rows: &Rows<T>, threads: usize) -> usize {
    const MOST_BYTES: usize = 128 << 10;
    let for_cache = (MOST_BYTES / (rows.columns.len() * size_of::<T>())).max(32);
    let for_threads = if threads > 1 { rows.rows.len().div_ceil(3 * threads) } else { usize::MAX };
    for_cache.min(for_threads).next_multiple_of(crate::kernel::MAX_LANES)
}
