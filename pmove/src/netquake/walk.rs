//! The player's move: a slide, and if that meets a wall, another one a step higher.

use quake_math::{Axes, Vec3};

use super::motion::{Shove, Slide};
use super::{Clock, Command, Entity, Event, Motion, MoveType, Player, Server, Settings, Toss};
use crate::Blocked;
use crate::physics::{self, STEP_HEIGHT, flat, is_floor};

/// The sideways shoves that are tried when a step gets nowhere.
const DODGES: [(f32, f32); 8] =
    [(2.0, 0.0), (0.0, 2.0), (-2.0, 0.0), (0.0, -2.0), (2.0, 2.0), (-2.0, 2.0), (2.0, -2.0), (-2.0, -2.0)];

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// The player was stuck, and has been put elsewhere.
    Freed,
    Begin(MoveType),
    Toss,
    Fly,
    Low,
    Up,
    High,
    Dodge(u8),
    Retry(u8),
    Down,
    Link,
    Done,
}

#[derive(Clone, Copy, Debug, Default)]
struct Snapshot {
    origin: Vec3,
    velocity: Vec3,
}

impl Snapshot {
    fn of(entity: &Entity) -> Self {
        Self { origin: entity.origin, velocity: entity.velocity }
    }
}

/// The last stage of a player's frame, from [`Player::prepare`].
#[derive(Clone, Copy, Debug)]
pub struct PlayerMove {
    stage: Stage,
    /// For a corpse.
    toss: Toss,
    dt: f64,
    view_angles: Vec3,
    may_step: bool,
    was_on_ground: bool,
    slide: Slide,
    shove: Shove,
    start: Snapshot,
    /// Where the slide without a step ended.
    low: Snapshot,
    dodged_from: Vec3,
    last_wall: Option<Vec3>,
}

impl Player {
    /// The third stage: for a walker, finds the water, applies gravity and frees a player who is stuck. What it
    /// returns is the fourth. Call [`Entity::limit_velocity`] first; id's server lets the player think in between.
    #[inline(always)]
    pub fn prepare(
        &mut self,
        command: &Command,
        settings: &Settings,
        clock: Clock,
        server: &impl Server,
    ) -> PlayerMove {
        let entity = &mut self.entity;
        let stage = match entity.move_type {
            MoveType::Walk => {
                let contents = |point| server.liquid(point);
                let (level, liquid) = physics::immersion(entity.origin, entity.size, self.eye_height, contents);
                (entity.water_level, entity.water_type) = (level.into(), liquid);
                if level < 2 && !self.water_jump {
                    entity.fall(settings, clock.dt);
                }
                if self.get_free(server) { Stage::Freed } else { Stage::Begin(MoveType::Walk) }
            }
            MoveType::Toss | MoveType::Bounce => Stage::Toss,
            other => Stage::Begin(other),
        };
        PlayerMove {
            stage,
            toss: Toss::new(self.entity.move_type, settings, clock.dt),
            dt: clock.dt,
            view_angles: command.angles,
            may_step: !settings.no_step,
            was_on_ground: false,
            slide: Slide::default(),
            shove: Shove::default(),
            start: Snapshot::default(),
            low: Snapshot::default(),
            dodged_from: Vec3::ZERO,
            last_wall: None,
        }
    }

    /// Says whether the player was stuck and has been moved.
    #[inline]
    fn get_free(&mut self, server: &impl Server) -> bool {
        let (entity, origin) = (&mut self.entity, self.old_origin);
        if !entity.is_stuck_at(server, entity.origin) {
            self.old_origin = entity.origin;
            return false;
        }
        let offset = |way: i32| Vec3::new((way / 3 % 3 - 1) as f32, (way % 3 - 1) as f32, (way / 9) as f32);
        let mut places = core::iter::once(origin).chain((0..9 * 18).map(|way| entity.origin + offset(way)));
        let free = places.find(|&place| !entity.is_stuck_at(server, place));
        entity.origin = free.unwrap_or(entity.origin);
        free.is_some()
    }
}

impl Motion<Player> for PlayerMove {
    #[inline(always)]
    fn resume(&mut self, player: &mut Player, server: &impl Server) -> Option<Event> {
        let entity = &mut player.entity;
        loop {
            let event = match self.stage {
                Stage::Freed => {
                    self.stage = Stage::Begin(MoveType::Walk);
                    Some(entity.link(true))
                }
                Stage::Begin(_) => None,
                Stage::Toss => self.toss.resume(entity, server),
                Stage::Fly | Stage::Low | Stage::High | Stage::Retry(_) => self.slide.resume(entity, server),
                Stage::Up | Stage::Dodge(_) | Stage::Down => self.shove.resume(entity),
                Stage::Link => {
                    self.stage = Stage::Done;
                    Some(entity.link(true))
                }
                Stage::Done => return None,
            };
            if event.is_some() {
                return event;
            }
            self.stage = self.next_stage(entity, player.water_jump, server);
        }
    }
}

