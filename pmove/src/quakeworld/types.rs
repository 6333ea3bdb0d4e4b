//! What goes into a command, and what comes out.

use quake_collision::{BodyId, Contents};
use quake_math::Vec3;

use crate::Blocked;

/// The bit of [`Command::buttons`] that jumps and swims up.
pub const BUTTON_JUMP: u8 = 2;

/// The most bodies that one command can touch: one at each of two looks at the ground, and four in each of two slides.
pub const MAX_TOUCHES: usize = 10;

/// The server's settings. The defaults are id's. Speeds are in units a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Downward acceleration: 800.
    pub gravity: f32,
    /// A factor of `gravity` for this player: 1.
    pub entity_gravity: f32,
    /// Below this speed, ground friction is as strong as at it: 100.
    pub stop_speed: f32,
    /// The most that a player can wish for: 320.
    pub max_speed: f32,
    /// The same for a spectator: 500.
    pub spectator_max_speed: f32,
    /// The share of the wished speed that is gained in a second, on the ground and in the air: 10.
    pub accelerate: f32,
    /// The same when swimming: 10.
    pub water_accelerate: f32,
    /// The share of speed that is lost in a second on the ground: 4.
    pub friction: f32,
    /// The same for each level of water: 4.
    pub water_friction: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: 800.0,
            entity_gravity: 1.0,
            stop_speed: 100.0,
            max_speed: 320.0,
            spectator_max_speed: 500.0,
            accelerate: 10.0,
            water_accelerate: 10.0,
            friction: 4.0,
            water_friction: 4.0,
        }
    }
}

/// What a player does for a moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// For how many milliseconds. It is never split: id's server and client split those above 50 themselves.
    pub msec: u8,
    /// See [`BUTTON_JUMP`].
    pub buttons: u8,
    /// Where the player looks: pitch, yaw and roll in degrees.
    pub angles: Vec3,
    /// The speed wished for, forwards.
    pub forward: f32,
    /// To the right.
    pub side: f32,
    /// Upwards, when swimming or flying.
    pub up: f32,
}

/// The bodies that a command touched, in order. It is a slice of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Touches {
    bodies: [BodyId; MAX_TOUCHES],
    len: usize,
}

impl Touches {
    /// The bodies, and then zeros.
    #[inline]
    pub fn padded(&self) -> [BodyId; MAX_TOUCHES] {
        self.bodies
    }

    #[inline]
    pub(crate) fn push(&mut self, body: BodyId) {
        if let Some(place) = self.bodies.get_mut(self.len) {
            *place = body;
            self.len += 1;
        }
    }
}

impl core::ops::Deref for Touches {
    type Target = [BodyId];

    #[inline]
    fn deref(&self) -> &[BodyId] {
        &self.bodies[..self.len]
    }
}

/// What a command found. None of it is needed for the next command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The body that the player stands on.
    pub ground: Option<BodyId>,
    /// How many of feet, waist and eyes are in liquid.
    pub water_level: u8,
    /// What the feet are in, or empty.
    pub water_type: Contents,
    /// What the first slide ran into.
    pub blocked: Blocked,
    /// The bodies touched. QuakeWorld can list one twice, and mvdsv cannot.
    pub touches: Touches,
}

impl Default for Outcome {
    #[inline]
    fn default() -> Self {
        let (blocked, touches) = Default::default();
        Self { ground: None, water_level: 0, water_type: Contents::EMPTY, blocked, touches }
    }
}
