//! The part of a map around one mover, for a run of short traces.

use fearless_simd::prelude::*;
use quake_math::{Bounds, Vec3};

use crate::hull::Patch;
use crate::lanes::{Extent, Piece, lanes, splat};
use crate::obstacle::move_back;
use crate::{Contents, Model, Segment, Trace, TraceRule};

/// What a mover of one size can meet of a map within a small box.
///
/// All the traces of a player's command lie close together. The map is searched once for a box around them, and each
/// then meets a floor or a wall, or more often no plane at all. Within the box, the results are those of the map as an
/// [`Obstacle`](crate::Obstacle) at zero, and come several times sooner. The default covers nothing.
#[derive(Clone, Debug, Default)]
pub struct Vicinity(Patch);

impl Vicinity {
    /// Covers a mover of `size` whose origin is within `bounds`. It covers nothing instead if more than a few planes
    /// cross that, or if no hull is made for the mover's least corner.
    #[inline(always)]
    pub fn focus(&mut self, map: &Model, size: Bounds, bounds: Bounds) {
        let (hull, offset) = map.placed_hull(size);
        if offset.simd_eq(0.0).all_true() { self.0.copy(hull, Extent::of(bounds)) } else { self.clear() }
    }

    /// Covers nothing from now on.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether `segment` is covered and surely meets nothing, so that its trace is [`Trace::clear`].
    #[inline(always)]
    pub fn is_open_along(&self, segment: Segment) -> bool {
        let piece = Piece::whole(segment);
        self.0.covers(piece) && self.0.is_open_along(piece)
    }

    /// Moves the mover along `segment` if that is covered, and says whether it is.
    #[inline(always)]
    pub fn trace_into(&self, rule: TraceRule, segment: Segment, out: &mut Trace) -> bool {
        let piece = Piece::whole(segment);
        let covered = self.0.covers(piece);
        if covered {
            self.0.trace(rule, &{ piece }, out);
            move_back(out, rule, piece, splat(0.0));
        }
        covered
    }

    /// Whether the mover is in solid at `origin`, if that is covered.
    #[inline(always)]
    pub fn holds(&self, origin: Vec3) -> Option<bool> {
        let origin = lanes(origin, 0.0);
        self.0.covers(Piece::point(origin)).then(|| self.0.contents_at(origin) == Contents::SOLID)
    }
}
