//! WAL textures, PCX pictures and CIN films.

use quake_formats::quake2::cin::{Cin, Decoder};
use quake_formats::quake2::{Pcx, Wal};
use quake_formats::wav::Encoding;

use crate::call::{ask, found, get, load, read};
use crate::formats::bytes::QuakeBytes;
use crate::formats::picture::QuakePicture;
use crate::mixer::pcm::{QUAKE_PCM_I16, QUAKE_PCM_U8, QuakePcm};
use crate::pointer::{free_handle, room_for, slice_mut};
use crate::status::{Failure, QuakeError, QuakeStatus};

/// A wall texture. Its pointers are into the file's bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2Wal {
    /// Its path under `textures/`, without `.wal`.
    pub name: QuakeBytes,
    /// The name of the next frame of its animation, or nothing.
    pub next: QuakeBytes,
    /// Palette indices, row by row. Each level is half as wide and high as the last. Any but the first may be empty.
    pub mips: [QuakeBytes; 4],
    /// Its width in texels.
    pub width: u32,
    /// Its height in texels.
    pub height: u32,
    /// The `SURF_*` bits that an editor gives a surface with this texture.
    pub flags: u32,
    /// The `CONTENTS_*` bits that an editor gives a brush with this texture.
    pub contents: u32,
    /// The strength of its light.
    pub value: i32,
}

/// Reads a WAL texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_wal_read(
    bytes: *const u8,
    size: usize,
    wal: *mut QuakeQ2Wal,
    error: *mut QuakeError,
) -> QuakeStatus {
    let describe = |bytes| {
        let Wal { name, next, mips, width, height, flags, contents, value, .. } =
            Wal::parse(bytes).map_err(Failure::format)?;
        let (flags, contents) = (flags.bits(), contents.bits());
        Ok(QuakeQ2Wal {
            name: name.into(),
            next: next.into(),
            mips: mips.map(Into::into),
            width,
            height,
            flags,
            contents,
            value,
        })
    };
    // SAFETY: the header's rules.
    unsafe { read(bytes, size, wal, error, describe) }
}

/// A decoded PCX picture. It does not need the file.
pub struct QuakeQ2Pcx(Pcx);

/// What a PCX picture holds, until it is freed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2PcxInfo {
    /// The pixels, and their palette.
    pub picture: QuakePicture,
    /// The bytes in a pixel: 1 for a palette index, 3 for RGB, 4 for RGBA.
    pub channels: u32,
}

/// Decodes a PCX picture. The game's palette is that of `pics/colormap.pcx`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_pcx_load(
    bytes: *const u8,
    size: usize,
    pcx: *mut *mut QuakeQ2Pcx,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { load(bytes, size, pcx, error, |bytes| Pcx::decode(bytes).map(QuakeQ2Pcx)) }
}

/// Frees a picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_pcx_free(pcx: *mut QuakeQ2Pcx) {
    // SAFETY: the header's rules.
    unsafe { free_handle(pcx) }
}

/// Describes a picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_pcx_info(pcx: *const QuakeQ2Pcx, info: *mut QuakeQ2PcxInfo) -> QuakeStatus {
    let describe = |QuakeQ2Pcx(pcx): &QuakeQ2Pcx| {
        let picture = QuakePicture::new([pcx.width, pcx.height], &pcx.pixels, pcx.palette.as_ref());
        Ok(QuakeQ2PcxInfo { picture, channels: pcx.layout.channels() as u32 })
    };
    // SAFETY: the header's rules.
    unsafe { get(pcx, info, describe) }
}

/// A film of 14 frames a second. Its frames can be decoded in any order.
pub struct QuakeQ2Cin(Cin<'static>, Decoder);

/// What a film holds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2CinInfo {
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// The number of whole frames.
    pub frame_count: u32,
}

/// One frame of a film.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2CinFrame {
    /// The caller's pixels, and the palette in the file's bytes.
    pub picture: QuakePicture,
    /// Its sound, in the file's bytes. All zero in a silent film.
    pub sound: QuakePcm,
}

/// Reads a film. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_cin_load(
    bytes: *const u8,
    size: usize,
    cin: *mut *mut QuakeQ2Cin,
    error: *mut QuakeError,
) -> QuakeStatus {
    let with_decoder = |film: Cin<'static>| {
        let decoder = film.decoder();
        QuakeQ2Cin(film, decoder)
    };
    // SAFETY: the header's rules, and the promise that the bytes outlive the handle.
    unsafe { load(bytes, size, cin, error, |bytes| Cin::parse(bytes).map(with_decoder)) }
}

/// Frees a film.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_cin_free(cin: *mut QuakeQ2Cin) {
    // SAFETY: the header's rules.
    unsafe { free_handle(cin) }
}

/// Describes a film.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_cin_info(cin: *const QuakeQ2Cin, info: *mut QuakeQ2CinInfo) -> QuakeStatus {
    let describe = |QuakeQ2Cin(film, _): &QuakeQ2Cin| {
        let [width, height] = film.size();
        Ok(QuakeQ2CinInfo { width, height, frame_count: film.frames().len() as u32 })
    };
    // SAFETY: the header's rules.
    unsafe { get(cin, info, describe) }
}

/// Decodes a frame into `pixels`, a palette index each. If the frame is damaged, they may be partly written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_cin_decode(
    cin: *const QuakeQ2Cin,
    index: u32,
    pixels: *mut u8,
    capacity: usize,
    frame: *mut QuakeQ2CinFrame,
    error: *mut QuakeError,
) -> QuakeStatus {
    let decode = |QuakeQ2Cin(film, decoder): &QuakeQ2Cin| {
        let frame = found(film.frames().get(index as usize))?;
        // SAFETY: the header's rules.
        let pixels = room_for(unsafe { slice_mut(pixels, capacity, "pixels")? }, film.area())?;
        decoder.decode(frame, pixels).map_err(Failure::format)?;
        let silence = QuakePcm { data: core::ptr::null(), data_size: 0, encoding: 0, channels: 0, rate: 0 };
        let sound = frame.sound.map_or(silence, |sound| QuakePcm {
            data: sound.data.as_ptr().cast(),
            data_size: sound.data.len(),
            encoding: if sound.encoding == Encoding::U8 { QUAKE_PCM_U8 } else { QUAKE_PCM_I16 },
            channels: sound.channels.into(),
            rate: sound.rate,
        });
        Ok(QuakeQ2CinFrame { picture: QuakePicture::new(film.size(), pixels, frame.palette), sound })
    };
    // SAFETY: the header's rules.
    unsafe { ask(cin, frame, error, decode) }
}
