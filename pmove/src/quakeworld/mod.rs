//! The player of id's QuakeWorld: one pure call for each command, on the server and in a client's prediction alike.

pub(crate) mod mover;
mod steer;
mod surroundings;
mod types;

use quake_collision::{TraceRule, Vicinity};
use quake_math::{Axes, Vec3};

use crate::physics::{self, JUMP_SPEED, STEP_HEIGHT, is_floor, raised};
use mover::{LIFT_OFF_SPEED, Mover, NUDGES};
pub use surroundings::{Obstacles, Surroundings};
pub use types::{BUTTON_JUMP, Command, MAX_TOUCHES, Outcome, Settings, Touches};

/// All that one command hands to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// The middle of the box, 24 above the feet.
    pub origin: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// The angles that the next command steers by. Set them to that command's, as id's server and client do.
    /// Afterwards they are the command's, except for a spectator.
    pub angles: Vec3,
    /// Holds [`BUTTON_JUMP`] while a jump must be released before the next.
    pub old_buttons: u8,
    /// The seconds left of a leap out of water.
    pub water_jump_time: f32,
    /// The dead cannot accelerate or jump.
    pub dead: bool,
    /// Spectators fly through everything.
    pub spectator: bool,
}

/// Runs one command.
#[inline]
pub fn run(state: &mut State, command: &Command, settings: &Settings, world: &impl Surroundings) -> Outcome {
    let mut outcome = Outcome::default();
    advance(state, command, settings, world, &mut outcome);
    outcome
}

/// As [`run`], but over an earlier outcome. That spares a copy of what was just stored, which stalls the CPU.
#[inline]
pub fn run_into(
    state: &mut State,
    command: &Command,
    settings: &Settings,
    world: &impl Surroundings,
    outcome: &mut Outcome,
) {
    *outcome = Outcome::default();
    advance(state, command, settings, world, outcome);
}

/// Needs a default `outcome`. Resetting it here, and so merging this with [`run_into`], makes [`run`] slower.
fn advance(
    state: &mut State,
    command: &Command,
    settings: &Settings,
    world: &impl Surroundings,
    outcome: &mut Outcome,
) {
    let mut mover = Mover {
        world,
        vicinity: &mut Vicinity::default(),
        rule: TraceRule::Id,
        settings,
        command,
        dt: mover::seconds(command.msec),
        view: Axes::from_angles(state.angles),
        dead: state.dead,
        origin: state.origin,
        velocity: state.velocity,
        water_jump_time: state.water_jump_time,
        walking_wish: Default::default(),
        outcome,
    };
    if state.spectator {
        mover.spectate(false);
    } else {
        play(&mut mover, &mut state.old_buttons);
        state.angles = command.angles;
    }
    (state.origin, state.velocity, state.water_jump_time) = (mover.origin, mover.velocity, mover.water_jump_time);
}

fn play<W: Surroundings>(mover: &mut Mover<W>, old_buttons: &mut u8) {
    mover.prepare();
    let origin = mover.origin;
    mover.nudge((1..27).map(|way| origin + Vec3::new(NUDGES[way / 3 % 3], NUDGES[way % 3], NUDGES[way / 9])));
    classify(mover);
    if mover.try_water_jump(W::contents) {
        *old_buttons |= BUTTON_JUMP;
    }
    if mover.velocity.z < 0.0 {
        mover.water_jump_time = 0.0;
    }
    jump(mover, old_buttons);
    mover.apply_friction(mover.outcome.ground.is_some(), false);
    if mover.is_swimming() {
        swim(mover);
    } else if mover.outcome.ground.is_some() {
        walk(mover);
    } else {
        mover.accelerate_in_air();
        mover.fall();
        mover.outcome.blocked = mover.slide();
    }
    classify(mover);
}

/// Finds the ground, and settles on it; then finds the water.
fn classify(mover: &mut Mover<impl Surroundings>) {
    let before = mover.origin;
    mover.outcome.ground = None;
    if mover.velocity.z <= LIFT_OFF_SPEED {
        let trace = mover.trace(before, raised(before, -1.0));
        if is_floor(trace.plane.normal) {
            mover.outcome.ground = trace.body;
            mover.water_jump_time = 0.0;
            mover.origin = if trace.start_solid { before } else { trace.end };
        }
        if let Some(body @ 1..) = trace.body {
            mover.touch(body);
        }
    }
    // Quirk: settling on a body can round x and y, but the water is sought at the old ones.
    mover.find_water(Vec3 { z: mover.origin.z, ..before });
}

fn jump(mover: &mut Mover<impl Surroundings>, old_buttons: &mut u8) {
    if mover.command.buttons & BUTTON_JUMP == 0 {
        *old_buttons &= !BUTTON_JUMP;
    } else if mover.dead {
        *old_buttons |= BUTTON_JUMP;
    } else if mover.is_water_jumping() {
        // Quirk: the timer runs only while jump is held.
        mover.count_down_water_jump();
    } else if mover.is_swimming() {
        mover.outcome.ground = None;
        mover.velocity.z = physics::rising_speed(mover.outcome.water_type);
    } else if mover.outcome.ground.is_some() && *old_buttons & BUTTON_JUMP == 0 {
        mover.outcome.ground = None;
        mover.velocity.z += JUMP_SPEED;
        *old_buttons |= BUTTON_JUMP;
    }
}

fn swim(mover: &mut Mover<impl Surroundings>) {
    mover.accelerate_in_water(true);
    // Quirk: a swimmer comes down on the goal from above, and so passes through thin walls.
    let goal = mover.origin + mover.velocity * mover.dt;
    let trace = mover.trace(raised(goal, STEP_HEIGHT + 1.0), goal);
    if trace.start_solid {
        mover.outcome.blocked = mover.slide();
    } else {
        mover.origin = trace.end;
    }
}

fn walk(mover: &mut Mover<impl Surroundings>) {
    mover.velocity.z = 0.0;
    mover.accelerate_on_ground();
    mover.velocity.z = 0.0;
    if mover.velocity == Vec3::ZERO {
        return;
    }
    let start = mover.motion();
    let trace = mover.trace(start.origin, Vec3 { z: start.origin.z, ..start.origin + start.velocity * mover.dt });
    if trace.fraction == 1.0 {
        mover.origin = trace.end;
        return;
    }

    mover.outcome.blocked = mover.slide();
    let low = mover.motion();
    mover.begin_step(start, STEP_HEIGHT);
    mover.slide();
    let landing = mover.shift_vertically(-STEP_HEIGHT);
    if !is_floor(landing.plane.normal) || low.progress(&start) > mover.motion().progress(&start) {
        mover.restore(low);
    }
    mover.velocity.z = low.velocity.z;
}
