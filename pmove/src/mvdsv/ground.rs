//! What the player stands on.

use core::f64::consts::PI;

use quake_collision::{Hit, Side, Trace, WORLD_BODY};

use super::{Player, Surroundings};
use crate::physics::{at_most, clip, is_floor, raised};
use crate::quakeworld::mover::LIFT_OFF_SPEED;

pub(super) fn found_floor(trace: &Trace) -> bool {
    trace.fraction != 1.0 && is_floor(trace.plane.normal)
}

impl<W: Surroundings> Player<'_, W> {
    /// Finds the ground and the water, and then settles on the ground.
    pub(super) fn classify(&mut self) {
        let origin = self.mover.origin;
        let may_stand = !self.settings.pground || self.state.on_ground;
        (self.state.on_ground, self.mover.outcome.ground, self.lift_off_speed) = (false, None, LIFT_OFF_SPEED);
        let mut resting_place = origin;
        if may_stand && (self.settings.rampjump || self.mover.velocity.z <= LIFT_OFF_SPEED) {
            let trace = self.mover.trace(origin, raised(origin, -1.0));
            self.ground_normal = trace.plane.normal;
            if self.settings.rampjump {
                self.follow_ramp(&trace);
            }
            if self.mover.velocity.z <= self.lift_off_speed {
                if found_floor(&trace) {
                    (self.state.on_ground, self.mover.outcome.ground) = (true, trace.body);
                    self.mover.water_jump_time = 0.0;
                    resting_place = if trace.start_solid { origin } else { trace.end };
                }
                if let Some(body @ 1..) = trace.body {
                    self.mover.touch(body);
                }
            }
        }
        self.mover.find_water(origin);
        if !self.settings.pground && !self.is_flying() && !self.mover.is_swimming() {
            self.mover.origin = resting_place;
        }
    }

    /// Raises the speed of lift-off on a ramp that the player is running into.
    fn follow_ramp(&mut self, trace: &Trace) {
        let Some(Hit { node, side }) = trace.hit else { return };
        // Quirk: a box's nodes are numbered from 0 too, so on top of one this is the normal of the map's clip node 4.
        let Some(normal) = self.mover.world.clip_node_normal(node) else { return };
        let normal = if side == Side::Back { -normal } else { normal }.normalized();
        self.ground_normal = normal;
        let on_ramp = found_floor(trace) && trace.body == Some(WORLD_BODY) && is_floor(normal) && normal.z < 1.0;
        if on_ramp && self.moves_into_ground() {
            let steepness = (1.0 - libm::asin(normal.z.into()) * 2.0 / PI) as f32;
            self.lift_off_speed = libm::truncf(LIFT_OFF_SPEED + 60.0 * (at_most(steepness, 0.5) * 2.0));
        }
    }

    fn moves_into_ground(&self) -> bool {
        f64::from(self.mover.velocity.dot(self.ground_normal)) < -0.1
    }

    pub(super) fn clip_to_ground(&mut self) {
        if self.moves_into_ground() {
            self.mover.velocity = clip(self.mover.velocity, self.ground_normal, 1.0);
        }
    }
}
