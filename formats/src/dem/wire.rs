//! Fields to and from bytes. A message's layout is written once, over [`Wire`], and serves both directions:
//! decoding fills in each field that it is given, and encoding writes it out.

use alloc::vec::Vec;
use core::ffi::CStr;

use quake_math::Vec3;

use super::{Protocol, ProtocolFlags};

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("runs past the end of its block")]
    Truncated,
    #[error("is not part of protocols 15, 666 and 999")]
    UnknownMessage,
    #[error("announces protocol {0}, not 15, 666 or 999")]
    UnknownProtocol(i32),
    #[error("has the unknown effect {0}")]
    UnknownEffect(u8),
    #[error("has a value that the protocol cannot hold")]
    OutOfRange,
    #[error("has text with a NUL, or an empty name in a list")]
    BadText,
}

pub(super) type Step = Result<(), Fault>;

/// A number that is sent as its little-endian bytes.
pub(super) trait Number {
    fn transfer<'a>(&mut self, wire: &mut impl Wire<'a>) -> Step;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {
            #[inline(always)]
            fn transfer<'a>(&mut self, wire: &mut impl Wire<'a>) -> Step {
                let mut bytes = self.to_le_bytes();
                wire.bytes(&mut bytes)?;
                *self = Self::from_le_bytes(bytes);
                Ok(())
            }
        }
    )*};
}
numbers!(u8, i8, u16, i16, u32, i32, f32);

pub(super) trait Wire<'a>: Sized {
    const ENCODES: bool;

    fn protocol(&mut self) -> &mut Protocol;
    fn bytes<const N: usize>(&mut self, bytes: &mut [u8; N]) -> Step;
    fn text(&mut self, text: &mut &'a [u8]) -> Step;
    /// Names up to an empty one.
    fn names(&mut self, names: &mut Vec<&'a [u8]>) -> Step;

    #[inline(always)]
    fn number(&mut self, number: &mut impl Number) -> Step {
        number.transfer(self)
    }

    /// A field that is there only if `present`.
    #[inline(always)]
    fn optional<T: Default>(
        &mut self,
        present: bool,
        field: &mut Option<T>,
        transfer: impl FnOnce(&mut Self, &mut T) -> Step,
    ) -> Step {
        if present { transfer(self, field.get_or_insert_default()) } else { Ok(()) }
    }

    /// A field that keeps its default unless `present`.
    #[inline(always)]
    fn number_if(&mut self, present: bool, number: &mut impl Number) -> Step {
        if present { self.number(number) } else { Ok(()) }
    }

    /// Byte `index` of a number whose bytes are sent apart.
    #[inline(always)]
    fn byte_if(&mut self, present: bool, number: &mut u16, index: usize) -> Step {
        let mut bytes = number.to_le_bytes();
        self.number_if(present, &mut bytes[index])?;
        *number = u16::from_le_bytes(bytes);
        Ok(())
    }

    /// Byte `index` of a word of flags, of which each byte says whether the next is sent.
    #[inline(always)]
    fn flag_byte_if(&mut self, present: bool, flags: &mut u32, index: u32) -> Step {
        let mut byte = (*flags >> (8 * index)) as u8;
        self.number_if(present, &mut byte)?;
        *flags |= u32::from(byte) << (8 * index);
        Ok(())
    }

    /// One byte, or two if `wide`.
    #[inline(always)]
    fn index(&mut self, wide: bool, number: &mut u16) -> Step {
        self.byte_if(true, number, 0)?;
        self.byte_if(wide, number, 1)
    }

    /// Refuses to encode what id's engine could not read. Later engines decode it in any protocol.
    #[inline(always)]
    fn extension_if(&mut self, used: bool) -> Step {
        Self::require(!used || *self.protocol() != Protocol::NetQuake)
    }

    /// Refuses to encode unless `fits`.
    #[inline(always)]
    fn require(fits: bool) -> Step {
        if Self::ENCODES && !fits { Err(Fault::OutOfRange) } else { Ok(()) }
    }

    /// A float that is sent as a whole number of `step`s.
    #[inline(always)]
    fn stepped<T: Number + Default + TryFrom<i64> + Into<f64>>(&mut self, value: &mut f32, step: f64) -> Step {
        let mut steps = T::default();
        if Self::ENCODES {
            Self::require(value.is_finite())?;
            steps = T::try_from(libm::round(f64::from(*value) / step) as i64).map_err(|_| Fault::OutOfRange)?;
        }
        self.number(&mut steps)?;
        *value = (steps.into() * step) as f32;
        Ok(())
    }

    #[inline(always)]
    fn coord(&mut self, value: &mut f32) -> Step {
        let flags = self.protocol().flags();
        if flags.contains(ProtocolFlags::FLOAT_COORDS) {
            self.number(value)
        } else if flags.contains(ProtocolFlags::INT32_COORDS) {
            self.stepped::<i32>(value, 1.0 / 16.0)
        } else if flags.contains(ProtocolFlags::INT24_COORDS) {
            let mut whole = libm::floorf(*value).min(i16::MAX.into());
            let mut fraction = *value - whole;
            self.stepped::<i16>(&mut whole, 1.0)?;
            self.stepped::<u8>(&mut fraction, 1.0 / 255.0)?;
            *value = whole + fraction;
            Ok(())
        } else {
            self.stepped::<i16>(value, 1.0 / 8.0)
        }
    }

    #[inline(always)]
    fn angle(&mut self, value: &mut f32) -> Step {
        let flags = self.protocol().flags();
        if flags.contains(ProtocolFlags::FLOAT_ANGLES) {
            return self.number(value);
        }
        let wide = flags.contains(ProtocolFlags::INT16_ANGLES);
        let step = if wide { 360.0 / 65_536.0 } else { 360.0 / 256.0 };
        let mut steps = 0;
        if Self::ENCODES {
            Self::require(value.is_finite())?;
            // Whole turns fall off the top.
            steps = libm::round(f64::from(*value % 360.0) / step) as i32 as u16;
        }
        self.index(wide, &mut steps)?;
        *value = (if wide { f64::from(steps as i16) } else { f64::from(steps as i8) } * step) as f32;
        Ok(())
    }

    fn point(&mut self, point: &mut Vec3) -> Step {
        (0..3).try_for_each(|axis| self.coord(&mut point[axis]))
    }
}

pub(super) struct Decoder<'a> {
    pub rest: &'a [u8],
    pub protocol: Protocol,
}

