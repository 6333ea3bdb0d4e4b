//! Quake's, Hexen II's and Half-Life's maps, and the files that go with them.

use anyhow::Result;
use quake_formats::bsp::{Bsp, BspWriter, Lump, Variant};
use quake_formats::entities::Entities;
use quake_formats::lightmap::Samples;
use quake_formats::lit::Lit;
use quake_formats::texture::MipTexture;
use quake_formats::vis::VisFile;

use super::pictures::{GameColors, texture_picture};
use super::{File, Format, Item, Items, Likeness, Report, Source, text};
use crate::gltf::{self, Gltf};
use crate::picture::Picture;
use crate::terminal::{self, printable};
use crate::unpack::{check_expansion, escape_name};
use crate::wads;

pub(super) const FORMATS: &[Format] = &[
    Format {
        name: "BSP",
        extensions: &["bsp"],
        likeness: |head, _| Variant::from_signature(head).map_or(Likeness::No, |_| Likeness::Likely),
        inspect,
        items: Some(items),
        scene: Some(scene),
        entity_text: Some(|bytes| Ok(Bsp::parse(bytes)?.entity_text())),
        with_entities: Some(|bytes, entities| {
            Ok(BspWriter::from(&Bsp::parse(bytes)?).set_entities(entities)?.to_bytes()?)
        }),
    },
    Format {
        name: "LIT",
        extensions: &["lit"],
        likeness: |head, _| Likeness::signature(head, &[Lit::SIGNATURE]),
        inspect: |file, report| {
            let samples = Lit::parse(file.bytes)?.samples;
            report.fact("light", light_kind(samples)).fact("samples", samples.len());
            Ok(())
        },
        ..Format::NONE
    },
    Format {
        name: "VIS",
        extensions: &["vis"],
        inspect: |file, report| {
            let vis = VisFile::parse(file.bytes)?;
            report.fact("maps", Vec::from_iter(vis.patches().iter().map(|patch| text(patch.map))));
            report.warnings(vis.warnings());
            Ok(())
        },
        ..Format::NONE
    },
    Format {
        name: "ENT",
        extensions: &["ent"],
        inspect: |file, report| Ok(Entities::parse(file.bytes).map(|entities| describe_entities(&entities, report))?),
        entity_text: Some(|bytes| Ok(bytes)),
        ..Format::NONE
    },
];

pub(super) fn light_kind(samples: Samples) -> &'static str {
    match samples {
        _ if samples.is_empty() => "none",
        Samples::Grey(_) => "grey",
        Samples::Rgb(_) => "RGB",
        Samples::Hdr(_) => "HDR",
    }
}

pub(super) fn describe_entities(entities: &Entities, report: &mut Report) {
    if let Some(title) = entities.first().and_then(|world| world.text("message")) {
        report.fact("title", text(title));
    }
    report.fact("entities", entities.len());
}

fn inspect(file: &File, report: &mut Report) -> Result<()> {
    let bsp = Bsp::parse(file.bytes)?;
    report.format = bsp.variant().to_string();
    if let Some(entities) = report.part(b"entities", bsp.entities()) {
        describe_entities(&entities, report);
    }
    report.bounds(bsp.world().stored_bounds).fact("models", bsp.models().len()).fact("faces", bsp.faces().len());
    report.fact("vertices", bsp.vertices().len()).fact("edges", bsp.edges().len()).fact("planes", bsp.planes().len());
    report.fact("nodes", bsp.nodes().len()).fact("leaves", bsp.leaves().len());
    report.fact("clip_nodes", bsp.clip_nodes().len()).fact("textures", bsp.textures().len());
    report.fact("light", light_kind(bsp.lightmaps().samples()));
    report.fact("visibility_bytes", bsp.lump(Lump::Visibility).len());
    report.fact("bspx", Vec::from_iter(bsp.bspx().lumps().iter().map(|lump| text(lump.name))));
    report.warnings(&bsp.warnings());
    // A .lit that cannot be read at all is that file's own fault.
    if let Some(Ok(lit)) = (file.companion)(".lit").as_deref().map(Lit::parse)
        && let Err(stale) = bsp.lightmaps().with_lit(lit)
    {
        report.warn(stale);
    }
    Ok(())
}

/// The textures that a map holds itself, by slot.
fn own_textures<'a>(bsp: &Bsp<'a>, source: &Source) -> Result<Vec<Option<MipTexture<'a>>>> {
    let textures: Vec<_> = bsp.textures().iter().map(|texture| texture.filter(MipTexture::has_pixels)).collect();
    let areas = textures.iter().flatten().map(|texture| u64::from(texture.width()) * u64::from(texture.height()));
    check_expansion(areas, source.input.bytes.len() as u64).map(|()| textures)
}

fn items(source: &Source) -> Result<Items<'_>> {
    let bsp = Bsp::parse(&source.input.bytes)?;
    let colors = GameColors::new(source);
    let textures =
        own_textures(&bsp, source)?.into_iter().enumerate().filter_map(|(slot, texture)| Some((slot, texture?)));
    let item =
        |(slot, texture)| Ok(Item::ready(escape_name(&bsp.textures().name(slot)), texture_picture(texture, &colors)?));
    textures.map(item).collect::<Result<_>>().map(Items::Collection)
}

fn scene(source: &Source) -> Result<Gltf> {
    let bsp = Bsp::parse(&source.input.bytes)?;
    let entities = bsp.entities()?;
    let lit = source.input.companion(".lit")?;
    let colored = lit.as_deref().map(|lit| bsp.lightmaps().with_lit(Lit::parse(lit)?));
    let lightmaps = colored.and_then(|colored| colored.map_err(terminal::warn).ok()).unwrap_or_else(|| bsp.lightmaps());

    let wads = wads::read(entities.first(), &source.input.game)?;
    let textures = scene_textures(&bsp, &wads, source)?;
    let faces = bsp.models().iter().map(|model| model.faces());
    gltf::map(&lightmaps.mesh()?, &textures, faces, &entities)
}

/// Each slot's name and picture, from the map or else from its WADs.
fn scene_textures<'a>(
    bsp: &Bsp<'a>,
    wads: &'a [Vec<u8>],
    source: &Source,
) -> Result<Vec<(String, Option<Picture<'a>>)>> {
    let (external, is_half_life) = (wads::textures(wads), bsp.variant() == Variant::HalfLife);
    let colors = GameColors::new(source);
    let (mut missing, mut cause) = (0, anyhow::anyhow!("they are in neither the map nor its game's WADs"));
    let textures = own_textures(bsp, source)?.into_iter().enumerate().map(|(slot, own)| {
        let name = bsp.textures().name(slot);
        let texture = own.or_else(|| external.get(&name, is_half_life)).or_else(|| external.get(&name, !is_half_life));
        let picture = texture.and_then(|texture| texture_picture(texture, &colors).map_err(|error| cause = error).ok());
        missing += usize::from(picture.is_none());
        (printable(name), picture)
    });
    let textures = textures.collect();
    if missing > 0 {
        terminal::warn(cause.context(format!("{missing} textures are left blank")));
    }
    Ok(textures)
}
