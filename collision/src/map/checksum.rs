//! The numbers by which a QuakeWorld server checks that a client has the same map.

use md4::{Digest, Md4};
use quake_formats::bsp::{Bsp, Lump};

/// QuakeWorld's two checksums of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksums {
    /// Of every lump but the entities: id's `checksum`.
    pub full: u32,
    /// Also without visibility, nodes and leaves, so that a map keeps it when it is vised anew: id's `checksum2`.
    pub without_visibility: u32,
}

impl Checksums {
    /// Hashes a map. This reads its textures and light, which preparing it does not.
    pub fn of(bsp: &Bsp) -> Self {
        let mut sums = Self { full: 0, without_visibility: 0 };
        for lump in Lump::ALL.into_iter().filter(|&lump| lump != Lump::Entities) {
            let sum = block_checksum(bsp.lump(lump));
            sums.full ^= sum;
            if !matches!(lump, Lump::Visibility | Lump::Nodes | Lump::Leaves) {
                sums.without_visibility ^= sum;
            }
        }
        sums
    }
}

/// The XOR of the four little-endian words of the bytes' MD4.
pub(crate) fn block_checksum(bytes: &[u8]) -> u32 {
    Md4::digest(bytes).as_chunks().0.iter().fold(0, |sum, &word| sum ^ u32::from_le_bytes(word))
}
