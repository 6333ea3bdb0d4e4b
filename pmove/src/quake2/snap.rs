//! The grid of eighths on which a player is stored and sent.

use core::array::from_fn;

use quake_math::Vec3;

use super::World;
use super::mover::Mover;

/// The axes to round away from zero, as bits from x up, in the order that they are tried.
const ROUNDINGS: [u8; 8] = [0b000, 0b100, 0b001, 0b010, 0b011, 0b101, 0b110, 0b111];

#[inline]
pub(super) fn from_eighths([x, y, z]: [i16; 3]) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into()) * 0.125
}

/// Rounds towards zero. Quirk: what is beyond 16 bits wraps around.
#[inline]
fn to_eighths(vector: Vec3) -> [i16; 3] {
    let eighths = |value: f32| (value * 8.0) as i32 as i16;
    [eighths(vector.x), eighths(vector.y), eighths(vector.z)]
}

impl<W: World> Mover<'_, W> {
    /// Moves to a neighbouring point of the grid, if the box does not fit where it is.
    pub(super) fn snap_initial(&mut self) {
        const NUDGES: [i16; 3] = [0, -1, 1];
        let base = self.state.origin;
        let neighbours = (0..27).map(|n| [n % 3, n / 3 % 3, n / 9]);
        let mut neighbours = neighbours.map(|nudges| from_fn(|axis| base[axis].wrapping_add(NUDGES[nudges[axis]])));
        if let Some(free) = neighbours.find(|&origin| self.fits_at(from_eighths(origin))) {
            (self.state.origin, self.origin) = (free, from_eighths(free));
        }
    }

    /// Stores the origin and the velocity. A `solid` player who fits at no nearby point keeps the old origin.
    pub(super) fn snap(&mut self, solid: bool) {
        self.state.velocity = to_eighths(self.velocity);
        let (exact, base) = (self.origin, to_eighths(self.origin));
        let outward = |axis: usize| match exact[axis] {
            coordinate if coordinate == from_eighths(base)[axis] => 0,
            0.0.. => 1,
            _ => -1,
        };
        for rounding in ROUNDINGS {
            let origin =
                from_fn(|axis| base[axis].wrapping_add(if rounding >> axis & 1 != 0 { outward(axis) } else { 0 }));
            if !solid || self.fits_at(from_eighths(origin)) {
                self.state.origin = origin;
                return;
            }
        }
    }
}
