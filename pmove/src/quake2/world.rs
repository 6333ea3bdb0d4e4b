//! What movement asks of its surroundings.

use quake_collision::quake2::{Body, Contents, Impact, Obstacle, Vicinity};
use quake_math::{Bounds, Vec3};

/// The surroundings of a player.
///
/// A host implements [`Self::trace`] and [`Self::contents`], and then gets the calls that the game's own movement
/// makes, in the same order. The other methods let a world save work, and must not change any answer.
pub trait World {
    /// How the world names what is touched.
    type Entity: Copy;

    /// Sweeps a box against all that stops the player. With equal ends, tests whether it fits.
    fn trace(&mut self, start: Vec3, end: Vec3, bounds: Bounds) -> (Impact, Option<Self::Entity>);

    /// All that is at `point`.
    fn contents(&mut self, point: Vec3) -> Contents;

    /// Says that the next traces will probably have both ends within `range`, and a box within `bounds`.
    #[inline]
    fn expect(&mut self, range: Bounds, bounds: Bounds) {
        let _ = (range, bounds);
    }

    /// False if no trace with both ends in `range` can be stopped by a ladder.
    #[inline]
    fn may_hit_ladder(&mut self, range: Bounds, bounds: Bounds) -> bool {
        let _ = (range, bounds);
        true
    }

    /// All that is at `point`, if some of it is liquid.
    #[inline]
    fn liquid(&mut self, point: Vec3) -> Option<Contents> {
        Some(self.contents(point)).filter(|contents| contents.intersects(Contents::MASK_LIQUID))
    }
}

impl<B: Copy + Into<Body>> World for Vicinity<'_, B> {
    type Entity = Obstacle;

    #[inline(always)]
    fn trace(&mut self, start: Vec3, end: Vec3, bounds: Bounds) -> (Impact, Option<Obstacle>) {
        Vicinity::trace(self, start, end, bounds)
    }

    #[inline]
    fn contents(&mut self, point: Vec3) -> Contents {
        Vicinity::contents(self, point)
    }

    #[inline]
    fn expect(&mut self, range: Bounds, bounds: Bounds) {
        self.focus(range, bounds);
    }

    #[inline]
    fn may_hit_ladder(&mut self, range: Bounds, bounds: Bounds) -> bool {
        self.may_hit(range, bounds, Contents::LADDER)
    }

    #[inline(always)]
    fn liquid(&mut self, point: Vec3) -> Option<Contents> {
        self.contents_with(point, Contents::MASK_LIQUID)
    }
}
