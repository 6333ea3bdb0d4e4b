//! The player of today's QuakeWorld: mvdsv's and ezQuake's, with their own trace and six more settings.

mod ground;
mod step;

use quake_collision::{TraceRule, Vicinity};
use quake_math::{Axes, Vec3};

use crate::physics::{self, JUMP_SPEED, at_least, at_most, horizontal_speed, raised};
use crate::quakeworld::mover::{self, LIFT_OFF_SPEED, Mover, NUDGES};
pub use crate::quakeworld::{BUTTON_JUMP, Command, Obstacles, Outcome, Surroundings};
use crate::{Blocked, quakeworld};

/// The server's settings. The defaults turn each of the six off, but for `ktjump`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Those that id's QuakeWorld has.
    pub base: quakeworld::Settings,
    /// If positive, air control cannot raise the speed above this many times `max_speed`.
    pub bunnyspeedcap: f32,
    /// How far, from 0 to 1, a jump that starts downhill is made up to a full one: 1.
    pub ktjump: f32,
    /// Gravity also acts on the ground, so that a player follows ramps down as in NetQuake.
    pub slidefix: bool,
    /// Steps can be climbed in the air.
    pub airstep: bool,
    /// A player lands only by running into a floor, as in NetQuake.
    pub pground: bool,
    /// A player who runs up a ramp stays on it at higher speeds, and can jump from it.
    pub rampjump: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let base = quakeworld::Settings::default();
        Self { base, bunnyspeedcap: 0.0, ktjump: 1.0, slidefix: false, airstep: false, pground: false, rampjump: false }
    }
}

/// How a player moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveType {
    /// Walks, jumps and swims.
    #[default]
    Normal,
    /// As id's spectator, who stalls at full speed.
    OldSpectator,
    /// Flies through everything.
    Spectator,
    /// Falls, but cannot accelerate or jump.
    Dead,
    /// Flies, and is stopped by walls.
    Fly,
    /// Does not move.
    None,
    /// Does not move, and the server also sets the view.
    Lock,
}

/// All that one command hands to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// The middle of the box, 24 above the feet.
    pub origin: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// The last command's angles.
    pub angles: Vec3,
    /// Jump must be released before the next jump.
    pub jump_held: bool,
    /// The milliseconds since a jump, for up to 50, in which a held button jumps again. mvdsv's server zeroes it
    /// before each command.
    pub jump_msec: u32,
    /// The seconds left of a leap out of water.
    pub water_jump_time: f32,
    /// The player stands on something.
    pub on_ground: bool,
    /// How the player moves.
    pub move_type: MoveType,
}

/// A [`Mover`] with what only mvdsv keeps.
struct Player<'a, W> {
    mover: Mover<'a, W>,
    settings: &'a Settings,
    state: &'a mut State,
    ground_normal: Vec3,
    /// The upward speed above which the player leaves the ground.
    lift_off_speed: f32,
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
    let mover = Mover {
        world,
        vicinity: &mut Vicinity::default(),
        rule: TraceRule::Mvdsv,
        settings: &settings.base,
        command,
        dt: mover::seconds(command.msec),
        view: Axes::from_angles(command.angles),
        dead: state.move_type == MoveType::Dead,
        origin: state.origin,
        velocity: state.velocity,
        water_jump_time: state.water_jump_time,
        walking_wish: Default::default(),
        outcome,
    };
    let move_type = state.move_type;
    let mut player = Player { mover, settings, state, ground_normal: Vec3::ZERO, lift_off_speed: LIFT_OFF_SPEED };
    match move_type {
        MoveType::None | MoveType::Lock => player.classify(),
        MoveType::Spectator | MoveType::OldSpectator => {
            player.mover.spectate(move_type == MoveType::Spectator);
            (player.state.angles, player.state.on_ground) = (command.angles, false);
        }
        MoveType::Normal | MoveType::Dead | MoveType::Fly => {
            player.play();
            player.state.angles = command.angles;
        }
    }
    let Player { mover, state, .. } = &mut player;
    (state.origin, state.velocity, state.water_jump_time) = (mover.origin, mover.velocity, mover.water_jump_time);
}

