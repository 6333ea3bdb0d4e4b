//! id's QuakeWorld player, and the types that mvdsv's shares with it.

use quake_pmove::quakeworld::{self, Command, Outcome, Settings, State, Surroundings};

use super::surroundings::QuakeQwScene;
use crate::collision::types::{QuakeContents, number};
use crate::pointer::{borrow, borrow_mut, descriptor, output};
use crate::status::{Failure, QuakeStatus, guard};

/// The bit of `QuakeQwCommand.buttons` that jumps and swims up.
pub const QUAKE_QW_BUTTON_JUMP: u8 = 2;

/// The most bodies that one command can touch.
pub const QUAKE_QW_MAX_TOUCHES: usize = 10;

/// A descriptor: the server's settings. Speeds are in units a second.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQwSettings {
    /// The size of this struct.
    pub size: u32,
    /// Downward acceleration: 800.
    pub gravity: f32,
    /// A factor of `gravity` for this player: 1.
    pub entity_gravity: f32,
    /// Below this speed, ground friction is as strong as at it: 100.
    pub stop_speed: f32,
    /// The most that a player can wish for: 320.
    pub max_speed: f32,
    /// The same for a spectator: 500.
    pub spectator_max_speed: f32,
    /// The share of the wished speed that is gained in a second, on the ground and in the air: 10.
    pub accelerate: f32,
    /// The same when swimming: 10.
    pub water_accelerate: f32,
    /// The share of speed that is lost in a second on the ground: 4.
    pub friction: f32,
    /// The same for each level of water: 4.
    pub water_friction: f32,
    /// For mvdsv only. If positive, air control cannot raise the speed above this many times `max_speed`: 0.
    pub bunnyspeedcap: f32,
    /// For mvdsv only. How far, from 0 to 1, a jump that starts downhill is made up to a full one: 1.
    pub ktjump: f32,
    /// For mvdsv only. Flag: gravity also acts on the ground, so that a player follows ramps down.
    pub slidefix: u32,
    /// For mvdsv only. Flag: steps can be climbed in the air.
    pub airstep: u32,
    /// For mvdsv only. Flag: a player lands only by running into a floor.
    pub pground: u32,
    /// For mvdsv only. Flag: a player who runs up a ramp stays on it at higher speeds, and can jump from it.
    pub rampjump: u32,
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

/// What a player does for a moment.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQwCommand {
    /// Where the player looks.
    pub angles: [f32; 3],
    /// The speed wished for, forwards, in units a second.
    pub forward: f32,
    /// To the right.
    pub side: f32,
    /// Upwards, when swimming or flying.
    pub up: f32,
    /// For how many milliseconds. It is never split: id's server and client split those above 50 themselves.
    pub msec: u8,
    /// See `QUAKE_QW_BUTTON_JUMP`.
    pub buttons: u8,
}

/// All that one QuakeWorld command hands to the next. Zeros and an origin are a player at rest.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQwState {
    /// The middle of the box, 24 above the feet.
    pub origin: [f32; 3],
    /// In units a second.
    pub velocity: [f32; 3],
    /// The angles that the next command steers by. Set them to that command's, as id's server and client do.
    /// Afterwards they are the command's, except for a spectator.
    pub angles: [f32; 3],
    /// The seconds left of a leap out of water.
    pub water_jump_time: f32,
    /// Holds `QUAKE_QW_BUTTON_JUMP` while a jump must be released before the next.
    pub old_buttons: u8,
    /// Flag: the player cannot accelerate or jump.
    pub dead: u8,
    /// Flag: the player flies through everything.
    pub spectator: u8,
}

/// What a command found. None of it is needed for the next command.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQwOutcome {
    /// The body that the player stands on, or `QUAKE_NONE`.
    pub ground: i32,
    /// How many of feet, waist and eyes are in liquid.
    pub water_level: u32,
    /// What the feet are in, or empty.
    pub water_type: QuakeContents,
    /// What the first slide ran into: 1 for a floor, plus 2 for a wall, plus 4 for anything else.
    pub blocked: u32,
    /// How many of `touches` count.
    pub touch_count: u32,
    /// The bodies touched, in order. QuakeWorld can list one twice, and mvdsv cannot.
    pub touches: [u32; QUAKE_QW_MAX_TOUCHES],
}

