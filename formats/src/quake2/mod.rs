//! Quake II's formats: maps, models, sprites, textures, pictures and films.

pub mod bsp;
pub mod cin;
mod flags;
pub mod md2;
pub mod pcx;
pub mod sp2;
pub mod wal;

pub use bsp::Bsp;
pub use cin::Cin;
pub use flags::{Contents, SurfaceFlags};
pub use md2::Md2;
pub use pcx::Pcx;
pub use sp2::Sp2;
pub use wal::Wal;

use alloc::format;

use zerocopy::little_endian::U32;

use crate::{Part, Result};

/// The most pixels across or down any picture.
pub const MAX_PICTURE_SIDE: u32 = 1 << 14;

/// A picture's width and height, if they are from 1 to [`MAX_PICTURE_SIDE`].
fn check_picture_size(part: Part, size @ [width, height]: [u32; 2]) -> Result<[u32; 2]> {
    part.check_limit("the width or height", width.max(height).into(), MAX_PICTURE_SIDE.into())?;
    if width == 0 || height == 0 {
        Err(part.invalid(format!("a size of {width}x{height} has no pixels")))
    } else {
        Ok(size)
    }
}

fn check_signature(part: Part, (magic, version): ([u8; 4], U32), expected: ([u8; 4], u32)) -> Result<()> {
    if magic != expected.0 {
        Err(part.unsupported(format!(
            "starts with \"{}\", not \"{}\"",
            magic.escape_ascii(),
            expected.0.escape_ascii()
        )))
    } else if version != expected.1 {
        Err(part.unsupported(format!("the version is {version}, not {}", expected.1)))
    } else {
        Ok(())
    }
}
