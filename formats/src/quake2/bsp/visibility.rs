//! Which clusters can be seen and heard from which.

use zerocopy::little_endian::U32;

use crate::bsp::decompress_visibility;
use crate::read::{record, records};
use crate::{Part, Result};

const PART: Part = Part::new("visibility lump");

/// One of a cluster's two sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// The potentially visible set, or PVS.
    Sight,
    /// The potentially hearable set, or PHS.
    Hearing,
}

/// A visibility lump.
#[derive(Clone, Copy, Debug, Default)]
pub struct Visibility<'a> {
    lump: &'a [u8],
    offsets: &'a [[U32; 2]],
}

impl<'a> Visibility<'a> {
    /// Reads the lump's table. An empty lump is that of a map compiled without visibility.
    #[inline]
    pub fn parse(lump: &'a [u8]) -> Result<Self> {
        if lump.is_empty() {
            return Ok(Self::default());
        }
        let clusters = record::<U32>(lump, 0, PART)?.get();
        Ok(Self { lump, offsets: records(lump, 4, clusters as usize, PART)? })
    }

    pub(super) fn check(self, clusters: usize) -> Result<()> {
        if !self.offsets.is_empty() && clusters > self.offsets.len() {
            return Err(PART.out_of_range("a leaf's cluster", clusters as i64 - 1, self.offsets.len()));
        }
        self.offsets
            .iter()
            .take(clusters)
            .flatten()
            .try_for_each(|offset| PART.check_index("row offset", offset.get(), self.lump.len()).map(drop))
    }

    /// The lump, as [`Self::parse`] takes it.
    pub fn as_bytes(self) -> &'a [u8] {
        self.lump
    }

    /// Whether the map was compiled without visibility.
    pub fn is_empty(self) -> bool {
        self.offsets.is_empty()
    }

    /// Fills `row` with a set of `cluster`: cluster `n` is bit `n % 8` of byte `n / 8`.
    ///
    /// From no cluster nothing is seen. From one without data, everything is.
    pub fn unpack(self, cluster: Option<u32>, sense: Sense, row: &mut [u8]) {
        let Some(cluster) = cluster else { return row.fill(0) };
        let offset = self.offsets.get(cluster as usize).map(|offsets| offsets[sense as usize].get() as usize);
        decompress_visibility(offset.and_then(|offset| self.lump.get(offset..)).unwrap_or_default(), row);
    }
}
