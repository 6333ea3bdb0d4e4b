//! Collision.

pub mod body;
pub mod hull;
pub mod map;
pub mod model;
pub mod types;
pub mod world;
