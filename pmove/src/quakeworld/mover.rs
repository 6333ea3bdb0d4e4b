//! A player in the middle of a command: the steps that QuakeWorld and mvdsv share.

use quake_collision::{BodyId, Contents, PLAYER_SIZE, Segment, Trace, TraceRule, Vicinity};
use quake_math::{Axes, Bounds, Vec3};

use super::surroundings::attribute;
use super::{BUTTON_JUMP, Command, Outcome, Settings, Surroundings};
use crate::physics::{self, EYE_HEIGHT, JUMP_SPEED, at_least, flat, horizontal_square, raised};
use crate::slide::{Blocked, Deflection, Slider};

/// Above this upward speed a player is off the ground.
pub(crate) const LIFT_OFF_SPEED: f32 = 180.0;

/// The network rounds an origin to eighths, which can put it in solid. These are tried on each axis.
pub(crate) const NUDGES: [f32; 3] = [0.0, -0.125, 0.125];

pub(crate) struct Mover<'a, W> {
    pub(crate) world: &'a W,
    pub(crate) vicinity: &'a mut Vicinity,
    pub(crate) rule: TraceRule,
    pub(crate) settings: &'a Settings,
    pub(crate) command: &'a Command,
    pub(crate) dt: f32,
    pub(crate) view: Axes,
    /// The direction and the speed wished for on foot, from [`Self::prepare`].
    pub(crate) walking_wish: (Vec3, f32),
    pub(crate) dead: bool,
    pub(crate) origin: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) water_jump_time: f32,
    pub(crate) outcome: &'a mut Outcome,
}

/// Where a slide ended.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub(crate) origin: Vec3,
    pub(crate) velocity: Vec3,
}

impl Motion {
    /// The square of its horizontal distance from `start`.
    #[inline]
    pub(crate) fn progress(&self, start: &Self) -> f32 {
        horizontal_square(self.origin - start.origin)
    }
}

#[inline]
pub(crate) fn seconds(msec: u8) -> f32 {
    (f64::from(msec) * 0.001) as f32
}

