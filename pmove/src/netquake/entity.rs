//! The fields of an entity that physics reads and writes.

use quake_collision::{Body, BodyId, Bounds, Contents, Move, MoveMode, Segment, Solidity, Trace, WORLD_BODY};
use quake_math::Vec3;

use super::{Event, Server};
use crate::physics::{at_least, at_most, is_liquid};

/// The server's settings. The defaults are id's. Speeds are in units a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Downward acceleration: 800.
    pub gravity: f32,
    /// The share of speed that is lost in a second, on the ground and in water: 4.
    pub friction: f32,
    /// A factor of `friction` at a brink: 2.
    pub edge_friction: f32,
    /// Below this speed, ground friction is as strong as at it: 100.
    pub stop_speed: f32,
    /// The most that a player can wish for: 320.
    pub max_speed: f32,
    /// The share of the wished speed that is gained in a second: 10.
    pub accelerate: f32,
    /// The most speed along each axis: 2000.
    pub max_velocity: f32,
    /// Players cannot climb steps.
    pub no_step: bool,
    /// A quarter of how far a player leans when moving sideways, in degrees: 2.
    pub roll_angle: f32,
    /// The sideways speed at which that is reached: 200.
    pub roll_speed: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: 800.0,
            friction: 4.0,
            edge_friction: 2.0,
            stop_speed: 100.0,
            max_speed: 320.0,
            accelerate: 10.0,
            max_velocity: 2000.0,
            no_step: false,
            roll_angle: 2.0,
            roll_speed: 200.0,
        }
    }
}

/// How an entity moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveType {
    /// Never.
    #[default]
    None,
    /// As a player on foot.
    Walk,
    /// As a monster: in steps, and falling when it has no ground.
    Step,
    /// Without gravity.
    Fly,
    /// With gravity, until it meets a floor.
    Toss,
    /// As a door or a lift.
    Push,
    /// Through everything.
    Noclip,
    /// As `Fly`, and larger against monsters.
    FlyMissile,
    /// As `Toss`, and bouncing.
    Bounce,
}

/// Something that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entity {
    /// Its number in the world.
    pub body: BodyId,
    /// How it moves.
    pub move_type: MoveType,
    /// How it collides. What is neither box nor brush is stopped only by brushes.
    pub solidity: Solidity,
    /// Where it is.
    pub origin: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// The model's pitch, yaw and roll in degrees.
    pub angles: Vec3,
    /// In degrees a second, for what is tossed.
    pub angular_velocity: Vec3,
    /// Its box around the origin.
    pub size: Bounds,
    /// A factor of the server's gravity. 0 means 1.
    pub gravity: f32,
    /// It stands on something.
    pub on_ground: bool,
    /// The last body that it stood on.
    pub ground: BodyId,
    /// For a player, how many of feet, waist and eyes are in liquid. For others, 1 in liquid and else the contents.
    pub water_level: i32,
    /// The liquid that it is in, or empty. It is `Contents(0)` until it is first looked up.
    pub water_type: Contents,
    /// A monster that flies.
    pub flies: bool,
    /// A monster that swims.
    pub swims: bool,
    /// A monster that has lost part of its floor, and may step where it otherwise would not.
    pub partial_ground: bool,
    /// The yaw that a monster is turning to, in degrees.
    pub ideal_yaw: f32,
    /// The most that it turns at a time, in degrees.
    pub yaw_speed: f32,
}

impl Entity {
    /// A solid box at rest.
    pub fn new(body: BodyId, move_type: MoveType, origin: Vec3, size: Bounds) -> Self {
        Self {
            body,
            move_type,
            solidity: Solidity::Box,
            origin,
            velocity: Vec3::ZERO,
            angles: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            size,
            gravity: 0.0,
            on_ground: false,
            ground: WORLD_BODY,
            water_level: 0,
            water_type: Contents(0),
            flies: false,
            swims: false,
            partial_ground: false,
            ideal_yaw: 0.0,
            yaw_speed: 20.0,
        }
    }

    /// A body for it, to insert into a world.
    pub fn to_body(&self) -> Body {
        Body { solidity: self.solidity, origin: self.origin, size: self.size, ..Body::default() }
    }

    /// Holds the velocity to `max_velocity`, and zeroes what is not finite in it and in the origin.
    #[inline]
    pub fn limit_velocity(&mut self, settings: &Settings) {
        let finite = |value: f32| if value.is_finite() { value } else { 0.0 };
        let limit = settings.max_velocity;
        self.origin = self.origin.map(finite);
        self.velocity = self.velocity.map(|speed| at_most(at_least(finite(speed), -limit), limit));
    }

    /// Looks up the liquid at the origin of what is not a player, and says whether it has just gone in or out.
    pub fn update_water(&mut self, server: &impl Server) -> bool {
        let (before, now) = (self.water_type, server.contents(self.origin));
        let known = before != Contents(0);
        // Quirk: out of liquid, the level is the contents.
        (self.water_type, self.water_level) =
            if !known || is_liquid(now) { (now, 1) } else { (Contents::EMPTY, now.0) };
        known && is_liquid(now) == (before == Contents::EMPTY)
    }

    #[inline]
    pub(super) fn fall(&mut self, settings: &Settings, dt: f64) {
        let factor = if self.gravity == 0.0 { 1.0 } else { self.gravity };
        self.velocity.z = (f64::from(self.velocity.z) - f64::from(factor * settings.gravity) * dt) as f32;
    }

    #[inline]
    pub(super) fn is_solid(&self) -> bool {
        matches!(self.solidity, Solidity::Box | Solidity::Brush)
    }

    #[inline]
    pub(super) fn moving(&self, segment: Segment) -> Move {
        Move { segment, size: self.size, mover: Some(self.body), ..Move::default() }
    }

    /// Moves its box.
    #[inline(always)]
    pub(super) fn trace(&self, server: &impl Server, start: Vec3, end: Vec3) -> Trace {
        server.trace(&self.moving(Segment::new(start, end)))
    }

    /// Moves a point among the brushes.
    #[inline(always)]
    pub(super) fn probe(&self, server: &impl Server, segment: Segment) -> Trace {
        server.trace(&Move { segment, mode: MoveMode::NoMonsters, mover: Some(self.body), ..Move::default() })
    }

    #[inline(always)]
    pub(super) fn is_stuck_at(&self, server: &impl Server, origin: Vec3) -> bool {
        server.is_stuck(&self.moving(Segment::new(origin, origin)))
    }

    #[inline]
    pub(super) fn link(&self, touches_triggers: bool) -> Event {
        Event::Link { body: self.body, origin: self.origin, size: self.size, touches_triggers }
    }
}
