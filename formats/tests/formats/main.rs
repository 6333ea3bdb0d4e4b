//! The formats, through the public API.

mod maps;
mod wav;
