//! MDL and SPR files.

use pyo3::prelude::*;
use quake_formats::mdl::{self, Mdl};
use quake_formats::spr::{self, PixelFormat, Sprite};
use quake_formats::{Animated, SyncType};
use quake_math::Vec3;

use super::media::pixels;
use crate::convert::{Dict, Result, Text, array_of, messages, triple};

/// For each frame or skin, the end of each member in seconds and its keyword arguments.
type Groups<'py> = Vec<(Vec<f32>, Vec<Dict<'py>>)>;

fn groups<'a, 'py, T: 'a>(
    groups: impl IntoIterator<Item = &'a Animated<'a, T>>,
    member: impl Fn(&T) -> Result<Dict<'py>>,
) -> Result<Groups<'py>> {
    let group = |group: &Animated<T>| {
        let ends = group.intervals().iter().map(|end| end.get()).collect();
        Ok((ends, group.members().iter().map(&member).collect::<Result<_>>()?))
    };
    groups.into_iter().map(group).collect()
}

#[pyfunction]
pub fn read_mdl<'py>(py: Python<'py>, data: &[u8]) -> Result<Dict<'py>> {
    let model = py.detach(|| Mdl::parse(data))?;
    let (properties, triangles) = (model.properties(), model.triangles());
    let skin =
        |skin: &&[u8]| Ok(dict!(py, pixels = pixels(py, [properties.skin_width, properties.skin_height], 1, skin)?));
    let pose = |pose: &mdl::Pose| {
        let each = |vector: &dyn Fn(&mdl::Vertex) -> Vec3| {
            array_of::<f32>(py, &[pose.vertices.len(), 3], &pose.vertices.iter().map(vector).collect::<Vec<_>>())
        };
        let (vertices, normals) = (each(&|&vertex| properties.unpack(vertex))?, each(&mdl::Vertex::normal_vector)?);
        Ok(dict!(py, name = Text(pose.name), vertices = vertices, normals = normals))
    };
    let corners: Vec<_> = triangles.iter().map(|triangle| triangle.vertices.map(u32::from)).collect();
    let texels: Vec<_> = triangles.iter().map(|triangle| model.corner_texels(triangle)).collect();
    Ok(dict!(
        py,
        skins = groups(model.skins(), skin)?,
        frames = groups(model.frames().iter().map(|frame| &frame.poses), pose)?,
        triangles = array_of::<u32>(py, &[triangles.len(), 3], &corners)?,
        texels = array_of::<i32>(py, &[triangles.len(), 3, 2], &texels)?,
        flags = properties.flags.bits(),
        eye = triple(properties.eye_position),
        random_sync = properties.sync == SyncType::Random,
        warnings = messages(model.warnings()),
    ))
}

#[pyfunction]
pub fn read_sprite<'py>(py: Python<'py>, data: &[u8]) -> Result<Dict<'py>> {
    let sprite = py.detach(|| Sprite::parse(data))?;
    let picture = |&spr::Picture { left, top, width, height, pixels: bytes }: &spr::Picture| {
        let pixels = pixels(py, [width, height], sprite.format().bytes_per_pixel(), bytes)?;
        Ok(dict!(py, pixels = pixels, left = left, top = top))
    };
    let palette = match sprite.format() {
        PixelFormat::HalfLife { palette, .. } => Some(array_of::<u8>(py, &[palette.len(), 3], palette)?),
        PixelFormat::Indexed | PixelFormat::Rgba => None,
    };
    Ok(dict!(
        py,
        frames = groups(sprite.frames(), picture)?,
        orientation = sprite.properties().orientation as u8,
        palette = palette,
        random_sync = sprite.properties().sync == SyncType::Random,
        warnings = messages(sprite.warnings()),
    ))
}
