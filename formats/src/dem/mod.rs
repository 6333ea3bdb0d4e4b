//! Demos (`.dem`) in protocols 15, 666 and 999: what a server sent to a client, as blocks of typed messages.
//!
//! ```
//! use quake_formats::dem::{Demo, Message, Writer};
//! use quake_math::Vec3;
//!
//! let mut writer = Writer::new(-1);
//! writer.block(Vec3::ZERO, &[Message::Time(1.5), Message::Print(b"hello\n")])?;
//! let bytes = writer.into_bytes();
//!
//! for event in Demo::parse(&bytes)?.messages() {
//!     if let Message::Print(text) = event?.message {
//!         assert_eq!(text, b"hello\n");
//!     }
//! }
//! # Ok::<(), quake_formats::Error>(())
//! ```

mod baselines;
mod client;
mod effects;
mod entity;
mod layout;
mod message;
mod protocol;
mod wire;
mod write;

use alloc::format;

pub use baselines::Baselines;
pub use client::ClientData;
pub use effects::{Beam, Effect, PointEffect, Sound, StaticSound};
pub use entity::{EntityState, EntityUpdate, NehahraAlpha};
pub use message::{Message, ServerInfo};
use nom::Parser;
use nom::character::complete::{i32 as integer, line_ending, space0};
pub use protocol::{Protocol, ProtocolFlags};
use quake_math::Vec3;
pub use write::Writer;
use zerocopy::little_endian::{F32, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::read::{take, take_many};
use crate::{Cause, Part, Result, Warnings};

/// The most bytes of messages in a block. id's engine plays 8,000 and Ironwail 64,000.
pub const MAX_BLOCK_SIZE: usize = 1 << 20;

const BLOCK: Part = Part::new("demo block");

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct BlockHeader {
    size: U32,
    view_angles: [F32; 3],
}

/// A demo whose blocks have been found. Messages are decoded as they are asked for.
#[derive(Clone, Debug)]
pub struct Demo<'a> {
    track: i32,
    blocks: Blocks<'a>,
    warnings: Warnings,
}

impl<'a> Demo<'a> {
    /// Reads the header and the blocks' lengths. A cut-off last block ends the demo, with a warning.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        // Quirk: one newline and no more, since the next byte may be a length that looks like white space.
        let (start, (_, track, ..)) = (space0::<_, ()>, integer, space0, line_ending)
            .parse(bytes)
            .map_err(|_| Part::new("demo header").unsupported("is not a CD track number and a newline"))?;
        let mut warnings = Warnings::new();
        let mut blocks = Blocks { rest: start, index: 0 };
        while !blocks.rest.is_empty() {
            match blocks.try_next() {
                Ok(_) => {}
                Err(cut) if blocks.index > 0 && matches!(cut.cause(), Cause::Truncated { .. }) => {
                    warnings.add(|| cut);
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Self { track, blocks: Blocks { rest: &start[..start.len() - blocks.rest.len()], index: 0 }, warnings })
    }

    /// The CD track that plays instead of the level's own, or -1.
    pub fn track(&self) -> i32 {
        self.track
    }

    /// The blocks, undecoded.
    pub fn blocks(&self) -> Blocks<'a> {
        self.blocks.clone()
    }

    /// Every message of every block. It ends after the first error, since messages do not state their lengths.
    pub fn messages(&self) -> Messages<'a> {
        let block = Block { index: 0, view_angles: Vec3::ZERO, data: &[] };
        Messages { blocks: self.blocks(), block, protocol: Protocol::NetQuake }
    }

    /// The damage that was tolerated.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

/// One packet from the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block<'a> {
    /// Its position in the demo.
    pub index: usize,
    /// Where the player was looking: pitch, yaw and roll in degrees.
    pub view_angles: Vec3,
    /// The messages: see [`Protocol::decode`].
    pub data: &'a [u8],
}

/// The iterator of [`Demo::blocks`].
#[derive(Clone, Debug)]
pub struct Blocks<'a> {
    rest: &'a [u8],
    index: usize,
}

impl<'a> Blocks<'a> {
    fn try_next(&mut self) -> Result<Block<'a>> {
        let (mut rest, index) = (self.rest, self.index);
        let part = BLOCK.at(index);
        let header: &BlockHeader = take(&mut rest, part)?;
        let data = take_many(&mut rest, part.check_count("its size", header.size.get(), MAX_BLOCK_SIZE)?, part)?;
        *self = Self { rest, index: index + 1 };
        Ok(Block { index, view_angles: header.view_angles.map(F32::get).into(), data })
    }
}

impl<'a> Iterator for Blocks<'a> {
    type Item = Block<'a>;

    fn next(&mut self) -> Option<Block<'a>> {
        if self.rest.is_empty() { None } else { self.try_next().ok() }
    }
}

/// A message and the block that it came in.
#[derive(Clone, Debug, PartialEq)]
pub struct Event<'a> {
    /// The block's position in the demo.
    pub block: usize,
    /// The block's view angles.
    pub view_angles: Vec3,
    /// The message.
    pub message: Message<'a>,
}

/// The iterator of [`Demo::messages`].
#[derive(Clone, Debug)]
pub struct Messages<'a> {
    blocks: Blocks<'a>,
    /// What is left of the current block.
    block: Block<'a>,
    protocol: Protocol,
}

impl Messages<'_> {
    /// The protocol that the server last announced.
    pub fn protocol(&self) -> Protocol {
        self.protocol
    }
}

impl<'a> Iterator for Messages<'a> {
    type Item = Result<Event<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while self.block.data.is_empty() {
            self.block = self.blocks.next()?;
        }
        let Block { index, view_angles, .. } = self.block;
        Some(match self.protocol.decode(&mut self.block.data) {
            Ok(message) => Ok(Event { block: index, view_angles, message }),
            Err(error) => {
                (self.block.data, self.blocks.rest) = (&[], &[]);
                Err(in_block(index, &error))
            }
        })
    }
}

#[cold]
fn in_block(index: usize, error: &crate::Error) -> crate::Error {
    BLOCK.at(index).invalid(format!("{error}"))
}
