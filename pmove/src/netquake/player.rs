//! The player, the game's rules for jumping and swimming, and a whole frame in one call.

use quake_collision::{BodyId, Contents, PLAYER_SIZE, Segment, Vicinity, World};
use quake_math::{Axes, Bounds, Vec3};

use super::motion::handle;
use super::nearby::{Nearby, focus};
use super::{Entity, Event, Motion, MoveType, Server, Settings};
use crate::physics::{self, EYE_HEIGHT, JUMP_SPEED, STEP_HEIGHT, flat, raised};

/// The server's time, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    /// When the frame begins.
    pub time: f64,
    /// How long it lasts.
    pub dt: f64,
}

/// What a player does in a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// Where the player looks: pitch, yaw and roll in degrees.
    pub angles: Vec3,
    /// The speed wished for, forwards, in units a second.
    pub forward: f32,
    /// To the right.
    pub side: f32,
    /// Upwards, when swimming or flying.
    pub up: f32,
    /// The jump button is down.
    pub jump: bool,
    /// The game has turned the player, so the model does not follow the view in this frame.
    pub fix_angle: bool,
}

/// All that one frame hands to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    /// What every entity has.
    pub entity: Entity,
    /// The last place where the player was not stuck.
    pub old_origin: Vec3,
    /// The kick of a weapon, added to the view, in degrees.
    pub punch: Vec3,
    /// The height of the eyes above the origin.
    pub eye_height: f32,
    /// The button has been up since the last jump.
    pub jump_released: bool,
    /// The player is leaping out of water.
    pub water_jump: bool,
    /// The velocity of that leap.
    pub move_dir: Vec3,
    /// Until this time the player cannot walk backwards, and a leap out of water lasts.
    pub teleport_time: f32,
    /// Until this time the player is held still.
    pub pause_time: f32,
    /// The dead do not steer or jump.
    pub dead: bool,
}

impl Player {
    /// A player who stands still at `origin`, and is `body` in the world.
    pub fn new(body: BodyId, origin: Vec3) -> Self {
        Self {
            entity: Entity { water_type: Contents::EMPTY, ..Entity::new(body, MoveType::Walk, origin, PLAYER_SIZE) },
            old_origin: origin,
            punch: Vec3::ZERO,
            eye_height: EYE_HEIGHT,
            jump_released: true,
            water_jump: false,
            move_dir: Vec3::ZERO,
            teleport_time: 0.0,
            pause_time: 0.0,
            dead: false,
        }
    }

    /// Runs every stage of a frame. `react` gets each impact and trigger when it happens, and may change anything.
    pub fn run(
        &mut self,
        command: &Command,
        settings: &Settings,
        clock: Clock,
        world: &mut World,
        mut react: impl FnMut(Event, &mut Self, &mut World),
    ) {
        self.steer(command, settings, clock, world);
        self.apply_rules(command, clock, world);
        self.entity.limit_velocity(settings);

        // A guess at the box that the move stays in. A wrong one costs only time.
        let (Entity { origin, velocity, .. }, dt) = (self.entity, clock.dt as f32);
        let path = Segment::new(origin, origin + velocity * dt).envelope().grown(settings.gravity * dt * dt + 0.25);
        let (vicinity, mut has_met_wall) = (&mut Vicinity::default(), false);
        focus(vicinity, world, &self.entity, path);
        let motion = &mut self.prepare(command, settings, clock, &Nearby { world, vicinity });
        while let Some(event) = motion.resume(self, &Nearby { world, vicinity }) {
            handle(event, world, |event, world| {
                let before = (world.revision(), self.entity.body, self.entity.size);
                react(event, self, world);
                if (world.revision(), self.entity.body, self.entity.size) != before {
                    vicinity.clear();
                }
            });
            // At a wall the move will be tried again a step higher, which needs a larger box.
            if !has_met_wall && motion.wants_step(&self.entity) {
                has_met_wall = true;
                let Bounds { min, max } = path.grown(physics::swerve_along_wall(velocity, dt));
                focus(vicinity, world, &self.entity, Bounds::new(min, raised(max, STEP_HEIGHT)));
            }
        }
    }

    /// The second stage: drag in liquids, the leap out of them, and jumping, as QuakeC 1.01's `PlayerPreThink` does
    /// them. A host that runs QuakeC leaves this out.
    pub fn apply_rules(&mut self, command: &Command, clock: Clock, server: &impl Server) {
        let (time, dt) = (clock.time as f32, clock.dt as f32);
        let entity = &mut self.entity;
        if entity.water_level != 0 && entity.move_type != MoveType::Noclip && !self.dead && !self.water_jump {
            entity.velocity -= entity.velocity * (0.8 * entity.water_level as f32 * dt);
        }
        if entity.water_level == 2 {
            self.try_water_jump(time, server);
        }
        if self.dead {
            return;
        }
        let entity = &mut self.entity;
        if !command.jump {
            self.jump_released = true;
        } else if !self.water_jump && entity.water_level >= 2 {
            entity.velocity.z = physics::rising_speed(entity.water_type);
        } else if !self.water_jump && entity.on_ground && self.jump_released {
            (entity.on_ground, self.jump_released) = (false, false);
            entity.velocity.z += JUMP_SPEED;
        }
        if time < self.pause_time {
            entity.velocity = Vec3::ZERO;
        }
    }

    fn try_water_jump(&mut self, time: f32, server: &impl Server) {
        let entity = &mut self.entity;
        // Quirk: the direction is not normalised, so looking up or down shortens the reach.
        let reach = flat(Axes::from_angles(entity.angles).forward) * 24.0;
        let look_ahead = |from: Vec3| entity.probe(server, Segment::new(from, from + reach));
        let waist = raised(entity.origin, 8.0);
        let wall = look_ahead(waist);
        if wall.fraction < 1.0 {
            self.move_dir = wall.plane.normal * -50.0;
            if look_ahead(raised(raised(waist, entity.size.max.z), -8.0)).fraction == 1.0 {
                (self.water_jump, self.jump_released) = (true, false);
                entity.velocity.z = 225.0;
                self.teleport_time = time + 2.0;
            }
        }
    }
}
