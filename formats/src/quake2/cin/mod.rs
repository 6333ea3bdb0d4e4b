//! CIN: a film of paletted pictures, with its sound.

mod huffman;

use alloc::format;
use alloc::vec::Vec;

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

pub use huffman::Decoder;

use super::check_picture_size;
use crate::palette::Palette;
use crate::read::{take, take_many};
use crate::wav::{Encoding, Pcm};
use crate::{Part, Result, Warnings};

/// The frames in a second.
pub const FRAME_RATE: u32 = 14;

const HEADER: Part = Part::new("CIN header");
const MAX_SAMPLE_RATE: u32 = 192_000;
const SAME_PALETTE: u32 = 0;
const NEW_PALETTE: u32 = 1;
const END: u32 = 2;

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    size: [U32; 2],
    sample_rate: U32,
    sample_size: U32,
    channels: U32,
}

/// A film, borrowed from its file. Any frame can be decoded without the others.
#[derive(Clone, Debug)]
pub struct Cin<'a> {
    size: [u32; 2],
    /// The format of the sound, with no data.
    sound: Option<Pcm<'static>>,
    /// For each pixel value, how often each value follows it.
    counts: &'a [[u8; 256]; 256],
    frames: Vec<Frame<'a>>,
    warnings: Warnings,
}

/// One fourteenth of a second.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The colours of its picture. Until the film sets any, they are the game's.
    pub palette: Option<&'a Palette>,
    /// Its sound, whose length varies by a sample from frame to frame.
    pub sound: Option<Pcm<'a>>,
    index: usize,
    /// How many pixels `code` stands for.
    area: usize,
    code: &'a [u8],
}

impl<'a> Cin<'a> {
    /// Reads a film's header and finds its frames. A film that is cut short keeps the frames that are whole.
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self> {
        let header: &Header = take(&mut bytes, HEADER)?;
        let size = check_picture_size(HEADER, header.size.map(U32::get))?;
        let sound = sound_format(header)?;
        let counts = take(&mut bytes, Part::new("CIN code table"))?;
        let mut film = Self { size, sound, counts, frames: Vec::new(), warnings: Warnings::new() };
        // The game also stops quietly where the file does.
        while !bytes.is_empty() {
            match film.next_frame(&mut bytes) {
                Ok(Some(frame)) => film.frames.push(frame),
                Ok(None) => break,
                Err(error) if matches!(error.cause(), crate::Cause::Truncated { .. }) && !film.frames.is_empty() => {
                    film.warnings.add(|| error);
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(film)
    }

    fn next_frame(&self, bytes: &mut &'a [u8]) -> Result<Option<Frame<'a>>> {
        let index = self.frames.len();
        let part = Part::new("frame").at(index);
        let palette = match take::<U32>(bytes, part)?.get() {
            SAME_PALETTE => self.frames.last().and_then(|last| last.palette),
            NEW_PALETTE => Some(take(bytes, part)?),
            END => return Ok(None),
            command => return Err(part.invalid(format!("starts with the unknown command {command}"))),
        };
        let length = take::<U32>(bytes, part)?.get();
        let mut code = take_many(bytes, length as usize, part)?;
        let (stated, area) = (take::<U32>(&mut code, part)?.get() as usize, self.area());
        // No pixel takes less than a bit.
        if stated != area || area.div_ceil(8) > code.len() {
            return Err(part.invalid(format!("has {stated} pixels in {} bytes, but a picture has {area}", code.len())));
        }
        let sound = self.sound.map(|format| {
            let samples_before = |frame: usize| frame as u64 * u64::from(format.rate) / u64::from(FRAME_RATE);
            let samples = (samples_before(index + 1) - samples_before(index)) as usize;
            take_many(bytes, samples * format.frame_size(), part).map(|data| Pcm { data, ..format })
        });
        Ok(Some(Frame { palette, sound: sound.transpose()?, index, area, code }))
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The pixels in a picture.
    pub fn area(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    /// The format of the sound, with no data. `None` for a silent film.
    pub fn sound_format(&self) -> Option<Pcm<'static>> {
        self.sound
    }

    /// The frames.
    pub fn frames(&self) -> &[Frame<'a>] {
        &self.frames
    }

    /// Builds the tables that decode this film's pictures: 384 KiB.
    pub fn decoder(&self) -> Decoder {
        Decoder::new(self.counts)
    }

    /// The damage that was worked around.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

fn sound_format(header: &Header) -> Result<Option<Pcm<'static>>> {
    let (rate, size, channels) = (header.sample_rate.get(), header.sample_size.get(), header.channels.get());
    HEADER.check_limit("the sample rate", rate.into(), MAX_SAMPLE_RATE.into())?;
    let encoding = match (size, channels) {
        _ if rate == 0 || size == 0 || channels == 0 => return Ok(None),
        (1, 1 | 2) => Encoding::U8,
        (2, 1 | 2) => Encoding::I16,
        _ => return Err(HEADER.unsupported(format!("sound cannot have {channels} channels of {size} bytes"))),
    };
    Ok(Some(Pcm { encoding, channels: channels as u16, rate, data: &[] }))
}
