//! Monsters move in steps: up and down stairs, and never off a ledge.

use core::f64::consts::PI;

use quake_collision::{Bounds, Contents, Segment};
use quake_math::Vec3;

use super::{Entity, Server};
use crate::physics::{STEP_HEIGHT, at_least, at_most, raised};

/// An angle from 0 up to 360, cut to 16 bits.
pub(super) fn wrapped(degrees: f32) -> f32 {
    (f64::from((f64::from(degrees) * (65536.0 / 360.0)) as i32 as u16) * (360.0 / 65536.0)) as f32
}

impl Entity {
    /// Turns towards `ideal_yaw` by at most `yaw_speed`: QuakeC's `ChangeYaw`.
    pub fn turn(&mut self) {
        let yaw = wrapped(self.angles.y);
        if yaw != self.ideal_yaw {
            let turn = match self.ideal_yaw - yaw {
                turn @ 180.0.. => turn - 360.0,
                turn @ ..=-180.0 => turn + 360.0,
                turn => turn,
            };
            let turn = if turn > 0.0 { at_most(turn, self.yaw_speed) } else { at_least(turn, -self.yaw_speed) };
            self.angles.y = wrapped(yaw + turn);
        }
    }

    /// Whether no corner hangs over more than a step: QuakeC's `checkbottom`.
    pub fn has_footing(&self, server: &impl Server) -> bool {
        let Bounds { min, max } = self.size.translated(self.origin);
        let corners = [(min.x, min.y), (min.x, max.y), (max.x, min.y), (max.x, max.y)];
        if corners.iter().all(|&(x, y)| server.contents(Vec3::new(x, y, min.z - 1.0)) == Contents::SOLID) {
            return true;
        }
        let floor_below = |(x, y)| {
            let top = Vec3::new(x, y, min.z);
            let trace = self.probe(server, Segment::new(top, raised(top, -2.0 * STEP_HEIGHT)));
            (trace.fraction != 1.0).then_some(trace.end.z)
        };
        let Some(middle) = floor_below(((min.x + max.x) * 0.5, (min.y + max.y) * 0.5)) else { return false };
        corners.into_iter().all(|corner| floor_below(corner).is_some_and(|floor| middle - floor <= STEP_HEIGHT))
    }

    /// Takes a step of `distance` along `yaw` if it can, and says whether it did: QuakeC's `walkmove`. The host then
    /// links it, touching triggers. A flyer or swimmer also rises or sinks towards `enemy_height`, a z of an origin.
    pub fn step(&mut self, yaw: f32, distance: f32, enemy_height: Option<f32>, server: &impl Server) -> bool {
        self.can_step() && self.step_along(yaw, distance, enemy_height, server)
    }

    pub(super) fn can_step(&self) -> bool {
        self.on_ground || self.flies || self.swims
    }

    pub(super) fn step_along(
        &mut self,
        yaw: f32,
        distance: f32,
        enemy_height: Option<f32>,
        server: &impl Server,
    ) -> bool {
        let radians = (f64::from(yaw) * PI * 2.0 / 360.0) as f32;
        let (sin, cos) = libm::sincos(radians.into());
        let goal = self.origin + Vec3::new((cos * f64::from(distance)) as f32, (sin * f64::from(distance)) as f32, 0.0);
        if self.flies || self.swims { self.float_to(goal, enemy_height, server) } else { self.walk_to(goal, server) }
    }

    fn float_to(&mut self, goal: Vec3, enemy_height: Option<f32>, server: &impl Server) -> bool {
        let at_better_height = enemy_height.map(|height| match self.origin.z - height {
            above if above > 40.0 => raised(goal, -8.0),
            above if above < 30.0 => raised(goal, 8.0),
            _ => goal,
        });
        let mut traces = at_better_height.into_iter().chain([goal]).map(|goal| self.trace(server, self.origin, goal));
        let end = traces.find(|trace| trace.fraction == 1.0).map(|trace| trace.end);
        let end = end.filter(|&end| !self.swims || server.contents(end) != Contents::EMPTY);
        self.origin = end.unwrap_or(self.origin);
        end.is_some()
    }

    fn walk_to(&mut self, goal: Vec3, server: &impl Server) -> bool {
        let top = raised(goal, STEP_HEIGHT);
        let bottom = raised(top, -2.0 * STEP_HEIGHT);
        let mut trace = self.trace(server, top, bottom);
        if trace.start_solid && !trace.all_solid {
            trace = self.trace(server, raised(top, -STEP_HEIGHT), bottom);
        }
        if trace.start_solid {
            return false;
        }
        if trace.fraction == 1.0 {
            if self.partial_ground {
                (self.origin, self.on_ground) = (goal, false);
            }
            return self.partial_ground;
        }
        let arrived = Self { origin: trace.end, ..*self };
        if arrived.has_footing(server) {
            *self = Self { partial_ground: false, ground: trace.body.unwrap_or_default(), ..arrived };
            return true;
        }
        if self.partial_ground {
            *self = arrived;
        }
        self.partial_ground
    }
}
