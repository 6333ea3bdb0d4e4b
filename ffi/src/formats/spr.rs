//! Sprites.

use quake_formats::SyncType;
use quake_formats::spr::{Picture, PixelFormat, Sprite};

use super::bytes::QuakeBytes;
use super::mdl::{QuakeMember, member};
use crate::call::{get, load};
use crate::pointer::free_handle;
use crate::status::{QuakeError, QuakeStatus};

/// A sprite's file, checked.
pub struct QuakeSpr(Sprite<'static>);

/// A sprite's header.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeSprInfo {
    /// In version 2, up to 256 RGB colours.
    pub palette: QuakeBytes,
    /// 1 for indices into the game's palette, 2 for Half-Life's with their own, 32 for four bytes of RGBA a pixel.
    pub version: u32,
    /// 0 upright and parallel to the screen, 1 upright and facing the eye, 2 parallel, 3 fixed, 4 parallel and rolled.
    pub orientation: u32,
    /// In version 2: 0 opaque, 1 additive, 2 index as alpha, 3 index 255 transparent.
    pub blend: u32,
    /// The greatest width and height of its pictures, as the file states them.
    pub max_size: [i32; 2],
    /// The radius of a sphere around them.
    pub radius: f32,
    /// How far it is moved against its facing direction.
    pub beam_length: f32,
    /// A flag: whether each entity adds a random offset to the time of groups.
    pub random_sync: u32,
    /// At least 1.
    pub frame_count: u32,
}

/// A picture of a sprite.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeSprPicture {
    /// The rows from the top down.
    pub pixels: QuakeBytes,
    /// Its left edge, rightwards from the entity's origin.
    pub left: i32,
    /// Its top edge, upwards from the entity's origin.
    pub top: i32,
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// Its place in the frame's group.
    pub member: QuakeMember,
}

/// Reads a sprite. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_spr_load(
    bytes: *const u8,
    size: usize,
    spr: *mut *mut QuakeSpr,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { load(bytes, size, spr, error, |bytes| Sprite::parse(bytes).map(QuakeSpr)) }
}

/// Frees a sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_spr_free(spr: *mut QuakeSpr) {
    // SAFETY: the header's rules.
    unsafe { free_handle(spr) }
}

/// Describes a sprite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_spr_info(spr: *const QuakeSpr, info: *mut QuakeSprInfo) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(spr, info, |spr| Ok(describe(&spr.0))) }
}

fn describe(sprite: &Sprite) -> QuakeSprInfo {
    let properties = sprite.properties();
    let (blend, palette) = match sprite.format() {
        PixelFormat::HalfLife { blend, palette } => (blend as u32, palette.as_flattened().into()),
        _ => Default::default(),
    };
    QuakeSprInfo {
        palette,
        version: sprite.format().version(),
        orientation: properties.orientation as u32,
        blend,
        max_size: [properties.max_width, properties.max_height],
        radius: properties.radius,
        beam_length: properties.beam_length,
        random_sync: (properties.sync == SyncType::Random).into(),
        frame_count: sprite.frames().len() as u32,
    }
}

/// Gives a member of a frame's group. Member 0 always exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_spr_picture(
    spr: *const QuakeSpr,
    frame: u32,
    index: u32,
    out: *mut QuakeSprPicture,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(spr, out, |QuakeSpr(sprite)| {
            let (picture, member) = member(sprite.frames().get(frame as usize), index)?;
            let Picture { left, top, width, height, pixels } = *picture;
            Ok(QuakeSprPicture { pixels: pixels.into(), left, top, width, height, member })
        })
    }
}
