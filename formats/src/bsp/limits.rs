//! What a map may hold. Counts have no limit but the format's own: its offsets have 32 bits.

/// The most nodes, or clip nodes, on a path from a root to a leaf.
pub const MAX_DEPTH: usize = 2048;

/// How many times over a table's records may be used, on average, beyond [`SHARING_ALLOWANCE`].
///
/// Compilers give each face its own surface edges, each leaf its own list and each texture its own pixels, and at most
/// share equal subtrees of clip nodes. A file that shares without bound could be tiny and yet take years to walk. So
/// the lengths of all the ranges of a kind, and the sizes of all the models' trees with shared subtrees counted each
/// time, may add up to this many times the table, plus the allowance.
pub const MAX_SHARING: u64 = 16;

/// See [`MAX_SHARING`].
pub const SHARING_ALLOWANCE: u64 = 1 << 16;

/// The most uses allowed of a table of `count` records.
pub(crate) fn max_uses(count: usize) -> u64 {
    count as u64 * MAX_SHARING + SHARING_ALLOWANCE
}
