//! Player movement, over a scene or over the host's own traces.

use core::ffi::c_void;
use core::ptr::{NonNull, null_mut};

use quake_collision::quake2::{Contents, Impact, SurfaceFlags, Trace, Vicinity};
use quake_math::{Bounds, Vec3};
use quake_pmove::quake2::{Command, Flags, MAX_TOUCHES, Mode, Options, State, World, advance};

use super::scene::{Borrowed, QuakeQ2Scene};
use super::trace::QuakeQ2Trace;
use crate::pointer::{borrow, borrow_mut, descriptor, output};
use crate::status::{Failure, QUAKE_ERROR_POINTER, QuakeStatus, guard};

/// All that one command hands to the next. Laid out as the game's `pmove_state_t`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2Player {
    /// The game's `pmtype_t`: 0 normal, 1 spectator, 2 dead, 3 gib, 4 frozen.
    pub mode: i32,
    /// In eighths of a unit.
    pub origin: [i16; 3],
    /// In eighths of a unit a second.
    pub velocity: [i16; 3],
    /// The game's `PMF_*` bits: 1 ducked, 2 jump held, 4 on ground, 8 water jump, 16 landing, 32 teleported.
    /// The others are kept.
    pub flags: u8,
    /// What is left of a water jump, a landing or a teleport, in steps of 8 ms.
    pub timer: u8,
    /// In units a second squared. The game's is 800.
    pub gravity: i16,
    /// Added to a command's angles, in 65536ths of a turn.
    pub delta_angles: [i16; 3],
}

/// What a player asks for. Laid out as the game's `usercmd_t`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2Command {
    /// How long it lasts, in milliseconds.
    pub msec: u8,
    /// Not used by movement.
    pub buttons: u8,
    /// In 65536ths of a turn.
    pub angles: [i16; 3],
    /// The speed wished for forwards, in units a second.
    pub forward: i16,
    /// The speed wished for to the right.
    pub side: i16,
    /// The speed wished for upwards. From 10 it jumps, and below 0 it ducks.
    pub up: i16,
    /// Not used by movement.
    pub impulse: u8,
    /// Not used by movement.
    pub light_level: u8,
}

/// What the host decides about a command: 0, or `QUAKE_Q2_MOVE_*` bits.
pub type QuakeQ2MoveOptions = u32;
/// Steer in the air as in QuakeWorld: the server's `sv_airaccelerate` is not 0.
pub const QUAKE_Q2_MOVE_AIR_ACCELERATE: QuakeQ2MoveOptions = 1;
/// First nudge the player out of any wall: the state has been changed from outside since the last command.
pub const QUAKE_Q2_MOVE_SNAP_INITIAL: QuakeQ2MoveOptions = 2;

/// The most touches that a command can report.
pub const QUAKE_Q2_MAX_TOUCHES: usize = 10;
const _: () = assert!(QUAKE_Q2_MAX_TOUCHES == MAX_TOUCHES);

/// What a command found out, besides the new state: the results in the game's `pmove_t`. What it did not get to is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeQ2MoveReport {
    /// How many of `touches` are set.
    pub touch_count: u32,
    /// The host's names for what the player ran into or stood on, in order and with repeats.
    pub touches: [*mut c_void; QUAKE_Q2_MAX_TOUCHES],
    /// Where the player looks.
    pub view_angles: [f32; 3],
    /// The height of the eyes above the origin.
    pub view_height: f32,
    /// The least corner of the player's box.
    pub mins: [f32; 3],
    /// The greatest corner of the player's box.
    pub maxs: [f32; 3],
    /// The host's name for what the player stands on, or NULL.
    pub ground: *mut c_void,
    /// All the contents at the feet, if they are in liquid.
    pub water_type: u32,
    /// How deep the player is in liquid: 0 not at all, 1 to the feet, 2 to the waist, 3 to the eyes.
    pub water_level: u32,
}

/// The host's own collision. A descriptor. The callbacks run on the calling thread, in the game's order, and must
/// return. Each vector is three floats, borrowed for the callback alone.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2Host {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// Passed to the callbacks.
    pub context: *mut c_void,
    /// Sweeps a box against all that stops the player, and fills in `trace`. An `entity` of NULL is nothing.
    pub trace: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            start: *const f32,
            mins: *const f32,
            maxs: *const f32,
            end: *const f32,
            trace: *mut QuakeQ2Trace,
        ),
    >,
    /// Returns all the contents at a point.
    pub contents: Option<unsafe extern "C" fn(context: *mut c_void, point: *const f32) -> u32>,
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

/// A host whose callbacks are yet to be set.
#[unsafe(no_mangle)]
pub extern "C" fn quake_q2_host_default() -> QuakeQ2Host {
    QuakeQ2Host {
        size: size_of::<QuakeQ2Host>() as u32,
        context: null_mut(),
        trace: None,
        contents: None,
        reserved: [0; 8],
    }
}

/// A host whose callbacks C has vouched for.
struct Vouched<'a>(&'a QuakeQ2Host);

