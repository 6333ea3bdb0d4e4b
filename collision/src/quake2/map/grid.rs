//! The world's tree for points: space cut into cubes, each with only the nodes whose planes cross it.

use alloc::vec;
use alloc::vec::Vec;

use quake_formats::quake2::Contents;
use quake_math::{Bounds, Vec3};

use super::{Leaf, Node};

/// The grid stays within this, where every integer is an `f32`.
const FARTHEST: f32 = 4_194_304.0;
/// Adding this to a coordinate leaves it in the low bits of an `f64`, in fixed point.
const FIXED_POINT: f64 = 1.5 * (1u64 << (52 - FRACTION_BITS)) as f64;
const FRACTION_BITS: u32 = 22;
/// More than that sum can round a coordinate up. It makes a difference only next to 0.
const ROUNDING: f32 = 2e-7;
const CUBES_PER_NODE: usize = 4;
/// How many nodes may be looked at while building, for each of the map's. A grid that needs more is made coarser.
const VISITS_PER_NODE: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// A cube's edge is 2 to this power.
    shift: u32,
    /// The least corner, in fixed point.
    origin: [u64; 3],
    counts: [u32; 3],
    /// The top of each cube's tree.
    heads: Vec<i32>,
    pub nodes: Vec<Node>,
}

impl Grid {
    pub fn new(nodes: &[Node], leaves: &[Leaf], head: i32, bounds: Bounds) -> Self {
        let whole = |coordinate: f32| coordinate.clamp(-FARTHEST, FARTHEST) as i32;
        let [min, max] = [bounds.min, bounds.max].map(|corner| corner.to_array().map(whole));
        let with_shift = |shift: u32| {
            let first = min.map(|coordinate| coordinate >> shift);
            let counts = [0, 1, 2].map(|axis| (max[axis] >> shift).abs_diff(first[axis]) + 1);
            let cubes = counts.iter().try_fold(1, |cubes: usize, &count| cubes.checked_mul(count as usize));
            let heads = vec![head; cubes.filter(|&cubes| cubes / CUBES_PER_NODE <= nodes.len())?];
            let origin = first.map(|first| fixed((first << shift) as f32));
            let grid = Self { shift, origin, counts, heads, nodes: Vec::new() };
            let mut builder =
                Builder { grid, first, leaves, visits: (nodes.len() + 1).saturating_mul(VISITS_PER_NODE) };
            builder.fill(nodes, head, [0; 3], counts).map(|()| builder.grid)
        };
        (3..=22).find_map(with_shift).unwrap_or_default()
    }

    #[inline(always)]
    fn index(&self, [x, y, z]: [u32; 3]) -> usize {
        (z as usize * self.counts[1] as usize + y as usize) * self.counts[0] as usize + x as usize
    }

    /// The top of the tree of the cube that holds `point`, if one does.
    #[inline(always)]
    pub fn head_at(&self, point: Vec3) -> Option<i32> {
        let along = |axis: usize| fixed(point[axis]).wrapping_sub(self.origin[axis]) >> (FRACTION_BITS + self.shift);
        let [x, y, z] = [along(0), along(1), along(2)];
        let inside = (x < self.counts[0].into()) & (y < self.counts[1].into()) & (z < self.counts[2].into());
        inside.then(|| self.heads[self.index([x as u32, y as u32, z as u32])])
    }
}

#[inline(always)]
fn fixed(coordinate: f32) -> u64 {
    (f64::from(coordinate) + FIXED_POINT).to_bits()
}

/// Its methods return `None` once the visits have run out.
struct Builder<'a> {
    grid: Grid,
    /// The least corner, in cubes.
    first: [i32; 3],
    leaves: &'a [Leaf],
    visits: usize,
}

impl Builder<'_> {
    /// Sets the cubes from `from` up to `to`, given a tree that is right for all of their points.
    fn fill(&mut self, nodes: &[Node], head: i32, from: [u32; 3], to: [u32; 3]) -> Option<()> {
        let corner = |at: [u32; 3]| {
            Vec3::from([0, 1, 2].map(|axis| ((self.first[axis] + at[axis] as i32) << self.grid.shift) as f32))
        };
        let block = Bounds::new(corner(from) - Vec3::splat(ROUNDING), corner(to).map(f32::next_down));
        let axis = (0..3).max_by_key(|&axis| to[axis] - from[axis])?;
        if nodes.len() <= 1 || to[axis] - from[axis] == 1 {
            let mut kept = core::mem::take(&mut self.grid.nodes);
            let (head, _) = self.prune(nodes, head, &block, &mut kept)?;
            self.grid.nodes = kept;
            for (y, z) in (from[2]..to[2]).flat_map(|z| (from[1]..to[1]).map(move |y| (y, z))) {
                let row = self.grid.index([from[0], y, z]);
                self.grid.heads[row..][..(to[0] - from[0]) as usize].fill(head);
            }
            return Some(());
        }
        let mut kept = Vec::with_capacity(nodes.len());
        let (head, _) = self.prune(nodes, head, &block, &mut kept)?;
        let (mut lower_end, mut upper_start) = (to, from);
        lower_end[axis] = from[axis].midpoint(to[axis]);
        upper_start[axis] = lower_end[axis];
        self.fill(&kept, head, from, lower_end)?;
        self.fill(&kept, head, upper_start, to)
    }

    /// Appends the nodes under `at` that divide `block`. Returns the top of that tree, and its contents.
    fn prune(&mut self, nodes: &[Node], mut at: i32, block: &Bounds, kept: &mut Vec<Node>) -> Option<(i32, Contents)> {
        while let Some(node) = nodes.get(at as usize) {
            self.visits = self.visits.checked_sub(1)?;
            // Rounding keeps order, so no point's computed distance lies beyond those of these two corners.
            let [foremost, hindmost] = node.corner_distances(*block);
            if hindmost < 0.0 && foremost >= 0.0 {
                let index = kept.len();
                kept.push(*node);
                let front = self.prune(nodes, node.children[0], block, kept)?;
                let back = self.prune(nodes, node.children[1], block, kept)?;
                (kept[index].children, kept[index].contents) = ([front.0, back.0], front.1 | back.1);
                return Some((index.try_into().ok()?, front.1 | back.1));
            }
            at = node.children[usize::from(foremost < 0.0)];
        }
        Some((at, self.leaves[!at as usize].contents))
    }
}
