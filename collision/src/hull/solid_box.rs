//! A box as a hull: a chain of six axial nodes, empty outside each and solid inside the last.

use fearless_simd::prelude::*;
use quake_math::Vec3;

use super::partition::Partition;
use super::treelet::Link;
use super::walk;
use crate::lanes::{Extent, Lanes, Piece, lanes};
use crate::{Contents, Trace, TraceRule};

/// The nodes are +x, -x, +y, -y, +z and -z, and every normal is positive. They are one group, which a point leaves by
/// the first face that it is outside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolidBox<'a>(pub(crate) &'a Extent);

const FACES: usize = 6;
/// The exit of a point that is outside no face.
const INSIDE: u32 = FACES as u32;
/// The nodes that have the inside behind them.
const UPPER_FACES: u32 = 0b01_0101;

impl SolidBox<'_> {
    pub(crate) fn trace(self, rule: TraceRule, segment: &Piece, out: &mut Trace) {
        walk::trace::<_, _, FACES>(quake_simd::token::baseline(), self, rule, segment, out);
    }

    #[inline(always)]
    pub(crate) fn holds(self, point: Lanes) -> bool {
        self.exit(point, 0) == INSIDE
    }

    #[inline(always)]
    fn exit(self, point: Lanes, first_face: u32) -> u32 {
        let ((across, up), (dists_across, dists_up)) = (point.interleave(point), self.0.max.interleave(self.0.min));
        let behind = across.simd_lt(dists_across).to_bitmask() | up.simd_lt(dists_up).to_bitmask() << 4;
        ((behind as u32 ^ UPPER_FACES) & u32::MAX << first_face | 1 << INSIDE).trailing_zeros()
    }
}

impl Partition for SolidBox<'_> {
    type Group = ();
    const MOST_LEVELS: usize = FACES;

    #[inline(always)]
    fn no_group() {}

    #[inline(always)]
    fn entry(self, _: Piece) -> Link {
        Link::node(0, 0, 0)
    }

    #[inline(always)]
    fn enter<S: Simd>(self, _: S, _: Link, &Piece { from, to }: &Piece) -> ((), [u32; 2]) {
        ((), [self.exit(from, 0), self.exit(to, 0)])
    }

    #[inline(always)]
    fn follow(self, (): (), exit: u32) -> Link {
        if exit == INSIDE { Link::SOLID } else { Link::EMPTY }
    }

    #[inline(always)]
    fn parting(self, (): (), [first, second]: [u32; 2]) -> (u32, bool) {
        let face = first.min(second);
        (face, (first == face) == (face % 2 == 1))
    }

    #[inline(always)]
    fn exits_below<S: Simd>(self, _: S, (): (), face: u32, point: Lanes) -> [u32; 2] {
        let inner = self.exit(point, face + 1);
        core::hint::select_unpredictable(face % 2 == 1, [inner, face], [face, inner])
    }

    #[inline(always)]
    fn plane(self, (): (), face: u32) -> Lanes {
        static AXES: [Vec3; 3] = [Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.0, 0.0, 1.0)];
        let (axis, corner) = (face as usize / 2, [&self.0.max, &self.0.min][face as usize % 2]);
        lanes(AXES[axis], corner[axis])
    }

    #[inline(always)]
    fn describe(self, (): (), face: u32) -> (u32, Lanes) {
        (face, self.plane((), face))
    }

    #[inline(always)]
    fn contents<S: Simd>(self, _: S, point: Lanes) -> Contents {
        if self.holds(point) { Contents::SOLID } else { Contents::EMPTY }
    }
}