impl<W: Surroundings> Player<'_, W> {
    fn is_flying(&self) -> bool {
        self.state.move_type == MoveType::Fly
    }

    fn play(&mut self) {
        self.mover.prepare();
        let origin = self.mover.origin;
        self.mover.nudge((1..45).map(|way| match way {
            ..27 => origin + Vec3::new(NUDGES[way % 3], NUDGES[way / 3 % 3], NUDGES[way / 9]),
            _ => raised(origin, (way - 26) as f32),
        }));
        self.classify();
        if !self.is_flying() && self.mover.try_water_jump(W::brush_contents) {
            self.state.jump_held = true;
        }
        self.run_timers();
        self.jump();
        self.mover.apply_friction(self.state.on_ground, self.is_flying());
        self.mover.outcome.blocked = if self.mover.is_swimming() {
            self.mover.accelerate_in_water(!self.is_flying());
            self.slide_with_step(false)
        } else if self.is_flying() {
            self.mover.accelerate_in_flight();
            self.slide_with_step(false)
        } else if self.state.on_ground {
            self.walk()
        } else {
            self.move_in_air()
        };
        self.classify();
        // A hard landing that no slide met is clipped now, so that the game deals its damage once.
        if !self.settings.pground && self.state.on_ground && self.mover.velocity.z < -300.0 {
            self.clip_to_ground();
        }
    }

    fn run_timers(&mut self) {
        if self.mover.velocity.z < 0.0 || self.mover.dead {
            self.mover.water_jump_time = 0.0;
        }
        if self.mover.is_water_jumping() {
            self.mover.count_down_water_jump();
        }
        if self.state.jump_msec != 0 {
            let elapsed = self.state.jump_msec.saturating_add(self.mover.command.msec.into());
            self.state.jump_msec = if elapsed > 50 { 0 } else { elapsed };
        }
    }

    fn jump(&mut self) {
        if self.is_flying() {
            return;
        }
        if self.mover.dead || self.mover.command.buttons & BUTTON_JUMP == 0 {
            self.state.jump_held = self.mover.dead;
        } else if self.mover.is_water_jumping() {
        } else if self.mover.is_swimming() {
            self.state.on_ground = false;
            self.mover.velocity.z = physics::rising_speed(self.mover.outcome.water_type);
        } else if self.state.on_ground && (!self.state.jump_held || self.state.jump_msec != 0) {
            self.leave_ground();
        }
    }

    fn leave_ground(&mut self) {
        if !self.settings.pground && (self.settings.rampjump || self.mover.velocity.z < 0.0) {
            self.clip_to_ground();
        }
        let rise = &mut self.mover.velocity.z;
        if self.lift_off_speed > LIFT_OFF_SPEED {
            *rise = at_most(*rise, LIFT_OFF_SPEED);
        }
        *rise += JUMP_SPEED;
        if self.settings.ktjump > 0.0 && *rise < JUMP_SPEED {
            let share = at_most(self.settings.ktjump, 1.0);
            *rise = *rise * (1.0 - share) + JUMP_SPEED * share;
        }
        (self.state.on_ground, self.state.jump_held) = (false, true);
        self.state.jump_msec = self.mover.command.msec.into();
    }

    fn walk(&mut self) -> Blocked {
        let mover = &mut self.mover;
        if !self.settings.slidefix || mover.velocity.z >= 0.0 {
            mover.velocity.z = 0.0;
        }
        mover.accelerate_on_ground();
        if self.settings.slidefix {
            mover.fall();
        }
        if mover.velocity.x == 0.0 && mover.velocity.y == 0.0 {
            mover.velocity.z = 0.0;
            return Blocked::empty();
        }
        self.slide_with_step(false)
    }

    fn move_in_air(&mut self) -> Blocked {
        let before = self.mover.velocity;
        self.mover.accelerate_in_air();
        if self.settings.bunnyspeedcap > 0.0 {
            let cap = self.settings.base.max_speed * self.settings.bunnyspeedcap;
            let (allowed, speed) = (at_least(horizontal_speed(before), cap), horizontal_speed(self.mover.velocity));
            if speed > allowed {
                self.mover.velocity = Vec3 { z: self.mover.velocity.z, ..self.mover.velocity * (allowed / speed) };
            }
        }
        self.mover.fall();
        let blocked = if self.settings.airstep { self.slide_with_step(true) } else { self.mover.slide() };
        self.state.on_ground |= self.settings.pground && blocked.contains(Blocked::FLOOR);
        blocked
    }
}
