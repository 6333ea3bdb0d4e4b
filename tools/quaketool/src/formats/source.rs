//! What `convert` starts from, and the pictures and sounds that it gets.

use std::borrow::Cow;

use anyhow::{Context, Result};
use quake_formats::palette::Palette;
use quake_formats::wav::Pcm;

use crate::game::Input;
use crate::picture::Picture;

/// A file to convert, and those that the user named to go with it.
pub struct Source {
    pub input: Input,
    pub palette: Option<Palette>,
    /// The game that a Doom patch WAD adds to.
    pub iwad: Option<Vec<u8>>,
}

impl Source {
    /// The palette that the user named, or else the game's.
    pub fn palette(&self) -> Result<Palette> {
        self.palette.clone().map_or_else(|| self.input.game.palette(), Ok).context("colours need --palette or --game")
    }
}

pub enum Asset<'a> {
    Picture(Picture<'a>),
    /// `data` stands for that of `format`.
    Sound {
        format: Pcm<'static>,
        data: Cow<'a, [u8]>,
    },
}

/// A picture or sound that is made when it is asked for.
pub struct Item<'a> {
    /// A slash in it makes a folder.
    pub name: String,
    pub is_sound: bool,
    /// Roughly how many pixels or samples making it takes.
    pub cost: u64,
    pub make: Box<dyn Fn() -> Result<Asset<'a>> + Sync + 'a>,
}

impl<'a> Item<'a> {
    pub fn picture(
        name: String,
        [width, height]: [u32; 2],
        make: impl Fn() -> Result<Picture<'a>> + Sync + 'a,
    ) -> Self {
        let cost = u64::from(width) * u64::from(height);
        Self { name, is_sound: false, cost, make: Box::new(move || make().map(Asset::Picture)) }
    }

    /// A picture that takes no work to make.
    pub fn ready(name: String, picture: Picture<'a>) -> Self {
        Self::picture(name, [picture.width, picture.height], move || Ok(picture.clone()))
    }
}

pub enum Items<'a> {
    /// Frames or skins of one thing, for which the first can stand.
    Series(Vec<Item<'a>>),
    /// Things that have only their file in common.
    Collection(Vec<Item<'a>>),
}

impl<'a> Items<'a> {
    pub fn one(picture: Picture<'a>) -> Self {
        Self::Series(vec![Item::ready("picture".into(), picture)])
    }
}
