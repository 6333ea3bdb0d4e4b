//! What the fuzz targets share.

mod controls;
mod drawing;

pub use controls::Controls;
pub use drawing::{draw_map, draw_model};
