//! Entity text, from a map's entity lump or an `.ent` file.
//!
//! ```
//! use quake_formats::entities::Entities;
//!
//! let entities = Entities::parse(br#"{ "classname" "info_player_start" "origin" "16 -32 24" "angle" "90" }"#)?;
//! let start = entities.of_class("info_player_start").next().unwrap();
//! assert_eq!(start.origin().to_array(), [16.0, -32.0, 24.0]);
//! assert_eq!(start.angles().y, 90.0);
//! # Ok::<(), quake_formats::Error>(())
//! ```

mod entity;
mod syntax;

use alloc::format;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

pub use entity::{Entity, Field};

use crate::{Part, Result};

/// The entities of a map, in order. The first is the world. Keys and values are bytes, and need not be UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entities<'a>(pub Vec<Entity<'a>>);

impl<'a> Entities<'a> {
    /// Parses text up to its first NUL, if it has one. An error gives the line.
    ///
    /// Any line ends, comments, a UTF-8 byte-order mark and unquoted words are accepted.
    pub fn parse(text: &'a [u8]) -> Result<Self> {
        syntax::parse(text).map(Self)
    }

    /// The entities with this `classname`.
    pub fn of_class(&self, classname: impl AsRef<[u8]>) -> impl Iterator<Item = &Entity<'a>> {
        self.iter().filter(move |entity| entity.classname() == classname.as_ref())
    }

    /// The text as compilers write it, without a NUL. Fails if a key or value holds a quote or a NUL, for which the
    /// format has no escape.
    pub fn to_text(&self) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        for (index, entity) in self.iter().enumerate() {
            text.extend(b"{\n");
            for Field { key, value } in &entity.fields {
                if key.iter().chain(value.iter()).any(|byte| matches!(byte, b'"' | 0)) {
                    let cause = format!("the field \"{}\" holds a quote or a NUL", key.escape_ascii());
                    return Err(Part::new("entity").at(index).invalid(cause));
                }
                for piece in [b"\"", &key[..], b"\" \"", &value[..], b"\"\n"] {
                    text.extend(piece);
                }
            }
            text.extend(b"}\n");
        }
        Ok(text)
    }
}

impl<'a> Deref for Entities<'a> {
    type Target = Vec<Entity<'a>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Entities<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
