//! WAL, PCX and CIN.

use std::sync::Arc;

use anyhow::Result;
use quake_formats::palette::Palette;
use quake_formats::quake2::cin::FRAME_RATE;
use quake_formats::quake2::pcx::Layout;
use quake_formats::quake2::{Cin, Pcx, Wal};

use super::game_palette;
use crate::formats::{Asset, File, Item, Items, Report, Source, text};
use crate::picture::{Colors, Picture};

pub fn inspect_wal(file: &File, report: &mut Report) -> Result<()> {
    let wal = Wal::parse(file.bytes)?;
    report
        .fact("name", text(wal.name))
        .fact("width", wal.width)
        .fact("height", wal.height)
        .fact("next", text(wal.next));
    report.fact("flags", wal.flags.bits()).fact("contents", wal.contents.bits()).fact("value", wal.value);
    report.warnings(wal.warnings());
    Ok(())
}

pub fn wal_items(source: &Source) -> Result<Items<'_>> {
    let wal = Wal::parse(&source.input.bytes)?;
    Ok(Items::one(Picture::new(wal.width, wal.height, wal.mips[0], Colors::indexed(&game_palette(source)?, &[]))))
}

pub fn inspect_pcx(file: &File, report: &mut Report) -> Result<()> {
    let pcx = Pcx::decode(file.bytes)?;
    report.fact("width", pcx.width).fact("height", pcx.height).fact("channels", pcx.layout.channels());
    report.warnings(pcx.warnings());
    Ok(())
}

/// A picture in the palette that the user named, or else in its own, or else in the game's.
pub fn pcx_picture(pcx: Pcx, transparent: &[u8], source: &Source) -> Result<Picture<'static>> {
    let colors = match (pcx.layout, source.palette.as_ref().or(pcx.palette.as_ref())) {
        (Layout::Indexed, Some(palette)) => Colors::indexed(palette, transparent),
        (Layout::Indexed, None) => Colors::indexed(&game_palette(source)?, transparent),
        (Layout::Rgb, _) => Colors::Rgb,
        (Layout::Rgba, _) => Colors::Rgba,
    };
    Ok(Picture::new(pcx.width, pcx.height, pcx.pixels, colors))
}

pub fn pcx_items(source: &Source) -> Result<Items<'_>> {
    let pcx = Pcx::decode(&source.input.bytes)?;
    // Index 255 is a hole only in the game's own colours, where it is this pink.
    let has_holes = pcx.palette.as_ref().is_none_or(|palette| palette.rgb(Palette::TRANSPARENT) == [159, 91, 83]);
    pcx_picture(pcx, if has_holes { &[Palette::TRANSPARENT] } else { &[] }, source).map(Items::one)
}

pub fn inspect_cin(file: &File, report: &mut Report) -> Result<()> {
    let film = Cin::parse(file.bytes)?;
    let [width, height] = film.size();
    report.fact("width", width).fact("height", height).fact("frames", film.frames().len());
    report.float("seconds", film.frames().len() as f32 / FRAME_RATE as f32);
    if let Some(sound) = film.sound_format() {
        report.fact("rate", sound.rate).fact("channels", sound.channels).fact("bits", sound.encoding.size() * 8);
    }
    report.warnings(film.warnings());
    if !film.frames().is_empty() {
        let (decoder, mut pixels) = (film.decoder(), vec![0; film.area()]);
        report.part(b"pictures", film.frames().iter().try_for_each(|frame| decoder.decode(frame, &mut pixels)));
    }
    Ok(())
}

pub fn cin_items(source: &Source) -> Result<Items<'_>> {
    let film = Cin::parse(&source.input.bytes)?;
    let (size @ [width, height], area, decoder) = (film.size(), film.area(), Arc::new(film.decoder()));
    let pictures = film.frames().iter().enumerate().map(|(index, &frame)| {
        let decoder = decoder.clone();
        Item::picture(format!("frame{index:05}"), size, move || {
            let mut pixels = vec![0; area];
            decoder.decode(&frame, &mut pixels)?;
            let palette = frame.palette.map_or_else(|| game_palette(source), |palette| Ok(palette.clone()))?;
            Ok(Picture::new(width, height, pixels, Colors::indexed(&palette, &[])))
        })
    });
    let sound = film.sound_format().map(|format| {
        let pieces: Vec<_> = film.frames().iter().filter_map(|frame| Some(frame.sound?.data)).collect();
        let cost = pieces.iter().map(|piece| piece.len() as u64).sum();
        let make = Box::new(move || Ok(Asset::Sound { format, data: pieces.concat().into() }));
        Item { name: "sound".into(), is_sound: true, cost, make }
    });
    Ok(Items::Series(pictures.chain(sound).collect()))
}
