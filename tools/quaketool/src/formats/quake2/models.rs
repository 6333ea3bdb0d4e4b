//! MD2 and SP2, whose pictures are other files of the game.

use anyhow::{Context, Result, ensure};
use quake_formats::palette::Palette;
use quake_formats::quake2::{Md2, Pcx, Sp2};

use super::pictures::pcx_picture;
use crate::formats::{File, Item, Items, Report, Source, text};
use crate::gltf::{self, Gltf};
use crate::picture::Picture;
use crate::terminal::{self, printable};

/// The most pictures of one file that are converted. The game allows 32.
const MAX_PICTURES: usize = 256;

pub fn inspect_md2(file: &File, report: &mut Report) -> Result<()> {
    let model = Md2::parse(file.bytes)?;
    report.fact("vertices", model.vertex_count()).fact("triangles", model.triangles().len());
    report.fact("frames", model.frames().len()).fact("strips", model.strips().len());
    report.fact("skin_size", model.skin_size().to_vec()).fact("skins", Vec::from_iter(model.skins().map(text)));
    report.warnings(model.warnings());
    Ok(())
}

pub fn inspect_sp2(file: &File, report: &mut Report) -> Result<()> {
    let sprite = Sp2::parse(file.bytes)?;
    let frames = || sprite.frames.iter();
    report.fact("frames", frames().len()).fact("pictures", Vec::from_iter(frames().map(|frame| text(frame.picture()))));
    report.fact("sizes", Vec::from_iter(frames().map(|frame| frame.size().to_vec())));
    report.fact("origins", Vec::from_iter(frames().map(|frame| frame.origin().to_vec())));
    report.warnings(sprite.warnings());
    Ok(())
}

/// The pictures at `paths`, named `stem` and their number. Those that cannot be read are left out with a warning.
fn pictures<'a>(
    paths: impl ExactSizeIterator<Item = &'a [u8]>,
    stem: &str,
    transparent: &[u8],
    source: &Source,
) -> Result<Vec<(String, Picture<'static>)>> {
    ensure!(paths.len() <= MAX_PICTURES, "it names {} pictures, over the limit of {MAX_PICTURES}", paths.len());
    let read = |path: &[u8]| {
        let bytes = source.input.game.find(path)?.context("the game has no such file")?;
        pcx_picture(Pcx::decode(&bytes)?, transparent, source)
    };
    let named = paths.enumerate().filter_map(|(index, path)| {
        let picture = read(path).with_context(|| format!("{} is left out", printable(path))).map_err(terminal::warn);
        Some((format!("{stem}{index}"), picture.ok()?))
    });
    Ok(named.collect())
}

fn series<'a>(pictures: Vec<(String, Picture<'a>)>) -> Items<'a> {
    Items::Series(pictures.into_iter().map(|(name, picture)| Item::ready(name, picture)).collect())
}

pub fn md2_items(source: &Source) -> Result<Items<'_>> {
    pictures(Md2::parse(&source.input.bytes)?.skins(), "skin", &[], source).map(series)
}

pub fn sp2_items(source: &Source) -> Result<Items<'_>> {
    let paths = Sp2::parse(&source.input.bytes)?.frames.iter().map(|frame| frame.picture());
    pictures(paths, "frame", &[Palette::TRANSPARENT], source).map(series)
}

pub fn md2_scene(source: &Source) -> Result<Gltf> {
    let model = Md2::parse(&source.input.bytes)?;
    let mesh = model.mesh();
    gltf::animated_model(&gltf::Model {
        name: &source.input.file_name,
        skins: pictures(model.skins(), "skin", &[], source)?,
        tex_coords: mesh.tex_coords,
        triangles: mesh.triangles,
        pose_names: model.frames().iter().map(|frame| printable(frame.name)).collect(),
        vertex: &|pose, corner| {
            let frame = &model.frames()[pose];
            let vertex = frame.vertices[usize::from(mesh.vertices[corner])];
            (frame.position(vertex), vertex.normal_vector())
        },
    })
}
