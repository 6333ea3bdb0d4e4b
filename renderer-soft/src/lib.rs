//! Quake's software renderer, pixel for pixel: a scene in, colour and depth out.
//!
//! - With [`Options::classic`], an indexed target gets the very pixels and depths of id's WinQuake.
//! - The bits are the same on every CPU, [`SimdLevel`] and number of threads, and with any size of cache.
//! - No scene or file panics, hangs or reads out of bounds, and no limit drops geometry.
//! - A renderer that has drawn a frame allocates nothing to draw one like it, once each thread has had its turn.
//! - `no_std` with `alloc`: no globals, files, clocks or threads of its own. The only `unsafe` is in one small module.
//!
//! ```
//! use quake_formats::bsp::Bsp;
//! use quake_formats::palette::{Colormap, Palette};
//! use quake_renderer_soft::{Frame, Map, Options, Pixels, Renderer, Target, View};
//!
//! let map = Map::new(&Bsp::parse(quake_sample::MAP)?);
//! let (palette, colormap) = (Palette::parse(quake_sample::PALETTE)?, Colormap::parse(quake_sample::COLORMAP)?);
//! let mut renderer = Renderer::new(palette, colormap, Options::default());
//!
//! let (mut color, mut depth) = (vec![0; 640 * 360], vec![0; 640 * 360]);
//! let mut target = Target::new(Pixels::Rgba(&mut color), &mut depth, 640);
//! let outcome = renderer.draw(&Frame::new(&map, View::new(640, 360)), &mut target)?;
//! assert!(outcome.visible_faces > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]

extern crate alloc;

#[cfg(target_endian = "big")]
compile_error!("the kernels take the halves of a word to be in little-endian order");

// What the host brings.
mod assets;
mod error;
mod jobs;
mod scene;

// The stages, in order.
mod geometry;

mod scan;

mod lighting;
mod models;

mod raster;

// What comes after a frame.
mod canvas;
mod display;

// What joins them, and what they share.
mod camera;
mod colors;
mod kernel;
mod pipeline;
mod pixel;

pub use assets::{Map, MapExtras, Model, ModelKind, Skybox, Statics};
pub use canvas::Canvas;
pub use display::{DisplayPalette, DisplayPixels, Flash};
pub use error::Error;
#[cfg(feature = "rayon")]
pub use jobs::Rayon;
pub use jobs::{Jobs, OneThread};
pub use pipeline::Renderer;
pub use quake_simd::SimdLevel;
pub use scene::{
    Atmosphere, Entity, Features, Fog, Frame, LIGHT_STYLES, Layout, Light, MAX_SCREEN_SIZE, MAX_STRIDE, Options,
    Outcome, Particle, Perspective, Pixels, Rect, Step, Target, View, Warp, Window, gliding_style_value, player_colors,
    style_value,
};
