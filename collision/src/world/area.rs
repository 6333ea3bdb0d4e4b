//! id's area tree. It finds nothing here, but its order of bodies decides ties, so each body is ranked by it.

use quake_math::Bounds;

const LEVELS: u32 = 4;
/// A rank is a cell's number, then this many bits for the order of linking.
const SERIAL_BITS: u32 = 56;

/// Four levels of cells, numbered in the order that id visits them: a cell, its upper half, its lower half.
#[derive(Clone, Debug)]
pub(super) struct AreaOrder {
    /// The axis and place at which each cell is halved.
    splits: [(usize, f32); cells_from(0)],
}

/// The size of the tree below a cell on `level`, with that cell.
const fn cells_from(level: u32) -> usize {
    (2 << (LEVELS - level)) - 1
}

impl AreaOrder {
    pub(super) fn new(bounds: Bounds) -> Self {
        let mut order = Self { splits: [(0, 0.0); _] };
        order.split(0, 0, bounds);
        order
    }

    fn split(&mut self, cell: usize, level: u32, bounds: Bounds) {
        if level < LEVELS {
            let size = bounds.max - bounds.min;
            let axis = if size.x > size.y { 0 } else { 1 };
            let middle = (bounds.max[axis] + bounds.min[axis]) * 0.5;
            self.splits[cell] = (axis, middle);
            let (mut upper, mut lower) = (bounds, bounds);
            (upper.min[axis], lower.max[axis]) = (middle, middle);
            self.split(cell + 1, level + 1, upper);
            self.split(cell + 1 + cells_from(level + 1), level + 1, lower);
        }
    }

    /// The rank of a body with these bounds, that is the `serial`th to be linked.
    #[inline]
    pub(super) fn rank(&self, bounds: &Bounds, serial: u64) -> u64 {
        let mut cell = 0;
        for level in 1..=LEVELS {
            let (axis, middle) = self.splits[cell];
            if bounds.min[axis] > middle {
                cell += 1;
            } else if bounds.max[axis] < middle {
                cell += 1 + cells_from(level);
            } else {
                break;
            }
        }
        (cell as u64) << SERIAL_BITS | serial
    }
}
