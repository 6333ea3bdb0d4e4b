//! How a player's wishes, friction, currents and gravity change the velocity.

use quake_collision::quake2::{Contents, SurfaceFlags};
use quake_math::{Axes, Vec3};

use super::mover::Mover;
use super::position::STANDING;
use super::{Flags, World};

const MAX_SPEED: f32 = 300.0;
const MAX_DUCKED_SPEED: f32 = 100.0;
/// Below this speed, friction takes as much as it does at this speed.
const STOP_SPEED: f32 = 100.0;
const GROUND_FRICTION: f32 = 6.0;
const FLYING_FRICTION: f32 = 9.0;
const ACCELERATION: f32 = 10.0;
const JUMP_SPEED: f32 = 270.0;
const CLIMBING_SPEED: f32 = 200.0;
const CURRENT_SPEED: f32 = 400.0;
const CONVEYOR_SPEED: f32 = 100.0;

/// The sum of the directions in which contents flow.
#[inline(always)]
fn flow(contents: Contents) -> Vec3 {
    let along = |with, against| f32::from(i8::from(contents.contains(with)) - i8::from(contents.contains(against)));
    Vec3::new(
        along(Contents::CURRENT_EAST, Contents::CURRENT_WEST),
        along(Contents::CURRENT_NORTH, Contents::CURRENT_SOUTH),
        along(Contents::CURRENT_UP, Contents::CURRENT_DOWN),
    )
}

/// The direction of a wish, and its speed up to `limit`.
#[inline(always)]
fn limited(wish: Vec3, limit: f32) -> (Vec3, f32) {
    let (direction, speed) = wish.direction_and_length();
    (direction, speed.min(limit))
}

