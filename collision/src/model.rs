//! Brush models: a hull for each size of mover.

use alloc::boxed::Box;

use quake_math::{Bounds, Vec3};

use crate::lanes::{Lanes, lanes, vector};
use crate::{Error, Hull};

const MOST_HULLS: usize = HullSizes::Hexen2.boxes().len();

/// The box of a Quake player, which hull 1 is made for.
pub const PLAYER_SIZE: Bounds = upright(16.0, -24.0, 32.0);

/// The box of a point, which hull 0 is made for.
pub const POINT_SIZE: Bounds = Bounds::new(Vec3::ZERO, Vec3::ZERO);

const fn upright(half_width: f32, bottom: f32, top: f32) -> Bounds {
    Bounds::new(Vec3::new(-half_width, -half_width, bottom), Vec3::new(half_width, half_width, top))
}

/// Which game's sizes a model's hulls are made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HullSizes {
    /// A point, a player and a large monster.
    #[default]
    Quake,
    /// A point, a standing player, a large monster and a crouching player.
    HalfLife,
    /// A point, a player, a scorpion, a crouching player, a small flyer and a golem.
    Hexen2,
}

impl HullSizes {
    /// The box that each hull is made for.
    #[inline]
    pub const fn boxes(self) -> &'static [Bounds] {
        match self {
            Self::Quake => const { &[POINT_SIZE, PLAYER_SIZE, upright(32.0, -24.0, 64.0)] },
            Self::HalfLife => {
                const { &[POINT_SIZE, upright(16.0, -36.0, 36.0), upright(32.0, -32.0, 32.0), upright(16.0, -18.0, 18.0)] }
            }
            Self::Hexen2 => {
                const {
                    &[
                        POINT_SIZE,
                        PLAYER_SIZE,
                        upright(24.0, -20.0, 20.0),
                        upright(16.0, -12.0, 16.0),
                        upright(8.0, -8.0, 8.0),
                        upright(48.0, -50.0, 50.0),
                    ]
                }
            }
        }
    }

    /// The hull that the game uses for a moving box. Hexen II uses hulls 2 and 4 only when game code asks for them.
    #[inline]
    pub fn hull_for(self, size: Bounds) -> usize {
        let (width, height) = (size.max.x - size.min.x, size.max.z - size.min.z);
        match self {
            Self::Quake | Self::Hexen2 if width < 3.0 => 0,
            Self::Quake if width <= 32.0 => 1,
            Self::Quake => 2,
            Self::HalfLife if width <= 8.0 => 0,
            Self::HalfLife if width <= 36.0 && height <= 36.0 => 3,
            Self::HalfLife if width <= 36.0 => 1,
            Self::HalfLife => 2,
            Self::Hexen2 if width <= 32.0 && height <= 28.0 => 3,
            Self::Hexen2 if width <= 32.0 => 1,
            Self::Hexen2 => 5,
        }
    }
}

/// The world, a door or a lift. It is immutable, and clones share its data.
#[derive(Clone, Debug)]
pub struct Model {
    hulls: Box<[Hull]>,
    /// The least corner of the box that each hull is made for.
    corners: [Lanes; MOST_HULLS],
    sizes: HullSizes,
    bounds: Bounds,
}

impl Model {
    /// A model from one hull for each of the boxes of `sizes`, and its bounds as a file gives them.
    pub fn new(hulls: impl IntoIterator<Item = Hull>, sizes: HullSizes, bounds: Bounds) -> Result<Self, Error> {
        let hulls: Box<[Hull]> = hulls.into_iter().collect();
        if hulls.len() != sizes.boxes().len() {
            return Err(Error::HullCount { count: hulls.len(), expected: sizes.boxes().len() });
        }
        let corners = core::array::from_fn(|hull| lanes(sizes.boxes().get(hull).unwrap_or(&POINT_SIZE).min, 0.0));
        Ok(Self { hulls, corners, sizes, bounds })
    }

    /// The hulls: at least three.
    #[inline]
    pub fn hulls(&self) -> &[Hull] {
        &self.hulls
    }

    /// The sizes that the hulls are made for.
    #[inline]
    pub fn sizes(&self) -> HullSizes {
        self.sizes
    }

    /// The bounds as the file gives them. Engines grow them by 1.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The hull for a moving box, and where the hull's origin lies for that box.
    #[inline]
    pub fn hull_for(&self, size: Bounds) -> (&Hull, Vec3) {
        let (hull, offset) = self.placed_hull(size);
        (hull, vector(offset))
    }

    #[inline(always)]
    pub(crate) fn placed_hull(&self, size: Bounds) -> (&Hull, Lanes) {
        let index = self.sizes.hull_for(size);
        (&self.hulls[index], self.corners[index] - lanes(size.min, 0.0))
    }
}
