//! NetQuake's player: in one call, and stage by stage.

use quake_collision::Vec3;
use quake_pmove::netquake::{Clock, Command, Motion, Player};

use super::entity::{QuakeNqEntity, invalid_entity};
use super::motion::{self, AnyMotion, QuakeNqEvent, QuakeNqMotion};
use super::server::{self, QuakeNqServer, QuakeNqSettings};
use crate::collision::world::QuakeCollisionWorld;
use crate::pointer::{borrow, borrow_mut, output, outputs};
use crate::status::{Failure, QUAKE_ERROR_NOT_FOUND, QuakeStatus, guard};

/// What a NetQuake player does in a frame, and when.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeNqCommand {
    /// The server's time when the frame begins.
    pub time: f64,
    /// How long the frame lasts.
    pub dt: f64,
    /// Where the player looks.
    pub angles: [f32; 3],
    /// The speed wished for, forwards, in units a second.
    pub forward: f32,
    /// To the right.
    pub side: f32,
    /// Upwards, when swimming or flying.
    pub up: f32,
    /// Flag: the jump button is down.
    pub jump: u32,
    /// Flag: the game has turned the player, so the model does not follow the view in this frame.
    pub fix_angle: u32,
}

/// All that one NetQuake frame hands to the next.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeNqPlayer {
    /// What every entity has.
    pub entity: QuakeNqEntity,
    /// The last place where the player was not stuck.
    pub old_origin: [f32; 3],
    /// The kick of a weapon, added to the view.
    pub punch: [f32; 3],
    /// The velocity of a leap out of water.
    pub move_dir: [f32; 3],
    /// The height of the eyes above the origin.
    pub eye_height: f32,
    /// Until this time the player cannot walk backwards, and a leap out of water lasts.
    pub teleport_time: f32,
    /// Until this time the player is held still.
    pub pause_time: f32,
    /// Flag: the button has been up since the last jump.
    pub jump_released: u8,
    /// Flag: the player is leaping out of water.
    pub water_jump: u8,
    /// Flag: the player does not steer or jump.
    pub dead: u8,
}

impl QuakeNqPlayer {
    /// The player for the Rust interface, if the entity is valid.
    #[inline(always)]
    pub fn to_player(&self) -> Option<Player> {
        Some(Player {
            entity: self.entity.to_entity()?,
            old_origin: self.old_origin.into(),
            punch: self.punch.into(),
            eye_height: self.eye_height,
            jump_released: self.jump_released != 0,
            water_jump: self.water_jump != 0,
            move_dir: self.move_dir.into(),
            teleport_time: self.teleport_time,
            pause_time: self.pause_time,
            dead: self.dead != 0,
        })
    }

    /// Takes over all but the entity's kinds, which no move changes.
    #[inline(always)]
    fn store(&mut self, player: &Player) {
        self.entity.store(&player.entity);
        (self.old_origin, self.punch, self.move_dir) =
            (player.old_origin.into(), player.punch.into(), player.move_dir.into());
        (self.eye_height, self.teleport_time, self.pause_time) =
            (player.eye_height, player.teleport_time, player.pause_time);
        (self.jump_released, self.water_jump, self.dead) =
            (player.jump_released.into(), player.water_jump.into(), player.dead.into());
    }
}

impl From<Player> for QuakeNqPlayer {
    fn from(player: Player) -> Self {
        let mut stored = Self { entity: player.entity.into(), ..Self::default() };
        stored.store(&player);
        stored
    }
}

#[inline]
unsafe fn command(command: *const QuakeNqCommand) -> Result<(Command, Clock), Failure> {
    // SAFETY: the caller promises a command, or NULL.
    let QuakeNqCommand { time, dt, angles, forward, side, up, jump, fix_angle } =
        *unsafe { borrow(command, "command")? };
    let (angles, jump, fix_angle) = (angles.into(), jump != 0, fix_angle != 0);
    Ok((Command { angles, forward, side, up, jump, fix_angle }, Clock { time, dt }))
}

