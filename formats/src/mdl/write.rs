//! Joins checked parts into a file.

use alloc::vec::Vec;

use quake_math::Vec3;
use zerocopy::IntoBytes;
use zerocopy::little_endian::{F32, U32};

use super::disk::{Header, VERSION};
use super::{MAGIC, Parts, check};
use crate::Result;
use crate::write::name_field;

pub(super) fn parts(parts: &Parts) -> Result<Vec<u8>> {
    let mut out = header(parts).as_bytes().to_vec();
    for skin in &parts.skins {
        skin.write_header(&[], &mut out);
        skin.members().iter().for_each(|picture| out.extend(*picture));
    }
    out.extend(parts.tex_coords.as_bytes());
    out.extend(parts.triangles.as_bytes());
    for (index, frame) in parts.frames.iter().enumerate() {
        frame.poses.write_header(frame.bounds.as_bytes(), &mut out);
        for pose in frame.poses.members() {
            out.extend(pose.bounds.as_bytes());
            out.extend(name_field::<16>(pose.name, check::FRAME.at(index))?);
            out.extend(pose.vertices.as_bytes());
        }
    }
    Ok(out)
}

fn header(parts: &Parts) -> Header {
    let properties = &parts.properties;
    let vector = |vector: Vec3| vector.to_array().map(F32::new);
    let count = |count: usize| U32::new(count as u32);
    Header {
        magic: MAGIC,
        version: VERSION.into(),
        scale: vector(properties.scale),
        origin: vector(properties.origin),
        radius: properties.radius.into(),
        eye_position: vector(properties.eye_position),
        skins: count(parts.skins.len()),
        skin_width: properties.skin_width.into(),
        skin_height: properties.skin_height.into(),
        vertices: count(parts.tex_coords.len()),
        triangles: count(parts.triangles.len()),
        frames: count(parts.frames.len()),
        sync: (properties.sync as i32).into(),
        flags: properties.flags.bits().into(),
        size: properties.size.into(),
    }
}
