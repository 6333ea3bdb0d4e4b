//! Reading files.

pub mod bsp;
pub mod entities;
pub mod palette;
