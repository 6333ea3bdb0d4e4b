//! The renderer through its public interface, on the built-in level and on small maps made for each property.

mod support;

mod canvas;
mod damage;
mod determinism;
mod display;
mod entities;
mod harmless;
mod helpers;
mod lens;
mod light;
mod limits;
mod memory;
mod sky;
mod surfaces;
mod targets;
