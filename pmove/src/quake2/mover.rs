//! One command, from start to end.

use quake_collision::quake2::{Contents, Impact, SurfaceFlags};
use quake_math::{Axes, Bounds, Vec3};

use super::position::STANDING;
use super::slide::STEP_HEIGHT;
use super::snap::from_eighths;
use super::{Command, Flags, Mode, Options, Report, State, World};

const MAX_PITCH: f32 = 89.0;
/// About what a jump or one command's acceleration can add to the speed.
const SPEED_GAIN: f32 = 300.0;

/// A player in the middle of a command.
pub(super) struct Mover<'a, W: World> {
    pub world: &'a mut W,
    /// Its origin and velocity are those from before the command, until the end.
    pub state: &'a mut State,
    pub command: Command,
    pub report: Report<W::Entity>,
    pub origin: Vec3,
    pub velocity: Vec3,
    /// How long the command lasts.
    pub seconds: f32,
    /// The contents and the surface of what the last look at the ground found.
    pub footing: (Contents, SurfaceFlags),
    pub on_ladder: bool,
}

/// Runs one command, and leaves the new state in `state`.
pub fn advance<W: World>(world: &mut W, state: &mut State, command: &Command, options: Options) -> Report<W::Entity> {
    let mut mover = Mover {
        report: Report { view_angles: view_angles(state, command), ..Report::default() },
        origin: from_eighths(state.origin),
        velocity: from_eighths(state.velocity),
        seconds: (f64::from(command.msec) * 0.001) as f32,
        command: *command,
        footing: Default::default(),
        on_ladder: false,
        world,
        state,
    };
    match mover.state.mode {
        Mode::Normal => mover.run(options),
        Mode::Spectator => {
            mover.fly();
            mover.snap(false);
        }
        Mode::Dead | Mode::Gib => {
            mover.command = Command { forward: 0, side: 0, up: 0, ..*command };
            mover.run(options);
        }
        Mode::Frozen => {}
    }
    mover.report
}

#[inline]
fn view_angles(state: &State, command: &Command) -> Vec3 {
    let degrees = |steps: i32| steps as f32 * (360.0 / 65536.0);
    let sum = |axis: usize| i32::from(command.angles[axis]) + i32::from(state.delta_angles[axis]);
    if state.flags.contains(Flags::TELEPORTED) {
        // Quirk: here alone the sum does not wrap.
        return Vec3::new(0.0, degrees(sum(1)), 0.0);
    }
    let wrapped = |axis: usize| degrees((sum(axis) as i16).into());
    // Quirk: there is no limit to looking up.
    Vec3::new(wrapped(0).min(MAX_PITCH), wrapped(1), wrapped(2))
}

impl<W: World> Mover<'_, W> {
    fn run(&mut self, options: Options) {
        let reach = self.velocity.map(|speed| (speed.abs() + SPEED_GAIN) * self.seconds + 1.5);
        let range = Bounds::new(self.origin - reach, self.origin + reach + Vec3::new(0.0, 0.0, STEP_HEIGHT));
        self.world.expect(range, STANDING.bounds);

        self.choose_stance();
        if options.snap_initial {
            self.snap_initial();
        }
        self.categorise();
        if self.state.mode == Mode::Dead && self.report.ground.is_some() {
            self.drag_corpse();
        }
        if self.state.timer == 0 {
            self.look_ahead();
        }
        self.count_down();

        if self.state.flags.contains(Flags::TELEPORTED) {
            // The player waits.
        } else if self.state.flags.contains(Flags::WATER_JUMP) {
            self.velocity.z -= self.gravity_step();
            if self.velocity.z < 0.0 {
                self.clear_timer();
            }
            self.step_slide();
        } else {
            self.consider_jump();
            self.apply_friction();
            let angles = self.report.view_angles;
            if self.is_swimming() {
                self.swim(Axes::from_angles(angles));
            } else {
                // Quirk: a third of the pitch still slows a player who looks up or down.
                self.walk(Axes::from_angles(Vec3 { x: angles.x / 3.0, ..angles }), options.air_accelerate);
            }
        }
        self.categorise();
        self.snap(true);
    }

    fn count_down(&mut self) {
        if self.state.timer != 0 {
            self.state.timer = self.state.timer.saturating_sub((self.command.msec >> 3).max(1));
            if self.state.timer == 0 {
                self.clear_timer();
            }
        }
    }

    pub fn clear_timer(&mut self) {
        self.state.flags -= Flags::WATER_JUMP | Flags::LANDING | Flags::TELEPORTED;
        self.state.timer = 0;
    }

    pub fn is_swimming(&self) -> bool {
        self.report.water_level >= 2
    }

    /// The speed that gravity adds in this command.
    pub fn gravity_step(&self) -> f32 {
        f32::from(self.state.gravity) * self.seconds
    }

    /// Sweeps the player's box from where it is.
    #[inline(always)]
    pub fn trace_to(&mut self, end: Vec3) -> (Impact, Option<W::Entity>) {
        self.world.trace(self.origin, end, self.report.bounds)
    }

    #[inline(always)]
    pub fn fits_at(&mut self, origin: Vec3) -> bool {
        !self.world.trace(origin, origin, self.report.bounds).0.all_solid
    }
}
