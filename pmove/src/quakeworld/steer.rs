//! From a command to a velocity: friction, acceleration and gravity.

use quake_collision::PLAYER_SIZE;
use quake_math::{Axes, Vec3};

use super::mover::Mover;
use super::{Command, Surroundings};
use crate::physics::{self, AIR_SPEED, at_least, at_most, flat, raised};

impl<W: Surroundings> Mover<'_, W> {
    /// The friction of water or of the ground, or else of flight if that is how the player moves.
    #[inline]
    pub(crate) fn apply_friction(&mut self, on_ground: bool, flying: bool) {
        if self.is_water_jumping() {
            return;
        }
        let speed = self.velocity.length();
        if speed < 1.0 {
            self.velocity = Vec3::new(0.0, 0.0, if flying { 0.0 } else { self.velocity.z });
        } else if self.is_swimming() {
            self.slow_down(speed, speed * self.settings.water_friction * f32::from(self.outcome.water_level));
        } else if flying {
            self.slow_down(speed, speed * 4.0);
        } else if on_ground {
            let probe = physics::brink_probe(self.origin, PLAYER_SIZE.min.z, self.velocity, speed);
            let at_brink = self.world.is_clear(self.rule, probe);
            self.brake(speed, if at_brink { self.settings.friction * 2.0 } else { self.settings.friction });
        }
    }

    #[inline]
    fn brake(&mut self, speed: f32, friction: f32) {
        self.slow_down(speed, at_least(speed, self.settings.stop_speed) * friction);
    }

    #[inline]
    fn slow_down(&mut self, speed: f32, loss_a_second: f32) {
        self.velocity *= at_least(speed - loss_a_second * self.dt, 0.0) / speed;
    }

    /// The direction and the speed of a wish.
    #[inline]
    fn limited(&self, wish: Vec3) -> (Vec3, f32) {
        let (direction, speed) = wish.direction_and_length();
        (direction, at_most(speed, self.settings.max_speed))
    }

    #[inline]
    pub(super) fn wish_on_foot(&self) -> (Vec3, f32) {
        let level = |axis| flat(axis).normalized();
        let view = Axes { forward: level(self.view.forward), right: level(self.view.right), ..self.view };
        self.limited(flat(physics::wish(&view, self.command.forward, self.command.side)))
    }

    #[inline]
    fn flying_wish(&self, view: &Axes) -> Vec3 {
        raised(physics::wish(view, self.command.forward, self.command.side), self.command.up)
    }

    #[inline]
    fn accelerate(&mut self, direction: Vec3, target: f32, gain: f32) {
        if !self.dead && !self.is_water_jumping() {
            physics::accelerate(&mut self.velocity, direction, target, gain);
        }
    }

    #[inline]
    pub(crate) fn accelerate_on_ground(&mut self) {
        let (direction, speed) = self.walking_wish;
        self.accelerate(direction, speed, self.settings.accelerate * self.dt * speed);
    }

    #[inline]
    pub(crate) fn accelerate_in_air(&mut self) {
        let (direction, speed) = self.walking_wish;
        // Quirk: the factors come in another order than on the ground.
        self.accelerate(direction, at_most(speed, AIR_SPEED), self.settings.accelerate * speed * self.dt);
    }

    pub(crate) fn accelerate_in_flight(&mut self) {
        let (direction, speed) = self.limited(self.flying_wish(&self.view));
        self.accelerate(direction, speed, self.settings.accelerate * self.dt * speed);
    }

    pub(crate) fn accelerate_in_water(&mut self, sinks: bool) {
        let &Command { forward, side, up, .. } = self.command;
        let wish =
            if sinks { physics::swimming_wish(&self.view, forward, side, up) } else { self.flying_wish(&self.view) };
        let (direction, speed) = self.limited(wish);
        let speed = physics::swimming_speed(speed);
        self.accelerate(direction, speed, self.settings.water_accelerate * self.dt * speed);
    }

    #[inline]
    pub(crate) fn fall(&mut self) {
        self.velocity.z -= self.settings.entity_gravity * self.settings.gravity * self.dt;
    }

    /// Flies through everything. Quirk: unless it `coasts`, a spectator who cannot speed up does not move at all.
    pub(crate) fn spectate(&mut self, coasts: bool) {
        let speed = self.velocity.length();
        if speed < 1.0 {
            self.velocity = Vec3::ZERO;
        } else {
            self.brake(speed, self.settings.friction * 1.5);
        }
        let view = Axes { forward: self.view.forward.normalized(), right: self.view.right.normalized(), ..self.view };
        let (direction, speed) = self.flying_wish(&view).direction_and_length();
        let speed = at_most(speed, self.settings.spectator_max_speed);
        let gain = self.settings.accelerate * self.dt * speed;
        if physics::accelerate(&mut self.velocity, direction, speed, gain) || coasts {
            self.origin += self.velocity * self.dt;
        }
    }
}
