//! A monster's way around what stands between it and its goal.

use quake_collision::Bounds;
use quake_math::Vec3;

use super::monster::wrapped;
use super::{Entity, Event, Motion, Server};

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

/// Where a [`Chase`] gets its random numbers, such as any `FnMut() -> u32`. It draws one wherever id's code calls
/// `rand`, so a host that shares one generator with its game code keeps id's sequence.
pub trait Dice {
    /// The next number. Only its low two bits count.
    fn roll(&mut self) -> u32;
}

impl<F: FnMut() -> u32> Dice for F {
    fn roll(&mut self) -> u32 {
        self()
    }
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Begin,
    Plan,
    /// Trying the direction at this place in the search.
    Try(u8),
    Done,
}

/// The directions that a monster tries: the diagonal, two axes, the old one, eight in turn, and back.
#[derive(Clone, Copy, Debug, Default)]
struct Search {
    old: f32,
    diagonal: Option<f32>,
    axes: [Option<f32>; 2],
    further_along_y: bool,
    leftwards: bool,
}

impl Search {
    const PLACES: u8 = 13;

    fn new(ideal_yaw: f32, offset: Vec3) -> Self {
        let along_x = (offset.x.abs() > 10.0).then_some(if offset.x > 0.0 { 0.0 } else { 180.0 });
        let along_y = (offset.y.abs() > 10.0).then_some(if offset.y > 0.0 { 90.0 } else { 270.0 });
        let diagonal = along_x.and(along_y).map(|_| match (offset.x > 0.0, offset.y > 0.0) {
            (true, true) => 45.0,
            (true, false) => 315.0,
            (false, true) => 135.0,
            // Quirk: not 225.
            (false, false) => 215.0,
        });
        Self {
            old: wrapped(((ideal_yaw / 45.0) as i32).wrapping_mul(45) as f32),
            diagonal,
            axes: [along_x, along_y],
            // Quirk: the distances are compared as integers.
            further_along_y: (offset.y as i32).unsigned_abs() > (offset.x as i32).unsigned_abs(),
            leftwards: false,
        }
    }

    /// The yaw at `place`, if it has one. Places are asked for in order, and once each.
    fn direction(&mut self, place: u8, dice: &mut impl Dice) -> Option<f32> {
        if place == 1 && (dice.roll() & 1 != 0 || self.further_along_y) {
            self.axes.reverse();
        } else if place == 4 {
            self.leftwards = dice.roll() & 1 != 0;
        }
        let back = wrapped(self.old - 180.0);
        let yaw = match place {
            0 => self.diagonal,
            1 | 2 => self.axes[usize::from(place - 1)],
            3 => return Some(self.old),
            4..12 => Some(45.0 * f32::from(if self.leftwards { place - 4 } else { 11 - place })),
            _ => return Some(back),
        };
        yaw.filter(|&yaw| yaw != back)
    }
}

/// A monster's step towards a goal, in the first direction that is open: QuakeC's `movetogoal`.
#[derive(Clone, Copy, Debug)]
pub struct Chase<D> {
    stage: Stage,
    goal: Goal,
    distance: f32,
    dice: D,
    search: Search,
}

impl<D: Dice> Chase<D> {
    /// A step of `distance`. It rolls `dice` up to three times.
    pub fn new(goal: Goal, distance: f32, dice: D) -> Self {
        Self { stage: Stage::Begin, goal, distance, dice, search: Search::default() }
    }

    fn has_arrived(&self, monster: &Entity, server: &impl Server) -> bool {
        let (own, goal) = (server.reach(monster.body).grown(self.distance), self.goal.reach);
        self.goal.enemy_height.is_some()
            && (0..3).all(|axis| goal.min[axis] <= own.max[axis] && goal.max[axis] >= own.min[axis])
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

impl<D: Dice> Motion<Entity> for Chase<D> {
    fn resume(&mut self, monster: &mut Entity, server: &impl Server) -> Option<Event> {
        loop {
            self.stage = match self.stage {
                Stage::Begin if !monster.can_step() || self.has_arrived(monster, server) => Stage::Done,
                // One time in four, it looks for a better direction even if the old one is open.
                Stage::Begin if self.dice.roll() & 3 == 1 => Stage::Plan,
                Stage::Begin => return Some(self.attempt(monster, monster.ideal_yaw, Stage::Plan, server)),
                Stage::Plan => {
                    self.search = Search::new(monster.ideal_yaw, self.goal.origin - monster.origin);
                    Stage::Try(0)
                }
                Stage::Try(Search::PLACES) => {
                    monster.ideal_yaw = self.search.old;
                    monster.partial_ground |= !monster.has_footing(server);
                    Stage::Done
                }
                Stage::Try(place) => match self.search.direction(place, &mut self.dice) {
                    Some(yaw) => return Some(self.attempt(monster, yaw, Stage::Try(place + 1), server)),
                    None => Stage::Try(place + 1),
                },
                Stage::Done => return None,
            };
        }
    }
}
