//! From a command to a velocity.
//!
//! Quirk: the frame's length is an f64, so each product is f32 up to where that enters, and f64 from there.

use quake_math::{Axes, Vec3};

use super::{Clock, Command, MoveType, Player, Server, Settings};
use crate::physics::{self, AIR_SPEED, accelerate, at_least, at_most};

impl Player {
    /// The first stage: turns the model, and applies friction and acceleration.
    pub fn steer(&mut self, command: &Command, settings: &Settings, clock: Clock, server: &impl Server) {
        if self.entity.move_type == MoveType::None {
            return;
        }
        if self.punch != Vec3::ZERO {
            let (direction, length) = self.punch.direction_and_length();
            self.punch = direction * reduced(length, 10.0 * clock.dt);
        }
        if self.dead {
            return;
        }
        self.turn(command, settings);
        if self.water_jump {
            if clock.time > f64::from(self.teleport_time) || self.entity.water_level == 0 {
                (self.water_jump, self.teleport_time) = (false, 0.0);
            }
            self.entity.velocity = Vec3 { z: self.entity.velocity.z, ..self.move_dir };
        } else if self.entity.water_level >= 2 && self.entity.move_type != MoveType::Noclip {
            self.swim(command, settings, clock.dt);
        } else {
            self.run_or_fly(command, settings, clock, server);
        }
    }

    #[inline(always)]
    fn turn(&mut self, command: &Command, settings: &Settings) {
        let angles = &mut self.entity.angles;
        let sideways = self.entity.velocity.dot(Axes::from_angles(*angles).right);
        let lean = if sideways.abs() < settings.roll_speed {
            sideways.abs() * settings.roll_angle / settings.roll_speed
        } else {
            settings.roll_angle
        };
        angles.z = lean * if sideways < 0.0 { -4.0 } else { 4.0 };
        if !command.fix_angle {
            let view = command.angles + self.punch;
            (angles.x, angles.y) = (-view.x / 3.0, view.y);
        }
    }

    fn swim(&mut self, command: &Command, settings: &Settings, dt: f64) {
        let wish =
            physics::swimming_wish(&Axes::from_angles(command.angles), command.forward, command.side, command.up);
        let (wish, wished_speed) = limited(wish, wish.length(), settings);
        let wished_speed = physics::swimming_speed(wished_speed);

        let velocity = &mut self.entity.velocity;
        let speed = velocity.length();
        let slowed = reduced(speed, dt * f64::from(speed) * f64::from(settings.friction));
        if speed != 0.0 {
            *velocity *= slowed / speed;
        }
        // Quirk: the room is measured against the whole speed, not its part along the wish.
        let room = wished_speed - slowed;
        if room > 0.0 {
            *velocity += wish.normalized() * at_most((f64::from(settings.accelerate * wished_speed) * dt) as f32, room);
        }
    }

    #[inline]
    fn run_or_fly(&mut self, command: &Command, settings: &Settings, clock: Clock, server: &impl Server) {
        let just_teleported = clock.time < f64::from(self.teleport_time);
        let forward = if just_teleported { at_least(command.forward, 0.0) } else { command.forward };
        // Quirk: the wish follows the model's pitch and roll, and so is a little shorter when the player looks down.
        let wish = physics::wish(&Axes::from_angles(self.entity.angles), forward, command.side);
        let wish = Vec3 { z: if self.entity.move_type == MoveType::Walk { 0.0 } else { command.up }, ..wish };
        let (direction, length) = wish.direction_and_length();
        let (wish, speed) = limited(wish, length, settings);

        if self.entity.move_type == MoveType::Noclip {
            self.entity.velocity = wish;
        } else if self.entity.on_ground {
            self.apply_friction(settings, clock.dt, server);
            let gain = f64::from(settings.accelerate) * clock.dt * f64::from(speed);
            accelerate(&mut self.entity.velocity, direction, speed, gain as f32);
        } else {
            let (direction, length) = wish.direction_and_length();
            let gain = f64::from(settings.accelerate * speed) * clock.dt;
            accelerate(&mut self.entity.velocity, direction, at_most(length, AIR_SPEED), gain as f32);
        }
    }

    #[inline]
    fn apply_friction(&mut self, settings: &Settings, dt: f64, server: &impl Server) {
        let entity = &mut self.entity;
        let speed = physics::horizontal_speed(entity.velocity);
        if speed != 0.0 {
            let probe = physics::brink_probe(entity.origin, entity.size.min.z, entity.velocity, speed);
            let at_brink = entity.probe(server, probe).fraction == 1.0;
            let friction = if at_brink { settings.friction * settings.edge_friction } else { settings.friction };
            let loss = dt * f64::from(at_least(speed, settings.stop_speed)) * f64::from(friction);
            entity.velocity *= reduced(speed, loss) / speed;
        }
    }
}

#[inline]
fn reduced(value: f32, loss: f64) -> f32 {
    at_least((f64::from(value) - loss) as f32, 0.0)
}

/// A wish and its length, cut to the most that is allowed.
#[inline]
fn limited(wish: Vec3, length: f32, settings: &Settings) -> (Vec3, f32) {
    if length > settings.max_speed {
        (wish * (settings.max_speed / length), settings.max_speed)
    } else {
        (wish, length)
    }
}
