//! Files. A reader takes a file's bytes, and returns the keyword arguments of one of the package's dataclasses.

pub mod archives;
pub mod bsp;
pub mod demo;
pub mod entities;
pub mod media;
pub mod models;
pub mod quake2;
pub mod tables;

mod mesh;
mod message;
