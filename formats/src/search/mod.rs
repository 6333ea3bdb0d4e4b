//! Finds a game's files by name in its folders and archives, in the engines' order. Needs the `std` feature.
//!
//! A later game folder hides an earlier one. Within a folder `pak1.pak` hides `pak0.pak`, which hides loose files.
//! Archives with other names, which id's engines do not open, come last. Letter case and the kind of slash matter only
//! between files that differ in nothing else, and no name reaches outside the folders.
//!
//! ```no_run
//! use quake_formats::search::SearchPath;
//!
//! let game = SearchPath::for_games(["quake/hipnotic"])?; // Over quake/id1.
//! let palette = game.read("gfx/palette.lmp")?.expect("the base game has one");
//! # Ok::<(), quake_formats::FileError>(())
//! ```

mod folder;
mod install;

use std::path::{Path, PathBuf};
use std::vec::Vec;
use std::{fmt, fs};

pub use install::{BASE_GAMES, game_folder_around};

use crate::FileError;
use crate::pak::{Entry, PakFile};

/// Game folders and their archives. It holds the archives' directories, and no open file.
#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    /// The last is searched first.
    games: Vec<Game>,
}

#[derive(Clone, Debug)]
struct Game {
    folder: PathBuf,
    /// The first is searched first.
    numbered: Vec<PakFile>,
    others: Vec<PakFile>,
}

impl SearchPath {
    /// A path with no folders.
    pub fn new() -> Self {
        Self::default()
    }

    /// These game folders, each over the one before, and all over the base game if that lies beside the first.
    /// The folder of a whole install stands for its base game.
    pub fn for_games(folders: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, FileError> {
        let mut path = Self::new();
        for folder in folders {
            let folder = folder.as_ref();
            // A link keeps its place in the install; only `.` and `..` need the disk to say what they are called.
            let locate = if folder.file_name().is_some() { std::path::absolute } else { fs::canonicalize };
            let folder = FileError::blame(folder, || locate(folder))?;
            if let Some(base) = path.games.is_empty().then(|| install::base_game_for(&folder)).flatten() {
                path.add_game(base)?;
            }
            path.add_game(folder)?;
        }
        Ok(path)
    }

    /// Puts one game folder and its archives over all the others. Fails if an archive is damaged.
    pub fn add_game(&mut self, folder: impl Into<PathBuf>) -> Result<(), FileError> {
        let folder = folder.into();
        let (numbered, others) = FileError::blame(&folder, || folder::archives(&folder))?;
        let open = |paths: Vec<PathBuf>| paths.into_iter().map(PakFile::open).collect::<Result<_, _>>();
        self.games.push(Game { folder, numbered: open(numbered)?, others: open(others)? });
        Ok(())
    }

    /// Puts a folder's loose files over all the others, and leaves its archives alone.
    pub fn add_loose_files(&mut self, folder: impl Into<PathBuf>) {
        self.games.push(Game { folder: folder.into(), numbered: Vec::new(), others: Vec::new() });
    }

    /// The game folders, from the base game up.
    pub fn folders(&self) -> impl DoubleEndedIterator<Item = &Path> {
        self.games.iter().map(|game| game.folder.as_path())
    }

    /// Where the file with this name is.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<Found<'_>> {
        let mut games = self.games.iter().enumerate().rev();
        games.find_map(|(game, files)| Some(Found { game, place: files.find(name.as_ref())? }))
    }

    /// Where a map's `.lit`, `.ent` or `.vis` is. One from a game beneath the map's belongs to another map of that name.
    pub fn find_companion(&self, map: &Found, name: impl AsRef<[u8]>) -> Option<Found<'_>> {
        self.find(name).filter(|companion| companion.game >= map.game)
    }

    /// The bytes of the file with this name, if there is one.
    pub fn read(&self, name: impl AsRef<[u8]>) -> Result<Option<Vec<u8>>, FileError> {
        self.find(name).map(|found| found.read()).transpose()
    }
}

impl Game {
    fn find<'a>(&'a self, name: &[u8]) -> Option<Place<'a>> {
        let packed =
            |paks: &'a [PakFile]| paks.iter().find_map(|pak| Some(Place::Packed(pak, pak.directory().find(name)?)));
        let loose = || folder::find_file(&self.folder, name).map(Place::Loose);
        packed(&self.numbered).or_else(loose).or_else(|| packed(&self.others))
    }
}

/// A file on a [`SearchPath`]. It displays as its path, with an archive as if it were a folder.
#[derive(Clone, Debug)]
pub struct Found<'a> {
    /// Which of [`SearchPath::folders`] has it.
    pub game: usize,
    /// Where its bytes are.
    pub place: Place<'a>,
}

/// Where a file's bytes are.
#[derive(Clone, Debug)]
pub enum Place<'a> {
    /// In a file of their own.
    Loose(PathBuf),
    /// In an archive.
    Packed(&'a PakFile, Entry<'a>),
}

impl Found<'_> {
    /// The file's bytes.
    pub fn read(&self) -> Result<Vec<u8>, FileError> {
        match &self.place {
            Place::Loose(path) => FileError::blame(path, || fs::read(path)),
            Place::Packed(pak, entry) => pak.read(*entry),
        }
    }
}

impl fmt::Display for Found<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Loose(path) => path.display().fmt(formatter),
            Place::Packed(pak, entry) => write!(formatter, "{}/{}", pak.path().display(), entry.name.escape_ascii()),
        }
    }
}
