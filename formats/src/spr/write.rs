//! Joins checked parts into a file.

use alloc::vec::Vec;

use zerocopy::IntoBytes;

use super::disk::{HeaderEnd, HeaderStart, PictureHeader};
use super::{MAGIC, Parts, Picture, PixelFormat};

pub(super) fn parts(Parts { properties, format, frames }: &Parts) -> Vec<u8> {
    let start = HeaderStart {
        magic: MAGIC,
        version: format.version().into(),
        orientation: (properties.orientation as u32).into(),
    };
    let end = HeaderEnd {
        radius: properties.radius.into(),
        max_width: properties.max_width.into(),
        max_height: properties.max_height.into(),
        frames: (frames.len() as u32).into(),
        beam_length: properties.beam_length.into(),
        sync: (properties.sync as i32).into(),
    };
    let mut out = start.as_bytes().to_vec();
    if let PixelFormat::HalfLife { blend, palette } = *format {
        out.extend((blend as u32).to_le_bytes());
        out.extend(end.as_bytes());
        out.extend((palette.len() as u16).to_le_bytes());
        out.extend(palette.as_bytes());
    } else {
        out.extend(end.as_bytes());
    }
    for frame in frames {
        frame.write_header(&[], &mut out);
        for &Picture { left, top, width, height, pixels } in frame.members() {
            let header =
                PictureHeader { left: left.into(), top: top.into(), width: width.into(), height: height.into() };
            out.extend(header.as_bytes());
            out.extend(pixels);
        }
    }
    out
}
