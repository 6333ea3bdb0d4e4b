//! Cuts a file into its parts.

use alloc::format;

use zerocopy::little_endian::{U16, U32};

use super::disk::{self, HeaderEnd, HeaderStart, PictureHeader};
use super::{Blend, FRAME, Frame, HEADER, MAGIC, Orientation, PALETTE, Parts, Picture, PixelFormat, Properties};
use crate::animation::take_group;
use crate::read::{take, take_many};
use crate::{Animated, Part, Result, SyncType, Warnings};

pub(super) fn parts<'a>(mut bytes: &'a [u8], warnings: &mut Warnings) -> Result<Parts<'a>> {
    let bytes = &mut bytes;
    let start: &HeaderStart = take(bytes, HEADER)?;
    if start.magic != MAGIC {
        return Err(HEADER.unsupported(format!("starts with \"{}\", not IDSP", start.magic.escape_ascii())));
    }
    let (end, format): (&HeaderEnd, _) = match start.version.get() {
        disk::QUAKE => (take(bytes, HEADER)?, PixelFormat::Indexed),
        disk::RGBA => (take(bytes, HEADER)?, PixelFormat::Rgba),
        disk::HALF_LIFE => {
            let blend = choose(&Blend::ALL, *take(bytes, HEADER)?, "blend mode", warnings);
            let end = take(bytes, HEADER)?;
            let colors = take::<U16>(bytes, PALETTE)?.get();
            (end, PixelFormat::HalfLife { blend, palette: take_many(bytes, colors.into(), PALETTE)? })
        }
        other => return Err(HEADER.unsupported(format!("version {other} is not 1, 2 or 32"))),
    };
    let properties = Properties {
        orientation: choose(&Orientation::ALL, start.orientation, "orientation", warnings),
        radius: end.radius.get(),
        max_width: end.max_width.get(),
        max_height: end.max_height.get(),
        beam_length: end.beam_length.get(),
        sync: SyncType::from_disk(end.sync.get()),
    };
    let frames = (0..end.frames.get() as usize).map(|index| take_frame(bytes, format, FRAME.at(index)));
    Ok(Parts { properties, format, frames: frames.collect::<Result<_>>()? })
}

/// The choice with this number, or the default and a warning.
fn choose<T: Copy + Default>(choices: &[T], number: U32, what: &'static str, warnings: &mut Warnings) -> T {
    choices.get(number.get() as usize).copied().unwrap_or_else(|| {
        warnings.add(|| HEADER.out_of_range(what, number.get(), choices.len()));
        T::default()
    })
}

fn take_frame<'a>(bytes: &mut &'a [u8], format: PixelFormat, part: Part) -> Result<Frame<'a>> {
    let take_picture = |bytes: &mut &'a [u8]| {
        let header: &PictureHeader = take(bytes, part)?;
        let (width, height) = (header.width.get(), header.height.get());
        let pixels = take_many(bytes, super::picture_length(width, height, format, part)?, part)?;
        Ok(Picture { left: header.left.get(), top: header.top.get(), width, height, pixels })
    };
    if *take::<U32>(bytes, part)? == 0 {
        return take_picture(bytes).map(Animated::Single);
    }
    let count = *take(bytes, part)?;
    take_group(bytes, count, part, take_picture)
}
