//! The few planes of a hull that cross a small box.
//!
//! All the traces of a player's command lie close together. The tree is searched once for a box around them, and each
//! then meets a floor or a wall, or more often no plane at all. A plane that is left out is one that nothing in the box
//! can cross, so the results are the same.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use quake_math::{Bounds, Plane, Vec3};
use quake_simd::dispatch;

use super::Hull;
use super::grid::MOST_COORDINATE;
use super::treelet::{Link, WIDTH};
use super::walk::{self, Partition, Piece, Step};
use crate::{Contents, Segment, Trace, TraceRule};

/// A box that more planes cross is left to the wide nodes.
const MOST_PLANES: usize = 12;
/// The most treelets and planes that are looked at, which bounds the time on any tree.
const MOST_WORK: usize = 64;
/// Covers how far cuts can round a point out of the box.
const SLACK: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
struct Split {
    plane: Plane,
    /// In front and behind. A link to a node has the index of a split in place of a treelet's.
    children: [Link; 2],
    /// The same node in the hull.
    node: Link,
}

/// A copy of a hull that holds only within a box. For libquake's own crates: not part of the stable interface.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The address of the hull, or 0 for a patch that covers nothing.
    source: usize,
    bounds: Bounds,
    root: Link,
    splits: ArrayVec<Split, MOST_PLANES>,
}

impl Default for Patch {
    #[inline(always)]
    fn default() -> Self {
        Self { source: 0, bounds: Bounds::default(), root: Link::SOLID, splits: ArrayVec::new() }
    }
}

impl Patch {
    /// Becomes the part of `hull` within `bounds`, or covers nothing if that is not small.
    #[inline]
    pub(crate) fn copy(&mut self, hull: &Hull, bounds: Bounds) {
        (self.source, self.bounds) = (0, bounds);
        self.splits.clear();
        if holds(&Bounds::default().grown(MOST_COORDINATE), Segment::new(bounds.min, bounds.max)) {
            self.search(hull);
        }
    }

    fn search(&mut self, hull: &Hull) {
        if let Some(root) = dispatch!(hull.simd, simd => self.gather(simd, hull)) {
            (self.source, self.root) = (core::ptr::from_ref(hull).addr(), root);
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, hull: &Hull) -> Option<Link> {
        let bounds = self.bounds.grown(SLACK);
        // Each split on the way down, with the exits behind it until its front is done.
        let mut path = ArrayVec::<(usize, u32), MOST_PLANES>::new();
        // The box reaches these `exits` of the treelet of `at`. They are 0 until that has been tested.
        let (mut at, mut exits) = (hull.entry(simd, &Piece::whole(Segment::new(bounds.min, bounds.max))), 0u32);
        for _ in 0..MOST_WORK {
            if exits == 0 && at.is_leaf() {
                loop {
                    let Some((index, behind)) = path.last_mut() else { return Some(at) };
                    let split = &mut self.splits[*index];
                    if *behind != 0 {
                        (split.children[0], at, exits) = (at, split.node, core::mem::take(behind));
                        break;
                    }
                    split.children[1] = at;
                    if split.children[0].merges_with(at) {
                        self.splits.pop();
                    } else {
                        at = Link::node(*index, 0, 0);
                    }
                    path.pop();
                }
            }
            let treelet = &hull.treelets[at.treelet()];
            if exits == 0 {
                let ([hindmost, foremost], dists) = (treelet.height_range(simd, bounds), treelet.dists(simd));
                exits = treelet.exits_reached(simd, at, [!foremost.simd_lt(dists), !hindmost.simd_ge(dists)]);
            }
            let first = exits.trailing_zeros() as usize % WIDTH;
            if exits & exits.wrapping_sub(1) == 0 {
                (at, exits) = (treelet.exits[first], 0);
            } else {
                at = at.at_slot(treelet.parting([first, exits.ilog2() as usize]));
                let sides = treelet.sides[at.slot()];
                self.splits.try_push(Split { plane: treelet.plane(at.slot()), children: [at; 2], node: at }).ok()?;
                path.push((self.splits.len() - 1, exits & sides >> WIDTH));
                exits &= sides;
            }
        }
        None
    }

    /// This patch, if it stands for `hull` all along `segment`.
    #[inline(always)]
    pub(crate) fn covering<'a>(&'a self, hull: &'a Hull, segment: Segment) -> Option<Patched<'a>> {
        (self.source == core::ptr::from_ref(hull).addr() && holds(&self.bounds, segment))
            .then_some(Patched { patch: self, hull })
    }
}

#[inline(always)]
fn holds(&Bounds { min, max }: &Bounds, Segment { start, end }: Segment) -> bool {
    let simd = quake_simd::token::baseline();
    let lanes = |Vec3 { x, y, z }| fearless_simd::f32x4::load_array(simd, [x, y, z, 0.0]);
    let (min, max, start, end) = (lanes(min), lanes(max), lanes(start), lanes(end));
    (start.simd_ge(min) & start.simd_le(max) & end.simd_ge(min) & end.simd_le(max)).all_true()
}

/// A patch with the hull that it came from.
#[derive(Clone, Copy)]
pub(crate) struct Patched<'a> {
    patch: &'a Patch,
    hull: &'a Hull,
}

