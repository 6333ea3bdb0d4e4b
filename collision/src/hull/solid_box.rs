//! A box as a hull: a chain of six axial nodes, empty outside each and solid inside the last.

use fearless_simd::Simd;
use quake_math::{Bounds, Plane, Vec3};

use super::treelet::Link;
use super::walk::{self, Partition, Piece, Step};
use crate::{Contents, Segment, Trace, TraceRule};

/// The nodes are +x, -x, +y, -y, +z and -z, and every normal is positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolidBox(pub(crate) Bounds);

const FACES: usize = 6;
/// The nodes that have the inside behind them.
const UPPER_FACES: u32 = 0b01_0101;

impl SolidBox {
    pub(crate) fn trace_into(&self, rule: TraceRule, segment: &Segment, out: &mut Trace) {
        walk::trace(quake_simd::token::baseline(), self, rule, segment, out);
    }

    #[inline]
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        self.faces_outside(point) == 0
    }

    #[inline(always)]
    fn faces_outside(&self, point: Vec3) -> u32 {
        let behind = |axis| u32::from(point[axis] < self.0.max[axis]) | u32::from(point[axis] < self.0.min[axis]) << 1;
        (behind(0) | behind(1) << 2 | behind(2) << 4) ^ UPPER_FACES
    }
}

impl Partition for SolidBox {
    #[inline(always)]
    fn entry<S: Simd>(&self, _: S, _: &Piece) -> Link {
        Link::node(0, 0, 0)
    }

    #[inline(always)]
    fn step<S: Simd>(&self, _: S, at: Link, segment: Segment) -> Step {
        let live = u32::MAX << at.slot();
        let (start, end) = (self.faces_outside(segment.start) & live, self.faces_outside(segment.end) & live);
        let up_to_first_outside = start ^ start.wrapping_sub(1);
        let crossed = (start ^ end) & up_to_first_outside;
        let reached = if start == 0 { Link::SOLID } else { Link::EMPTY };
        Step { reached, crosses: crossed != 0, crossed: crossed.trailing_zeros() }
    }

    #[inline(always)]
    fn plane(&self, node: Link) -> Plane {
        const AXES: [Vec3; 3] = [Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.0, 0.0, 1.0)];
        let (axis, corner) = (node.slot() / 2, [&self.0.max, &self.0.min][node.slot() % 2]);
        Plane { normal: AXES[axis], dist: corner[axis] }
    }

    #[inline(always)]
    fn child(&self, node: Link, back: bool) -> Link {
        let next = node.slot() + 1;
        let inside = if next == FACES { Link::SOLID } else { Link::node(0, next, 0) };
        if back == (UPPER_FACES >> node.slot() & 1 != 0) { inside } else { Link::EMPTY }
    }

    #[inline(always)]
    fn describe(&self, node: Link) -> (u32, Plane) {
        (node.slot() as u32, self.plane(node))
    }

    #[inline(always)]
    fn contents<S: Simd>(&self, _: S, point: Vec3) -> Contents {
        if self.holds(point) { Contents::SOLID } else { Contents::EMPTY }
    }
}
