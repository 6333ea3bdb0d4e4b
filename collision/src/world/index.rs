//! Finds the boxes that overlap a box, at a cost that depends on those nearby.
//!
//! Boxes lie in blocks, of which one vector comparison tests sixteen. A few hundred are simply all tested. More are
//! spread over grids that wrap around, so that the map's extent does not matter: a fine one for small boxes, a coarse
//! one for large boxes, and one list for the rest.

use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::{f32x16, prelude::*, u32x16};
use quake_math::Bounds;
use quake_simd::{SimdLevel, dispatch};

use crate::BodyId;
use crate::lanes::Extent;

const BLOCK: usize = 16;
/// The width of a cell in each grid. A box is in the cell of its least corner, in the first grid that it fits.
const CELL_WIDTHS: [f32; 2] = [128.0, 1024.0];
/// The most bodies for which testing them all is faster than a grid.
const FEW: usize = 512;
/// The fine grid then spans any ordinary map. Every cell may need a block, so more would only cost memory.
const MOST_SIDE: usize = 128;
const NO_BLOCK: u32 = u32::MAX;

/// Unused lanes are NaN, and so overlap nothing.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Block {
    min: [[f32; BLOCK]; 3],
    max: [[f32; BLOCK]; 3],
    ids: [BodyId; BLOCK],
    len: usize,
    /// The next of the list. Only a list's first block has unused lanes.
    next: u32,
}

impl Block {
    const EMPTY: Self =
        Self { min: [[f32::NAN; BLOCK]; 3], max: [[f32::NAN; BLOCK]; 3], ids: [0; BLOCK], len: 0, next: NO_BLOCK };

    #[inline]
    fn set(&mut self, lane: usize, bounds: &Bounds) {
        for axis in 0..3 {
            (self.min[axis][lane], self.max[axis][lane]) = (bounds.min[axis], bounds.max[axis]);
        }
    }

    fn get(&self, lane: usize) -> Bounds {
        let corner = |columns: &[[f32; BLOCK]; 3]| columns.each_ref().map(|column| column[lane]).into();
        Bounds::new(corner(&self.min), corner(&self.max))
    }
}

/// Asks for every box that overlaps or touches `extent`, but for one.
pub(super) struct Search {
    pub(super) extent: Extent,
    pub(super) except: BodyId,
    pub(super) simd: SimdLevel,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    list: u32,
    block: u32,
    lane: u32,
}

#[derive(Clone, Debug)]
pub(super) struct BoxIndex {
    /// Cells along each side of a grid: a power of two, or 0 for no grids.
    side: usize,
    /// The first block of each list: the one for the rest, then the cells of each grid.
    heads: Vec<u32>,
    blocks: Vec<Block>,
    /// The first of the blocks that are in no list.
    spare: u32,
    places: Vec<Option<Place>>,
}

impl BoxIndex {
    pub(super) fn new(side: usize) -> Self {
        let heads = vec![NO_BLOCK; 1 + CELL_WIDTHS.len() * side * side];
        Self { side, heads, blocks: Vec::new(), spare: NO_BLOCK, places: Vec::new() }
    }

    /// Makes room for the ids below `count`, after which nothing else allocates.
    pub(super) fn reserve(&mut self, count: usize) {
        let side = if count <= FEW { 0 } else { (count / 8).isqrt().next_power_of_two().min(MOST_SIDE) };
        if side > self.side {
            let old = core::mem::replace(self, Self::new(side));
            self.reserve(count);
            for block in &old.blocks {
                (0..block.len).for_each(|lane| self.insert(block.ids[lane], &block.get(lane)));
            }
        }
        self.places.resize(count.max(self.places.len()), None);
        let most_blocks = count / BLOCK + self.heads.len();
        self.blocks.reserve(most_blocks.saturating_sub(self.blocks.len()));
    }

    /// Adds a box, or moves it.
    #[inline]
    pub(super) fn insert(&mut self, id: BodyId, bounds: &Bounds) {
        let list = self.list_of(bounds);
        let place = match self.places[id as usize] {
            Some(place) if place.list as usize == list => place,
            _ => self.append(id, list),
        };
        self.blocks[place.block as usize].set(place.lane as usize % BLOCK, bounds);
    }

    fn append(&mut self, id: BodyId, list: usize) -> Place {
        self.remove(id);
        let head = self.heads[list];
        if self.blocks.get(head as usize).is_none_or(|block| block.len == BLOCK) {
            if self.spare == NO_BLOCK {
                self.spare = self.blocks.len() as u32;
                self.blocks.push(Block::EMPTY);
            }
            self.heads[list] = self.spare;
            self.spare = core::mem::replace(&mut self.blocks[self.spare as usize].next, head);
        }
        let block = &mut self.blocks[self.heads[list] as usize];
        let place = Place { list: list as u32, block: self.heads[list], lane: block.len as u32 };
        block.ids[block.len] = id;
        block.len += 1;
        *self.places[id as usize].insert(place)
    }

