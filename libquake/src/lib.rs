//! Quake's subsystems, with the same bits as id's code. Each module is a `no_std` crate that also works alone.
//!
//! This drops a player into the built-in level, and draws what they see on landing:
//!
//! ```
//! use libquake::collision::CollisionMap;
//! use libquake::formats::bsp::Bsp;
//! use libquake::formats::palette::{Colormap, Palette};
//! use libquake::pmove::quakeworld::{self, Command, Obstacles, Settings, State};
//! use libquake::renderer::{Frame, Map, Options, Pixels, Renderer, Target, View};
//!
//! let solid = CollisionMap::load(quake_sample::MAP)?;
//! let world = Obstacles::new(solid.world(), &[]);
//! let mut player = State { origin: quake_sample::START.into(), ..State::default() };
//! let (wait, settings) = (Command { msec: 13, ..Command::default() }, Settings::default());
//! assert!((0..77).any(|_| quakeworld::run(&mut player, &wait, &settings, &world).ground.is_some()));
//!
//! let map = Map::new(&Bsp::parse(quake_sample::MAP)?);
//! let mut frame = Frame::new(&map, View::new(640, 360));
//! frame.origin = player.origin;
//!
//! let (palette, colormap) = (Palette::parse(quake_sample::PALETTE)?, Colormap::parse(quake_sample::COLORMAP)?);
//! let mut renderer = Renderer::new(palette, colormap, Options::default());
//! let (mut color, mut depth) = (vec![0; 640 * 360], vec![0; 640 * 360]);
//! let outcome = renderer.draw(&frame, &mut Target::new(Pixels::Rgba(&mut color), &mut depth, 640))?;
//! assert!(outcome.visible_faces > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! All but `rayon` are on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `formats`, `collision`, `pmove`, `mixer`, `renderer` | The module of that name |
//! | `std` | To `formats`: reading a game's folders and archives from disk |
//! | `tga` | To `formats`: TGA pictures |
//! | `rayon` | To `renderer`: drawing on Rayon's threads |
#![no_std]

#[cfg(feature = "collision")]
pub use quake_collision as collision;
#[cfg(feature = "formats")]
pub use quake_formats as formats;
pub use quake_math as math;
#[cfg(feature = "mixer")]
pub use quake_mixer as mixer;
#[cfg(feature = "pmove")]
pub use quake_pmove as pmove;
#[cfg(feature = "renderer")]
pub use quake_renderer_soft as renderer;
pub use quake_simd as simd;

// Cargo says where the README is, since packaging moves it.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
