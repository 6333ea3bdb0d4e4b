//! What moves by its velocity alone: grenades, gibs, rockets, and monsters that fall.

use quake_math::Vec3;

use super::motion::{Shove, Slide};
use super::{Entity, Event, Motion, MoveType, Server, Settings};
use crate::physics::{clip, is_floor};

#[derive(Clone, Copy, Debug)]
enum Stage {
    Begin(MoveType),
    Flying(Shove),
    Falling { slide: Slide, fast: bool },
    Fallen { fast: bool },
    Done,
}

/// One frame of an entity that is not a player or a pusher, by its [`MoveType`].
///
/// What is tossed, bounces or flies moves in a straight line. A monster without ground falls and slides; after it has
/// thought, id's server also calls [`Entity::update_water`].
#[derive(Clone, Copy, Debug)]
pub struct Toss {
    stage: Stage,
    settings: Settings,
    dt: f64,
}

impl Toss {
    /// A frame of `dt` seconds. `move_type` picks the kind of move: id's server goes by what the entity had before it
    /// thought, so a grenade still falls in the frame in which it has become an explosion.
    pub fn new(move_type: MoveType, settings: &Settings, dt: f64) -> Self {
        Self { stage: Stage::Begin(move_type), settings: *settings, dt }
    }

    fn begin(&mut self, move_type: MoveType, entity: &mut Entity, server: &impl Server) -> Option<Event> {
        let dt = self.dt as f32;
        self.stage = Stage::Done;
        match move_type {
            MoveType::Noclip => {
                entity.angles += entity.angular_velocity * dt;
                entity.origin += entity.velocity * dt;
                return Some(entity.link(false));
            }
            _ if entity.on_ground => {}
            MoveType::Step if !entity.flies && !entity.swims => {
                let fast = f64::from(entity.velocity.z) < f64::from(self.settings.gravity) * -0.1;
                entity.fall(&self.settings, self.dt);
                entity.limit_velocity(&self.settings);
                let mut slide = Slide::default();
                slide.begin(entity, dt);
                self.stage = Stage::Falling { slide, fast };
            }
            MoveType::Toss | MoveType::Bounce | MoveType::Fly | MoveType::FlyMissile => {
                entity.limit_velocity(&self.settings);
                if !matches!(entity.move_type, MoveType::Fly | MoveType::FlyMissile) {
                    entity.fall(&self.settings, self.dt);
                }
                entity.angles += entity.angular_velocity * dt;
                self.stage = Stage::Flying(Shove::new(entity, server, entity.velocity * dt, None));
            }
            _ => {}
        }
        self.resume(entity, server)
    }
}

impl Motion<Entity> for Toss {
    fn resume(&mut self, entity: &mut Entity, server: &impl Server) -> Option<Event> {
        let body = entity.body;
        match &mut self.stage {
            &mut Stage::Begin(move_type) => self.begin(move_type, entity, server),
            Stage::Flying(shove) => {
                let (event, shove) = (shove.resume(entity), *shove);
                event.or_else(|| {
                    self.stage = Stage::Done;
                    // Quirk: liquid is noticed only in a frame that hits something.
                    (!shove.completed && rebound(entity, &shove, server)).then_some(Event::Splash { body })
                })
            }
            Stage::Falling { slide, fast } => {
                let fast = *fast;
                slide.resume(entity, server).or_else(|| {
                    self.stage = Stage::Fallen { fast };
                    Some(entity.link(true))
                })
            }
            &mut Stage::Fallen { fast } => {
                self.stage = Stage::Done;
                (fast && entity.on_ground).then_some(Event::Thud { body })
            }
            Stage::Done => None,
        }
    }
}

/// Bounces off what was hit, or comes to rest on it. Says whether the entity has gone into or out of liquid.
fn rebound(entity: &mut Entity, shove: &Shove, server: &impl Server) -> bool {
    let bounces = entity.move_type == MoveType::Bounce;
    entity.velocity = clip(entity.velocity, shove.normal, if bounces { 1.5 } else { 1.0 });
    if is_floor(shove.normal) && (!bounces || entity.velocity.z < 60.0) {
        (entity.on_ground, entity.ground) = (true, shove.hit.unwrap_or_default());
        (entity.velocity, entity.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
    }
    entity.update_water(server)
}
