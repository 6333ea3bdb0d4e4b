//! A hierarchy of boxes around a model's brushes, sixteen to a group.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use quake_formats::quake2::Contents;
use quake_math::{Bounds, Vec3};

use super::motion::Motion;
use crate::quake2::{Map, Sweep};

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
    fn item(&self, lane: usize) -> Item {
        let [x, y, z] = &self.slabs;
        let corner = |end: usize| Vec3::new(x[end][lane], y[end][lane], z[end][lane]);
        let contents = Contents::from_bits_retain(self.contents[lane]);
        Item { bounds: Bounds::new(corner(0), corner(1)), contents, child: self.children[lane] }
    }

    /// The fractions at which a move comes level with each item along one axis, and at which it has passed it.
    #[inline(always)]
    fn slab<S: Simd>(&self, simd: S, motion: &Motion, axis: usize) -> (f32x16<S>, f32x16<S>) {
        let slowness = motion.slowness[axis];
        let near = usize::from(slowness.is_sign_negative());
        (
            (f32x16::load_array_ref(simd, &self.slabs[axis][near]) - motion.corners[near][axis]) * slowness,
            (f32x16::load_array_ref(simd, &self.slabs[axis][1 - near]) - motion.corners[1 - near][axis]) * slowness,
        )
    }

    /// The items that a move may touch by `horizon`, and for each a fraction before which it does not.
    #[inline(always)]
    pub(super) fn meet<S: Simd>(&self, simd: S, motion: &Motion, horizon: f32) -> (mask32x16<S>, f32x16<S>) {
        let (x, y, z) = (self.slab(simd, motion, 0), self.slab(simd, motion, 1), self.slab(simd, motion, 2));
        let arrivals = x.0.max(y.0).max(z.0.max(0.0));
        let departures = x.1.min(y.1).min(z.1.min(horizon));
        let ignored = (u32x16::load_array_ref(simd, &self.contents) & motion.sweep.mask.bits()).simd_eq(0);
        (arrivals.simd_le(departures) & !ignored, arrivals)
    }
}

impl Map {
    /// Fills a group with the world's brushes that meet `mask` and that a box within `region` could touch.
    /// Returns their contents, or `None` if they do not fit.
    pub(in crate::quake2) fn gather(&self, region: Bounds, mask: Contents, into: &mut Group) -> Option<Contents> {
        let sweep = Sweep { bounds: region, mask, ..Sweep::default() };
        into.contents = [0; Group::LANES];
        let mut gathering = Gathering { map: self, into, count: 0, contents: Contents::empty() };
        quake_simd::dispatch!(self.simd, simd => {
            gathering.add(simd, &Motion::new(simd, &sweep, 0)?, self.root_of(self.world()))
        })?;
        Some(gathering.contents)
    }
}

struct Gathering<'a> {
    map: &'a Map,
    into: &'a mut Group,
    count: usize,
    contents: Contents,
}

impl Gathering<'_> {
    fn add<S: Simd>(&mut self, simd: S, motion: &Motion, group: &Group) -> Option<()> {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut met = group.meet(simd, motion, 1.0).0.to_bitmask();
                while met != 0 {
                    let lane = met.trailing_zeros() as usize % Group::LANES;
                    met &= met - 1;
                    if let Some(child) = self.map.groups.get(group.children[lane] as usize) {
                        self.add(simd, motion, child)?;
                    } else if self.count < Group::LANES {
                        let item = group.item(lane);
                        self.into.set(self.count, item);
                        self.contents |= item.contents;
                        self.count += 1;
                    } else {
                        return None;
                    }
                }
                Some(())
            },
        )
    }
}
