//! Quake II: formats, collision and movement.

pub mod bsp;
pub mod map;
pub mod movement;
pub mod portals;
pub mod scene;
pub mod trace;
