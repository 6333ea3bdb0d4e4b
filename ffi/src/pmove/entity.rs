//! A NetQuake entity, and what it can do at once.

use quake_collision::{Contents, PLAYER_SIZE, Vec3};
use quake_pmove::netquake::{Entity, MoveType};

use super::server::{self, QuakeNqServer, QuakeNqSettings};
use crate::collision::body::{self, QuakeSolid};
use crate::collision::types::{QuakeBox, QuakeContents};
use crate::pointer::{borrow, borrow_mut, output};
use crate::status::{Failure, QuakeStatus, guard};

/// How a NetQuake entity moves: one of the `QUAKE_NQ_MOVE_*` values, which are QuakeC's.
pub type QuakeNqMoveType = u32;
/// Never.
pub const QUAKE_NQ_MOVE_NONE: QuakeNqMoveType = 0;
/// As a player on foot.
pub const QUAKE_NQ_MOVE_WALK: QuakeNqMoveType = 3;
/// As a monster: in steps, and falling when it has no ground.
pub const QUAKE_NQ_MOVE_STEP: QuakeNqMoveType = 4;
/// Without gravity.
pub const QUAKE_NQ_MOVE_FLY: QuakeNqMoveType = 5;
/// With gravity, until it meets a floor.
pub const QUAKE_NQ_MOVE_TOSS: QuakeNqMoveType = 6;
/// As a door or a lift.
pub const QUAKE_NQ_MOVE_PUSH: QuakeNqMoveType = 7;
/// Through everything.
pub const QUAKE_NQ_MOVE_NOCLIP: QuakeNqMoveType = 8;
/// Without gravity, and larger against monsters.
pub const QUAKE_NQ_MOVE_FLY_MISSILE: QuakeNqMoveType = 9;
/// With gravity, and bouncing.
pub const QUAKE_NQ_MOVE_BOUNCE: QuakeNqMoveType = 10;

/// The fields of an entity that physics reads and writes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeNqEntity {
    /// Its number in the world.
    pub body: u32,
    /// How it moves.
    pub move_type: QuakeNqMoveType,
    /// How it collides. What is neither box nor brush is stopped only by brushes.
    pub solid: QuakeSolid,
    /// Where it is.
    pub origin: [f32; 3],
    /// In units a second.
    pub velocity: [f32; 3],
    /// The model's.
    pub angles: [f32; 3],
    /// In degrees a second, for what is tossed.
    pub angular_velocity: [f32; 3],
    /// Its box around the origin.
    pub bounds: QuakeBox,
    /// A factor of the server's gravity. 0 means 1.
    pub gravity: f32,
    /// The last body that it stood on.
    pub ground: u32,
    /// For a player, how many of feet, waist and eyes are in liquid. For others, 1 in liquid and else the contents.
    pub water_level: i32,
    /// The liquid that it is in, or empty. It is 0 until it is first looked up.
    pub water_type: QuakeContents,
    /// The yaw that a monster is turning to.
    pub ideal_yaw: f32,
    /// The most degrees that it turns at a time.
    pub yaw_speed: f32,
    /// Flag: it stands on something.
    pub on_ground: u8,
    /// Flag: a monster that flies.
    pub flies: u8,
    /// Flag: a monster that swims.
    pub swims: u8,
    /// Flag: a monster that has lost part of its floor, and may step where it otherwise would not.
    pub partial_ground: u8,
}

#[inline]
pub(super) fn move_type(number: QuakeNqMoveType) -> Option<MoveType> {
    Some(match number {
        QUAKE_NQ_MOVE_NONE => MoveType::None,
        QUAKE_NQ_MOVE_WALK => MoveType::Walk,
        QUAKE_NQ_MOVE_STEP => MoveType::Step,
        QUAKE_NQ_MOVE_FLY => MoveType::Fly,
        QUAKE_NQ_MOVE_TOSS => MoveType::Toss,
        QUAKE_NQ_MOVE_PUSH => MoveType::Push,
        QUAKE_NQ_MOVE_NOCLIP => MoveType::Noclip,
        QUAKE_NQ_MOVE_FLY_MISSILE => MoveType::FlyMissile,
        QUAKE_NQ_MOVE_BOUNCE => MoveType::Bounce,
        _ => return None,
    })
}

impl QuakeNqEntity {
    /// The entity for the Rust interface, if `move_type` and `solid` are valid.
    #[inline(always)]
    pub fn to_entity(&self) -> Option<Entity> {
        Some(Entity {
            body: self.body,
            move_type: move_type(self.move_type)?,
            solidity: body::solidity(self.solid).ok()?,
            origin: self.origin.into(),
            velocity: self.velocity.into(),
            angles: self.angles.into(),
            angular_velocity: self.angular_velocity.into(),
            size: self.bounds.into(),
            gravity: self.gravity,
            on_ground: self.on_ground != 0,
            ground: self.ground,
            water_level: self.water_level,
            water_type: Contents(self.water_type),
            flies: self.flies != 0,
            swims: self.swims != 0,
            partial_ground: self.partial_ground != 0,
            ideal_yaw: self.ideal_yaw,
            yaw_speed: self.yaw_speed,
        })
    }