impl<W: Surroundings> Mover<'_, W> {
    /// Looks at the map once for a guess at the box that the command's traces stay in. A wrong one costs only time.
    #[inline(always)]
    pub(crate) fn prepare(&mut self) {
        // Done here, its square roots overlap the search.
        self.walking_wish = self.wish_on_foot();

        let swerve = self.settings.accelerate * self.settings.max_speed * self.dt * self.dt;
        self.focus_on_move(swerve, if self.command.buttons & BUTTON_JUMP == 0 { 0.0 } else { JUMP_SPEED * self.dt });
    }

    /// Goes back to the `start` of a slide, to try it again a step higher.
    pub(crate) fn begin_step(&mut self, start: Motion, height: f32) {
        self.restore(start);
        self.focus_on_move(physics::swerve_along_wall(self.velocity, self.dt), height);
        self.shift_vertically(height);
    }

    #[inline(always)]
    fn focus_on_move(&mut self, swerve: f32, rise: f32) {
        let path = Segment::new(self.origin, self.origin + self.velocity * self.dt);
        let Bounds { min, max } = path.envelope().grown(swerve + 0.25);
        let reach = Bounds::new(raised(min, -1.0), raised(max, rise));
        if let Some(map) = self.world.lone_map(reach) {
            self.vicinity.focus(map, PLAYER_SIZE, reach);
        }
    }

    #[inline]
    pub(crate) fn motion(&self) -> Motion {
        Motion { origin: self.origin, velocity: self.velocity }
    }

    #[inline]
    pub(crate) fn restore(&mut self, motion: Motion) {
        (self.origin, self.velocity) = (motion.origin, motion.velocity);
    }

    #[inline(always)]
    pub(crate) fn trace(&self, start: Vec3, end: Vec3) -> Trace {
        let segment = Segment::new(start, end);
        if self.vicinity.is_open_along(segment) {
            return Trace::clear(end);
        }
        let mut trace = Trace::default();
        if self.vicinity.trace_into(self.rule, segment, &mut trace) {
            attribute(&mut trace, 0);
        } else {
            self.trace_afar(segment, &mut trace);
        }
        trace
    }

    #[inline(never)]
    fn trace_afar(&self, segment: Segment, out: &mut Trace) {
        self.world.trace_into(self.rule, segment, out);
    }

    /// Traces straight up or down, and goes to the end unless that starts in solid.
    #[inline]
    pub(crate) fn shift_vertically(&mut self, height: f32) -> Trace {
        let trace = self.trace(self.origin, raised(self.origin, height));
        if !trace.start_solid {
            self.origin = trace.end;
        }
        trace
    }

    #[inline]
    pub(crate) fn touch(&mut self, body: BodyId) {
        if self.rule == TraceRule::Id || !self.outcome.touches.contains(&body) {
            self.outcome.touches.push(body);
        }
    }

    /// Moves a player who is in solid to the first free place of `places`, if there is one.
    #[inline(always)]
    pub(crate) fn nudge(&mut self, mut places: impl Iterator<Item = Vec3>) {
        let is_free = |place| self.vicinity.holds(place).map_or_else(|| self.world.is_free(place), |holds| !holds);
        // Quirk: a player who is free is nudged by zero, which loses the signs of zeros.
        let unmoved = self.origin + Vec3::ZERO;
        self.origin =
            if is_free(unmoved) { unmoved } else { places.find(|&place| is_free(place)).unwrap_or(self.origin) };
    }

    #[inline]
    pub(crate) fn find_water(&mut self, origin: Vec3) {
        (self.outcome.water_level, self.outcome.water_type) =
            physics::immersion(origin, PLAYER_SIZE, EYE_HEIGHT, |point| self.world.liquid(point));
    }

    #[inline]
    pub(crate) fn is_swimming(&self) -> bool {
        self.outcome.water_level >= 2
    }

    #[inline]
    pub(crate) fn is_water_jumping(&self) -> bool {
        self.water_jump_time != 0.0
    }

    #[inline]
    pub(crate) fn count_down_water_jump(&mut self) {
        self.water_jump_time = at_least(self.water_jump_time - self.dt, 0.0);
    }

    /// Leaps out of waist-deep water if there is a ledge ahead, and says whether there was.
    #[inline]
    pub(crate) fn try_water_jump(&mut self, contents: impl Fn(&W, Vec3) -> Contents) -> bool {
        if self.outcome.water_level != 2 || self.is_water_jumping() || self.velocity.z < -180.0 {
            return false;
        }
        let ahead = flat(self.view.forward).normalized();
        let wall = raised(self.origin + ahead * 24.0, 8.0);
        let ledge = contents(self.world, wall) == Contents::SOLID
            && contents(self.world, raised(wall, 24.0)) == Contents::EMPTY;
        if ledge {
            self.velocity = Vec3 { z: 310.0, ..ahead * 50.0 };
            self.water_jump_time = 2.0;
        }
        ledge
    }

    /// Moves for the whole command, along whatever is in the way.
    pub(crate) fn slide(&mut self) -> Blocked {
        let mut slider = Slider::default();
        slider.begin(self.velocity, self.dt);
        let mut blocked = Blocked::empty();
        while let Some(segment) = slider.next_segment(self.origin, self.velocity) {
            let trace = self.trace(segment.start, segment.end);
            if trace.start_solid {
                self.velocity = Vec3::ZERO;
                return Blocked::TRAPPED;
            }
            if trace.fraction > 0.0 {
                self.origin = trace.end;
                slider.forget_planes();
            }
            let Some(body) = trace.body.filter(|_| trace.fraction != 1.0) else { break };
            self.touch(body);
            blocked |= Blocked::by(trace.plane.normal);
            let Deflection::Along(velocity) = slider.deflect(trace.fraction, trace.plane.normal, None) else {
                self.velocity = Vec3::ZERO;
                break;
            };
            self.velocity = velocity;
        }
        if self.is_water_jumping() {
            self.velocity = slider.initial_velocity;
        }
        blocked
    }
}
