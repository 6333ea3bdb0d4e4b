//! Quake II's maps and pictures.

use std::ops::Range;

use pyo3::prelude::*;
use quake_formats::quake2::bsp::{self, Bsp};
use quake_formats::quake2::{Pcx, Wal};
use quake_math::Vec3;

use super::media::{palette, pixels};
use super::mesh::mesh;
use super::tables::{Plane, table};
use crate::convert::{Any, Dict, Name, Result, Text, invalid, messages, or_minus_one, zeroed};

records! {
    struct TexInfo {
        axes: [[f32; 4]; 2],
        flags: u32,
        value: i32,
        next: i32,
        name: Name<32>,
    }

    struct Brush {
        contents: u32,
        sides: [u32; 2],
    }

    struct BrushSide {
        plane: u32,
        texinfo: i32,
    }

    struct Model {
        mins: Vec3,
        maxs: Vec3,
        faces: [u32; 2],
    }
}

fn ends(range: Range<u32>) -> [u32; 2] {
    [range.start, range.end]
}

fn texinfo(texinfo: bsp::TexInfo) -> TexInfo {
    let bsp::TexInfo { axes, flags, value, next, .. } = texinfo;
    let (axes, name) = (axes.map(Into::into), texinfo.name().into());
    TexInfo { axes, flags: flags.bits(), value, next: or_minus_one(next), name, ..zeroed() }
}

fn brush(bsp::Brush { sides, contents }: bsp::Brush) -> Brush {
    Brush { contents: contents.bits(), sides: ends(sides), ..zeroed() }
}

fn brush_side(bsp::BrushSide { plane, texinfo }: bsp::BrushSide) -> BrushSide {
    BrushSide { plane, texinfo: or_minus_one(texinfo), ..zeroed() }
}

fn model(bsp::Model { bounds, faces, .. }: bsp::Model) -> Model {
    Model { mins: bounds.min, maxs: bounds.max, faces: ends(faces), ..zeroed() }
}

/// The format's name, the entity text and the warnings.
#[pyfunction]
pub fn quake2_info<'a>(py: Python, data: &'a [u8]) -> Result<(String, &'a [u8], Vec<String>)> {
    py.detach(|| {
        Ok(Bsp::parse(data).map(|bsp| (bsp.format().to_string(), bsp.entity_text(), messages(&bsp.warnings())))?)
    })
}

#[pyfunction]
pub fn quake2_checksum(py: Python, data: &[u8]) -> u32 {
    py.detach(|| bsp::checksum(data))
}

#[pyfunction]
pub fn quake2_table<'py>(py: Python<'py>, data: &[u8], name: &str) -> Result<Any<'py>> {
    let bsp = py.detach(|| Bsp::parse(data))?;
    match name {
        "planes" => table::<Plane, Plane>(py, bsp.planes().iter().map(|plane| plane.plane.into())),
        "texinfos" => table::<TexInfo, _>(py, bsp.texinfos().iter().map(texinfo)),
        "brushes" => table::<Brush, _>(py, bsp.brushes().iter().map(brush)),
        "brush_sides" => table::<BrushSide, _>(py, bsp.brush_sides().iter().map(brush_side)),
        "models" => table::<Model, _>(py, bsp.models().iter().map(model)),
        _ => Err(invalid(format_args!("there is no table {name:?}"))),
    }
}

/// `sizes` has the width and height of each texinfo's texture, where it is known.
#[pyfunction]
pub fn quake2_mesh<'py>(py: Python<'py>, data: &[u8], sizes: Vec<Option<[u32; 2]>>) -> Result<Dict<'py>> {
    let mut sizes = sizes.into_iter();
    mesh(py, || Bsp::parse(data)?.mesh(|_| sizes.next().flatten()))
}

#[pyfunction]
pub fn read_wal<'py>(py: Python<'py>, data: &[u8]) -> Result<Dict<'py>> {
    let wal = Wal::parse(data)?;
    Ok(dict!(
        py,
        name = Text(wal.name),
        pixels = pixels(py, [wal.width, wal.height], 1, wal.mips[0])?,
        next = Text(wal.next),
        flags = wal.flags.bits(),
        contents = wal.contents.bits(),
        value = wal.value,
    ))
}

#[pyfunction]
pub fn read_pcx<'py>(py: Python<'py>, data: &[u8]) -> Result<Dict<'py>> {
    let pcx = py.detach(|| Pcx::decode(data))?;
    let pixels = pixels(py, [pcx.width, pcx.height], pcx.layout.channels(), &pcx.pixels)?;
    Ok(dict!(py, pixels = pixels, palette = palette(py, pcx.palette.as_ref())?))
}
