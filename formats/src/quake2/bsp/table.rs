//! A lump of records, borrowed from the file and decoded as they are read.

use core::ops::Range;

use crate::read::Disk;

/// Something that a [`Table`] holds.
pub trait Record: Sized {
    /// Its layout in IBSP.
    #[doc(hidden)]
    type Narrow: Disk;
    /// Its layout in QBSP.
    #[doc(hidden)]
    type Wide: Disk;

    #[doc(hidden)]
    fn from_narrow(record: &Self::Narrow) -> Self;
    #[doc(hidden)]
    fn from_wide(record: &Self::Wide) -> Self;
}

/// The records of one lump, the same whether the file is IBSP or QBSP.
pub struct Table<'a, T: Record>(Layout<'a, T::Narrow, T::Wide>);

enum Layout<'a, Narrow, Wide> {
    Narrow(&'a [Narrow]),
    Wide(&'a [Wide]),
}

impl<'a, T: Record> Table<'a, T> {
    /// `None` unless `bytes` is a whole number of records.
    pub(super) fn new(bytes: &'a [u8], wide: bool) -> Option<Self> {
        use zerocopy::FromBytes;
        Some(Self(match wide {
            false => Layout::Narrow(FromBytes::ref_from_bytes(bytes).ok()?),
            true => Layout::Wide(FromBytes::ref_from_bytes(bytes).ok()?),
        }))
    }

    /// How many records there are.
    #[inline]
    pub fn len(self) -> usize {
        match self.0 {
            Layout::Narrow(records) => records.len(),
            Layout::Wide(records) => records.len(),
        }
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// One record. Every index that the map itself holds is in range.
    #[inline]
    pub fn get(self, index: u32) -> Option<T> {
        match self.0 {
            Layout::Narrow(records) => records.get(index as usize).map(T::from_narrow),
            Layout::Wide(records) => records.get(index as usize).map(T::from_wide),
        }
    }

    /// Those records of `range` that exist.
    #[inline]
    pub fn slice(self, range: Range<u32>) -> impl Iterator<Item = T> + use<'a, T> {
        range.map_while(move |index| self.get(index))
    }

    /// Every record, in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = T> + use<'a, T> {
        self.slice(0..self.len() as u32)
    }
}

impl<T: Record> Copy for Table<'_, T> {}

impl<T: Record> Clone for Table<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Narrow, Wide> Copy for Layout<'_, Narrow, Wide> {}

impl<Narrow, Wide> Clone for Layout<'_, Narrow, Wide> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Record> core::fmt::Debug for Table<'_, T> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "Table of {}", self.len())
    }
}
