//! Makes demos.

use alloc::format;
use alloc::vec::Vec;

use quake_math::Vec3;
use zerocopy::IntoBytes;
use zerocopy::little_endian::F32;

use super::{BLOCK, Block, BlockHeader, MAX_BLOCK_SIZE, Message, Protocol, in_block};
use crate::Result;

/// A demo being written. It follows the protocol that its messages announce. A block that fails leaves no trace.
#[derive(Clone, Debug)]
pub struct Writer {
    bytes: Vec<u8>,
    blocks: usize,
    protocol: Protocol,
}

impl Writer {
    /// A demo that plays this CD track, or for -1 the level's own.
    pub fn new(track: i32) -> Self {
        Self { bytes: format!("{track}\n").into(), blocks: 0, protocol: Protocol::NetQuake }
    }

    /// Adds a block of messages: see [`Protocol::encode`].
    pub fn block(&mut self, view_angles: Vec3, messages: &[Message]) -> Result<()> {
        let (mut protocol, mut data) = (self.protocol, Vec::new());
        for message in messages {
            protocol.encode(message, &mut data).map_err(|error| in_block(self.blocks, &error))?;
        }
        self.push(view_angles, &data, protocol)
    }

    /// Adds a block of another demo byte for byte. Fails if its messages are not valid in the current protocol.
    pub fn copy_block(&mut self, block: Block) -> Result<()> {
        let (mut protocol, mut rest) = (self.protocol, block.data);
        while !rest.is_empty() {
            protocol.decode(&mut rest).map_err(|error| in_block(self.blocks, &error))?;
        }
        self.push(block.view_angles, block.data, protocol)
    }

    fn push(&mut self, view_angles: Vec3, data: &[u8], protocol: Protocol) -> Result<()> {
        BLOCK.at(self.blocks).check_limit("its size", data.len() as u64, MAX_BLOCK_SIZE as u64)?;
        let header =
            BlockHeader { size: (data.len() as u32).into(), view_angles: view_angles.to_array().map(F32::new) };
        self.bytes.extend(header.as_bytes());
        self.bytes.extend(data);
        (self.blocks, self.protocol) = (self.blocks + 1, protocol);
        Ok(())
    }

    /// The file.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
