//! PAK, WAD2 and WAD3.

use anyhow::Result;
use quake_formats::pak::{self, Directory, Pak};
use quake_formats::palette::Palette;
use quake_formats::wad::{Content, Version, Wad};

use super::pictures::{GameColors, lmp_picture, palette_picture, texture_picture};
use super::{File, Format, Item, Items, Likeness, Report, Source};
use crate::terminal::{self, printable};
use crate::unpack::{check_expansion, escape_name};

pub const PAK: Format = Format {
    name: "PAK",
    extensions: &["pak"],
    likeness: |head, _| Likeness::signature(head, &[pak::MAGIC]),
    inspect: |file, report| Ok(Pak::parse(file.bytes).map(|pak| describe_pak(pak.directory(), report))?),
    ..Format::NONE
};

pub(super) const FORMATS: &[Format] = &[
    PAK,
    Format {
        name: "WAD",
        extensions: &["wad"],
        likeness: |head, _| Likeness::signature(head, &[Version::Wad2, Version::Wad3].map(Version::magic)),
        inspect: inspect_wad,
        items: Some(wad_items),
        ..Format::NONE
    },
];

pub fn describe_pak(directory: &Directory, report: &mut Report) {
    let contents: u64 = directory.entries().map(|entry| u64::from(entry.size)).sum();
    report.fact("files", directory.entries().len()).fact("content_bytes", contents).warnings(directory.warnings());
}

fn inspect_wad(file: &File, report: &mut Report) -> Result<()> {
    let wad = Wad::parse(file.bytes)?;
    report.format = printable(wad.version().magic());
    let [mut textures, mut pictures, mut fonts, mut palettes, mut others] = [0; 5];
    for lump in wad.lumps() {
        match report.part(lump.name, wad.content(lump)) {
            Some(Content::Texture(texture)) => {
                textures += 1;
                if !texture.is_complete() {
                    report.warn(format_args!("{}: some of its pixels are missing", printable(lump.name)));
                }
            }
            Some(Content::Picture(_)) => pictures += 1,
            Some(Content::Font(_) | Content::ConsoleFont(_)) => fonts += 1,
            Some(Content::Palette(_)) => palettes += 1,
            Some(Content::Other(_)) | None => others += 1,
        }
    }
    report.fact("lumps", wad.lumps().len()).fact("textures", textures).fact("pictures", pictures);
    report.fact("fonts", fonts).fact("palettes", palettes).fact("other_lumps", others);
    Ok(())
}

fn wad_items(source: &Source) -> Result<Items<'_>> {
    let wad = Wad::parse(&source.input.bytes)?;
    let readable = wad.lumps().filter(|&lump| wad.read(lump).is_ok());
    check_expansion(readable.map(|lump| lump.size.into()), source.input.bytes.len() as u64)?;
    let own_palette = wad.lumps().find_map(|lump| match wad.content(lump) {
        Ok(Content::Palette(palette)) => Some(palette),
        _ => None,
    });
    let colors = GameColors::new(source).or(own_palette);
    let mut items = Vec::new();
    for lump in wad.lumps() {
        let picture = match wad.content(lump) {
            Ok(Content::Texture(texture)) if !texture.has_pixels() => {
                terminal::warn(format_args!("{} has no pixels", printable(lump.name)));
                continue;
            }
            Ok(Content::Texture(texture)) => texture_picture(texture, &colors)?,
            Ok(Content::Picture(picture)) => lmp_picture(picture, &colors, &[Palette::TRANSPARENT])?,
            Ok(Content::ConsoleFont(picture)) => lmp_picture(picture, &colors, &[0, Palette::TRANSPARENT])?,
            Ok(Content::Font(font)) => lmp_picture(font.sheet, &colors, &[Palette::TRANSPARENT])?,
            Ok(Content::Palette(palette)) => palette_picture(palette),
            Ok(Content::Other(_)) => continue,
            Err(error) => {
                items.push(Item::picture(escape_name(lump.name), [0; 2], move || Err(error.clone().into())));
                continue;
            }
        };
        items.push(Item::ready(escape_name(lump.name), picture));
    }
    Ok(Items::Collection(items))
}
