//! Checked zero-copy readers and writers for Quake's file formats.
//!
//! - `no_std` with `alloc`, and no `unsafe`. Readers take unaligned bytes and borrow them.
//! - No input panics, hangs or causes an allocation out of proportion to its size.
//! - Parsing checks every index, count and depth once, so what it returns can be read without further checks.
//! - A file that cannot be used gives an [`Error`] that names the part, its index and the cause. Damage that engines
//!   tolerate is worked around as they do, and listed in the view's [`Warnings`].
//!
//! ```
//! use quake_formats::bsp::Bsp;
//!
//! let map = Bsp::parse(quake_sample::MAP)?;
//! let start = map.entities()?.of_class("info_player_start").map(|entity| entity.origin()).next();
//! assert!(start.is_some() && map.mesh()?.triangles.len() > map.faces().len());
//!
//! let error = Bsp::parse(&quake_sample::MAP[..100]).unwrap_err();
//! assert_eq!(error.to_string(), "BSP header: cut short: needs 124 bytes, but there are 100");
//! # Ok::<(), quake_formats::Error>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod animation;
pub mod bsp;
pub mod bspx;
pub mod dem;
pub mod doom;
pub mod entities;
mod error;
#[cfg(feature = "std")]
mod file_error;
pub mod file_name;
pub mod lightmap;
pub mod lit;
pub mod lmp;
pub mod mdl;
pub mod mesh;
pub mod pak;
pub mod palette;
pub mod quake2;
pub mod read;
#[cfg(feature = "std")]
pub mod search;
pub mod spr;
pub mod texture;
#[cfg(feature = "tga")]
pub mod tga;
pub mod vis;
pub mod wad;
mod warnings;
pub mod wav;
mod write;

pub use animation::{Animated, SyncType, member_at};
pub use error::{Cause, Error, Part, Result};
#[cfg(feature = "std")]
pub use file_error::FileError;
pub use warnings::Warnings;
