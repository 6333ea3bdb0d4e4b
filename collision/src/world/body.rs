//! What a world holds, and what it is asked.

use quake_math::{Bounds, Vec3};

use crate::Segment;
use crate::lanes::{Extent, Piece, splat};

/// A body's number. The host chooses it, and usually takes its entity's.
pub type BodyId = u32;

/// The body that is the map itself.
pub const WORLD_BODY: BodyId = 0;

/// How a body takes part in collision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solidity {
    /// Not at all.
    #[default]
    Not,
    /// It stops nothing, but is reported to bodies that are linked over it.
    Trigger,
    /// As its box: QuakeC's `SOLID_BBOX` and `SOLID_SLIDEBOX`, which collide alike.
    Box,
    /// As its brush model.
    Brush,
}

/// Something that can be hit or touched.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// How it collides.
    pub solidity: Solidity,
    /// Where it is.
    pub origin: Vec3,
    /// Its box around the origin. For a brush, the model's bounds.
    pub size: Bounds,
    /// For a brush, an index into the world's models. One that has no such model stops nothing.
    pub model: u32,
    /// A body never hits its owner, nor what it owns. [`WORLD_BODY`] stands for none.
    pub owner: BodyId,
    /// Missiles hit it from further away.
    pub monster: bool,
    /// It is touched from further away.
    pub item: bool,
}

impl Body {
    /// The box that the body is found by once it is linked.
    #[inline]
    pub fn reach(&self) -> Bounds {
        let bounds = self.size.translated(self.origin);
        if self.item {
            let grown = bounds.grown(15.0);
            Bounds::new(Vec3 { z: bounds.min.z, ..grown.min }, Vec3 { z: bounds.max.z, ..grown.max })
        } else {
            bounds.grown(1.0)
        }
    }

    #[inline]
    pub(super) fn is_point(&self) -> bool {
        self.size.max.x - self.size.min.x == 0.0
    }
}

/// Which bodies a move meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveMode {
    /// Brushes and boxes.
    #[default]
    Normal,
    /// Brushes alone.
    NoMonsters,
    /// Brushes and boxes, and monsters with a box of ±15 in place of the mover's.
    Missile,
}

/// A box to be moved through a world. The default is a point that meets everything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    /// The path of the box's origin.
    pub segment: Segment,
    /// The box around that origin.
    pub size: Bounds,
    /// Which bodies it meets.
    pub mode: MoveMode,
    /// The body that moves. It passes through itself, its owner and what it owns, and through points unless it is one.
    pub mover: Option<BodyId>,
    /// One more body to pass through, such as the lift that is pushing the mover.
    pub ignored: Option<BodyId>,
}

impl Move {
    #[inline]
    pub(super) fn size_against_monsters(&self) -> Bounds {
        if self.mode == MoveMode::Missile { Bounds::default().grown(15.0) } else { self.size }
    }
}

/// The box that a body's reach must touch for a mover of `size` to meet it.
#[inline(always)]
pub(super) fn swept(segment: Piece, size: Bounds) -> Extent {
    let (path, size) = (segment.extent(), Extent::of(size));
    Extent { min: path.min + size.min, max: path.max + size.max }.grown(splat(1.0))
}
