//! Quake II: formats, collision and movement.

pub mod bsp;
pub mod map;
pub mod models;
pub mod movement;
pub mod pictures;
pub mod portals;
pub mod records;
pub mod scene;
pub mod trace;
