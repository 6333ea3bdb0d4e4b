//! Quake II's formats.

pub mod bsp;
mod flags;

pub use bsp::Bsp;
pub use flags::{Contents, SurfaceFlags};
