//! How every command finds its input, and the other files of the game that it belongs to.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail};
use quake_formats::palette::Palette;
use quake_formats::search::{SearchPath, game_folder_around};

/// The `--game` option. Flatten it into a command's arguments.
#[derive(clap::Args, Clone, Default)]
pub struct GameArguments {
    /// The game folder, such as id1; repeat it for mods over it [default: the one around the file]
    #[arg(long = "game", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

/// A file that the user named, read whole, and the game that it belongs to.
pub struct Input {
    /// Where it was found, for messages.
    pub label: String,
    /// Its name without folders, such as `e1m1.bsp`.
    pub file_name: String,
    pub bytes: Vec<u8>,
    pub game: Game,
    origin: Origin,
}

enum Origin {
    Path(PathBuf),
    NameInGame(String),
    BuiltIn,
}

impl GameArguments {
    /// Reads a file given as a path, or as a name in the game: `e1m1`, `e1m1.bsp`, `maps/e1m1.bsp`, `progs/ogre.mdl`.
    /// A path that leads into a game folder, such as `id1/maps/e1m1.bsp`, is also looked for in that game's archives.
    pub fn open(&self, file: &Path) -> Result<Input> {
        let game_around = game_folder_around(file);
        let on_disk = file.exists() && !file.is_dir();
        let own_folder = file.parent().filter(|folder| on_disk && folder.is_dir());
        let game = self.game(game_around.as_deref().filter(|folder| folder.is_dir()).or(own_folder));
        if on_disk {
            let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
            let label = file.display().to_string();
            return Ok(Input { label, file_name: file_name(file), bytes, game, origin: Origin::Path(file.into()) });
        }
        let absolute = std::path::absolute(file).context("the file's name is empty")?;
        let within_game = game_around.and_then(|folder| absolute.strip_prefix(folder).ok());
        let search = game.search()?;
        let mut names = [file].into_iter().chain(within_game).flat_map(spellings);
        let Some((found, name)) = names.find_map(|name| Some((search.find(&name)?, name))) else {
            match file.is_dir() {
                true => bail!("{} is a folder", file.display()),
                false => bail!("there is no file {}, and nothing of that name in {}", file.display(), game.describe()),
            }
        };
        let (label, bytes) = (found.to_string(), found.read()?);
        Ok(Input { label, file_name: file_name(Path::new(&name)), bytes, game, origin: Origin::NameInGame(name) })
    }

    /// The game that the option names, or else the one in `fallback`, or else the current folder.
    pub fn game(&self, fallback: Option<&Path>) -> Game {
        let fallback = || vec![fallback.unwrap_or(Path::new(".")).into()];
        Game {
            folders: if self.folders.is_empty() { fallback() } else { self.folders.clone() },
            search: OnceLock::new(),
        }
    }
}

/// What a short name may stand for.
fn spellings(name: &Path) -> [String; 6] {
    let name = name.to_string_lossy().replace('\\', "/");
    [("", ""), ("maps/", ".bsp"), ("maps/", ""), ("", ".bsp"), ("progs/", ""), ("sound/", "")]
        .map(|(folder, extension)| format!("{folder}{name}{extension}"))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// `name` with `ending` in place of its extension.
pub fn with_ending(name: &str, ending: &str) -> String {
    format!("{}{ending}", name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

/// The file in the same folder as `path` whose name, in any letter case, has `ending` in place of the extension.
pub fn read_beside(path: &Path, ending: &str) -> Result<Option<Vec<u8>>> {
    let mut beside = SearchPath::new();
    beside.add_loose_files(std::path::absolute(path)?.parent().unwrap_or(path));
    Ok(beside.read(with_ending(&file_name(path), ending))?)
}

const BUILT_IN_MAP: &str = "maps/sample.bsp";

impl Input {
    /// The level that is part of the program.
    pub fn built_in_level() -> Self {
        let (label, file_name) = ("the built-in level".into(), file_name(Path::new(BUILT_IN_MAP)));
        Self { label, file_name, bytes: quake_sample::MAP.into(), game: Game::built_in(), origin: Origin::BuiltIn }
    }

    /// The file that goes with this one, named as it is but for `ending`, such as `.lit`, in place of the extension.
    pub fn companion(&self, ending: &str) -> Result<Option<Vec<u8>>> {
        match &self.origin {
            Origin::Path(path) => read_beside(path, ending),
            Origin::BuiltIn => self.game.find(with_ending(BUILT_IN_MAP, ending)),
            Origin::NameInGame(name) => {
                let search = self.game.search()?;
                let companion =
                    search.find(name).and_then(|found| search.find_companion(&found, with_ending(name, ending)));
                Ok(companion.map(|found| found.read()).transpose()?)
            }
        }
    }
}

/// Game folders. Their archives are opened when the first file is asked for.
pub struct Game {
    /// None at all stands for the built-in level's files.
    folders: Vec<PathBuf>,
    search: OnceLock<SearchPath>,
}

impl Game {
    /// The built-in level's files.
    pub fn built_in() -> Self {
        Self { folders: Vec::new(), search: OnceLock::new() }
    }

    fn search(&self) -> Result<&SearchPath> {
        if let Some(search) = self.search.get() {
            return Ok(search);
        }
        let search = SearchPath::for_games(&self.folders)?;
        Ok(self.search.get_or_init(|| search))
    }

    fn describe(&self) -> String {
        if self.folders.is_empty() {
            return "the built-in level's files".into();
        }
        let folders: Vec<_> = self.folders.iter().map(|folder| folder.display().to_string()).collect();
        format!("the game folder {} (name another with --game)", folders.join(" or "))
    }

    /// The file with this name, such as `progs/ogre.mdl`, if the game has one.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Result<Option<Vec<u8>>> {
        if self.folders.is_empty() {
            return Ok(str::from_utf8(name.as_ref()).ok().and_then(quake_sample::file).map(Vec::from));
        }
        Ok(self.search()?.read(name)?)
    }

    /// A file that the game must have.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.find(name)?.ok_or_else(|| anyhow!("there is no {name} in {}", self.describe()))
    }

    /// Quake's palette.
    pub fn palette(&self) -> Result<Palette> {
        const NAME: &str = "gfx/palette.lmp";
        Palette::parse(&self.read(NAME)?).cloned().context(NAME)
    }
}