    /// Physics changes neither `move_type` nor `solid`, so those stay as the host wrote them.
    #[inline(always)]
    pub(super) fn store(&mut self, entity: &Entity) {
        *self = Self::of(entity, self.move_type, self.solid);
    }

    #[inline(always)]
    fn of(entity: &Entity, move_type: QuakeNqMoveType, solid: QuakeSolid) -> Self {
        Self {
            body: entity.body,
            move_type,
            solid,
            origin: entity.origin.into(),
            velocity: entity.velocity.into(),
            angles: entity.angles.into(),
            angular_velocity: entity.angular_velocity.into(),
            bounds: entity.size.into(),
            gravity: entity.gravity,
            ground: entity.ground,
            water_level: entity.water_level,
            water_type: entity.water_type.0,
            ideal_yaw: entity.ideal_yaw,
            yaw_speed: entity.yaw_speed,
            on_ground: entity.on_ground.into(),
            flies: entity.flies.into(),
            swims: entity.swims.into(),
            partial_ground: entity.partial_ground.into(),
        }
    }
}

impl From<Entity> for QuakeNqEntity {
    fn from(entity: Entity) -> Self {
        let number = (0..=QUAKE_NQ_MOVE_BOUNCE).find(|&number| move_type(number) == Some(entity.move_type));
        Self::of(&entity, number.unwrap_or(QUAKE_NQ_MOVE_NONE), body::solid(entity.solidity))
    }
}

pub(super) fn invalid_entity() -> Failure {
    Failure::argument("an entity's `move_type` or `solid` is not one of the documented values")
}

/// Changes a host's entity through the Rust interface.
#[inline]
pub(super) unsafe fn change<T>(entity: *mut QuakeNqEntity, work: impl FnOnce(&mut Entity) -> T) -> Result<T, Failure> {
    // SAFETY: the caller promises an entity, or NULL.
    let stored = unsafe { borrow_mut(entity, "entity")? };
    let Some(entity) = &mut stored.to_entity() else { return Err(invalid_entity()) };
    let result = work(entity);
    stored.store(entity);
    Ok(result)
}

/// A solid box of a player's size that never moves, with no number yet.
#[unsafe(no_mangle)]
pub extern "C" fn quake_nq_entity_default() -> QuakeNqEntity {
    Entity::new(0, MoveType::None, Vec3::ZERO, PLAYER_SIZE).into()
}

/// Holds the velocity to `max_velocity`, and zeroes what is not finite in it and in the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_entity_limit_velocity(
    entity: *mut QuakeNqEntity,
    settings: *const QuakeNqSettings,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let settings = server::settings(settings)?;
        change(entity, |entity| entity.limit_velocity(&settings))
    })
}

/// Looks up the liquid at the origin of what is not a player. `splash` gets whether it has just gone in or out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_entity_update_water(
    entity: *mut QuakeNqEntity,
    server: *const QuakeNqServer,
    splash: *mut u32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (splash, server) = (output(splash, "splash")?, server::server(server)?);
        splash.write(change(entity, |entity| entity.update_water(&server))?.into());
        Ok(())
    })
}

/// Turns a monster towards `ideal_yaw` by at most `yaw_speed`: QuakeC's `ChangeYaw`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_entity_turn(entity: *mut QuakeNqEntity) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { change(entity, Entity::turn) })
}

/// Whether no corner of a monster hangs over more than a step: QuakeC's `checkbottom`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_entity_has_footing(
    entity: *const QuakeNqEntity,
    server: *const QuakeNqServer,
    out: *mut u32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let entity = borrow(entity, "entity")?.to_entity().ok_or_else(invalid_entity)?;
        output(out, "out")?.write(entity.has_footing(&server::server(server)?).into());
        Ok(())
    })
}

/// Takes a monster's step of `distance` along `yaw` if it can: QuakeC's `walkmove`. If `moved` gets true, the host
/// links it, touching triggers. A flyer or swimmer also rises or sinks towards `enemy_height`, which points to the z
/// of its enemy's origin or is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_entity_step(
    entity: *mut QuakeNqEntity,
    yaw: f32,
    distance: f32,
    enemy_height: *const f32,
    server: *const QuakeNqServer,
    moved: *mut u32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (moved, server) = (output(moved, "moved")?, server::server(server)?);
        let enemy_height = (!enemy_height.is_null()).then(|| enemy_height.read_unaligned());
        moved.write(change(entity, |entity| entity.step(yaw, distance, enemy_height, &server))?.into());
        Ok(())
    })
}
