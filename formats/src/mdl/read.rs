//! Cuts a file into its parts.

use alloc::format;

use quake_math::Vec3;
use zerocopy::little_endian::{F32, U32};

use super::disk::{Header, VERSION};
use super::{Flags, Frame, MAGIC, PackedBounds, Parts, Pose, Properties, Skin, check};
use crate::animation::take_group;
use crate::read::{take, take_many, until_nul};
use crate::{Animated, Part, Result, SyncType};

pub(super) fn parts(mut bytes: &[u8]) -> Result<Parts<'_>> {
    let bytes = &mut bytes;
    let header = take_header(bytes)?;
    let properties = properties(header);
    let texels = check::skin_texels(&properties)?;
    let vertices = header.vertices.get() as usize;
    Ok(Parts {
        properties,
        skins: (0..header.skins.get() as usize)
            .map(|index| take_skin(bytes, texels, check::SKIN.at(index)))
            .collect::<Result<_>>()?,
        tex_coords: take_many(bytes, vertices, Part::new("MDL texture coordinates"))?,
        triangles: take_many(bytes, header.triangles.get() as usize, Part::new("MDL triangles"))?,
        frames: (0..header.frames.get() as usize)
            .map(|index| take_frame(bytes, vertices, check::FRAME.at(index)))
            .collect::<Result<_>>()?,
    })
}

fn take_header<'a>(bytes: &mut &'a [u8]) -> Result<&'a Header> {
    let header: &Header = take(bytes, check::HEADER)?;
    if header.magic != MAGIC {
        return Err(check::HEADER.unsupported(format!("starts with \"{}\", not IDPO", header.magic.escape_ascii())));
    }
    if header.version != VERSION {
        return Err(check::HEADER.unsupported(format!("version {} is not Quake's, {VERSION}", header.version)));
    }
    Ok(header)
}

fn properties(header: &Header) -> Properties {
    let vector = |components: [F32; 3]| Vec3::from(components.map(F32::get));
    Properties {
        scale: vector(header.scale),
        origin: vector(header.origin),
        radius: header.radius.get(),
        eye_position: vector(header.eye_position),
        skin_width: header.skin_width.get(),
        skin_height: header.skin_height.get(),
        sync: SyncType::from_disk(header.sync.get()),
        flags: Flags::from_bits_retain(header.flags.get()),
        size: header.size.get(),
    }
}

fn take_skin<'a>(bytes: &mut &'a [u8], texels: usize, part: Part) -> Result<Skin<'a>> {
    let take_picture = |bytes: &mut &'a [u8]| take_many(bytes, texels, part);
    if *take::<U32>(bytes, part)? == 0 {
        return take_picture(bytes).map(Animated::Single);
    }
    let count = *take(bytes, part)?;
    take_group(bytes, count, part, take_picture)
}

fn take_frame<'a>(bytes: &mut &'a [u8], vertices: usize, part: Part) -> Result<Frame<'a>> {
    let take_pose = |bytes: &mut &'a [u8]| {
        Ok(Pose {
            bounds: *take(bytes, part)?,
            name: until_nul(take::<[u8; 16]>(bytes, part)?),
            vertices: take_many(bytes, vertices, part)?,
        })
    };
    if *take::<U32>(bytes, part)? == 0 {
        return take_pose(bytes).map(Frame::single);
    }
    let count = *take(bytes, part)?;
    let bounds: PackedBounds = *take(bytes, part)?;
    Ok(Frame { bounds, poses: take_group(bytes, count, part, take_pose)? })
}