impl From<&QuakeQwSettings> for Settings {
    #[inline]
    fn from(settings: &QuakeQwSettings) -> Self {
        Self {
            gravity: settings.gravity,
            entity_gravity: settings.entity_gravity,
            stop_speed: settings.stop_speed,
            max_speed: settings.max_speed,
            spectator_max_speed: settings.spectator_max_speed,
            accelerate: settings.accelerate,
            water_accelerate: settings.water_accelerate,
            friction: settings.friction,
            water_friction: settings.water_friction,
        }
    }
}

impl From<&QuakeQwCommand> for Command {
    #[inline]
    fn from(&QuakeQwCommand { angles, forward, side, up, msec, buttons }: &QuakeQwCommand) -> Self {
        Self { msec, buttons, angles: angles.into(), forward, side, up }
    }
}

impl From<Command> for QuakeQwCommand {
    fn from(Command { msec, buttons, angles, forward, side, up }: Command) -> Self {
        Self { angles: angles.into(), forward, side, up, msec, buttons }
    }
}

impl From<QuakeQwState> for State {
    #[inline]
    fn from(state: QuakeQwState) -> Self {
        Self {
            origin: state.origin.into(),
            velocity: state.velocity.into(),
            angles: state.angles.into(),
            old_buttons: state.old_buttons,
            water_jump_time: state.water_jump_time,
            dead: state.dead != 0,
            spectator: state.spectator != 0,
        }
    }
}

impl From<State> for QuakeQwState {
    #[inline]
    fn from(state: State) -> Self {
        Self {
            origin: state.origin.into(),
            velocity: state.velocity.into(),
            angles: state.angles.into(),
            water_jump_time: state.water_jump_time,
            old_buttons: state.old_buttons,
            dead: state.dead.into(),
            spectator: state.spectator.into(),
        }
    }
}

impl From<Outcome> for QuakeQwOutcome {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        Self {
            ground: number(outcome.ground),
            water_level: outcome.water_level.into(),
            water_type: outcome.water_type.0,
            blocked: outcome.blocked.bits().into(),
            touch_count: outcome.touches.len() as u32,
            touches: outcome.touches.padded(),
        }
    }
}

/// id's settings, with mvdsv's defaults for its own six.
#[unsafe(no_mangle)]
pub extern "C" fn quake_qw_settings_default() -> QuakeQwSettings {
    quake_pmove::mvdsv::Settings::default().into()
}

/// A player's state in one of the two games.
pub(super) trait Runner {
    fn run(
        &mut self,
        command: &Command,
        settings: &QuakeQwSettings,
        world: &impl Surroundings,
    ) -> Result<Outcome, Failure>;
}

impl Runner for QuakeQwState {
    #[inline]
    fn run(
        &mut self,
        command: &Command,
        settings: &QuakeQwSettings,
        world: &impl Surroundings,
    ) -> Result<Outcome, Failure> {
        let mut state = (*self).into();
        let outcome = quakeworld::run(&mut state, command, &settings.into(), world);
        *self = state.into();
        Ok(outcome)
    }
}

#[inline(always)]
pub(super) unsafe fn run(
    state: *mut impl Runner,
    command: *const QuakeQwCommand,
    settings: *const QuakeQwSettings,
    scene: *const QuakeQwScene,
    out: *mut QuakeQwOutcome,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (state, scene, out) = (borrow_mut(state, "state")?, borrow(scene, "scene")?, output(out, "out")?);
        let (command, settings) = (borrow(command, "command")?.into(), descriptor(settings, "settings")?);
        let outcome = if scene.host.is_null() {
            state.run(&command, settings, &scene.obstacles()?)
        } else {
            state.run(&command, settings, &scene.host()?)
        };
        out.write(outcome?.into());
        Ok(())
    })
}

/// Runs one command as id's QuakeWorld does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_qw_state_run(
    state: *mut QuakeQwState,
    command: *const QuakeQwCommand,
    settings: *const QuakeQwSettings,
    scene: *const QuakeQwScene,
    out: *mut QuakeQwOutcome,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { run(state, command, settings, scene, out) }
}
