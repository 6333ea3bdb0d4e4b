//! Maps of Quake, Hexen II and Half-Life. Each call checks the file anew, which costs less than what it returns.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use quake_collision::Checksums;
use quake_formats::bsp::{Bsp, BspWriter, Lump, Variant};
use quake_formats::lit::Lit;
use quake_formats::texture::MipTexture;
use quake_formats::wad::{Wad, WadTextures};

use super::media::texture;
use super::mesh::mesh;
use crate::convert::{Dict, Result, Text, choose, messages};

const LUMPS: [(&str, Lump); 15] = [
    ("entities", Lump::Entities),
    ("planes", Lump::Planes),
    ("textures", Lump::Textures),
    ("vertices", Lump::Vertices),
    ("visibility", Lump::Visibility),
    ("nodes", Lump::Nodes),
    ("texinfos", Lump::TexInfos),
    ("faces", Lump::Faces),
    ("lighting", Lump::Lighting),
    ("clip_nodes", Lump::ClipNodes),
    ("leaves", Lump::Leaves),
    ("leaf_faces", Lump::LeafFaces),
    ("edges", Lump::Edges),
    ("surface_edges", Lump::SurfaceEdges),
    ("models", Lump::Models),
];

type Lumps<'a, Name> = Vec<(Name, &'a [u8])>;

pub fn parse<'a>(py: Python, data: &'a [u8]) -> Result<Bsp<'a>> {
    Ok(py.detach(|| Bsp::parse(data))?)
}

/// The variant's name, and the endings of the `.ent` files that belong to the map.
#[pyfunction]
pub fn bsp_info(py: Python, data: &[u8]) -> Result<(String, [String; 2])> {
    parse(py, data).map(|bsp| (bsp.variant().to_string(), bsp.entity_file_names("")))
}

#[pyfunction]
pub fn bsp_warnings(py: Python, data: &[u8]) -> Result<Vec<String>> {
    py.detach(|| Ok(messages(&Bsp::parse(data)?.warnings())))
}

#[pyfunction]
pub fn bsp_checksums(py: Python, data: &[u8]) -> Result<(u32, u32)> {
    let checksums = py.detach(|| Bsp::parse(data).map(|bsp| Checksums::of(&bsp)))?;
    Ok((checksums.full, checksums.without_visibility))
}

#[pyfunction]
pub fn bsp_entity_text<'a>(py: Python, data: &'a [u8]) -> Result<&'a [u8]> {
    Ok(parse(py, data)?.entity_text())
}

#[pyfunction]
pub fn bsp_lumps<'a>(py: Python, data: &'a [u8]) -> Result<Lumps<'a, &'static str>> {
    parse(py, data).map(|bsp| LUMPS.map(|(name, lump)| (name, bsp.lump(lump))).into())
}

#[pyfunction]
pub fn bsp_bspx<'a>(py: Python, data: &'a [u8]) -> Result<Lumps<'a, Text<&'a [u8]>>> {
    Ok(parse(py, data)?.bspx().lumps().iter().map(|lump| (Text(lump.name), lump.bytes)).collect())
}

#[pyfunction]
pub fn bsp_textures<'py>(py: Python<'py>, data: &[u8]) -> Result<Vec<Option<Dict<'py>>>> {
    parse(py, data)?.textures().iter().map(|slot| slot.map(|it| texture(py, it)).transpose()).collect()
}

#[pyfunction]
pub fn bsp_blank_textures(py: Python, data: &[u8]) -> Result<usize> {
    Ok(parse(py, data)?.textures().blank_count())
}

#[pyfunction]
pub fn bsp_complete(py: Python, data: &[u8], wads: Vec<PyBackedBytes>) -> Result<Vec<u8>> {
    py.detach(|| {
        let mut textures = WadTextures::default();
        for wad in &wads {
            textures.add(&Wad::parse(wad)?);
        }
        Ok(textures.complete(&Bsp::parse(data)?)?)
    })
}

#[pyfunction]
pub fn bsp_mesh<'py>(py: Python<'py>, data: &[u8], lit: Option<&[u8]>) -> Result<Dict<'py>> {
    mesh(py, || {
        let bsp = Bsp::parse(data)?;
        lit.map_or_else(|| bsp.mesh(), |lit| bsp.lightmaps().with_lit(Lit::parse(lit)?)?.mesh())
    })
}

#[pyfunction]
pub fn bsp_replace(
    py: Python,
    data: &[u8],
    lumps: BTreeMap<String, PyBackedBytes>,
    bspx: Vec<(Text, PyBackedBytes)>,
    textures: Option<Vec<Option<PyBackedBytes>>>,
) -> Result<Vec<u8>> {
    py.detach(|| {
        let bsp = Bsp::parse(data)?;
        let mut writer = BspWriter::from(&bsp);
        for (name, bytes) in &lumps {
            writer.set_lump(choose("a lump's name", name, &LUMPS)?, &**bytes);
        }
        for (name, bytes) in &bspx {
            writer.set_bspx_lump(name, &**bytes);
        }
        if let Some(textures) = &textures {
            let parse =
                if bsp.variant() == Variant::HalfLife { MipTexture::parse_half_life } else { MipTexture::parse };
            let textures = textures.iter().map(|slot| slot.as_deref().map(parse).transpose());
            writer.set_textures(&textures.collect::<quake_formats::Result<Vec<_>>>()?)?;
        }
        Ok(writer.to_bytes()?)
    })
}
