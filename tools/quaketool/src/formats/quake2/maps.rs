//! BSP38 and QBSP.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use quake_formats::quake2::bsp::{TexInfo, checksum};
use quake_formats::quake2::{Bsp, Wal};

use super::game_palette;
use crate::formats::maps::{describe_entities, light_kind};
use crate::formats::{File, Item, Items, Report, Source, text};
use crate::gltf::{self, Gltf};
use crate::picture::{Colors, Picture};
use crate::terminal::{self, printable};
use crate::unpack::escape_name;

pub fn inspect(file: &File, report: &mut Report) -> Result<()> {
    let bsp = Bsp::parse(file.bytes)?;
    report.format = bsp.format().to_string();
    if let Some(entities) = report.part(b"entities", bsp.entities()) {
        describe_entities(&entities, report);
    }
    let world = bsp.models().get(0).context("there is no world")?;
    report.bounds(world.bounds.grown(-1.0)).fact("checksum", checksum(file.bytes));
    report.fact("models", bsp.models().len()).fact("faces", bsp.faces().len()).fact("vertices", bsp.vertices().len());
    report.fact("edges", bsp.edges().len()).fact("planes", bsp.planes().len()).fact("nodes", bsp.nodes().len());
    report.fact("leaves", bsp.leaves().len()).fact("brushes", bsp.brushes().len());
    report.fact("brush_sides", bsp.brush_sides().len()).fact("textures", slots(&bsp).len());
    report.fact("clusters", bsp.cluster_count()).fact("areas", bsp.areas().len());
    report.fact("area_portals", bsp.area_portals().len()).fact("light", light_kind(bsp.light_samples()));
    report.fact("visibility_bytes", bsp.visibility().as_bytes().len());
    report.fact("bspx", Vec::from_iter(bsp.bspx().lumps().iter().map(|lump| text(lump.name))));
    report.warnings(&bsp.warnings());
    Ok(())
}

fn texture_name(texinfo: &TexInfo) -> Vec<u8> {
    texinfo.name().to_ascii_lowercase()
}

/// The name of each different texture, in order.
fn slots(bsp: &Bsp) -> Vec<Vec<u8>> {
    std::collections::BTreeSet::from_iter(bsp.texinfos().iter().map(|texinfo| texture_name(&texinfo)))
        .into_iter()
        .collect()
}

/// The picture for each of `names` that the game has.
fn textures(names: &[Vec<u8>], source: &Source) -> Vec<Option<Picture<'static>>> {
    let colors = game_palette(source).map(|palette| Colors::indexed(&palette, &[]));
    let read = |name: &Vec<u8>| {
        let path = [b"textures/", &name[..], b".wal"].concat();
        let bytes = source.input.game.find(&path)?.with_context(|| format!("the game has no {}", printable(&path)))?;
        let wal = Wal::parse(&bytes).with_context(|| printable(&path))?;
        let colors = colors.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))?;
        anyhow::Ok(Picture::new(wal.width, wal.height, wal.mips[0].to_vec(), colors.clone()))
    };
    let mut faults = Vec::new();
    let pictures = names.iter().map(|name| read(name).map_err(|fault| faults.push(fault)).ok()).collect();
    if let Some(first) = faults.first() {
        terminal::warn(format_args!("{} textures are left out: {first:#}", faults.len()));
    }
    pictures
}

pub fn items(source: &Source) -> Result<Items<'_>> {
    let names = slots(&Bsp::parse(&source.input.bytes)?);
    let found = names.iter().zip(textures(&names, source));
    Ok(Items::Collection(found.filter_map(|(name, picture)| Some(Item::ready(escape_name(name), picture?))).collect()))
}

pub fn scene(source: &Source) -> Result<Gltf> {
    let bsp = Bsp::parse(&source.input.bytes)?;
    let names = slots(&bsp);
    let slot_of: BTreeMap<_, _> = names.iter().zip(0..).collect();
    let textures = Vec::from_iter(names.iter().map(printable).zip(textures(&names, source)));

    let mut slots = Vec::new();
    let mut mesh = bsp.mesh(|texinfo| {
        let slot: u32 = slot_of[&texture_name(texinfo)];
        slots.push(slot);
        textures[slot as usize].1.as_ref().map(|picture| [picture.width, picture.height])
    })?;
    // Texinfos with one texture share a material.
    mesh.surfaces
        .iter_mut()
        .for_each(|surface| surface.texture = surface.texture.map(|texinfo| slots[texinfo as usize]));
    let faces = bsp.models().iter().map(|model| if model.faces.is_empty() { 0..0 } else { model.faces });
    gltf::map(&mesh, &textures, faces.map(|faces| faces.start as usize..faces.end as usize), &bsp.entities()?)
}
