//! `.lmp` and TGA, and what every picture of palette indices needs.

use std::cell::OnceCell;

use anyhow::{Context, Result, anyhow};
use quake_formats::lmp::{self, Lmp};
use quake_formats::palette::{Colormap, Palette};
use quake_formats::texture::{MipTexture, TextureKind};
use quake_formats::tga::Tga;

use super::{File, Format, Items, Likeness, Report, Source};
use crate::picture::{Colors, Picture};

pub(super) const FORMATS: &[Format] = &[
    Format {
        name: "LMP",
        extensions: &["lmp"],
        likeness: lmp_likeness,
        inspect: inspect_lmp,
        items: Some(lmp_items),
        ..Format::NONE
    },
    Format {
        name: "TGA",
        extensions: &["tga"],
        inspect: |file, report| Ok(Tga::decode(file.bytes).map(|tga| size(report, tga.width, tga.height))?),
        items: Some(|source| {
            let Tga { width, height, pixels } = Tga::decode(&source.input.bytes)?;
            Ok(Items::one(Picture::new(width, height, pixels.into_flattened(), Colors::Rgba)))
        }),
        ..Format::NONE
    },
];

fn size(report: &mut Report, width: u32, height: u32) {
    report.fact("width", width).fact("height", height);
}

fn lmp_likeness(head: &[u8], length: u64) -> Likeness {
    let area: u64 = head.as_chunks().0.iter().take(2).map(|&side| u64::from(u32::from_le_bytes(side))).product();
    if area > 0 && length.checked_sub(8) == Some(area) { Likeness::Likely } else { Likeness::Unknowable }
}

fn inspect_lmp(file: &File, report: &mut Report) -> Result<()> {
    match Lmp::parse(file.name.as_bytes(), file.bytes)? {
        Lmp::Picture(picture) | Lmp::ConsoleFont(picture) => {
            size(report.fact("holds", "picture"), picture.width(), picture.height());
        }
        Lmp::Palette(palette) => _ = report.fact("holds", "palette").fact("colors", palette.0.len()),
        Lmp::Colormap(table) => {
            let glowing = (0..=255).filter(|&index| table.is_fullbright(index)).count();
            report.fact("holds", "light table").fact("levels", Colormap::LEVELS).fact("constant_colors", glowing);
        }
    }
    Ok(())
}

fn lmp_items(source: &Source) -> Result<Items<'_>> {
    let colors = GameColors::new(source);
    Ok(Items::one(match Lmp::parse(source.input.file_name.as_bytes(), &source.input.bytes)? {
        Lmp::Picture(picture) => lmp_picture(picture, &colors, &[Palette::TRANSPARENT])?,
        Lmp::ConsoleFont(picture) => lmp_picture(picture, &colors, &[0, Palette::TRANSPARENT])?,
        Lmp::Palette(palette) => palette_picture(palette),
        Lmp::Colormap(table) => Picture::new(256, Colormap::LEVELS as u32, table.as_bytes(), colors.of(None, &[])?),
    }))
}

/// The game's palette, which is looked for only when a picture has none of its own.
pub(super) struct GameColors<'a> {
    source: &'a Source,
    palette: OnceCell<Result<Palette>>,
}

impl<'a> GameColors<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, palette: OnceCell::new() }
    }

    /// Uses a file's own palette, unless the user named one.
    pub fn or(mut self, own: Option<&Palette>) -> Self {
        if let Some(palette) = self.source.palette.as_ref().or(own) {
            self.palette = Ok(palette.clone()).into();
        }
        self
    }

    pub fn of(&self, own: Option<&Palette>, transparent: &[u8]) -> Result<Colors> {
        let game = || self.palette.get_or_init(|| self.source.palette()).as_ref().map_err(|error| anyhow!("{error:#}"));
        Ok(Colors::indexed(own.map_or_else(game, Ok)?, transparent))
    }
}

pub(super) fn lmp_picture<'a>(
    picture: lmp::Picture<'a>,
    colors: &GameColors,
    transparent: &[u8],
) -> Result<Picture<'a>> {
    Ok(Picture::new(picture.width(), picture.height(), picture.pixels(), colors.of(picture.palette(), transparent)?))
}

pub(super) fn texture_picture<'a>(texture: MipTexture<'a>, colors: &GameColors) -> Result<Picture<'a>> {
    let transparent = if texture.kind() == TextureKind::Cutout { &[Palette::TRANSPARENT][..] } else { &[] };
    let pixels = texture.mip(0).context("the texture has no pixels")?;
    Ok(Picture::new(texture.width(), texture.height(), pixels, colors.of(texture.palette(), transparent)?))
}

/// A pixel for each colour, in 16 rows.
pub(super) fn palette_picture(palette: &Palette) -> Picture<'static> {
    Picture::new(16, 16, Vec::from_iter(0..=255), Colors::indexed(palette, &[]))
}
