//! The numbers by which a QuakeWorld server checks that a client has the same map.

use quake_formats::bsp::{Bsp, Lump};
use quake_formats::quake2::bsp::checksum;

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
            let sum = checksum(bsp.lump(lump));
            sums.full ^= sum;
            if !matches!(lump, Lump::Visibility | Lump::Nodes | Lump::Leaves) {
                sums.without_visibility ^= sum;
            }
        }
        sums
    }
}
