//! Writes small valid files of every format to `FOLDER/<target>/`, for the fuzzer to start from.

mod archive;
mod bytes;
mod map;
mod media;
mod quake2;
mod room;

use std::path::Path;
use std::{env, fs, io};

/// Copies of a file, each followed by different bytes for `Controls` to read.
fn with_controls(file: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
    (0..6u8).map(move |copy| {
        let small_numbers = (0..200u8).map(|index| (index.wrapping_mul(37 + 2 * copy) % 101).wrapping_sub(50));
        file.iter().copied().chain(small_numbers).chain([copy, copy / 3]).collect()
    })
}

fn main() -> io::Result<()> {
    let folder = env::args_os().nth(1).ok_or_else(|| io::Error::other("usage: seeds FOLDER"))?;
    for (target, seeds) in
        [("archive", archive::seeds()), ("map", map::seeds()), ("media", media::seeds()), ("quake2", quake2::seeds())]
    {
        let folder = Path::new(&folder).join(target);
        fs::create_dir_all(&folder)?;
        for (index, seed) in seeds.iter().enumerate() {
            fs::write(folder.join(format!("seed-{index}")), seed)?;
        }
    }
    Ok(())
}
