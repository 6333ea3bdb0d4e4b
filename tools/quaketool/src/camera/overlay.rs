//! The 2-D layer of `shot`: what a status bar or a menu would put over the scene.

use anyhow::{Context, Result, bail};
use clap::value_parser;
use quake_formats::lmp::Picture;
use quake_formats::palette::Colormap;
use quake_formats::wad::{Content, Wad};
use quake_renderer_soft::{Canvas, Rect, player_colors};

use super::parse;
use crate::game::Game;

const FONT: &str = "conchars";

/// The options are drawn in this order. Places and sizes are in cells of `--overlay-scale` pixels.
#[derive(clap::Args)]
#[command(next_help_heading = "2-D layer (a PICTURE is a file such as gfx/pause.lmp, or a lump of gfx.wad)")]
pub struct Overlay {
    /// Darken the scene, as behind a menu
    #[arg(long)]
    fade: bool,
    /// Cover a rectangle with copies of a picture
    #[arg(long, value_name = "PICTURE@WxH+X+Y", value_parser = |text: &str| parse::at::<String, _>(text, parse::rect))]
    tile: Vec<(String, Rect)>,
    /// Fill a rectangle with a colour of the palette
    #[arg(long, value_name = "INDEX@WxH+X+Y", value_parser = |text: &str| parse::at::<u8, _>(text, parse::rect))]
    fill: Vec<(u8, Rect)>,
    /// Draw a picture, in which colour 255 is a hole
    #[arg(long, value_name = "PICTURE@X,Y", value_parser = |text: &str| parse::at::<String, _>(text, parse::pair::<i32>))]
    picture: Vec<(String, [i32; 2])>,
    /// Write a line of ASCII in the game's font
    #[arg(long, value_name = "TEXT@X,Y", value_parser = |text: &str| parse::at::<String, _>(text, parse::pair::<i32>))]
    text: Vec<(String, [i32; 2])>,
    /// Recolour the shirt and trousers in each --picture with these rows of the palette
    #[arg(long, value_name = "TOP,BOTTOM", default_value = "1,6", value_parser = parse::pair::<u8>)]
    player_colors: [u8; 2],
    /// The pixels across a cell, which is the unit of these places and sizes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    overlay_scale: u32,
}

impl Overlay {
    pub fn draw(&self, canvas: Canvas, game: &Game) -> Result<()> {
        let mut canvas = canvas.scaled(self.overlay_scale);
        let corner = |rect: &Rect| [rect.x, rect.y].map(|place| i32::try_from(place).unwrap_or(i32::MAX));
        if self.fade {
            canvas.fade();
        }
        for (name, rect) in &self.tile {
            with_picture(game, name, |picture| canvas.tile(corner(rect), [rect.width, rect.height], picture))?;
        }
        for (color, rect) in &self.fill {
            canvas.fill(corner(rect), [rect.width, rect.height], *color);
        }
        let ([top, bottom], unchanged) = (self.player_colors, std::array::from_fn(|index| index as u8));
        let colors = player_colors(&Colormap([unchanged; Colormap::LEVELS]), top, bottom).0[0];
        for (name, at) in &self.picture {
            with_picture(game, name, |picture| canvas.recolored_picture(*at, picture, &colors))?;
        }
        for (text, at) in &self.text {
            let ascii = Vec::from_iter(text.chars().map(|letter| if letter.is_ascii() { letter as u8 } else { b'?' }));
            with_picture(game, FONT, |font| canvas.text(*at, font, &ascii))?;
        }
        Ok(())
    }
}

fn with_picture(game: &Game, name: &str, draw: impl FnOnce(&Picture)) -> Result<()> {
    if name.contains('.') {
        return Picture::parse(&game.read(name)?).map(|picture| draw(&picture)).context(name.to_owned());
    }
    let bytes = game.read("gfx.wad")?;
    let wad = Wad::parse(&bytes).context("gfx.wad")?;
    match wad.content(wad.find(name).with_context(|| format!("there is no {name} in gfx.wad"))?)? {
        Content::Picture(picture) | Content::ConsoleFont(picture) => draw(&picture),
        _ => bail!("{name} in gfx.wad is not a picture"),
    }
    Ok(())
}
