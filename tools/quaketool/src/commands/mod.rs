//! One module for each command, with its `Arguments` and a `run` function.

mod bench;
mod check;
mod convert;
mod entities;
mod info;
mod mix;
mod pak;
mod shot;
mod tour;
mod trace;
mod wad;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Draw a map, a model or a sprite into a picture
    Shot(shot::Arguments),
    /// Time the drawing of a map from many views
    Bench(bench::Arguments),
    /// Draw a tour of the built-in level into pictures
    Tour(tour::Arguments),
    /// Describe a file of any known format
    Info(info::Arguments),
    /// Load every known file in folders and archives, and report damage
    Check(check::Arguments),
    /// Convert pictures to PNG, maps and models to glTF, and Doom's sounds to WAV
    Convert(convert::Arguments),
    /// Print or replace a map's entities
    Entities(entities::Arguments),
    /// Record a map's ambient and static sounds along a walk
    Mix(mix::Arguments),
    /// Move a box through a map, and print what stops it
    Trace(trace::Arguments),
    /// List, extract or create a PAK archive
    Pak(pak::Arguments),
    /// List, extract or create a WAD of Quake's, Half-Life's or Doom's
    Wad(wad::Arguments),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Shot(arguments) => shot::run(arguments),
            Self::Bench(arguments) => bench::run(arguments),
            Self::Tour(arguments) => tour::run(arguments),
            Self::Info(arguments) => info::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Convert(arguments) => convert::run(arguments),
            Self::Entities(arguments) => entities::run(arguments),
            Self::Mix(arguments) => mix::run(arguments),
            Self::Trace(arguments) => trace::run(arguments),
            Self::Pak(arguments) => pak::run(arguments),
            Self::Wad(arguments) => wad::run(arguments),
        }
    }
}
