//! The versions of the protocol, and single messages to and from bytes.

use alloc::format;
use alloc::vec::Vec;

use super::Message;
use super::wire::{Decoder, Encoder, Fault};
use crate::{Error, Part, Result};

/// How messages are encoded. It starts as [`Self::NetQuake`] and changes when a server announces another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// 15: id's.
    #[default]
    NetQuake,
    /// 666: more models, sounds and frames, and alpha.
    FitzQuake,
    /// 999: 666 with a choice of precision.
    Rmq(ProtocolFlags),
}

bitflags::bitflags! {
    /// Protocol 999's options. Of several for coordinates or for angles, the first listed here counts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ProtocolFlags: u32 {
        /// Coordinates are floats.
        const FLOAT_COORDS = 1 << 4;
        /// Coordinates are 32 bits, in sixteenths.
        const INT32_COORDS = 1 << 7;
        /// Coordinates are 16 bits of units and a byte of 255ths. With none of these they are 16 bits, in eighths.
        const INT24_COORDS = 1 << 3;
        /// Angles are floats.
        const FLOAT_ANGLES = 1 << 2;
        /// Angles are 16 bits. With neither of these they are 8.
        const INT16_ANGLES = 1 << 1;
        /// Entities can be scaled.
        const ENTITY_SCALE = 1 << 5;
    }
}

impl Protocol {
    /// 15, 666 or 999.
    pub fn number(self) -> i32 {
        match self {
            Self::NetQuake => 15,
            Self::FitzQuake => 666,
            Self::Rmq(_) => 999,
        }
    }

    /// The options, which only protocol 999 has.
    pub fn flags(self) -> ProtocolFlags {
        if let Self::Rmq(flags) = self { flags } else { ProtocolFlags::empty() }
    }

    /// The protocol with another number, and the same flags if it has any.
    pub(super) fn renumbered(self, number: i32) -> Result<Self, Fault> {
        let known = [Self::NetQuake, Self::FitzQuake, Self::Rmq(self.flags())];
        known.into_iter().find(|protocol| protocol.number() == number).ok_or(Fault::UnknownProtocol(number))
    }

    /// Reads the message at the start of `bytes`, and moves past it. Only [`Message::ServerInfo`] allocates.
    #[inline]
    pub fn decode<'a>(&mut self, bytes: &mut &'a [u8]) -> Result<Message<'a>> {
        let &code = bytes.first().ok_or_else(|| Part::new("message").truncated(1, 0))?;
        let mut decoder = Decoder { rest: bytes, protocol: *self };
        let mut message = Message::blank(code).ok_or_else(|| failure(code, Fault::UnknownMessage))?;
        message.transfer(&mut decoder).map_err(|fault| failure(code, fault))?;
        (*bytes, *self) = (decoder.rest, decoder.protocol);
        Ok(message)
    }

    /// Appends a message in its shortest form, with coordinates and angles rounded to the protocol's precision.
    /// Fails, and appends nothing, if the protocol cannot hold one of its values.
    pub fn encode(&mut self, message: &Message, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        let mut encoder = Encoder { out, protocol: *self };
        let result = message.clone().transfer(&mut encoder);
        match result {
            Ok(()) => *self = encoder.protocol,
            Err(_) => out.truncate(start),
        }
        result.map_err(|fault| failure(message.code(), fault))
    }
}

#[cold]
fn failure(code: u8, fault: Fault) -> Error {
    Part::new("message of type").at(code.into()).invalid(format!("{fault}"))
}
