//! What goes into a command, and what comes out.

use bitflags::bitflags;
use quake_collision::quake2::Contents;
use quake_math::{Bounds, Vec3};

/// The most touches that a command can report: two looks at the ground, and two slides of four legs.
pub const MAX_TOUCHES: usize = 10;

/// How a player moves. The numbers are the game's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Mode {
    /// Walks, swims and climbs.
    #[default]
    Normal = 0,
    /// Flies through walls.
    Spectator = 1,
    /// Lies down, and slides to a stop.
    Dead = 2,
    /// Is in pieces, with a small box.
    Gib = 3,
    /// Only looks around.
    Frozen = 4,
}

bitflags! {
    /// What a player is doing. The bits are the game's, and those without a name are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        /// Has the short box.
        const DUCKED = 1;
        /// Has not let go of the jump key since the last jump.
        const JUMP_HELD = 2;
        /// Stands on something.
        const ON_GROUND = 4;
        /// Is leaping out of water, without control, until the timer ends.
        const WATER_JUMP = 8;
        /// Has landed hard, and cannot jump until the timer ends.
        const LANDING = 16;
        /// Has been teleported, and stays put until the timer ends.
        const TELEPORTED = 32;
        /// Tells a client not to predict. Movement leaves it alone.
        const NO_PREDICTION = 64;
        const _ = !0;
    }
}

/// All that one command hands to the next: what the server sends to the client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// How the player moves.
    pub mode: Mode,
    /// Where the player is, in eighths of a unit.
    pub origin: [i16; 3],
    /// In eighths of a unit a second.
    pub velocity: [i16; 3],
    /// What the player is doing.
    pub flags: Flags,
    /// What is left of a water jump, a landing or a teleport, in steps of 8 ms.
    pub timer: u8,
    /// In units a second squared. The game's is 800.
    pub gravity: i16,
    /// Added to a command's angles, in 65536ths of a turn. Spawning and teleporters set it.
    pub delta_angles: [i16; 3],
}

/// What the player asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// How long it lasts, in milliseconds.
    pub msec: u8,
    /// Pitch, yaw and roll, in 65536ths of a turn.
    pub angles: [i16; 3],
    /// The speed wished for forwards, in units a second.
    pub forward: i16,
    /// The speed wished for to the right.
    pub side: i16,
    /// The speed wished for upwards. From 10 it jumps, and below 0 it ducks.
    pub up: i16,
}

/// What the host decides about a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Steer in the air as in QuakeWorld: the server's `sv_airaccelerate` is not 0.
    pub air_accelerate: bool,
    /// First nudge the player out of any wall: the state has been changed from outside since the last command.
    pub snap_initial: bool,
}

/// What a command found out, besides the new state. What it did not get to is zero.
#[derive(Clone, Copy, Debug)]
pub struct Report<E> {
    /// Pitch, yaw and roll, in degrees.
    pub view_angles: Vec3,
    /// The height of the eyes above the origin.
    pub view_height: f32,
    /// The player's box.
    pub bounds: Bounds,
    /// What the player stands on.
    pub ground: Option<E>,
    /// How deep the player is in liquid: 0 not at all, 1 to the feet, 2 to the waist, 3 to the eyes.
    pub water_level: u8,
    /// All the contents at the feet, if they are in liquid.
    pub water_type: Contents,
    /// What the player ran into or stood on.
    pub touches: Touches<E>,
}

impl<E: Copy> Default for Report<E> {
    #[inline]
    fn default() -> Self {
        Self {
            view_angles: Vec3::ZERO,
            view_height: 0.0,
            bounds: Bounds::default(),
            ground: None,
            water_level: 0,
            water_type: Contents::empty(),
            touches: Touches { entities: [None; MAX_TOUCHES], count: 0 },
        }
    }
}

/// What a player touched, in order and with repeats.
#[derive(Clone, Copy, Debug)]
pub struct Touches<E> {
    entities: [Option<E>; MAX_TOUCHES],
    count: usize,
}

impl<E: Copy> Touches<E> {
    #[inline(always)]
    pub(super) fn note(&mut self, entity: Option<E>) {
        self.entities[self.count] = entity;
        self.count += usize::from(entity.is_some());
    }

    /// Each touch.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = E> {
        self.entities[..self.count].iter().flatten().copied()
    }
}
