//! A hierarchy of boxes around a model's brushes, sixteen to a group.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use quake_formats::quake2::Contents;
use quake_math::{Bounds, Vec3};

use super::motion::Motion;

/// A brush or a group, as its parent knows it.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub bounds: Bounds,
    /// Everything that its brushes are made of.
    pub contents: Contents,
    /// The index of a group, or the complement of a member's.
    pub child: i32,
}

/// Up to sixteen items, one a lane. A spare lane has no contents.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub struct Group {
    /// For each axis, the least and the greatest coordinates.
    slabs: [[[f32; Self::LANES]; 2]; 3],
    contents: [u32; Self::LANES],
    pub(super) children: [i32; Self::LANES],
}

impl Group {
    pub const LANES: usize = 16;

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, item: Item) {
        for (axis, [min, max]) in self.slabs.iter_mut().enumerate() {
            (min[lane], max[lane]) = (item.bounds.min[axis], item.bounds.max[axis]);
        }
        (self.contents[lane], self.children[lane]) = (item.contents.bits(), item.child);
    }

    #[inline(always)]
    pub(super) fn item(&self, lane: usize) -> Item {
        let [x, y, z] = &self.slabs;
        let corner = |end: usize| Vec3::new(x[end][lane], y[end][lane], z[end][lane]);
        let contents = Contents::from_bits_retain(self.contents[lane]);
        Item { bounds: Bounds::new(corner(0), corner(1)), contents, child: self.children[lane] }
    }

    /// The fractions at which a move comes level with each item along one axis, and at which it has passed it.
    #[inline(always)]
    fn slab<S: Simd>(&self, simd: S, motion: &Motion, axis: usize) -> (f32x16<S>, f32x16<S>) {
        let (slowness, near) = (motion.slowness[axis], motion.descending[axis] & 1);
        (
            f32x16::load_array_ref(simd, &self.slabs[axis][near]).mul_add(slowness, motion.phases[0][axis]),
            f32x16::load_array_ref(simd, &self.slabs[axis][1 - near]).mul_add(slowness, motion.phases[1][axis]),
        )
    }

    #[inline(always)]
    fn made_of<S: Simd>(&self, simd: S, mask: Contents) -> mask32x16<S> {
        !(u32x16::load_array_ref(simd, &self.contents) & mask.bits()).simd_eq(0)
    }

    #[inline(always)]
    fn level_with<S: Simd>(&self, simd: S, bounds: &Bounds, axis: usize) -> mask32x16<S> {
        let [min, max] = &self.slabs[axis];
        f32x16::load_array_ref(simd, min).simd_le(bounds.max[axis])
            & f32x16::load_array_ref(simd, max).simd_ge(bounds.min[axis])
    }

    /// The items that meet `mask` and overlap `bounds`.
    #[inline(always)]
    pub(super) fn overlapping<S: Simd>(&self, simd: S, bounds: &Bounds, mask: Contents) -> Lanes {
        let flat = self.level_with(simd, bounds, 0) & self.level_with(simd, bounds, 1);
        Lanes((flat & self.level_with(simd, bounds, 2) & self.made_of(simd, mask)).to_bitmask() as u16)
    }

    /// The items that a move may touch by `horizon`, and for each a fraction before which it does not.
    #[inline(always)]
    pub(super) fn meet<S: Simd>(&self, simd: S, motion: &Motion, horizon: f32) -> (mask32x16<S>, f32x16<S>) {
        let (x, y, z) = (self.slab(simd, motion, 0), self.slab(simd, motion, 1), self.slab(simd, motion, 2));
        let arrivals = x.0.max(y.0).max(z.0.max(0.0));
        let departures = x.1.min(y.1).min(z.1.min(horizon));
        (arrivals.simd_le(departures) & self.made_of(simd, motion.sweep.mask), arrivals)
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.contents = [0; Self::LANES];
    }
}

/// Some of a group's lanes.
pub(super) struct Lanes(u16);

impl Lanes {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = core::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lane as usize)
    }
}
