//! One module for each command, with its `Arguments` and a `run` function.

mod pak;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List, extract or create a PAK archive
    Pak(pak::Arguments),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Pak(arguments) => pak::run(arguments),
        }
    }
}
