//! Doom's WADs.

use std::sync::Arc;

use anyhow::{Context, Result};
use quake_formats::doom::{Content, Image, Section, Textures, Wad, WadKind};
use quake_formats::palette::Palette;
use quake_formats::wav::{Encoding, Pcm};

use super::pictures::palette_picture;
use super::{Asset, File, Format, Item, Items, Likeness, Report, Source, text};
use crate::picture::{Colors, Picture};
use crate::terminal::printable;
use crate::unpack::{check_expansion, escape_name};

pub(super) const FORMATS: &[Format] = &[Format {
    name: "Doom WAD",
    likeness: |head, _| Likeness::signature(head, &[WadKind::Game, WadKind::Patch].map(WadKind::magic)),
    inspect,
    items: Some(items),
    ..Format::NONE
}];

fn open(bytes: &[u8]) -> Result<Wad<'_>> {
    let wad = Wad::parse(bytes)?;
    let readable = wad.lumps().iter().filter(|&&lump| wad.read(lump).is_ok());
    check_expansion(readable.map(|lump| lump.size.into()), bytes.len() as u64)?;
    Ok(wad)
}

fn inspect(file: &File, report: &mut Report) -> Result<()> {
    let wad = open(file.bytes)?;
    report.format = format!("Doom {}", printable(wad.kind().magic()));
    let mut maps = Vec::new();
    let [mut palettes, mut light_tables, mut patches, mut flats, mut sounds] = [0; 5];
    for &lump in wad.lumps() {
        let name = || printable(lump.name);
        match report.part(lump.name, wad.content(lump)) {
            Some(Content::Palettes(all)) => palettes += all.len(),
            Some(Content::LightTables(all)) => light_tables += all.len(),
            Some(Content::Patch(_)) => patches += 1,
            Some(Content::Flat(_)) => flats += 1,
            Some(Content::Sound(sound)) => {
                sounds += 1;
                if !sound.is_whole() {
                    report.warn(format_args!("{}: it is shorter than it says", name()));
                }
            }
            Some(Content::Map(map)) => {
                maps.push(text(lump.name));
                map.warnings.iter().for_each(|warning| report.warn(format_args!("{}: {warning}", name())));
            }
            Some(Content::Other(_)) | None => {}
        }
    }
    let textures = Textures::parse(&[&wad])?;
    // A patch WAD's textures are made of its game's patches too.
    for texture in textures.definitions().iter().filter(|_| wad.kind() == WadKind::Game) {
        report.part(texture.name, textures.cost(texture));
    }
    report.fact("lumps", wad.lumps().len()).fact("palettes", palettes).fact("light_tables", light_tables);
    report.fact("patches", patches).fact("flats", flats).fact("textures", textures.definitions().len());
    report.fact("sounds", sounds).fact("maps", maps);
    Ok(())
}

fn items(source: &Source) -> Result<Items<'_>> {
    let wad = open(&source.input.bytes)?;
    let game = source.iwad.as_deref().map(open).transpose().context("the game's WAD")?;
    let palette = source.palette.as_ref().or(wad.palette()).or(game.as_ref().and_then(Wad::palette));
    let palette = move || palette.context("the WAD has no palette: name its game with --iwad");

    let mut items = Vec::new();
    for &lump in wad.lumps() {
        let name = |folder: &str| format!("{folder}/{}", escape_name(lump.name));
        items.push(match wad.content(lump) {
            Ok(Content::Patch(patch)) => {
                let folder = match lump.section {
                    Section::Sprites => "sprites",
                    Section::Patches => "patches",
                    _ => "graphics",
                };
                let size = [patch.width(), patch.height()].map(u32::from);
                Item::picture(name(folder), size, move || Ok(picture(&patch.to_image(), palette()?)))
            }
            Ok(Content::Flat(flat)) => Item::picture(name("flats"), [flat.width(), flat.height()], move || {
                Ok(Picture::new(flat.width(), flat.height(), flat.pixels(), Colors::indexed(palette()?, &[])))
            }),
            Ok(Content::Palettes(all)) => Item::ready(name("graphics"), palette_picture(&all[0])),
            Ok(Content::Sound(sound)) => {
                let format = Pcm { encoding: Encoding::U8, channels: 1, rate: sound.rate.into(), data: &[] };
                let make = Box::new(move || Ok(Asset::Sound { format, data: sound.samples.into() }));
                Item { name: name("sounds"), is_sound: true, cost: lump.size.into(), make }
            }
            Ok(_) => continue,
            Err(_) if matches!(lump.section, Section::MapMarker | Section::MapData) => continue,
            Err(error) => Item::picture(name("damaged"), [0; 2], move || Err(error.clone().into())),
        });
    }
    if wad.find("TEXTURE1").or(wad.find("TEXTURE2")).is_some() {
        let textures = Arc::new(Textures::parse(&Vec::from_iter(game.iter().chain([&wad])))?);
        for &texture in textures.definitions() {
            let (cost, textures) = (textures.cost(&texture).unwrap_or(0), textures.clone());
            let make = move || Ok(picture(&textures.compose(&texture)?, palette()?));
            items.push(Item { cost, ..Item::picture(format!("textures/{}", escape_name(texture.name)), [0; 2], make) });
        }
    }
    Ok(Items::Collection(items))
}

fn picture(image: &Image, palette: &Palette) -> Picture<'static> {
    let rgba = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
    let pixels: Vec<_> =
        image.pixels.iter().map(|pixel| pixel.map_or([0; 4], |index| rgba(palette.rgb(index)))).collect();
    Picture::new(image.width.into(), image.height.into(), pixels.into_flattened(), Colors::Rgba)
}
