//! mvdsv's player.

use quake_pmove::mvdsv::{self, MoveType, Settings, State};
use quake_pmove::quakeworld::{Command, Outcome, Surroundings};

use super::quakeworld::{QuakeQwCommand, QuakeQwOutcome, QuakeQwSettings, Runner, run};
use super::surroundings::QuakeQwScene;
use crate::status::{Failure, QuakeStatus};

/// How an mvdsv player moves: one of the `QUAKE_MVDSV_*` values, which are mvdsv's `pmtype_t`.
pub type QuakeMvdsvMoveType = u32;
/// Walks, jumps and swims.
pub const QUAKE_MVDSV_NORMAL: QuakeMvdsvMoveType = 0;
/// As id's spectator, who stalls at full speed.
pub const QUAKE_MVDSV_OLD_SPECTATOR: QuakeMvdsvMoveType = 1;
/// Flies through everything.
pub const QUAKE_MVDSV_SPECTATOR: QuakeMvdsvMoveType = 2;
/// Falls, but cannot accelerate or jump.
pub const QUAKE_MVDSV_DEAD: QuakeMvdsvMoveType = 3;
/// Flies, and is stopped by walls.
pub const QUAKE_MVDSV_FLY: QuakeMvdsvMoveType = 4;
/// Does not move.
pub const QUAKE_MVDSV_NONE: QuakeMvdsvMoveType = 5;
/// Does not move, and the server also sets the view.
pub const QUAKE_MVDSV_LOCK: QuakeMvdsvMoveType = 6;

/// All that one mvdsv command hands to the next. Zeros and an origin are a player at rest.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeMvdsvState {
    /// The middle of the box, 24 above the feet.
    pub origin: [f32; 3],
    /// In units a second.
    pub velocity: [f32; 3],
    /// The last command's angles.
    pub angles: [f32; 3],
    /// The seconds left of a leap out of water.
    pub water_jump_time: f32,
    /// How the player moves.
    pub move_type: QuakeMvdsvMoveType,
    /// The milliseconds since a jump, for up to 50, in which a held button jumps again. mvdsv's server zeroes it
    /// before each command.
    pub jump_msec: u32,
    /// Flag: jump must be released before the next jump.
    pub jump_held: u8,
    /// Flag: the player stands on something.
    pub on_ground: u8,
}

impl QuakeMvdsvState {
    /// The state for the Rust interface, if `move_type` is valid.
    #[inline]
    pub fn to_state(&self) -> Option<State> {
        use MoveType::{Dead, Fly, Lock, Normal, OldSpectator, Spectator};
        Some(State {
            origin: self.origin.into(),
            velocity: self.velocity.into(),
            angles: self.angles.into(),
            jump_held: self.jump_held != 0,
            jump_msec: self.jump_msec,
            water_jump_time: self.water_jump_time,
            on_ground: self.on_ground != 0,
            move_type: *[Normal, OldSpectator, Spectator, Dead, Fly, MoveType::None, Lock]
                .get(self.move_type as usize)?,
        })
    }
}

impl From<State> for QuakeMvdsvState {
    #[inline]
    fn from(state: State) -> Self {
        Self {
            origin: state.origin.into(),
            velocity: state.velocity.into(),
            angles: state.angles.into(),
            water_jump_time: state.water_jump_time,
            move_type: state.move_type as u32,
            jump_msec: state.jump_msec,
            jump_held: state.jump_held.into(),
            on_ground: state.on_ground.into(),
        }
    }
}

impl From<&QuakeQwSettings> for Settings {
    #[inline]
    fn from(settings: &QuakeQwSettings) -> Self {
        Self {
            base: settings.into(),
            bunnyspeedcap: settings.bunnyspeedcap,
            ktjump: settings.ktjump,
            slidefix: settings.slidefix != 0,
            airstep: settings.airstep != 0,
            pground: settings.pground != 0,
            rampjump: settings.rampjump != 0,
        }
    }
}

impl From<Settings> for QuakeQwSettings {
    fn from(settings @ Settings { base, .. }: Settings) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            gravity: base.gravity,
            entity_gravity: base.entity_gravity,
            stop_speed: base.stop_speed,
            max_speed: base.max_speed,
            spectator_max_speed: base.spectator_max_speed,
            accelerate: base.accelerate,
            water_accelerate: base.water_accelerate,
            friction: base.friction,
            water_friction: base.water_friction,
            bunnyspeedcap: settings.bunnyspeedcap,
            ktjump: settings.ktjump,
            slidefix: settings.slidefix.into(),
            airstep: settings.airstep.into(),
            pground: settings.pground.into(),
            rampjump: settings.rampjump.into(),
            reserved: [0; 8],
        }
    }
}

impl Runner for QuakeMvdsvState {
    #[inline]
    fn run(
        &mut self,
        command: &Command,
        settings: &QuakeQwSettings,
        world: &impl Surroundings,
    ) -> Result<Outcome, Failure> {
        let unknown = || Failure::argument("`move_type` is not one of the QUAKE_MVDSV_* values");
        let mut state = self.to_state().ok_or_else(unknown)?;
        let outcome = mvdsv::run(&mut state, command, &settings.into(), world);
        *self = state.into();
        Ok(outcome)
    }
}

/// Runs one command as mvdsv and ezQuake do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mvdsv_state_run(
    state: *mut QuakeMvdsvState,
    command: *const QuakeQwCommand,
    settings: *const QuakeQwSettings,
    scene: *const QuakeQwScene,
    out: *mut QuakeQwOutcome,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { run(state, command, settings, scene, out) }
}
