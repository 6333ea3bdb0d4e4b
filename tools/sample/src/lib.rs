//! libquake's built-in level, The Drowned Abbey, with every file that it needs. Tests and examples use it, so they
//! need no game data. The same files lie loose in this crate's `game` folder.
//!
//! It promises:
//! - no `std`, no dependencies, and under 500 KB of data;
//! - a camera that moves straight from each stop of [`TOUR`] to the next, and from the last to the first, never
//!   enters a wall.
//!
//! ```
//! assert_eq!(quake_sample::file("maps/sample.bsp"), Some(quake_sample::MAP));
//! assert_eq!(quake_sample::PALETTE.len(), 256 * 3);
//! ```
#![no_std]

extern crate alloc;

mod files;
pub mod quake2;
mod tour;

pub use files::*;
pub use tour::{START, Stop, TOUR};
