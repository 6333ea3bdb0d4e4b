//! The world's brushes in one small region, which short moves there can use instead of the whole hierarchy.

use fearless_simd::prelude::*;
use quake_formats::quake2::Contents;
use quake_math::Bounds;

use super::motion::Motion;
use super::search::Search;
use super::{Detail, Group, Outcome};
use crate::quake2::{Map, Sweep};

#[derive(Clone, Debug, Default)]
pub struct Shortlist {
    brushes: Group,
    count: usize,
    /// What the brushes are made of.
    pub contents: Contents,
}

impl Shortlist {
    /// Lists the brushes that meet `mask` and overlap `region`. `None` if they are too many.
    pub fn fill(&mut self, map: &Map, region: &Bounds, mask: Contents) -> Option<()> {
        self.brushes.clear();
        (self.count, self.contents) = (0, Contents::empty());
        quake_simd::dispatch!(map.simd, simd => self.add(simd, map, map.root_of(map.world()), region, mask))
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, map: &Map, group: &Group, region: &Bounds, mask: Contents) -> Option<()> {
        for lane in group.overlapping(simd, region, mask) {
            if let Some(child) = map.groups.get(group.children[lane] as usize) {
                self.enter(simd, map, child, region, mask)?;
            } else if self.count < Group::LANES {
                let item = group.item(lane);
                self.brushes.set(self.count, item);
                self.contents |= item.contents;
                self.count += 1;
            } else {
                return None;
            }
        }
        Some(())
    }

    fn enter<S: Simd>(&mut self, simd: S, map: &Map, group: &Group, region: &Bounds, mask: Contents) -> Option<()> {
        simd.vectorize(
            #[inline(always)]
            || self.add(simd, map, group, region, mask),
        )
    }

    /// Whether no brush overlaps `bounds`.
    #[inline]
    pub fn is_clear(&self, map: &Map, bounds: &Bounds) -> bool {
        let (brushes, all) = (&self.brushes, Contents::all());
        self.count == 0 || quake_simd::dispatch!(map.simd, simd => brushes.overlapping(simd, bounds, all).is_empty())
    }

    /// Sweeps through the world. All that the move can touch is within `swept`, and that within the region.
    pub fn sweep(&self, map: &Map, sweep: &Sweep, swept: &Bounds) -> Outcome {
        quake_simd::dispatch!(map.simd, simd => {
            let Some(motion) = Motion::new(simd, sweep, map.world().depth) else { return Outcome::NOWHERE };
            let mut search = Search::new(map, &motion, Detail::Impact);
            for lane in self.brushes.overlapping(simd, swept, Contents::all()) {
                search.try_brush(simd, !self.brushes.children[lane] as u32);
            }
            search.conclude(simd, map.world())
        })
    }
}
