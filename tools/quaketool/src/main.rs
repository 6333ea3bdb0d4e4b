//! Inspects, converts and draws Quake's files.
//!
//! ```sh
//! quaketool                                          # draws a tour of the built-in level into ./tour
//! quaketool shot e1m1 --game path/to/id1 -o e1m1.png
//! ```

mod camera;
mod commands;
mod formats;
mod game;
mod gltf;
mod output;
mod picture;
mod scene;
mod terminal;
mod unpack;
mod wads;

use std::process::ExitCode;

use clap::Parser;

/// Inspects, converts and draws Quake's files. With no arguments it draws a tour of the built-in level.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let has_arguments = std::env::args_os().len() > 1;
    let arguments = if has_arguments { Arguments::parse() } else { Arguments::parse_from(["quaketool", "tour"]) };
    terminal::exit_code(arguments.command.run())
}
