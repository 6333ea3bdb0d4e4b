//! A way through a level that crosses no wall: from the player's start to the nearest new entity in sight, and so on,
//! and back out of dead ends. It takes no notice of gravity or doors.

use quake_collision::{CollisionMap, Segment};
use quake_formats::entities::Entities;
use quake_math::{Axes, Vec3};

/// Places this near to one that has been reached are not worth a visit.
const NEAR: f32 = 128.0;
/// The share of a turn that is made in one step, so that sounds do not jump from ear to ear.
const TURN: f32 = 0.08;

pub struct Walk<'a> {
    map: &'a CollisionMap,
    unvisited: Vec<Vec3>,
    /// The way back to the start.
    trail: Vec<Vec3>,
    position: Vec3,
    goal: Vec3,
    right: Vec3,
}

impl<'a> Walk<'a> {
    /// `None` if no entity has a place.
    pub fn new(map: &'a CollisionMap, entities: &Entities<'_>) -> Option<Self> {
        let placed = || entities.0.iter().filter(|entity| entity.vector("origin").is_some_and(Vec3::is_finite));
        let of_class = |class: &[u8]| placed().find(|entity| entity.classname() == class);
        let start = of_class(b"info_player_start").or(of_class(b"info_player_deathmatch")).or(placed().next())?;
        Some(Self {
            map,
            unvisited: placed().map(|entity| entity.origin()).collect(),
            trail: Vec::new(),
            position: start.origin(),
            goal: start.origin(),
            right: Axes::from_angles(start.angles()).right,
        })
    }

    /// Moves on by at most `distance`, and returns the position and the direction of the right ear.
    pub fn advance(&mut self, distance: f32) -> (Vec3, Vec3) {
        let (direction, left) = (self.goal - self.position).direction_and_length();
        if left > distance {
            self.position += direction * distance;
            self.right = (self.right + Vec3::new(direction.y, -direction.x, 0.0) * TURN).normalized();
        } else {
            self.position = self.goal;
            self.choose_goal();
        }
        (self.position, self.right)
    }

    fn choose_goal(&mut self) {
        let here = self.position;
        let distance = |place: &Vec3| (*place - here).length();
        self.unvisited.retain(|place| distance(place) > NEAR);
        self.unvisited.sort_by(|first, second| distance(first).total_cmp(&distance(second)));
        let is_in_sight = |&&place: &&Vec3| {
            let trace = self.map.world().hulls()[0].trace(Segment::new(here, place));
            trace.fraction == 1.0 && !trace.all_solid
        };
        if let Some(&next) = self.unvisited.iter().find(is_in_sight) {
            self.trail.push(here);
            self.goal = next;
        } else if let Some(back) = self.trail.pop() {
            self.goal = back;
        } else {
            self.unvisited.clear();
        }
    }
}
