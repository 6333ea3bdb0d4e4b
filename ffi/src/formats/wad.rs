//! WAD2 and WAD3.

use alloc::borrow::Cow;
use core::ffi::c_char;

use quake_formats::texture::MipTexture;
use quake_formats::wad::{Content, Version, Wad};

use super::bytes::QuakeBytes;
use super::picture::QuakePicture;
use crate::call::{ask, found, get, load};
use crate::pointer::{free_handle, string};
use crate::status::{Failure, QuakeError, QuakeStatus};

/// A WAD of Quake's or Half-Life's.
pub struct QuakeWad(Wad<'static>);

/// What a WAD is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeWadInfo {
    /// 2 for Quake's, 3 for Half-Life's.
    pub version: u32,
    /// How many lumps it has.
    pub lump_count: u32,
}

/// A lump of a WAD.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeWadLump {
    /// Its name.
    pub name: QuakeBytes,
    /// Its contents.
    pub bytes: QuakeBytes,
    /// Its type byte: 0x42 for a picture, 0x44 for Quake's textures and 0x43 for Half-Life's.
    pub lump_type: u32,
}

/// Reads a WAD's directory. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_wad_load(
    bytes: *const u8,
    size: usize,
    wad: *mut *mut QuakeWad,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { load(bytes, size, wad, error, |bytes| Wad::parse(bytes).map(QuakeWad)) }
}

/// Frees a WAD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_wad_free(wad: *mut QuakeWad) {
    // SAFETY: the header's rules.
    unsafe { free_handle(wad) }
}

/// Describes a WAD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_wad_info(wad: *const QuakeWad, info: *mut QuakeWadInfo) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(wad, info, |QuakeWad(wad)| {
            let version = if wad.version() == Version::Wad3 { 3 } else { 2 };
            Ok(QuakeWadInfo { version, lump_count: wad.lumps().len() as u32 })
        })
    }
}

/// Gives the number of the first lump with this name, in any letter case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_wad_find(wad: *const QuakeWad, name: *const c_char, index: *mut u32) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(wad, index, |wad| Ok(found(wad.0.find(string(name, "name")?))?.index as u32)) }
}

/// Describes a lump.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_wad_lump(
    wad: *const QuakeWad,
    index: u32,
    lump: *mut QuakeWadLump,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        ask(wad, lump, error, |QuakeWad(wad)| {
            let lump = found(wad.get(index as usize))?;
            let bytes = wad.read(lump).map_err(Failure::format)?.into();
            Ok(QuakeWadLump { name: lump.name.into(), bytes, lump_type: lump.lump_type.0.into() })
        })
    }
}

/// Gives a lump as a picture: mip `level` (0 to 3) of a texture, or level 0 of a picture or a font's sheet. Other lumps
/// and levels give `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_wad_picture(
    wad: *const QuakeWad,
    index: u32,
    level: u32,
    picture: *mut QuakePicture,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        ask(wad, picture, error, |QuakeWad(wad)| {
            match (wad.content(found(wad.get(index as usize))?).map_err(Failure::format)?, level) {
                (Content::Texture(texture), _) => mip(texture, level),
                (Content::Picture(picture) | Content::ConsoleFont(picture), 0) => Ok(picture.into()),
                (Content::Font(font), 0) => Ok(font.sheet.into()),
                _ => found(None),
            }
        })
    }
}

fn mip(texture: MipTexture, level: u32) -> Result<QuakePicture, Failure> {
    match found(texture.mip(level as usize))? {
        Cow::Borrowed(pixels) => {
            Ok(QuakePicture::new([texture.width() >> level, texture.height() >> level], pixels, texture.palette()))
        }
        Cow::Owned(_) => Err(Failure::format("the texture's pixels are cut short")),
    }
}
