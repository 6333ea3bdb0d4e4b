//! A shortcut past the top of the world's tree, for points.

use alloc::vec;
use alloc::vec::Vec;

use quake_math::{Bounds, Vec3};

use super::Node;

/// Below this every integer is an `f32`.
const EXACT: f32 = 8_388_608.0;
const CUBES_PER_NODE: usize = 8;

/// Space cut into cubes, each with the deepest node or leaf that all of its points pass through.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// A cube's edge is 2 to this power.
    shift: u32,
    first: [i32; 3],
    counts: [u32; 3],
    entries: Vec<i32>,
    head: i32,
}

impl Grid {
    pub fn new(nodes: &[Node], head: i32, bounds: Bounds) -> Self {
        let [min, max] =
            [bounds.min, bounds.max].map(|corner| corner.to_array().map(|x| floor(x.clamp(-EXACT, EXACT))));
        let mut grid = Self { shift: 3, head, ..Self::default() };
        loop {
            grid.first = min.map(|coordinate| coordinate >> grid.shift);
            grid.counts = [0, 1, 2].map(|axis| (max[axis] >> grid.shift).abs_diff(grid.first[axis]) + 1);
            let cubes = grid.counts.iter().fold(1, |cubes: usize, &count| cubes.saturating_mul(count as usize));
            if cubes <= (nodes.len() + 1) * CUBES_PER_NODE {
                grid.entries = vec![head; cubes];
                grid.fill(nodes, head, [0; 3], grid.counts);
                return grid;
            }
            grid.shift += 1;
        }
    }

    /// Sets the cubes from `from` up to `to`, all of whose points pass through `entry`.
    fn fill(&mut self, nodes: &[Node], mut entry: i32, from: [u32; 3], to: [u32; 3]) {
        let corner = |at: [u32; 3]| {
            Vec3::from([0, 1, 2].map(|axis| ((self.first[axis] + at[axis] as i32) << self.shift) as f32))
        };
        let block = Bounds::new(corner(from), corner(to).map(f32::next_down));
        // Rounding keeps order, so no point's computed distance lies beyond those of these two corners.
        while let Some(node) = nodes.get(entry as usize) {
            let [foremost, hindmost] = node.corner_distances(block);
            match (hindmost >= 0.0, foremost < 0.0) {
                (false, false) => break,
                (_, behind) => entry = node.children[usize::from(behind)],
            }
        }
        let axis = (0..3).max_by_key(|&axis| to[axis] - from[axis]).unwrap_or(0);
        if entry < 0 || to[axis] - from[axis] == 1 {
            for (y, z) in (from[2]..to[2]).flat_map(|z| (from[1]..to[1]).map(move |y| (y, z))) {
                let row = self.index([from[0], y, z]);
                self.entries[row..][..(to[0] - from[0]) as usize].fill(entry);
            }
        } else {
            let (mut lower_end, mut upper_start) = (to, from);
            lower_end[axis] = from[axis].midpoint(to[axis]);
            upper_start[axis] = lower_end[axis];
            self.fill(nodes, entry, from, lower_end);
            self.fill(nodes, entry, upper_start, to);
        }
    }

    #[inline(always)]
    fn index(&self, [x, y, z]: [u32; 3]) -> usize {
        (z as usize * self.counts[1] as usize + y as usize) * self.counts[0] as usize + x as usize
    }

    /// Where the descent of `point` can begin.
    #[inline(always)]
    pub fn entry(&self, point: Vec3) -> i32 {
        let along = |axis: usize| (floor(point[axis]) >> self.shift).wrapping_sub(self.first[axis]) as u32;
        let [x, y, z] = [along(0), along(1), along(2)];
        let inside = (x < self.counts[0]) & (y < self.counts[1]) & (z < self.counts[2]);
        if inside { self.entries[self.index([x, y, z])] } else { self.head }
    }
}

#[inline(always)]
fn floor(coordinate: f32) -> i32 {
    let truncated = coordinate as i32;
    truncated.wrapping_sub(i32::from(truncated as f32 > coordinate))
}
