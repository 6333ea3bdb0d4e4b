//! Movement.

pub mod entity;
pub mod motion;
pub mod mvdsv;
pub mod player;
pub mod push;
pub mod quakeworld;
pub mod server;
pub mod surroundings;
