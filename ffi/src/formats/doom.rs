//! Doom's WADs.

use core::ffi::c_char;

use quake_formats::doom::{Content, Image, Layout, Map, Textures, Wad, WadKind};
use zerocopy::IntoBytes;

use super::bytes::QuakeBytes;
use crate::call::{ask, found, get, load};
use crate::pointer::{borrow, free_handle, into_handle, room_for, slice_mut, string};
use crate::status::{Failure, QuakeError, QuakeStatus};

/// A lump that is none of the other `QUAKE_DOOM_*` kinds.
pub const QUAKE_DOOM_OTHER: u32 = 0;
/// Palettes of 768 bytes.
pub const QUAKE_DOOM_PALETTES: u32 = 1;
/// Light tables of 256 bytes.
pub const QUAKE_DOOM_LIGHT_TABLES: u32 = 2;
/// A picture for `quake_doom_patch`.
pub const QUAKE_DOOM_PATCH: u32 = 3;
/// A floor or ceiling: rows of palette indices.
pub const QUAKE_DOOM_FLAT: u32 = 4;
/// Unsigned 8-bit mono samples.
pub const QUAKE_DOOM_SOUND: u32 = 5;
/// The name of a map, for `quake_doom_map`.
pub const QUAKE_DOOM_MAP: u32 = 6;

/// In a drawn picture, a pixel that is not a palette index but a hole.
pub const QUAKE_DOOM_HOLE: u16 = 0xffff;

/// An IWAD or a PWAD.
pub struct QuakeDoom(Wad<'static>);

/// The wall textures of a WAD.
pub struct QuakeDoomTextures(Textures<'static>);

/// What a WAD is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeDoomInfo {
    /// A flag: whether it is an IWAD.
    pub is_game: u32,
    /// How many lumps it has.
    pub lump_count: u32,
}

/// A lump, checked as what it holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeDoomLump {
    /// Its name.
    pub name: QuakeBytes,
    /// Its contents; of a sound, the samples alone.
    pub bytes: QuakeBytes,
    /// One of `QUAKE_DOOM_OTHER` to `QUAKE_DOOM_MAP`.
    pub kind: u32,
    /// The width and height of a patch or flat, in pixels.
    pub size: [u32; 2],
    /// How far left and up from its position a patch is drawn, in pixels.
    pub offset: [i32; 2],
    /// A sound's samples a second.
    pub rate: u32,
}

/// A map's lumps, with every index in range. The records are as in the file: little-endian and unaligned.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeDoomMap {
    /// 10 bytes each, or 20 in Hexen's layout.
    pub things: QuakeBytes,
    /// 14 bytes each, or 16 in Hexen's layout.
    pub linedefs: QuakeBytes,
    /// 30 bytes each.
    pub sidedefs: QuakeBytes,
    /// 4 bytes each.
    pub vertices: QuakeBytes,
    /// 26 bytes each.
    pub sectors: QuakeBytes,
    /// 12 bytes each. This and the next two are empty if the map has no valid tree in Doom's format.
    pub segs: QuakeBytes,
    /// 4 bytes each.
    pub subsectors: QuakeBytes,
    /// 28 bytes each.
    pub nodes: QuakeBytes,
    /// Not checked.
    pub reject: QuakeBytes,
    /// Not checked.
    pub blockmap: QuakeBytes,
    /// A flag: whether it has Hexen's layout.
    pub is_hexen: u32,
}

/// A wall texture.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeDoomTexture {
    /// Its name.
    pub name: QuakeBytes,
    /// Its width and height in pixels.
    pub size: [u32; 2],
}

/// Reads a WAD's directory. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_load(
    bytes: *const u8,
    size: usize,
    doom: *mut *mut QuakeDoom,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { load(bytes, size, doom, error, |bytes| Wad::parse(bytes).map(QuakeDoom)) }
}

/// Frees a WAD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_free(doom: *mut QuakeDoom) {
    // SAFETY: the header's rules.
    unsafe { free_handle(doom) }
}

/// Describes a WAD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_info(doom: *const QuakeDoom, info: *mut QuakeDoomInfo) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(doom, info, |QuakeDoom(wad)| {
            Ok(QuakeDoomInfo { is_game: (wad.kind() == WadKind::Game).into(), lump_count: wad.lumps().len() as u32 })
        })
    }
}

/// Gives the number of the last lump with this name, in any letter case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_find(doom: *const QuakeDoom, name: *const c_char, index: *mut u32) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(doom, index, |doom| Ok(found(doom.0.find(string(name, "name")?))?.index as u32)) }
}