    #[inline]
    pub(super) fn remove(&mut self, id: BodyId) {
        if let Some(gap) = self.places[id as usize] {
            self.close(gap);
            self.places[id as usize] = None;
        }
    }

    /// Fills a gap with the last box of its list.
    fn close(&mut self, gap: Place) {
        let head = self.heads[gap.list as usize];
        let last = self.blocks[head as usize].len - 1;
        let (moved, bounds) = (self.blocks[head as usize].ids[last], self.blocks[head as usize].get(last));
        self.blocks[gap.block as usize].set(gap.lane as usize, &bounds);
        self.blocks[gap.block as usize].ids[gap.lane as usize] = moved;
        self.places[moved as usize] = Some(gap);

        let block = &mut self.blocks[head as usize];
        block.min[0][last] = f32::NAN;
        block.len = last;
        if last == 0 {
            self.heads[gap.list as usize] = core::mem::replace(&mut block.next, self.spare);
            self.spare = head;
        }
    }

    #[inline]
    fn list_of(&self, bounds: &Bounds) -> usize {
        let fits = |&width: &f32| bounds.min.x >= bounds.max.x - width && bounds.min.y >= bounds.max.y - width;
        let Some(grid) = self.grids().iter().position(fits) else { return 0 };
        self.list_at(grid, cell(bounds.min.x, CELL_WIDTHS[grid]), cell(bounds.min.y, CELL_WIDTHS[grid]))
    }

    #[inline(always)]
    fn grids(&self) -> &'static [f32] {
        if self.side == 0 { &[] } else { &CELL_WIDTHS }
    }

    #[inline(always)]
    fn list_at(&self, grid: usize, column: i64, row: i64) -> usize {
        let wrap = |cell: i64| cell as usize & (self.side - 1);
        1 + (grid * self.side + wrap(row)) * self.side + wrap(column)
    }

    /// Visits what a search finds, in no particular order.
    #[inline(always)]
    pub(super) fn visit(&self, search: &Search, mut visit: impl FnMut(BodyId)) {
        self.visit_list(0, search, &mut visit);
        if self.side != 0 {
            self.visit_grids(search, &mut visit);
        }
    }

    fn visit_grids(&self, search: &Search, visit: &mut dyn FnMut(BodyId)) {
        let Bounds { min, max } = search.extent.bounds();
        for (grid, &width) in self.grids().iter().enumerate() {
            let cells = |axis: usize| (cell(min[axis] - width, width)..cell(max[axis], width) + 1).take(self.side);
            for row in cells(1) {
                for column in cells(0) {
                    self.visit_list(self.list_at(grid, column, row), search, visit);
                }
            }
        }
    }

    #[inline(always)]
    fn visit_list(&self, list: usize, search: &Search, visit: &mut (impl FnMut(BodyId) + ?Sized)) {
        let mut next = self.heads[list];
        while next != NO_BLOCK
            && let Some((block, mut lanes)) = self.scan(next, search)
        {
            while lanes != 0 {
                visit(block.ids[lanes.trailing_zeros() as usize % BLOCK]);
                lanes &= lanes - 1;
            }
            next = block.next;
        }
    }

    /// The first block of a list, from `next` on, in which the search finds something, and the lanes that it finds.
    fn scan(&self, mut next: u32, search: &Search) -> Option<(&Block, u64)> {
        dispatch!(search.simd, simd => loop {
            let (block, Extent { min, max }) = (self.blocks.get(next as usize)?, &search.extent);
            let overlapping = |axis: usize| {
                f32x16::load_array_ref(simd, &block.min[axis]).simd_le(max[axis])
                    & f32x16::load_array_ref(simd, &block.max[axis]).simd_ge(min[axis])
            };
            let wanted = !u32x16::load_array_ref(simd, &block.ids).simd_eq(search.except);
            let found = overlapping(0) & overlapping(1) & overlapping(2) & wanted;
            if found.any_true() {
                break Some((block, found.to_bitmask()));
            }
            next = block.next;
        })
    }
}

/// The cell of a coordinate. All that matters is that it never falls as the coordinate rises.
#[inline(always)]
fn cell(coordinate: f32, width: f32) -> i64 {
    i64::from((coordinate / width + 4096.0) as i32)
}
