//! Lumps as tables of decoded records.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use super::header::Header;
use super::{ClipNode, Face, Leaf, Lump, Node, SurfaceEdge, Variant};
use crate::Result;

/// What decoding a record needs to know about the rest of the map.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub variant: Variant,
    pub faces: u32,
    pub surface_edges: u32,
    pub leaf_faces: u32,
    pub nodes: u32,
    pub leaves: u32,
    pub clip_nodes: u32,
    pub textures: u32,
    pub visibility_bytes: u32,
}

impl Context {
    pub(super) fn new(header: &Header<'_>, textures: usize) -> Self {
        fn count<T: Record>(header: &Header<'_>) -> u32 {
            (header.lump(T::LUMP).len() / T::size(header.variant)) as u32
        }
        Self {
            variant: header.variant,
            faces: count::<Face>(header),
            surface_edges: count::<SurfaceEdge>(header),
            leaf_faces: count::<u32>(header),
            nodes: count::<Node>(header),
            leaves: count::<Leaf>(header),
            clip_nodes: count::<ClipNode>(header),
            textures: textures as u32,
            visibility_bytes: header.lump(Lump::Visibility).len() as u32,
        }
    }
}

/// The sealed side of [`Record`].
pub trait Decode: Sized {
    const LUMP: Lump;

    fn size(variant: Variant) -> usize;

    /// How many records `bytes` holds.
    fn count(bytes: &[u8], variant: Variant) -> usize;

    fn decode(bytes: &[u8], index: usize, context: &Context) -> Option<Self>;

    /// Decodes every record, choosing the layout once.
    fn fold<A>(bytes: &[u8], context: &Context, start: A, step: impl FnMut(A, Self) -> A) -> A;

    fn encode(records: &[Self], variant: Variant) -> Result<Vec<u8>>;
}

/// A type that a lump holds an array of. Other crates cannot implement it.
pub trait Record: Decode {}

impl<T: Decode> Record for T {}

pub(super) fn record_size<T: Record>(variant: Variant) -> usize {
    T::size(variant)
}

/// A lump's records, borrowed from the file and decoded one at a time.
#[derive(Clone, Copy)]
pub struct Table<'a, T> {
    bytes: &'a [u8],
    context: Context,
    record: PhantomData<T>,
}

impl<'a, T: Record> Table<'a, T> {
    #[inline]
    pub(super) fn new(bytes: &'a [u8], context: Context) -> Self {
        Self { bytes, context, record: PhantomData }
    }

    /// How many records there are.
    #[inline]
    pub fn len(&self) -> usize {
        T::count(self.bytes, self.context.variant)
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The record at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        T::decode(self.bytes, index, &self.context)
    }

    /// The record at an index that came from the same map.
    ///
    /// # Panics
    /// If `index` is out of range.
    #[inline]
    #[track_caller]
    pub fn at(&self, index: usize) -> T {
        self.get(index).expect("the index is not from this map")
    }

    /// The records in a range that came from the same map.
    ///
    /// # Panics
    /// If `range` is out of range.
    #[inline]
    #[track_caller]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let size = T::size(self.context.variant);
        Self::new(&self.bytes[range.start.saturating_mul(size)..range.end.saturating_mul(size)], self.context)
    }

    /// The records in order.
    #[inline]
    pub fn iter(&self) -> Records<'a, T> {
        Records(Self::new(self.bytes, self.context))
    }
}

impl<'a, T: Record> IntoIterator for Table<'a, T> {
    type Item = T;
    type IntoIter = Records<'a, T>;

    #[inline]
    fn into_iter(self) -> Records<'a, T> {
        Records(self)
    }
}

impl<T: Record + fmt::Debug> fmt::Debug for Table<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

/// An iterator over a [`Table`].
#[derive(Clone)]
pub struct Records<'a, T>(Table<'a, T>);

impl<T: Record> Iterator for Records<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let record = self.0.get(0)?;
        self.0.bytes = &self.0.bytes[T::size(self.0.context.variant)..];
        Some(record)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }

    #[inline]
    fn fold<A, F: FnMut(A, T) -> A>(self, start: A, step: F) -> A {
        T::fold(self.0.bytes, &self.0.context, start, step)
    }
}

impl<T: Record> ExactSizeIterator for Records<'_, T> {}
