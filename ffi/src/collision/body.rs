//! What a linked world holds, and what it is asked.

use quake_collision::{Body, Move, MoveMode, Solidity};

use super::types::{QuakeBox, QuakeSegment, number, optional};
use crate::status::Failure;

/// How a body collides: one of the `QUAKE_SOLID_*` values, which are QuakeC's.
pub type QuakeSolid = u32;
/// Not at all.
pub const QUAKE_SOLID_NOT: QuakeSolid = 0;
/// It stops nothing, but is reported to bodies that are linked over it.
pub const QUAKE_SOLID_TRIGGER: QuakeSolid = 1;
/// As its box.
pub const QUAKE_SOLID_BOX: QuakeSolid = 2;
/// The same as `QUAKE_SOLID_BOX`, which it is read back as.
pub const QUAKE_SOLID_SLIDEBOX: QuakeSolid = 3;
/// As its brush model.
pub const QUAKE_SOLID_BRUSH: QuakeSolid = 4;

/// Which bodies a move meets: one of the `QUAKE_MOVE_*` values, which are id's.
pub type QuakeMoveMode = u32;
/// Brushes and boxes.
pub const QUAKE_MOVE_NORMAL: QuakeMoveMode = 0;
/// Brushes alone.
pub const QUAKE_MOVE_NO_MONSTERS: QuakeMoveMode = 1;
/// Brushes and boxes, and monsters with a box of 15 each way in place of the mover's.
pub const QUAKE_MOVE_MISSILE: QuakeMoveMode = 2;

/// Something that can be hit or touched.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeBody {
    /// How it collides.
    pub solid: QuakeSolid,
    /// Where it is.
    pub origin: [f32; 3],
    /// Its box around the origin. For a brush, the model's bounds.
    pub bounds: QuakeBox,
    /// For a brush, an index into the world's models.
    pub model: u32,
    /// A body never hits its owner, nor what it owns. 0 stands for none.
    pub owner: u32,
    /// Flag: missiles hit it from further away.
    pub monster: u32,
    /// Flag: it is touched from further away.
    pub item: u32,
}

/// A box to be moved through a world.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeMove {
    /// The path of the box's origin.
    pub segment: QuakeSegment,
    /// The box around that origin.
    pub bounds: QuakeBox,
    /// Which bodies it meets.
    pub mode: QuakeMoveMode,
    /// The body that moves, or `QUAKE_NONE`. It passes through itself, its owner and what it owns, and through points
    /// unless it is one. Body 0 owns every body that has no owner.
    pub mover: i32,
    /// One more body to pass through, such as the lift that is pushing the mover, or `QUAKE_NONE`.
    pub ignored: i32,
}

/// A move of a point that meets everything.
#[unsafe(no_mangle)]
pub extern "C" fn quake_move_default() -> QuakeMove {
    Move::default().into()
}

#[inline]
pub(crate) fn solidity(solid: QuakeSolid) -> Result<Solidity, Failure> {
    match solid {
        QUAKE_SOLID_NOT => Ok(Solidity::Not),
        QUAKE_SOLID_TRIGGER => Ok(Solidity::Trigger),
        QUAKE_SOLID_BOX | QUAKE_SOLID_SLIDEBOX => Ok(Solidity::Box),
        QUAKE_SOLID_BRUSH => Ok(Solidity::Brush),
        _ => Err(Failure::argument("`solid` is not one of the QUAKE_SOLID_* values")),
    }
}

pub(crate) fn solid(solidity: Solidity) -> QuakeSolid {
    match solidity {
        Solidity::Not => QUAKE_SOLID_NOT,
        Solidity::Trigger => QUAKE_SOLID_TRIGGER,
        Solidity::Box => QUAKE_SOLID_BOX,
        Solidity::Brush => QUAKE_SOLID_BRUSH,
    }
}

impl QuakeBody {
    pub(super) fn read(&self) -> Result<Body, Failure> {
        Ok(Body {
            solidity: solidity(self.solid)?,
            origin: self.origin.into(),
            size: self.bounds.into(),
            model: self.model,
            owner: self.owner,
            monster: self.monster != 0,
            item: self.item != 0,
        })
    }
}

impl From<Body> for QuakeBody {
    fn from(body: Body) -> Self {
        Self {
            solid: solid(body.solidity),
            origin: body.origin.into(),
            bounds: body.size.into(),
            model: body.model,
            owner: body.owner,
            monster: body.monster.into(),
            item: body.item.into(),
        }
    }
}

impl QuakeMove {
    #[inline]
    pub(super) fn read(&self) -> Result<Move, Failure> {
        let mode = [MoveMode::Normal, MoveMode::NoMonsters, MoveMode::Missile].get(self.mode as usize).copied();
        Ok(Move {
            segment: self.segment.into(),
            size: self.bounds.into(),
            mode: mode.ok_or_else(|| Failure::argument("`mode` is not one of the QUAKE_MOVE_* values"))?,
            mover: optional(self.mover),
            ignored: optional(self.ignored),
        })
    }
}

impl From<Move> for QuakeMove {
    #[inline]
    fn from(query: Move) -> Self {
        Self {
            segment: query.segment.into(),
            bounds: query.size.into(),
            mode: match query.mode {
                MoveMode::Normal => QUAKE_MOVE_NORMAL,
                MoveMode::NoMonsters => QUAKE_MOVE_NO_MONSTERS,
                MoveMode::Missile => QUAKE_MOVE_MISSILE,
            },
            mover: number(query.mover),
            ignored: number(query.ignored),
        }
    }
}
