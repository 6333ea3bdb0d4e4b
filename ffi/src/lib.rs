//! libquake's C ABI. It converts between C's types and the crates', and has no logic of its own.
//!
//! The rules that hold for every function are stated once, at the top of `include/quake.h` (from `ffi/preamble.h`).
//! They are also the safety contract of each `unsafe` function here.
//!
//! C programs use the header. The same calls from Rust:
//!
//! ```
//! # #[cfg(feature = "collision")] {
//! use quake::collision::map::{quake_collision_map_free, quake_collision_map_load};
//! use quake::{simd::QUAKE_SIMD_AUTO, status::QUAKE_OK};
//! use std::ptr::null_mut;
//!
//! let (file, mut map) = (quake_sample::MAP, null_mut());
//! unsafe {
//!     assert_eq!(quake_collision_map_load(file.as_ptr(), file.len(), QUAKE_SIMD_AUTO, &mut map, null_mut()), QUAKE_OK);
//!     quake_collision_map_free(map);
//! }
//! # }
//! ```
#![no_std]
#![allow(unsafe_code, clippy::missing_safety_doc)]
// No one subsystem uses all of the shared helpers.
#![cfg_attr(not(feature = "full"), allow(dead_code))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod call;
/// cbindgen:ignore
#[cfg(all(feature = "bare-metal", not(feature = "std")))]
mod host;
mod pointer;
pub mod simd;
pub mod status;

#[cfg(feature = "collision")]
pub mod collision;
#[cfg(feature = "formats")]
pub mod formats;
#[cfg(feature = "mixer")]
pub mod mixer;
#[cfg(feature = "pmove")]
pub mod pmove;
#[cfg(feature = "quake2")]
pub mod quake2;
#[cfg(feature = "renderer")]
pub mod renderer;
