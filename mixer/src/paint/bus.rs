//! Sums at the output rate, at half of it and at a quarter.
//!
//! At 44,100 Hz an 11,025 Hz sound changes only every fourth frame. Voices that change on the same frames can share a
//! bus with one cell for every four frames, for a quarter of the work and exactly the same sums. There are four such
//! buses, and two for every second frame. They form a binary tree: each is spread over its parent, and the root is
//! the output.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use quake_simd::SimdLevel;

use super::{BLOCK, TILE};

/// The cells of the slowest buses last for `1 << MAX_HOLD` frames.
pub(crate) const MAX_HOLD: usize = 2;
pub(super) const BUSES: usize = (2 << MAX_HOLD) - 1;

/// The bus on which frame `t` of the block is cell `(t + phase) >> hold`.
#[derive(Clone, Copy)]
pub(super) struct BusId {
    hold: usize,
    phase: usize,
}

impl BusId {
    pub(super) const OUTPUT: Self = Self { hold: 0, phase: 0 };

    /// The bus for a voice that is at `position` when the block begins.
    pub(super) fn new(hold: usize, position: usize) -> Self {
        Self { hold, phase: position & ((1 << hold) - 1) }
    }

    /// Every bus, by index. Parents come before their children.
    pub(super) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..BUSES + 1).map(|number| Self::new(number.ilog2() as usize, number))
    }

    pub(super) fn index(self) -> usize {
        (1 << self.hold) - 1 + self.phase
    }

    /// The buses at half the rate. This one's cell `n` is cell `n / 2` of the first, and `(n + 1) / 2` of the second.
    fn children(self) -> [Self; 2] {
        [self.phase, self.phase + (1 << self.hold)].map(|phase| Self { hold: self.hold + 1, phase })
    }

    /// The cells that hold `frames`, in whole tiles.
    fn cells(self, frames: usize) -> usize {
        (frames + self.phase).div_ceil(TILE << self.hold) * TILE
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Tile([i32; TILE]);

#[derive(Debug)]
struct Bus {
    sides: [Vec<Tile>; 2],
    /// Whether it has been written to in this block. Between blocks every bus but the output holds zeros.
    is_used: bool,
}

impl Bus {
    fn side(&self, side: usize) -> &[i32] {
        bytemuck::cast_slice(&self.sides[side])
    }

    fn sides(&mut self, cells: usize) -> [&mut [i32]; 2] {
        self.is_used = true;
        self.sides.each_mut().map(|side| &mut bytemuck::cast_slice_mut(side)[..cells])
    }

    fn clear(&mut self, cells: usize) {
        if self.is_used {
            self.sides(cells).into_iter().for_each(|side| side.fill(0));
            self.is_used = false;
        }
    }
}

#[derive(Debug)]
pub(super) struct Buses {
    buses: Vec<Bus>,
    frames: usize,
}

impl Buses {
    pub(super) fn new() -> Self {
        // The extra tile lets the last cell of a parent read one cell ahead.
        let side = |id: BusId| bytemuck::zeroed_vec(id.cells(BLOCK) / TILE + 1);
        Self { buses: BusId::all().map(|id| Bus { sides: [side(id), side(id)], is_used: false }).collect(), frames: 0 }
    }

    pub(super) fn begin(&mut self, frames: usize) {
        self.buses[0].clear(BusId::OUTPUT.cells(self.frames));
        self.frames = frames;
    }

    /// The length of the block.
    pub(super) fn frames(&self) -> usize {
        self.frames
    }

    /// A bus's left and right cells, to add to.
    pub(super) fn sides(&mut self, id: BusId) -> [&mut [i32]; 2] {
        self.buses[id.index()].sides(id.cells(self.frames))
    }

    /// Gathers every bus into the output.
    pub(super) fn finish(&mut self, level: SimdLevel) -> [&mut [i32]; 2] {
        for id in BusId::all().filter(|id| id.hold < MAX_HOLD).rev() {
            let [even, odd] = id.children();
            let [parent, on_even, on_odd] =
                self.buses.get_disjoint_mut([id.index(), even.index(), odd.index()]).expect("three buses of the tree");
            if on_even.is_used || on_odd.is_used {
                for (side, cells) in parent.sides(id.cells(self.frames)).into_iter().enumerate() {
                    quake_simd::dispatch!(level, simd => spread(simd, on_even.side(side), on_odd.side(side), cells));
                }
                on_even.clear(even.cells(self.frames));
                on_odd.clear(odd.cells(self.frames));
            }
        }
        self.sides(BusId::OUTPUT)
    }
}

/// Adds two buses to their parent: one that changes on its even cells, and one that changes on its odd cells.
#[inline(always)]
fn spread<S: Simd>(simd: S, on_even: &[i32], on_odd: &[i32], parent: &mut [i32]) {
    let lanes = S::i32s::LEN;
    let children = on_even.chunks_exact(lanes).zip(on_odd.chunks_exact(lanes)).zip(on_odd[1..].chunks_exact(lanes));
    for (cells, ((held, before), after)) in parent.chunks_exact_mut(2 * lanes).zip(children) {
        let held = S::i32s::from_slice(simd, held);
        let (first, second) =
            (held + S::i32s::from_slice(simd, before)).interleave(held + S::i32s::from_slice(simd, after));
        let (low, high) = cells.split_at_mut(lanes);
        (S::i32s::from_slice(simd, low) + first).store_slice(low);
        (S::i32s::from_slice(simd, high) + second).store_slice(high);
    }
}
