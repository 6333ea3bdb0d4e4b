//! The steps before and after `light` that give the built-in level its finer lightmaps. See docs/sample-level.md.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use quake_formats::bsp::{Bsp, BspWriter, Face, Lump};
use quake_formats::lightmap::{Grid, Samples};
use quake_formats::lit::Lit;

/// Grey, red, green and blue.
type Sample = [u8; 4];

/// Lightmaps share samples that differ by no more than this. One row of the colormap spans 4.
const TOLERANCE: u8 = 3;

/// The sun falls through the grates onto the south aisle's floor. The tour looks along its western part.
fn shift(map: &Bsp, face: &Face) -> u8 {
    let corners = || map.face_vertices(face);
    let in_the_aisle = corners().all(|corner| corner.z == 0.0) && corners().any(|corner| corner.y < -224.0);
    match (in_the_aisle, corners().any(|corner| corner.x < 0.0)) {
        (true, true) => 2,
        (true, false) => 3,
        (false, _) => Grid::STANDARD_SHIFT,
    }
}

fn shifts(map: &Bsp) -> Vec<u8> {
    map.faces().iter().map(|face| shift(map, &face)).collect()
}

/// The samples of a face's lightmap.
fn lightmap(map: &Bsp, lit: Lit, face: usize) -> Result<Option<Vec<Sample>>> {
    let both = map.lightmaps().get(face).zip(map.lightmaps().with_lit(lit)?.get(face));
    let Some((grey, colour)) = both else { return Ok(None) };
    let (Samples::Grey(greys), Samples::Rgb(colours)) = (grey.samples(), colour.samples()) else {
        bail!("the light must be grey in the map and RGB in the .lit file");
    };
    Ok(Some(greys.iter().zip(colours).map(|(&grey, &[red, green, blue])| [grey, red, green, blue]).collect()))
}

/// Finds the place of `lightmap` among the samples, or adds it at their end.
fn place(samples: &mut Vec<Sample>, lightmap: &[Sample]) -> u32 {
    let alike = |(a, b): (&u8, &u8)| a.abs_diff(*b) <= TOLERANCE;
    let fits = |start: &usize| samples[*start..].as_flattened().iter().zip(lightmap.as_flattened()).all(alike);
    let start = (0..samples.len()).find(fits).unwrap_or(samples.len());
    samples.extend(lightmap.iter().skip(samples.len() - start));
    start as u32
}

/// The map and its `.lit` file, with the finer lightmaps of `fine` beside its own, all tightly packed.
fn merge(map: &Bsp, lit: Lit, fine: &Bsp, fine_lit: Lit) -> Result<[Vec<u8>; 2]> {
    ensure!(map.bspx().lumps().is_empty(), "the map is merged already");
    let shifts = shifts(map);
    ensure!(fine.bspx().get("LMSHIFT") == Some(&shifts), "the second map is not a marked copy of the first");
    let mut faces: Vec<_> = map.faces().iter().collect();
    let mut fine_offsets = vec![None; faces.len()];

    let mut lightmaps = Vec::new();
    for (index, (face, fine_offset)) in faces.iter_mut().zip(&mut fine_offsets).enumerate() {
        lightmaps.extend(lightmap(map, lit, index)?.map(|samples| (samples, &mut face.light_offset)));
        if shifts[index] != Grid::STANDARD_SHIFT {
            let styles = |map: &Bsp| map.lightmaps().get(index).map(|lightmap| lightmap.styles());
            ensure!(styles(map) == styles(fine), "face {index} has other styles at its finer scale");
            lightmaps.extend(lightmap(fine, fine_lit, index)?.map(|samples| (samples, fine_offset)));
        }
    }
    // The longest go first, as short ones may be found inside them.
    lightmaps.sort_by_key(|(samples, _)| Reverse(samples.len()));
    let mut packed = Vec::new();
    for (samples, offset) in lightmaps {
        *offset = Some(place(&mut packed, &samples));
    }

    let (greys, colours): (Vec<_>, Vec<_>) = packed.into_iter().map(|[grey, colour @ ..]| (grey, colour)).unzip();
    let offsets = fine_offsets.iter().zip(&faces).map(|(offset, face)| offset.or(face.light_offset).unwrap_or(!0));
    let mut writer = BspWriter::from(map);
    writer.set_records(&faces)?.set_lump(Lump::Lighting, greys).set_bspx_lump("LMSHIFT", shifts);
    writer.set_bspx_lump("LMOFFSET", offsets.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    Ok([writer.to_bytes()?, Lit { samples: Samples::Rgb(&colours) }.to_bytes()])
}

fn read(path: &Path, extension: &str) -> Result<Vec<u8>> {
    let path = path.with_extension(extension);
    fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn main() -> Result<()> {
    const USAGE: &str = "usage: lightmaps mark|merge MAP.bsp FINE.bsp";
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [step, path, fine_path] = &arguments[..] else { bail!(USAGE) };
    let bytes = read(path, "bsp")?;
    let map = Bsp::parse(&bytes)?;
    match step.to_str() {
        // The lump makes `light` compute the finer lightmaps.
        Some("mark") => fs::write(fine_path, BspWriter::from(&map).set_bspx_lump("LMSHIFT", shifts(&map)).to_bytes()?)?,
        Some("merge") => {
            let (lit, fine, fine_lit) = (read(path, "lit")?, read(fine_path, "bsp")?, read(fine_path, "lit")?);
            let [map, lit] = merge(&map, Lit::parse(&lit)?, &Bsp::parse(&fine)?, Lit::parse(&fine_lit)?)?;
            fs::write(path, map)?;
            fs::write(path.with_extension("lit"), lit)?;
        }
        _ => bail!(USAGE),
    }
    Ok(())
}
