//! Arguments from an input's last bytes.

use quake_math::{Bounds, Vec3};
use quake_simd::SimdLevel;

/// Arguments for the calls made on a loaded file, taken from its last bytes. Every format allows bytes after its end,
/// so an input is still an ordinary file, and any file will do as a seed.
pub struct Controls<'a>(std::iter::Rev<std::slice::Iter<'a, u8>>);

impl<'a> Controls<'a> {
    /// Reads `file` backwards.
    pub fn new(file: &'a [u8]) -> Self {
        Self(file.iter().rev())
    }

    /// Any byte.
    pub fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    /// Either truth value.
    pub fn flag(&mut self) -> bool {
        self.byte() & 1 == 1
    }

    /// The baseline or the best instruction set.
    pub fn simd(&mut self) -> SimdLevel {
        if self.flag() { SimdLevel::best() } else { SimdLevel::available().next().unwrap_or_default() }
    }

    /// Any 16-bit number.
    pub fn short(&mut self) -> i16 {
        i16::from_le_bytes([self.byte(), self.byte()])
    }

    /// Mostly a whole number within ±127, but any float at all can come out.
    pub fn number(&mut self) -> f32 {
        match self.byte().cast_signed() {
            i8::MIN => f32::from_le_bytes(std::array::from_fn(|_| self.byte())),
            small => small.into(),
        }
    }

    /// Three numbers.
    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }

    /// A point, a player's box, or any two corners.
    pub fn size(&mut self) -> Bounds {
        match self.byte() % 3 {
            0 => Bounds::default(),
            1 => Bounds::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0)),
            _ => Bounds::new(self.vector(), self.vector()),
        }
    }
}
