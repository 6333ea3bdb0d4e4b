//! Uncompressed sound.

/// How one value is stored. All are little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Unsigned, with silence at 128.
    U8,
    /// Signed, in two bytes.
    I16,
    /// Signed, in three bytes.
    I24,
    /// Signed, in the low three of four bytes, as ALSA records it.
    I24In32,
    /// Signed, in four bytes.
    I32,
    /// From -1 to 1.
    F32,
    /// From -1 to 1.
    F64,
}

impl Encoding {
    /// The bytes that one value takes.
    pub const fn size(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::I16 => 2,
            Self::I24 => 3,
            Self::I24In32 | Self::I32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    /// Converts to 16 bits as many values as `bytes` has and `output` has room for, and returns them.
    ///
    /// Wider integers lose their low bits. Floats are clipped, and NaN is silence.
    pub fn decode<'a>(self, bytes: &[u8], output: &'a mut [i16]) -> &'a [i16] {
        match self {
            Self::U8 => convert(bytes, output, |[value]| i16::from_le_bytes([0, value ^ 0x80])),
            Self::I16 => convert(bytes, output, i16::from_le_bytes),
            Self::I24 => convert(bytes, output, |[_, low, high]| i16::from_le_bytes([low, high])),
            Self::I24In32 => convert(bytes, output, |[_, low, high, _]| i16::from_le_bytes([low, high])),
            Self::I32 => convert(bytes, output, |[_, _, low, high]| i16::from_le_bytes([low, high])),
            Self::F32 => convert(bytes, output, |value| (f32::from_le_bytes(value) * 32_768.0) as i16),
            Self::F64 => convert(bytes, output, |value| (f64::from_le_bytes(value) * 32_768.0) as i16),
        }
    }
}

fn convert<'a, const SIZE: usize>(bytes: &[u8], output: &'a mut [i16], read: impl Fn([u8; SIZE]) -> i16) -> &'a [i16] {
    let values = bytes.as_chunks().0;
    for (output, &value) in output.iter_mut().zip(values) {
        *output = read(value);
    }
    &output[..values.len().min(output.len())]
}

/// Frames of sound, each with one value for every channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pcm<'a> {
    /// How each value is stored.
    pub encoding: Encoding,
    /// The values in a frame: 1 for mono, 2 for left and right.
    pub channels: u16,
    /// Frames a second.
    pub rate: u32,
    /// The frames. They need no alignment.
    pub data: &'a [u8],
}

impl Pcm<'_> {
    /// The bytes that one frame takes.
    pub fn frame_size(&self) -> usize {
        self.encoding.size() * usize::from(self.channels)
    }

    /// The number of whole frames.
    pub fn frames(&self) -> usize {
        self.data.len().checked_div(self.frame_size()).unwrap_or(0)
    }

    /// At most the first `frames`.
    #[must_use]
    pub fn first(self, frames: usize) -> Self {
        Self { data: &self.data[..frames.min(self.frames()) * self.frame_size()], ..self }
    }

    /// What follows the first `frames`.
    #[must_use]
    pub fn after(self, frames: usize) -> Self {
        Self { data: &self.data[self.first(frames).data.len()..], ..self }
    }
}
