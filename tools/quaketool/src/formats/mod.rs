//! The table of formats behind `info`, `check`, `convert` and `entities`. Each module adds its own rows.

mod archives;
mod demos;
mod doom;
mod maps;
mod models;
mod pictures;
mod quake2;
mod report;
mod sounds;
mod source;

use std::path::Path;

use anyhow::Result;
use quake_formats::entities::Entities;

pub use archives::{PAK, describe_pak};
pub use report::{Report, text};
pub use source::{Asset, Item, Items, Source};

use crate::gltf::Gltf;

const FORMATS: &[&[Format]] = &[
    archives::FORMATS,
    demos::FORMATS,
    doom::FORMATS,
    maps::FORMATS,
    models::FORMATS,
    pictures::FORMATS,
    quake2::FORMATS,
    sounds::FORMATS,
];

/// The starts of files that only share an extension with ours: Half-Life's models and demos, Hexen II's later
/// models, Quake III's models, and the notes that macOS leaves beside files.
const FOREIGN: [&[u8]; 6] = [b"IDST", b"IDSQ", b"HLDEMO", b"RAPO", b"IDP3", b"\0\x05\x16\x07"];

/// How much of a file's start [`identify`] needs.
pub const HEAD_SIZE: usize = 128;

/// A kind of file and what can be done with it. Fill in the rest with `..Format::NONE`.
pub struct Format {
    /// Its name in `check`'s counts, and in `info` unless the report names a variant.
    pub name: &'static str,
    /// In lower case.
    pub extensions: &'static [&'static str],
    /// Judges a file by its first [`HEAD_SIZE`] bytes and its length.
    pub likeness: fn(&[u8], u64) -> Likeness,
    /// Loads all of a file, and says what it found.
    pub inspect: fn(&File, &mut Report) -> Result<()>,
    /// The pictures and sounds in a file.
    pub items: Option<for<'a> fn(&'a Source) -> Result<Items<'a>>>,
    /// Its geometry.
    pub scene: Option<fn(&Source) -> Result<Gltf>>,
    /// A map's entity text.
    pub entity_text: Option<EntityText>,
    /// A map with other entities.
    pub with_entities: Option<ReplaceEntities>,
}

type EntityText = fn(&[u8]) -> Result<&[u8]>;
type ReplaceEntities = fn(&[u8], &Entities) -> Result<Vec<u8>>;

impl Format {
    const NONE: Self = Self {
        name: "",
        extensions: &[],
        likeness: |_, _| Likeness::Unknowable,
        inspect: |_, _| Ok(()),
        items: None,
        scene: None,
        entity_text: None,
        with_entities: None,
    };

    pub fn report(&self, file: &File) -> Result<Report> {
        let mut report = Report::new(self.name);
        (self.inspect)(file, &mut report).map(|()| report)
    }
}

/// How much a file's start looks like a format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    No,
    /// The format has no signature.
    Unknowable,
    /// It fits, but a file of another format could too.
    Likely,
    Certain,
}

impl Likeness {
    fn signature(head: &[u8], signatures: &[[u8; 4]]) -> Self {
        if signatures.iter().any(|signature| head.starts_with(signature)) { Self::Certain } else { Self::No }
    }
}

/// A file to inspect.
pub struct File<'a> {
    /// Its name without folders.
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// Reads the file beside it that has another ending, such as `.lit`.
    pub companion: &'a dyn Fn(&str) -> Option<Vec<u8>>,
}

/// A file's format: by its content where that tells, and otherwise by its extension.
pub fn identify(name: &str, head: &[u8], length: u64) -> Option<&'static Format> {
    if FOREIGN.iter().any(|signature| head.starts_with(signature)) {
        return None;
    }
    let extension = Path::new(name).extension().unwrap_or_default();
    let rank = |format: &Format| {
        let named = format.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known));
        match ((format.likeness)(&head[..head.len().min(HEAD_SIZE)], length), named) {
            (Likeness::Certain, _) => Some(0),
            (Likeness::Likely | Likeness::Unknowable, true) => Some(1),
            (Likeness::Likely, false) => Some(2),
            // A damaged file still gets its own reader's account of what is wrong.
            (Likeness::No, true) => Some(3),
            (_, false) => None,
        }
    };
    let ranked = FORMATS.iter().copied().flatten().filter_map(|format| Some((rank(format)?, format)));
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, format)| format)
}

/// The format of a file that the user named.
pub fn of_input(input: &crate::game::Input) -> Result<&'static Format> {
    identify(&input.file_name, &input.bytes, input.bytes.len() as u64)
        .ok_or_else(|| anyhow::anyhow!("{} is not in a format that quaketool knows", input.label))
}
