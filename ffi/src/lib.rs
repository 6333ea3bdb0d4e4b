//! libquake's C ABI. It converts between C's types and the crates', and has no logic of its own.
//!
//! The rules that hold for every function are stated once, at the top of `include/quake.h` (from `ffi/preamble.h`).
//! They are also the safety contract of each `unsafe` function here.
#![no_std]
#![allow(unsafe_code, clippy::missing_safety_doc)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod pointer;
pub mod simd;
pub mod status;

pub mod collision;
pub mod formats;
pub mod mixer;
pub mod pmove;
pub mod quake2;
pub mod renderer;