impl QuakeDoom {
    fn content(&self, index: u32) -> Result<Content<'static>, Failure> {
        self.0.content(*found(self.0.lumps().get(index as usize))?).map_err(Failure::format)
    }

    fn describe(&self, index: u32) -> Result<QuakeDoomLump, Failure> {
        let lump = *found(self.0.lumps().get(index as usize))?;
        let bytes = self.0.read(lump).map_err(Failure::format)?.into();
        let of = |kind| QuakeDoomLump { name: lump.name.into(), bytes, kind, ..Default::default() };
        Ok(match self.content(index)? {
            Content::Other(_) => of(QUAKE_DOOM_OTHER),
            Content::Palettes(_) => of(QUAKE_DOOM_PALETTES),
            Content::LightTables(_) => of(QUAKE_DOOM_LIGHT_TABLES),
            Content::Map(_) => of(QUAKE_DOOM_MAP),
            Content::Flat(flat) => QuakeDoomLump { size: [flat.width(), flat.height()], ..of(QUAKE_DOOM_FLAT) },
            Content::Patch(patch) => QuakeDoomLump {
                size: [patch.width(), patch.height()].map(Into::into),
                offset: patch.offset().map(Into::into),
                ..of(QUAKE_DOOM_PATCH)
            },
            Content::Sound(sound) => {
                QuakeDoomLump { bytes: sound.samples.into(), rate: sound.rate.into(), ..of(QUAKE_DOOM_SOUND) }
            }
        })
    }
}

/// Checks and describes a lump.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_lump(
    doom: *const QuakeDoom,
    index: u32,
    lump: *mut QuakeDoomLump,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { ask(doom, lump, error, |doom| doom.describe(index)) }
}

/// Draws a patch into `pixels`, which has room for `count`: rows from the top, of palette indices and
/// `QUAKE_DOOM_HOLE`. Another kind of lump gives `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_patch(
    doom: *const QuakeDoom,
    index: u32,
    pixels: *mut u16,
    count: usize,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        ask(doom, &mut (), error, |doom| match doom.content(index)? {
            Content::Patch(patch) => copy(&patch.to_image(), slice_mut(pixels, count, "pixels")?),
            _ => found(None),
        })
    }
}

fn copy(image: &Image, pixels: &mut [u16]) -> Result<(), Failure> {
    for (out, pixel) in room_for(pixels, image.pixels.len())?.iter_mut().zip(&image.pixels) {
        *out = pixel.map_or(QUAKE_DOOM_HOLE, Into::into);
    }
    Ok(())
}

/// Gives the map that a lump names. Another kind of lump gives `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_map(
    doom: *const QuakeDoom,
    index: u32,
    map: *mut QuakeDoomMap,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        ask(doom, map, error, |doom| match doom.content(index)? {
            Content::Map(map) => Ok(describe_map(&map)),
            _ => found(None),
        })
    }
}

fn describe_map(map: &Map) -> QuakeDoomMap {
    let (things, linedefs, is_hexen) = match map.layout {
        Layout::Doom(things, lines) => (things.as_bytes(), lines.as_bytes(), 0),
        Layout::Hexen(things, lines) => (things.as_bytes(), lines.as_bytes(), 1),
    };
    QuakeDoomMap {
        things: things.into(),
        linedefs: linedefs.into(),
        sidedefs: map.sidedefs.as_bytes().into(),
        vertices: map.vertices.as_bytes().into(),
        sectors: map.sectors.as_bytes().into(),
        segs: map.segs.as_bytes().into(),
        subsectors: map.subsectors.as_bytes().into(),
        nodes: map.nodes.as_bytes().into(),
        blockmap: map.blockmap.as_bytes().into(),
        reject: map.reject.into(),
        is_hexen,
    }
}

/// Reads the wall textures of `doom`, over those of `game` unless that is NULL. The handle borrows both files' bytes,
/// but not their handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_textures_new(
    doom: *const QuakeDoom,
    game: *const QuakeDoom,
    textures: *mut *mut QuakeDoomTextures,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        ask(doom, textures, error, |doom| {
            let game = if game.is_null() { doom } else { borrow(game, "game")? };
            Ok(into_handle(QuakeDoomTextures(Textures::parse(&[&game.0, &doom.0]).map_err(Failure::format)?)))
        })
    }
}

/// Frees wall textures.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_textures_free(textures: *mut QuakeDoomTextures) {
    // SAFETY: the header's rules.
    unsafe { free_handle(textures) }
}

/// Describes a texture. Count up from 0 until `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_textures_get(
    textures: *const QuakeDoomTextures,
    index: u32,
    texture: *mut QuakeDoomTexture,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        get(textures, texture, |textures| {
            let texture = found(textures.0.definitions().get(index as usize))?;
            Ok(QuakeDoomTexture { name: texture.name.into(), size: [texture.width, texture.height].map(Into::into) })
        })
    }
}

/// Draws a texture, as `quake_doom_patch` draws a patch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_doom_textures_compose(
    textures: *const QuakeDoomTextures,
    index: u32,
    pixels: *mut u16,
    count: usize,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        ask(textures, &mut (), error, |QuakeDoomTextures(textures)| {
            let image =
                textures.compose(found(textures.definitions().get(index as usize))?).map_err(Failure::format)?;
            copy(&image, slice_mut(pixels, count, "pixels")?)
        })
    }
}
