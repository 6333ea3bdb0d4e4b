//! Quake II's formats.

mod maps;
mod models;
mod pictures;

use anyhow::{Context, Result};
use quake_formats::palette::Palette;
use quake_formats::quake2::{bsp, md2, pcx, sp2};

use super::{Format, Likeness, Source};

pub(super) const FORMATS: &[Format] = &[
    Format {
        name: "BSP38",
        extensions: &[],
        likeness: |head, _| bsp::Format::of(head).map_or(Likeness::No, |_| Likeness::Certain),
        inspect: maps::inspect,
        items: Some(maps::items),
        scene: Some(maps::scene),
        entity_text: Some(|bytes| Ok(bsp::Bsp::parse(bytes)?.entity_text())),
        ..Format::NONE
    },
    Format {
        name: "MD2",
        extensions: &["md2"],
        likeness: |head, _| Likeness::signature(head, &[md2::MAGIC]),
        inspect: models::inspect_md2,
        items: Some(models::md2_items),
        scene: Some(models::md2_scene),
        ..Format::NONE
    },
    Format {
        name: "SP2",
        extensions: &["sp2"],
        likeness: |head, _| Likeness::signature(head, &[sp2::MAGIC]),
        inspect: models::inspect_sp2,
        items: Some(models::sp2_items),
        ..Format::NONE
    },
    Format {
        name: "WAL",
        extensions: &["wal"],
        inspect: pictures::inspect_wal,
        items: Some(pictures::wal_items),
        ..Format::NONE
    },
    Format {
        name: "PCX",
        extensions: &["pcx"],
        likeness: |head, _| match head {
            [pcx::MAGIC, 0..=5, 1, 1 | 2 | 4 | 8, ..] => Likeness::Likely,
            _ => Likeness::No,
        },
        inspect: pictures::inspect_pcx,
        items: Some(pictures::pcx_items),
        ..Format::NONE
    },
    Format {
        name: "CIN",
        extensions: &["cin"],
        inspect: pictures::inspect_cin,
        items: Some(pictures::cin_items),
        ..Format::NONE
    },
];

/// The palette that the user named, or else Quake II's.
fn game_palette(source: &Source) -> Result<Palette> {
    let of_game = || {
        pcx::Pcx::decode(&source.input.game.read(pcx::PALETTE_FILE)?)?
            .palette
            .context("the game's colormap has no palette")
    };
    source.palette.clone().map_or_else(of_game, Ok).context("colours need --palette or --game")
}
