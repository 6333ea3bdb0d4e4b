//! The formats, through the public API.

mod files;
mod maps;
mod quake2;
mod wav;
