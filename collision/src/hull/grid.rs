//! A short cut into a large tree, for points and short segments.
//!
//! Most planes above a place pass far from it. Cells of a grid, which overlap so that a short segment lies wholly in
//! one, each lead to a treelet of only the planes that matter there. Its exits lead back into the full tree. A plane
//! that is left out is one that the segment could not have crossed, so the results are the same.

use alloc::collections::BinaryHeap;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{i32x4, prelude::*};
use quake_math::{Bounds, Vec3};

use super::pack::Packer;
use super::prune::Pruned;
use super::source::{Checked, Child};
use super::treelet::{Link, Treelet, WIDTH};
use crate::lanes::{ALL_AXES, Lanes, Mask, Piece, axes, lanes, splat};

/// How far a cell reaches into the next: any segment that is no longer along each axis lies in one cell.
const OVERLAP: f32 = 36.0;
/// Smaller cells would be mostly overlap.
const LEAST_CELL_WIDTH: f32 = 48.0;
/// Beyond this, rounding could exceed the slack that cells are given.
pub(super) const MOST_COORDINATE: f32 = 65536.0;
/// The most nodes that are looked at for each node of the tree, which keeps the time linear on any map.
const MOST_WORK: usize = 256;

#[derive(Clone)]
pub(super) struct Grid {
    origin: Lanes,
    cells_a_unit: Lanes,
    /// A cell's width with its overlap, in cells.
    reach: Lanes,
    counts: Lanes,
    /// The cells in a row, and the rows in a layer.
    strides: [i32; 2],
    /// Where each cell leads. The first stands for all that lies in no one cell, and leads to the root.
    cells: Arc<[Link]>,
    /// A bit for each cell that holds neither liquid nor sky.
    dry: Arc<[u8]>,
}

/// A box of cells that lead to the same place.
struct Region {
    cells: [Range<usize>; 3],
    tree: Pruned,
}

impl Region {
    /// The bytes of treelet that it needs.
    fn cost(&self) -> usize {
        if self.tree.len() == 0 { 0 } else { (self.tree.len() + 1).min(WIDTH) * size_of::<Treelet>() / WIDTH }
    }

    fn gains_by_halving(&self) -> bool {
        self.tree.len() >= WIDTH && self.cells.iter().any(|range| range.len() > 1)
    }

    fn halves(&self) -> [[Range<usize>; 3]; 2] {
        let axis = (0..3).max_by_key(|&axis| self.cells[axis].len()).unwrap_or(0);
        let middle = self.cells[axis].start + self.cells[axis].len() / 2;
        let [mut lower, mut upper] = [self.cells.clone(), self.cells.clone()];
        (lower[axis].end, upper[axis].start) = (middle, middle);
        [lower, upper]
    }
}