impl PlayerMove {
    /// Begins what follows the stage that has just ended.
    #[inline(always)]
    fn next_stage(&mut self, entity: &mut Entity, water_jump: bool, server: &impl Server) -> Stage {
        let dt = self.dt as f32;
        match self.stage {
            Stage::Begin(MoveType::Walk) => {
                self.was_on_ground = core::mem::take(&mut entity.on_ground);
                self.start = Snapshot::of(entity);
                self.slide.begin(entity, dt);
                Stage::Low
            }
            Stage::Begin(MoveType::Fly) => {
                self.slide.begin(entity, dt);
                Stage::Fly
            }
            Stage::Begin(MoveType::Noclip) => {
                entity.origin += entity.velocity * dt;
                Stage::Link
            }
            Stage::Low if self.wants_step(entity) && !water_jump => {
                (self.low, self.last_wall) = (Snapshot::of(entity), self.slide.last_wall);
                entity.origin = self.start.origin;
                self.shove = Shove::new(entity, server, Vec3::new(0.0, 0.0, STEP_HEIGHT), None);
                Stage::Up
            }
            Stage::Up => self.slide_level(entity, dt, Stage::High),
            Stage::High => {
                self.last_wall = self.slide.last_wall.or(self.last_wall);
                let progress = (self.start.origin - entity.origin).map(f32::abs);
                if self.slide.blocked.is_empty() || !(progress.x < 1.0 / 32.0 && progress.y < 1.0 / 32.0) {
                    return self.come_down(entity, self.slide.blocked, server);
                }
                self.dodged_from = entity.origin;
                self.dodge(entity, 0, server)
            }
            Stage::Dodge(attempt) => self.slide_level(entity, 0.1, Stage::Retry(attempt)),
            Stage::Retry(attempt) => {
                let progress = (self.dodged_from - entity.origin).map(f32::abs);
                if progress.x > 4.0 || progress.y > 4.0 {
                    return self.come_down(entity, self.slide.blocked, server);
                }
                entity.origin = self.dodged_from;
                self.dodge(entity, attempt + 1, server)
            }
            // Quirk: a step that does end on a floor leaves `on_ground` as the slides set it.
            Stage::Down if !is_floor(self.shove.normal) => {
                (entity.origin, entity.velocity) = (self.low.origin, self.low.velocity);
                Stage::Link
            }
            _ => Stage::Link,
        }
    }

    #[inline]
    pub(super) fn wants_step(&self, entity: &Entity) -> bool {
        self.slide.blocked.contains(Blocked::WALL)
            && (self.was_on_ground || entity.water_level != 0)
            && entity.move_type == MoveType::Walk
            && self.may_step
    }

    fn slide_level(&mut self, entity: &mut Entity, time: f32, stage: Stage) -> Stage {
        entity.velocity = flat(self.start.velocity);
        self.slide.begin(entity, time);
        stage
    }

    fn dodge(&mut self, entity: &mut Entity, attempt: u8, server: &impl Server) -> Stage {
        let Some(&(x, y)) = DODGES.get(usize::from(attempt)) else {
            entity.velocity = Vec3::ZERO;
            return self.come_down(entity, Blocked::all(), server);
        };
        self.shove = Shove::new(entity, server, Vec3::new(x, y, 0.0), None);
        Stage::Dodge(attempt)
    }

    fn come_down(&mut self, entity: &mut Entity, blocked: Blocked, server: &impl Server) -> Stage {
        if let Some(wall) = self.last_wall.filter(|_| blocked.contains(Blocked::WALL)) {
            // The more squarely the player faces the wall, the more it brakes.
            let facing = wall.dot(Axes::from_angles(self.view_angles).forward) + 0.5;
            if facing < 0.0 {
                let along = entity.velocity - wall * wall.dot(entity.velocity);
                entity.velocity = Vec3 { z: entity.velocity.z, ..along * (1.0 + facing) };
            }
        }
        let drop = f64::from(-STEP_HEIGHT) + f64::from(self.start.velocity.z) * self.dt;
        self.shove = Shove::new(entity, server, Vec3::new(0.0, 0.0, drop as f32), None);
        Stage::Down
    }
}
