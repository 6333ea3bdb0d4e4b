//! The checks behind [`Mdl`](super::Mdl)'s promises.

use alloc::format;

use super::{MAX_SKIN_SIDE, MAX_VERTICES, Parts, Properties};
use crate::{Part, Result, Warnings};

pub(super) const HEADER: Part = Part::new("MDL header");
pub(super) const SKIN: Part = Part::new("MDL skin");
pub(super) const FRAME: Part = Part::new("MDL frame");
const TRIANGLE: Part = Part::new("MDL triangle");

/// The number of texels in each skin.
pub(super) fn skin_texels(properties: &Properties) -> Result<usize> {
    let width = HEADER.check_count("skin width", properties.skin_width, MAX_SKIN_SIDE as usize)?;
    let height = HEADER.check_count("skin height", properties.skin_height, MAX_SKIN_SIDE as usize)?;
    if width * height == 0 {
        return Err(HEADER.invalid(format!("the skins are {width}x{height}")));
    }
    Ok(width * height)
}

pub(super) fn parts(parts: &Parts) -> Result<Warnings> {
    let Parts { properties, skins, tex_coords, triangles, frames } = parts;
    let vertices = tex_coords.len();
    let counts =
        [("skins", skins.len()), ("vertices", vertices), ("triangles", triangles.len()), ("frames", frames.len())];
    if let Some((what, _)) = counts.iter().find(|(_, count)| *count == 0) {
        return Err(HEADER.invalid(format!("there are no {what}")));
    }
    HEADER.check_limit("the number of vertices", vertices as u64, MAX_VERTICES as u64)?;

    let mut warnings = Warnings::new();
    if !(properties.scale.is_finite() && properties.origin.is_finite()) {
        warnings.add(|| HEADER.invalid("the scale or origin is not finite"));
    }
    let texels = skin_texels(properties)?;
    for (index, skin) in skins.iter().enumerate() {
        skin.check(SKIN.at(index), &mut warnings)?;
        if let Some(picture) = skin.members().iter().find(|picture| picture.len() != texels) {
            return Err(SKIN.at(index).invalid(format!("has {} texels instead of {texels}", picture.len())));
        }
    }
    for (index, triangle) in triangles.iter().enumerate() {
        for vertex in triangle.vertices {
            TRIANGLE.at(index).check_index("vertex", vertex.get(), vertices)?;
        }
    }
    for (index, frame) in frames.iter().enumerate() {
        frame.poses.check(FRAME.at(index), &mut warnings)?;
        if let Some(pose) = frame.poses.members().iter().find(|pose| pose.vertices.len() != vertices) {
            return Err(FRAME.at(index).invalid(format!("has {} vertices instead of {vertices}", pose.vertices.len())));
        }
    }
    Ok(warnings)
}