impl<W: World> Mover<'_, W> {
    pub(super) fn consider_jump(&mut self) {
        if self.state.flags.contains(Flags::LANDING) {
            return;
        }
        if self.command.up < 10 {
            self.state.flags -= Flags::JUMP_HELD;
        } else if self.state.flags.contains(Flags::JUMP_HELD) {
            // One press is one jump.
        } else if self.is_swimming() {
            self.report.ground = None;
            if self.velocity.z > -300.0 {
                // Quirk: any other bit, such as a current's, makes water as thick as lava.
                self.velocity.z = match self.report.water_type {
                    Contents::WATER => 100.0,
                    Contents::SLIME => 80.0,
                    _ => 50.0,
                };
            }
        } else if self.report.ground.take().is_some() {
            self.state.flags |= Flags::JUMP_HELD;
            self.velocity.z = (self.velocity.z + JUMP_SPEED).max(JUMP_SPEED);
        }
    }

    pub(super) fn drag_corpse(&mut self) {
        let (direction, speed) = self.velocity.direction_and_length();
        self.velocity = if speed > 20.0 { direction * (speed - 20.0) } else { Vec3::ZERO };
    }

    pub(super) fn apply_friction(&mut self) {
        let speed = self.velocity.length();
        if speed < 1.0 {
            (self.velocity.x, self.velocity.y) = (0.0, 0.0);
            return;
        }
        let mut loss = 0.0;
        if self.on_ladder || self.report.ground.is_some() && !self.footing.1.contains(SurfaceFlags::SLICK) {
            loss += speed.max(STOP_SPEED) * GROUND_FRICTION * self.seconds;
        }
        if !self.on_ladder {
            loss += speed * f32::from(self.report.water_level) * self.seconds;
        }
        self.slow_down(speed, loss);
    }

    fn slow_down(&mut self, speed: f32, loss: f32) {
        self.velocity *= (speed - loss).max(0.0) / speed;
    }

    /// Adds up to `gain` along `direction`, without passing `target`. Returns whether there was room for any.
    fn accelerate(&mut self, direction: Vec3, target: f32, gain: f32) -> bool {
        let room = target - self.velocity.dot(direction);
        if room > 0.0 {
            self.velocity += direction * gain.min(room);
        }
        room > 0.0
    }

    fn accelerate_at(&mut self, rate: f32, (direction, speed): (Vec3, f32)) -> bool {
        self.accelerate(direction, speed, rate * self.seconds * speed)
    }

    fn wish(&self, forward: Vec3, right: Vec3) -> Vec3 {
        forward * f32::from(self.command.forward) + right * f32::from(self.command.side)
    }

    /// A wish, as ladders, currents and conveyors change it.
    #[inline(always)]
    fn carried(&self, mut wish: Vec3) -> Vec3 {
        if self.on_ladder && self.velocity.z.abs() <= CLIMBING_SPEED {
            let pitch = self.report.view_angles.x;
            let climb = match self.command.forward > 0 && pitch.abs() >= 15.0 {
                true => -pitch.signum(),
                false => self.command.up.signum().into(),
            };
            wish = Vec3::new(wish.x.clamp(-25.0, 25.0), wish.y.clamp(-25.0, 25.0), CLIMBING_SPEED * climb);
        }
        let on_ground = self.report.ground.is_some();
        if self.report.water_level != 0 {
            let wading = on_ground && self.report.water_level == 1;
            wish += flow(self.report.water_type) * if wading { CURRENT_SPEED / 2.0 } else { CURRENT_SPEED };
        }
        if on_ground {
            wish += flow(self.footing.0) * CONVEYOR_SPEED;
        }
        wish
    }

    pub(super) fn swim(&mut self, view: Axes) {
        let mut wish = self.wish(view.forward, view.right);
        let idle = [self.command.forward, self.command.side, self.command.up] == [0; 3];
        wish.z += if idle { -60.0 } else { self.command.up.into() };
        let (direction, speed) = limited(self.carried(wish), MAX_SPEED);
        self.accelerate_at(ACCELERATION, (direction, speed * 0.5));
        self.step_slide();
    }

    /// Moves on a ladder, on the ground or through the air.
    pub(super) fn walk(&mut self, view: Axes, air_accelerate: bool) {
        let wish = self.carried(Vec3 { z: 0.0, ..self.wish(view.forward, view.right) });
        let limit = if self.state.flags.contains(Flags::DUCKED) { MAX_DUCKED_SPEED } else { MAX_SPEED };
        let wanted @ (direction, speed) = limited(wish, limit);
        let fall = self.gravity_step();
        if self.on_ladder {
            self.accelerate_at(ACCELERATION, wanted);
            if wish.z == 0.0 {
                let rise = self.velocity.z;
                self.velocity.z = if rise > 0.0 { (rise - fall).max(0.0) } else { (rise + fall).min(0.0) };
            }
        } else if self.report.ground.is_some() {
            self.velocity.z = 0.0;
            self.accelerate_at(ACCELERATION, wanted);
            self.velocity.z = if self.state.gravity > 0 { 0.0 } else { self.velocity.z - fall };
            if self.velocity.x == 0.0 && self.velocity.y == 0.0 {
                return;
            }
        } else {
            if air_accelerate {
                self.accelerate(direction, speed.min(30.0), ACCELERATION * speed * self.seconds);
            } else {
                self.accelerate_at(1.0, wanted);
            }
            self.velocity.z -= fall;
        }
        self.step_slide();
    }

    /// Moves a spectator.
    pub(super) fn fly(&mut self) {
        self.report.view_height = STANDING.view_height;
        let speed = self.velocity.length();
        if speed < 1.0 {
            self.velocity = Vec3::ZERO;
        } else {
            self.slow_down(speed, speed.max(STOP_SPEED) * FLYING_FRICTION * self.seconds);
        }
        let view = Axes::from_angles(self.report.view_angles);
        let mut wish = self.wish(view.forward.normalized(), view.right.normalized());
        wish.z += f32::from(self.command.up);
        // Quirk: a spectator who cannot speed up does not move either.
        if self.accelerate_at(ACCELERATION, limited(wish, MAX_SPEED)) {
            self.origin += self.velocity * self.seconds;
        }
    }
}
