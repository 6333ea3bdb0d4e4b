//! WAV sound, as people's tools really write it.
//!
//! Chunks may come in any order, lack their pad byte, or claim more bytes than the file has. The RIFF size is ignored.
//!
//! ```
//! use quake_formats::wav::{Encoding, Wav};
//!
//! let file = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x11\x2b\0\0\x11\x2b\0\0\x01\0\x08\0data\x02\0\0\0\x80\xc0";
//! let wav = Wav::parse(file)?;
//! assert_eq!((wav.pcm.encoding, wav.pcm.rate, wav.looped), (Encoding::U8, 11_025, None));
//! assert_eq!(wav.pcm.encoding.decode(wav.pcm.data, &mut [0; 2]), [0, 0x4000]);
//! # Ok::<(), quake_formats::Error>(())
//! ```

mod chunks;
mod format;
mod loops;
mod pcm;

use crate::{Part, Result, Warnings};
use chunks::Chunks;
use format::Format;
pub use loops::{Loop, LoopSource};
pub use pcm::{Encoding, Pcm};

const FILE: Part = Part::new("WAV file");

/// A WAV file. It borrows the file's bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wav<'a> {
    /// Every whole frame in the file.
    pub pcm: Pcm<'a>,
    /// Where the frames begin, in bytes from the start of the file.
    pub data_offset: usize,
    /// The loop, which has at least one frame and lies within [`Self::pcm`].
    pub looped: Option<Loop>,
    /// Whether the header is a `WAVEFORMATEXTENSIBLE`, which id's engines refuse.
    pub extensible: bool,
    warnings: Warnings,
}

impl<'a> Wav<'a> {
    /// Reads integer or float PCM. The error for a compressed file names its encoding.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        check_magic(bytes)?;
        let mut warnings = Warnings::new();
        let chunks = Chunks::find(bytes, &mut warnings);
        let format = Format::parse(chunks.format.ok_or_else(|| FILE.invalid("it has no `fmt ` chunk"))?)?;
        let (data_offset, data) = chunks.data.ok_or_else(|| FILE.invalid("it has no `data` chunk"))?;

        let pcm = Pcm { encoding: format.encoding, channels: format.channels, rate: format.rate, data };
        let pcm = pcm.first(pcm.frames());
        let looped = Loop::find(&chunks, pcm.frames(), &mut warnings);
        Ok(Self { pcm, data_offset, looped, extensible: format.extensible, warnings })
    }

    /// The frames that are heard: all of them, or those up to the end of the loop.
    pub fn played(&self) -> Pcm<'a> {
        self.looped.map_or(self.pcm, |looped| self.pcm.first(looped.end))
    }

    /// The damage that was worked around.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

fn check_magic(bytes: &[u8]) -> Result<()> {
    if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE") {
        return Ok(());
    }
    // Sounds in other formats are often given a `.wav` name, since game code asks for one.
    Err(FILE.unsupported(match bytes {
        [b'O', b'g', b'g', b'S', ..] => "it is an Ogg file: convert it to PCM WAV",
        [b'f', b'L', b'a', b'C', ..] => "it is a FLAC file: convert it to PCM WAV",
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => "it is an MP3 file: convert it to PCM WAV",
        _ => "it does not begin with `RIFF` and `WAVE`",
    }))
}
