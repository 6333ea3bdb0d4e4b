//! A map's textures.

use quake_formats::texture::TextureKind;

use super::QuakeBsp;
use crate::call::{found, get};
use crate::formats::bytes::QuakeBytes;
use crate::pointer::{borrow, room_for, slice_mut};
use crate::status::{QuakeStatus, guard};

/// An opaque, lit texture.
pub const QUAKE_BSP_TEXTURE_WALL: u32 = 0;
/// A sky.
pub const QUAKE_BSP_TEXTURE_SKY: u32 = 1;
/// A liquid.
pub const QUAKE_BSP_TEXTURE_LIQUID: u32 = 2;
/// A texture in which index 255 is a hole.
pub const QUAKE_BSP_TEXTURE_CUTOUT: u32 = 3;

/// A texture of a map.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeBspTexture {
    /// Its name.
    pub name: QuakeBytes,
    /// A Half-Life texture's 256 RGB colours, in the file's bytes; otherwise NULL.
    pub palette: *const u8,
    /// Its width in texels.
    pub width: u32,
    /// Its height in texels.
    pub height: u32,
    /// One of `QUAKE_BSP_TEXTURE_*`.
    pub kind: u32,
    /// A flag: whether the map holds its pixels. If not, look for its name in a WAD.
    pub has_pixels: u32,
}

/// Describes the texture in a slot. A missing one gives `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_texture(bsp: *const QuakeBsp, slot: u32, info: *mut QuakeBspTexture) -> QuakeStatus {
    let answer = |QuakeBsp { bsp, .. }: &QuakeBsp| {
        let texture = found(bsp.textures().get(slot as usize))?;
        Ok(QuakeBspTexture {
            palette: texture.palette().map_or(core::ptr::null(), |palette| palette.as_bytes().as_ptr()),
            width: texture.width(),
            height: texture.height(),
            kind: match texture.kind() {
                TextureKind::Wall => QUAKE_BSP_TEXTURE_WALL,
                TextureKind::Sky => QUAKE_BSP_TEXTURE_SKY,
                TextureKind::Liquid => QUAKE_BSP_TEXTURE_LIQUID,
                TextureKind::Cutout => QUAKE_BSP_TEXTURE_CUTOUT,
            },
            has_pixels: texture.has_pixels().into(),
            name: texture.name().into(),
        })
    };
    // SAFETY: the header's rules.
    unsafe { get(bsp, info, answer) }
}

/// Writes the `(width >> level) * (height >> level)` palette indices of mip `level` (0 to 3) to `pixels`, which has
/// room for `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_bsp_texture_pixels(
    bsp: *const QuakeBsp,
    slot: u32,
    level: u32,
    pixels: *mut u8,
    size: usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (bsp, pixels) = unsafe { (&borrow(bsp, "bsp")?.bsp, slice_mut(pixels, size, "pixels")?) };
        let mip = found(bsp.textures().get(slot as usize).and_then(|texture| texture.mip(level as usize)))?;
        room_for(pixels, mip.len())?.copy_from_slice(&mip);
        Ok(())
    })
}
