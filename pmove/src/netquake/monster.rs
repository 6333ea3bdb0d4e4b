//! Monsters move in steps: up and down stairs, never off a ledge, and around what is in the way.

use core::f64::consts::PI;

use quake_collision::{Bounds, Contents, Segment};
use quake_math::Vec3;

use super::{Entity, Event, Motion, Server};
use crate::physics::{STEP_HEIGHT, at_least, at_most, raised};

/// An angle from 0 up to 360, cut to 16 bits.
fn wrapped(degrees: f32) -> f32 {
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

    fn can_step(&self) -> bool {
        self.on_ground || self.flies || self.swims
    }

    fn step_along(&mut self, yaw: f32, distance: f32, enemy_height: Option<f32>, server: &impl Server) -> bool {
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

/// What a monster is heading for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Goal {
    /// Where it is.
    pub origin: Vec3,
    /// The box that it was last linked with.
    pub reach: Bounds,
    /// The z of the origin of the monster's enemy, if it has one. It then stops within a step of the goal.
    pub enemy_height: Option<f32>,
}

/// The most directions in a search: the diagonal, two axes, the old one, eight in turn, and back.
const MAX_DIRECTIONS: usize = 13;

#[derive(Clone, Copy, Debug)]
enum Stage {
    Begin,
    Plan,
    Try(usize),
    Done,
}

/// A monster's step towards a goal, in the first direction that is open: QuakeC's `movetogoal`.
#[derive(Clone, Copy, Debug)]
pub struct Chase {
    stage: Stage,
    goal: Goal,
    distance: f32,
    random: u32,
    old_direction: f32,
    directions: [Option<f32>; MAX_DIRECTIONS],
}

impl Chase {
    /// A step of `distance`. The low four bits of `random` stand for id's three rolls: bits 0 and 1 being 1 and 0
    /// looks for a new direction even if the old one is open, bit 2 prefers the y axis, and bit 3 searches leftwards.
    pub fn new(goal: Goal, distance: f32, random: u32) -> Self {
        Self { stage: Stage::Begin, goal, distance, random, old_direction: 0.0, directions: [None; _] }
    }

    fn has_arrived(&self, monster: &Entity, server: &impl Server) -> bool {
        let (own, goal) = (server.reach(monster.body).grown(self.distance), self.goal.reach);
        self.goal.enemy_height.is_some()
            && (0..3).all(|axis| goal.min[axis] <= own.max[axis] && goal.max[axis] >= own.min[axis])
    }

    fn plan(&mut self, monster: &Entity) {
        self.old_direction = wrapped(((monster.ideal_yaw / 45.0) as i32).wrapping_mul(45) as f32);
        let back = wrapped(self.old_direction - 180.0);
        let offset = self.goal.origin - monster.origin;
        let along_x = (offset.x.abs() > 10.0).then_some(if offset.x > 0.0 { 0.0 } else { 180.0 });
        let along_y = (offset.y.abs() > 10.0).then_some(if offset.y > 0.0 { 90.0 } else { 270.0 });
        let diagonal = along_x.and(along_y).map(|_| match (offset.x > 0.0, offset.y > 0.0) {
            (true, true) => 45.0,
            (true, false) => 315.0,
            (false, true) => 135.0,
            // Quirk: not 225.
            (false, false) => 215.0,
        });
        // Quirk: the distances are compared as integers.
        let y_first = self.random & 4 != 0 || (offset.y as i32).unsigned_abs() > (offset.x as i32).unsigned_abs();
        let (first, second) = if y_first { (along_y, along_x) } else { (along_x, along_y) };
        self.directions = core::array::from_fn(|place| {
            let in_turn = |eighth| Some(45.0 * if self.random & 8 != 0 { eighth } else { 7 - eighth } as f32);
            match place {
                0..3 => [diagonal, first, second][place].filter(|&yaw| yaw != back),
                3 => Some(self.old_direction),
                4..12 => in_turn(place - 4).filter(|&yaw| yaw != back),
                _ => Some(back),
            }
        });
    }

    /// Turns towards `yaw` and steps that way. If that is open the chase is done, and if not it goes on at `otherwise`.
    fn attempt(&mut self, monster: &mut Entity, yaw: f32, otherwise: Stage, server: &impl Server) -> Event {
        monster.ideal_yaw = yaw;
        monster.turn();
        let start = monster.origin;
        let open = monster.step_along(yaw, self.distance, self.goal.enemy_height, server);
        // Quirk: only a monster that has far to turn to the right waits; to the left it walks sideways.
        let still_to_turn = monster.angles.y - monster.ideal_yaw;
        if still_to_turn > 45.0 && still_to_turn < 315.0 {
            monster.origin = start;
        }
        self.stage = if open { Stage::Done } else { otherwise };
        monster.link(true)
    }
}

impl Motion<Entity> for Chase {
    fn resume(&mut self, monster: &mut Entity, server: &impl Server) -> Option<Event> {
        loop {
            self.stage = match self.stage {
                Stage::Begin if !monster.can_step() || self.has_arrived(monster, server) => Stage::Done,
                Stage::Begin if self.random & 3 == 1 => Stage::Plan,
                Stage::Begin => return Some(self.attempt(monster, monster.ideal_yaw, Stage::Plan, server)),
                Stage::Plan => {
                    self.plan(monster);
                    Stage::Try(0)
                }
                Stage::Try(place) => match self.directions.get(place) {
                    Some(&Some(yaw)) => return Some(self.attempt(monster, yaw, Stage::Try(place + 1), server)),
                    Some(None) => Stage::Try(place + 1),
                    None => {
                        monster.ideal_yaw = self.old_direction;
                        monster.partial_ground |= !monster.has_footing(server);
                        Stage::Done
                    }
                },
                Stage::Done => return None,
            };
        }
    }
}
