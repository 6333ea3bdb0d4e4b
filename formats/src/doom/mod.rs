//! Doom's IWAD and PWAD files: the directory, pictures, sounds and maps.
//!
//! ```
//! use quake_formats::doom::{self, Content, Wad, WadKind};
//!
//! let bytes = doom::write(WadKind::Patch, &[("F_START", &[][..]), ("FLOOR", &[7; 4096]), ("F_END", &[])])?;
//! let wad = Wad::parse(&bytes)?;
//! assert!(matches!(wad.content(wad.find("floor").unwrap())?, Content::Flat(flat) if flat.width() == 64));
//! # Ok::<(), quake_formats::Error>(())
//! ```

mod content;
mod directory;
mod map;
mod patch;
pub mod records;
mod sound;
mod textures;

pub use content::Content;
pub use directory::{Lump, Section, Wad, WadKind, write};
pub use map::{Layout, Map};
pub use patch::{Image, MAX_SIDE, Patch, Post};
pub use sound::Sound;
pub use textures::{Placement, Texture, Textures};
