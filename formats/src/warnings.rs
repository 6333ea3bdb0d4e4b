//! Damage that a reader worked around.

use alloc::vec::Vec;

use crate::Error;

/// The faults that a reader tolerated, as engines do. Each view has its own, from its `warnings` method.
///
/// All are counted, but only the first [`Warnings::KEPT`] are described.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Warnings {
    kept: Vec<Error>,
    count: usize,
}

impl Warnings {
    /// How many warnings are described.
    pub const KEPT: usize = 32;

    /// No warnings.
    pub const fn new() -> Self {
        Self { kept: Vec::new(), count: 0 }
    }

    /// Counts a warning, and calls `describe` if there is room to keep it.
    #[cold]
    pub fn add(&mut self, describe: impl FnOnce() -> Error) {
        self.count += 1;
        if self.kept.len() < Self::KEPT {
            self.kept.push(describe());
        }
    }

    /// How many there were, described or not.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether the file was clean.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The first [`Warnings::KEPT`], in the order found.
    pub fn iter(&self) -> core::slice::Iter<'_, Error> {
        self.kept.iter()
    }
}

impl<'a> IntoIterator for &'a Warnings {
    type Item = &'a Error;
    type IntoIter = core::slice::Iter<'a, Error>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
