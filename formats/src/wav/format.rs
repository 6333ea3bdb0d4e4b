//! The `fmt ` chunk.

use alloc::format;

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use super::Encoding;
use crate::{Part, Result, read};

const PART: Part = Part::new("WAV format");

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    tag: U16,
    channels: U16,
    rate: U32,
    bytes_a_second: U32,
    frame_size: U16,
    bits: U16,
}

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Extension {
    size: U16,
    valid_bits: U16,
    speakers: U32,
    /// The real tag, as the start of a GUID.
    tag: U16,
    rest_of_guid: [u8; 14],
}

pub(super) struct Format {
    pub(super) encoding: Encoding,
    pub(super) channels: u16,
    pub(super) rate: u32,
    pub(super) extensible: bool,
}

impl Format {
    pub(super) fn parse(body: &[u8]) -> Result<Self> {
        let header: &Header = read::record(body, 0, PART)?;
        let (channels, rate, bits) = (header.channels.get(), header.rate.get(), header.bits.get());
        let extensible = header.tag == EXTENSIBLE;
        let tag = if extensible { read::record::<Extension>(body, size_of::<Header>(), PART)?.tag } else { header.tag };

        let encoding = match (tag.get(), bits.div_ceil(8)) {
            (INTEGER, 1) => Encoding::U8,
            (INTEGER, 2) => Encoding::I16,
            // The frame size is often wrong, so it is believed only here, where nothing else tells the two apart.
            (INTEGER, 3) if u32::from(header.frame_size.get()) == 4 * u32::from(channels) => Encoding::I24In32,
            (INTEGER, 3) => Encoding::I24,
            (INTEGER, 4) => Encoding::I32,
            (FLOAT, 4) => Encoding::F32,
            (FLOAT, 8) => Encoding::F64,
            (INTEGER | FLOAT, _) => return Err(PART.unsupported(format!("samples of {bits} bits cannot be read"))),
            (tag, _) => {
                let name = compression_name(tag);
                return Err(PART.unsupported(format!("the encoding is {name} ({tag:#06x}): convert the file to PCM")));
            }
        };
        if channels == 0 || rate == 0 {
            return Err(PART.invalid(format!("there can be no sound with {channels} channels at {rate} Hz")));
        }
        Ok(Self { encoding, channels, rate, extensible })
    }
}

fn compression_name(tag: u16) -> &'static str {
    match tag {
        0x0002 => "Microsoft ADPCM",
        0x0006 => "A-law",
        0x0007 => "mu-law",
        0x0011 => "IMA ADPCM",
        0x0031 => "GSM 6.10",
        0x0050 => "MPEG audio",
        0x0055 => "MP3",
        0x00ff => "AAC",
        0x0160..=0x0163 => "Windows Media Audio",
        0x674f..=0x6751 | 0x676f..=0x6771 => "Vorbis",
        0xf1ac => "FLAC",
        _ => "unknown",
    }
}