impl Patched<'_> {
    /// Whether `segment` lies in one empty leaf.
    #[inline(always)]
    pub(crate) fn is_open_along(self, segment: Segment) -> bool {
        let reached = self.descend(segment);
        reached.is_leaf() && reached.contents() == Contents::EMPTY
    }

    /// No more far parts can wait than there are planes, so this always ends with a result.
    #[inline(never)]
    pub(crate) fn trace_into(self, rule: TraceRule, segment: &Segment, out: &mut Trace) {
        walk::try_trace::<_, MOST_PLANES>(quake_simd::token::baseline(), &self, rule, *segment, out);
    }

    #[inline(always)]
    pub(crate) fn contents_at(self, point: Vec3) -> Contents {
        let mut at = self.patch.root;
        while !at.is_leaf() {
            at = self.child(at, self.is_behind(at, point));
        }
        at.contents()
    }

    /// The leaf that holds `segment`, or the first node that it crosses.
    #[inline(always)]
    fn descend(self, Segment { start, end }: Segment) -> Link {
        let mut at = self.patch.root;
        while !at.is_leaf() && self.is_behind(at, start) == self.is_behind(at, end) {
            at = self.child(at, self.is_behind(at, start));
        }
        at
    }

    #[inline(always)]
    fn is_behind(self, node: Link, point: Vec3) -> bool {
        let Plane { normal, dist } = self.plane(node);
        normal.dot(point) < dist
    }
}

impl Partition for Patched<'_> {
    #[inline(always)]
    fn entry<S: Simd>(&self, _: S, _: &Piece) -> Link {
        self.patch.root
    }

    #[inline(always)]
    fn step<S: Simd>(&self, _: S, at: Link, Segment { start, end }: Segment) -> Step {
        let behind = self.is_behind(at, start);
        Step { reached: self.child(at, behind), crosses: behind != self.is_behind(at, end), crossed: 0 }
    }

    #[inline(always)]
    fn plane(&self, node: Link) -> Plane {
        self.patch.splits[node.treelet()].plane
    }

    #[inline(always)]
    fn child(&self, node: Link, back: bool) -> Link {
        self.patch.splits[node.treelet()].children[usize::from(back)]
    }

    #[inline(always)]
    fn describe(&self, node: Link) -> (u32, Plane) {
        self.hull.describe(self.patch.splits[node.treelet()].node)
    }

    #[inline(always)]
    fn contents<S: Simd>(&self, _: S, point: Vec3) -> Contents {
        self.contents_at(point)
    }
}