/// Changes a host's player through the Rust interface.
#[inline]
unsafe fn change<T>(player: *mut QuakeNqPlayer, work: impl FnOnce(&mut Player) -> T) -> Result<T, Failure> {
    // SAFETY: the caller promises a player, or NULL.
    let stored = unsafe { borrow_mut(player, "player")? };
    // Converted in place: moving it out of the option would copy it.
    let Some(player) = &mut stored.to_player() else { return Err(invalid_entity()) };
    let result = work(player);
    stored.store(player);
    Ok(result)
}

/// A walking player at rest. Set `entity.body`, `entity.origin` and `old_origin`.
#[unsafe(no_mangle)]
pub extern "C" fn quake_nq_player_default() -> QuakeNqPlayer {
    Player::new(1, Vec3::ZERO).into()
}

/// Runs every stage of a frame, and links the player's body, which must be in the world. It writes up to `capacity`
/// of the impacts and triggers, in order; `count` gets how many there were. To react to each as it happens, call the
/// stages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_player_run(
    player: *mut QuakeNqPlayer,
    command: *const QuakeNqCommand,
    settings: *const QuakeNqSettings,
    world: *mut QuakeCollisionWorld,
    events: *mut QuakeNqEvent,
    capacity: usize,
    count: *mut usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let ((command, clock), settings) = (self::command(command)?, server::settings(settings)?);
        let (world, count) = (&mut borrow_mut(world, "world")?.0, output(count, "count")?);
        let events = outputs(events, capacity, "events")?;
        if world.body_mut(borrow(player, "player")?.entity.body).is_none() {
            return Err(Failure::new(QUAKE_ERROR_NOT_FOUND, "the player's body is not in the world"));
        }
        let mut seen = 0;
        change(player, |player| {
            player.run(&command, &settings, clock, world, |event, _, _| {
                if let Some(place) = events.get_mut(seen) {
                    place.write(Some(event).into());
                }
                seen += 1;
            });
        })?;
        count.write(seen);
        Ok(())
    })
}

/// The first stage: turns the model, and applies friction and acceleration, as id's `SV_ClientThink` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_player_steer(
    player: *mut QuakeNqPlayer,
    command: *const QuakeNqCommand,
    settings: *const QuakeNqSettings,
    server: *const QuakeNqServer,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let ((command, clock), settings) = (self::command(command)?, server::settings(settings)?);
        let server = server::server(server)?;
        change(player, |player| player.steer(&command, &settings, clock, &server))
    })
}

/// The second stage: drag in liquids, the leap out of them, and jumping, as QuakeC 1.01's `PlayerPreThink` does them.
/// A host that runs QuakeC leaves this out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_player_apply_rules(
    player: *mut QuakeNqPlayer,
    command: *const QuakeNqCommand,
    server: *const QuakeNqServer,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let ((command, clock), server) = (self::command(command)?, server::server(server)?);
        change(player, |player| player.apply_rules(&command, clock, &server))
    })
}

/// The third stage: for a walker, finds the water, applies gravity and frees a player who is stuck. `out` gets the
/// fourth, for `quake_nq_player_resume`. Call `quake_nq_entity_limit_velocity` first; id's server lets the player think
/// in between.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_player_prepare(
    player: *mut QuakeNqPlayer,
    command: *const QuakeNqCommand,
    settings: *const QuakeNqSettings,
    server: *const QuakeNqServer,
    out: *mut QuakeNqMotion,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let ((command, clock), settings) = (self::command(command)?, server::settings(settings)?);
        let (server, out) = (server::server(server)?, output(out, "out")?);
        let prepared = change(player, |player| player.prepare(&command, &settings, clock, &server))?;
        motion::begin(out, AnyMotion::Player(prepared));
        Ok(())
    })
}

/// Goes on with a player's move, to its next event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_player_resume(
    player: *mut QuakeNqPlayer,
    motion: *mut QuakeNqMotion,
    server: *const QuakeNqServer,
    out: *mut QuakeNqEvent,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        motion::resume(motion, server, out, |motion, server| match motion {
            AnyMotion::Player(motion) => change(player, |player| motion.resume(player, server)),
            _ => Err(motion::wrong_kind()),
        })
    }
}
