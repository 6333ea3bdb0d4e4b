//! Inspects, converts and draws Quake's files.

mod commands;
mod formats;
mod game;
mod gltf;
mod output;
mod picture;
mod terminal;
mod unpack;

use std::process::ExitCode;

use clap::Parser;

/// Inspects, converts and draws Quake's files.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    terminal::exit_code(Arguments::parse().command.run())
}
