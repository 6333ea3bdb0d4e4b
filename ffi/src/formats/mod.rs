//! Reading files.

pub mod bsp;
pub mod bytes;
pub mod dem;
pub mod doom;
pub mod entities;
pub mod mdl;
pub mod pak;
pub mod palette;
pub mod picture;
pub mod spr;
pub mod wad;