impl World for Vouched<'_> {
    type Entity = NonNull<c_void>;

    fn trace(&mut self, start: Vec3, end: Vec3, bounds: Bounds) -> (Impact, Option<Self::Entity>) {
        let mut trace = QuakeQ2Trace::from(Trace { end, ..Trace::default() });
        let [start, mins, maxs, end] = [start, bounds.min, bounds.max, end].map(Vec3::to_array);
        if let Some(callback) = self.0.trace {
            // SAFETY: the callback is C's, and gets what its comment promises.
            unsafe {
                callback(self.0.context, start.as_ptr(), mins.as_ptr(), maxs.as_ptr(), end.as_ptr(), &raw mut trace)
            };
        }
        // SAFETY: the callback leaves NULL or a surface.
        let surface = unsafe { trace.surface.as_ref() };
        let impact = Impact {
            fraction: trace.fraction,
            end: trace.end.into(),
            normal: trace.plane.normal.into(),
            contents: Contents::from_bits_retain(trace.contents),
            // Quirk: ground with no surface at all has no friction.
            surface_flags: surface.map_or(SurfaceFlags::SLICK, |surface| SurfaceFlags::from_bits_retain(surface.flags)),
            start_solid: trace.start_solid != 0,
            all_solid: trace.all_solid != 0,
        };
        (impact, NonNull::new(trace.entity))
    }

    fn contents(&mut self, point: Vec3) -> Contents {
        // SAFETY: the callback is C's, and gets what its comment promises.
        let bits = self.0.contents.map_or(0, |callback| unsafe { callback(self.0.context, point.to_array().as_ptr()) });
        Contents::from_bits_retain(bits)
    }
}

#[inline(always)]
unsafe fn run<W: World>(
    player: *mut QuakeQ2Player,
    command: *const QuakeQ2Command,
    options: QuakeQ2MoveOptions,
    world: &mut W,
    name: impl Fn(W::Entity) -> *mut c_void,
    report: *mut QuakeQ2MoveReport,
) -> Result<(), Failure> {
    // SAFETY: the caller passes on C's promises. The inputs are copied, since callbacks may look at them.
    let (before, &QuakeQ2Command { msec, angles, forward, side, up, .. }, _) =
        unsafe { (*borrow_mut(player, "player")?, borrow(command, "command")?, output(report, "report")?) };
    let QuakeQ2Player { mode, origin, velocity, flags, timer, gravity, delta_angles } = before;
    let mode = [Mode::Normal, Mode::Spectator, Mode::Dead, Mode::Gib, Mode::Frozen].get(mode as usize);
    let &mode = mode.ok_or_else(|| Failure::argument("`mode` is not from 0 to 4"))?;
    if options & !(QUAKE_Q2_MOVE_AIR_ACCELERATE | QUAKE_Q2_MOVE_SNAP_INITIAL) != 0 {
        return Err(Failure::argument("`options` has an unknown bit"));
    }
    let options = Options {
        air_accelerate: options & QUAKE_Q2_MOVE_AIR_ACCELERATE != 0,
        snap_initial: options & QUAKE_Q2_MOVE_SNAP_INITIAL != 0,
    };

    let mut state =
        State { mode, origin, velocity, flags: Flags::from_bits_retain(flags), timer, gravity, delta_angles };
    let found = advance(world, &mut state, &Command { msec, angles, forward, side, up }, options);

    let mut written = QuakeQ2MoveReport {
        view_angles: found.view_angles.into(),
        view_height: found.view_height,
        mins: found.bounds.min.into(),
        maxs: found.bounds.max.into(),
        ground: found.ground.map_or(null_mut(), &name),
        water_type: found.water_type.bits(),
        water_level: found.water_level.into(),
        ..QuakeQ2MoveReport::default()
    };
    for (slot, entity) in written.touches.iter_mut().zip(found.touches.iter()) {
        *slot = name(entity);
        written.touch_count += 1;
    }
    let State { origin, velocity, flags, timer, .. } = state;
    // SAFETY: both pointers were checked above.
    unsafe {
        player.write(QuakeQ2Player { origin, velocity, flags: flags.bits(), timer, ..before });
        report.write(written);
    }
    Ok(())
}

/// Runs one command in a scene, where `mask` says what stops the player, and leaves the new state in `player`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_player_move(
    player: *mut QuakeQ2Player,
    command: *const QuakeQ2Command,
    options: QuakeQ2MoveOptions,
    scene: *const QuakeQ2Scene,
    mask: u32,
    report: *mut QuakeQ2MoveReport,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let scene = Borrowed::new(scene)?;
        let mut world = Vicinity::new(scene.scene, Contents::from_bits_retain(mask));
        run(player, command, options, &mut world, |obstacle| scene.entity(obstacle), report)
    })
}

/// Runs one command over the host's own collision, and leaves the new state in `player`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_player_move_hosted(
    player: *mut QuakeQ2Player,
    command: *const QuakeQ2Command,
    options: QuakeQ2MoveOptions,
    host: *const QuakeQ2Host,
    report: *mut QuakeQ2MoveReport,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let host = *descriptor(host, "host")?;
        if host.trace.is_none() || host.contents.is_none() {
            return Err(Failure::new(QUAKE_ERROR_POINTER, "a callback of `host` is NULL"));
        }
        run(player, command, options, &mut Vouched(&host), NonNull::as_ptr, report)
    })
}