impl Grid {
    /// Makes a grid for the tree at `root` that takes about `budget` bytes, with the treelets that it adds.
    pub(super) fn new(source: &Checked, packer: &mut Packer, root: Child, budget: usize) -> Option<Self> {
        let tree = Pruned::whole(source, root);
        let Bounds { min, max } = tree.extent(source);
        let (origin, max) = (min.map(|at| at.max(-MOST_COORDINATE)), max.map(|at| at.min(MOST_COORDINATE)));
        if !(0..3).all(|axis| origin[axis] < max[axis]) {
            return None;
        }
        let most_cells = (budget / 8 / size_of::<Link>()).clamp(1, 1 << 24);
        let counts_for = |width: f32| (max - origin).to_array().map(|size| (size / width) as usize + 1);
        let mut widths = core::iter::successors(Some(LEAST_CELL_WIDTH), |width| Some(width * 1.125));
        let width = widths.find(|&width| counts_for(width).into_iter().fold(1, usize::saturating_mul) <= most_cells)?;
        let counts = counts_for(width);
        let mut cells = vec![packer.link(root); 1 + counts.iter().product::<usize>()];
        let mut dry = vec![0; cells.len().div_ceil(8)];

        let bounds = |cells: &[Range<usize>; 3]| {
            let corner = |pick: fn(&Range<usize>) -> usize| Vec3::from(cells.each_ref().map(|it| pick(it) as f32));
            let max = origin + corner(|range| range.end) * width + Vec3::splat(OVERLAP);
            // The slack covers the rounding of cuts, of distances and of the choice of cell.
            Bounds::new(origin + corner(|range| range.start) * width, max).grown(0.25 + width / 1024.0)
        };
        let everything = Region { cells: counts.map(|count| 0..count), tree };
        for region in subdivide(source, everything, budget.saturating_sub(size_of_val(&*cells)), bounds) {
            let link = region.tree.place(packer);
            let [columns, rows, layers] = region.cells;
            for layer in layers {
                for row in rows.clone() {
                    for cell in columns.clone().map(|column| 1 + (layer * counts[1] + row) * counts[0] + column) {
                        cells[cell] = link;
                        dry[cell / 8] |= u8::from(region.tree.dry) << (cell % 8);
                    }
                }
            }
        }
        Some(Self {
            origin: lanes(origin, 0.0),
            cells_a_unit: splat(1.0 / width),
            reach: splat(1.0 + OVERLAP / width),
            counts: lanes(counts.map(|count| count as f32).into(), 0.0),
            strides: [counts[0] as i32, counts[1] as i32],
            cells: cells.into(),
            dry: dry.into(),
        })
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&*self.cells) + self.dry.len()
    }

    /// Where a walk of `piece` begins.
    #[inline(always)]
    pub(super) fn entry(&self, Piece { from, to }: Piece) -> Link {
        let (from, to) = (self.place(from), self.place(to));
        let (least, most) = (from.min(to), from.max(to));
        let limit = least.to_int::<i32x4<_>>().to_float::<Lanes>() + self.reach;
        // `min` and `max` may drop a NaN.
        self.cells[self.cell(least, self.spans(least) & most.simd_le(limit) & (from + to).simd_ge(0.0))]
    }

    /// Where the search for `point` begins.
    #[inline(always)]
    pub(super) fn entry_at(&self, point: Lanes) -> Link {
        let place = self.place(point);
        self.cells[self.cell(place, self.spans(place))]
    }

    /// Whether `point` is surely in neither liquid nor sky.
    #[inline(always)]
    pub(super) fn is_dry(&self, point: Lanes) -> bool {
        let place = self.place(point);
        let cell = self.cell(place, self.spans(place));
        self.dry[cell / 8] >> (cell % 8) & 1 != 0
    }

    /// A point in units of cells.
    #[inline(always)]
    fn place(&self, point: Lanes) -> Lanes {
        (point - self.origin) * self.cells_a_unit
    }

    #[inline(always)]
    fn spans(&self, place: Lanes) -> Mask {
        place.simd_ge(0.0) & place.simd_lt(self.counts)
    }

    /// The cell at `place` if that `fits` on every axis, and else the first.
    #[inline(always)]
    fn cell(&self, place: Lanes, fits: Mask) -> usize {
        let cell: i32x4<_> = place.to_int();
        let row = cell[1].wrapping_add(cell[2].wrapping_mul(self.strides[1]));
        let index = cell[0].wrapping_add(row.wrapping_mul(self.strides[0])).wrapping_add(1);
        core::hint::select_unpredictable(axes(fits) == ALL_AXES, index as u32, 0) as usize
    }
}

/// Halves the region with the most planes, again and again, until each fits a treelet or the budget is spent.
fn subdivide(
    source: &Checked,
    everything: Region,
    budget: usize,
    bounds: impl Fn(&[Range<usize>; 3]) -> Bounds,
) -> Vec<Region> {
    let (mut spent, mut work_left) = (everything.cost(), everything.tree.len() * MOST_WORK);
    let mut largest = BinaryHeap::from([(everything.tree.len(), 0)]);
    let mut regions = vec![everything];
    while let Some((size, index)) = largest.pop().filter(|_| spent < budget && work_left > 0) {
        let whole = &regions[index];
        let [lower, upper] =
            whole.halves().map(|cells| Region { tree: whole.tree.within(source, bounds(&cells)), cells });
        (spent, work_left) = (spent + lower.cost() + upper.cost() - whole.cost(), work_left.saturating_sub(size));
        for (half, index) in [(&lower, index), (&upper, regions.len())] {
            largest.extend(half.gains_by_halving().then_some((half.tree.len(), index)));
        }
        regions[index] = lower;
        regions.push(upper);
    }
    regions
}