impl<'a> Wire<'a> for Decoder<'a> {
    const ENCODES: bool = false;

    #[inline(always)]
    fn protocol(&mut self) -> &mut Protocol {
        &mut self.protocol
    }

    #[inline(always)]
    fn bytes<const N: usize>(&mut self, bytes: &mut [u8; N]) -> Step {
        let (taken, rest) = self.rest.split_first_chunk().ok_or(Fault::Truncated)?;
        (*bytes, self.rest) = (*taken, rest);
        Ok(())
    }

    fn text(&mut self, text: &mut &'a [u8]) -> Step {
        *text = CStr::from_bytes_until_nul(self.rest).map_err(|_| Fault::Truncated)?.to_bytes();
        self.rest = &self.rest[text.len() + 1..];
        Ok(())
    }

    fn names(&mut self, names: &mut Vec<&'a [u8]>) -> Step {
        loop {
            let mut name = &[][..];
            self.text(&mut name)?;
            if name.is_empty() {
                return Ok(());
            }
            names.push(name);
        }
    }
}

pub(super) struct Encoder<'out> {
    pub out: &'out mut Vec<u8>,
    pub protocol: Protocol,
}

impl<'a> Wire<'a> for Encoder<'_> {
    const ENCODES: bool = true;

    fn protocol(&mut self) -> &mut Protocol {
        &mut self.protocol
    }

    fn bytes<const N: usize>(&mut self, bytes: &mut [u8; N]) -> Step {
        self.out.extend(*bytes);
        Ok(())
    }

    fn text(&mut self, text: &mut &'a [u8]) -> Step {
        self.out.extend(text.iter().chain(&[0]));
        if text.contains(&0) { Err(Fault::BadText) } else { Ok(()) }
    }

    fn names(&mut self, names: &mut Vec<&'a [u8]>) -> Step {
        names.iter_mut().try_for_each(|name| if name.is_empty() { Err(Fault::BadText) } else { self.text(name) })?;
        self.bytes(&mut [0])
    }
}

/// The flags whose conditions hold.
#[inline(always)]
pub(super) fn flags_of<const N: usize>(conditions: [(u32, bool); N]) -> u32 {
    conditions.into_iter().fold(0, |flags, (flag, holds)| if holds { flags | flag } else { flags })
}
