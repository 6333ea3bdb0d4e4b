//! Writes the Quake II test map to the file named: `cargo run -p quake-sample --example yard FILE`.

use quake_sample::quake2::{Layout, compile, yard};

fn main() -> std::io::Result<()> {
    let path = std::env::args_os().nth(1).ok_or_else(|| std::io::Error::other("name the file to write"))?;
    std::fs::write(path, compile(&yard(), Layout::Ibsp))
}
