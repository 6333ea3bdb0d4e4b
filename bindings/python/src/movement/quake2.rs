//! Quake II's movement. Python has map units and degrees, which hold each of the game's 16-bit values exactly.

use pyo3::prelude::*;
use quake_collision::quake2::{Contents, Rule, Scene, Vicinity};
use quake_math::Vec3;
use quake_pmove::quake2::{Command, Flags, MAX_TOUCHES, Mode, Options, State, advance};

use super::{MoveTypes, Moves, Wishes, spawn, step_all};
use crate::collision::{Quake2Map, SCENE_RULES, body_number, quake2_bodies};
use crate::convert::{Any, Array, Result, choose, invalid, overwrite, zeroed};

const MODES: MoveTypes<Mode> = MoveTypes(&[Mode::Normal, Mode::Spectator, Mode::Dead, Mode::Gib, Mode::Frozen]);
const STEPS_IN_A_UNIT: f32 = 8.0;
const STEPS_IN_A_DEGREE: f32 = 65536.0 / 360.0;
const GRAVITY: i16 = 800;

records! {
    pub struct Player {
        origin: Vec3,
        velocity: Vec3,
        angles: Vec3,
        delta_angles: Vec3,
        gravity: i16,
        flags: u8,
        timer: u8,
        move_type: u8,
    }

    pub struct Outcome {
        view_angles: Vec3,
        view_height: f32,
        mins: Vec3,
        maxs: Vec3,
        ground: i32,
        water_type: u32,
        touches: [i32; MAX_TOUCHES],
        water_level: u8,
    }
}

/// The nearest whole number, in the low 16 bits. Adding 1.5 * 2⁵² rounds, where `round` would be a call.
#[inline]
fn nearest(value: f32) -> i16 {
    (f64::from(value) + 1.5 * (1_u64 << 52) as f64).to_bits() as i16
}

#[inline]
fn steps(vector: Vec3, steps_in_one: f32) -> [i16; 3] {
    (vector * steps_in_one).to_array().map(nearest)
}

fn check_range(player: &Player) -> Result<()> {
    let fits = |vector: Vec3| vector.to_array().iter().fold(true, |all, x| all & (-4096.0..=4095.875).contains(x));
    if fits(player.origin) & fits(player.velocity) {
        return Ok(());
    }
    let [origin, velocity] = [player.origin, player.velocity].map(Vec3::to_array);
    Err(invalid(format_args!("origin {origin:?} and velocity {velocity:?} must be from -4096 to 4095.875")))
}

impl Player {
    #[inline]
    fn state(&self) -> State {
        State {
            mode: MODES.get(self.move_type),
            origin: steps(self.origin, STEPS_IN_A_UNIT),
            velocity: steps(self.velocity, STEPS_IN_A_UNIT),
            flags: Flags::from_bits_retain(self.flags),
            timer: self.timer,
            gravity: self.gravity,
            delta_angles: steps(self.delta_angles, STEPS_IN_A_DEGREE),
        }
    }
}

#[pyclass(frozen, module = "libquake._native")]
pub struct Quake2 {
    map: Py<Quake2Map>,
    rule: Rule,
    mask: Contents,
    air_accelerate: bool,
}

#[pymethods]
impl Quake2 {
    #[new]
    fn new(map: Py<Quake2Map>, rule: &str, mask: u32, air_accelerate: bool) -> Result<Self> {
        Ok(Self {
            map,
            rule: choose("rule", rule, &SCENE_RULES)?,
            mask: Contents::from_bits_retain(mask),
            air_accelerate,
        })
    }

    #[staticmethod]
    fn spawn<'py>(origin: &Any<'py>, angles: &Any) -> Result<Array<'py, Player>> {
        spawn(origin, angles, |origin, angles| Player { origin, angles, gravity: GRAVITY, ..zeroed() })
    }

    fn step<'py>(
        &self,
        players: &Any<'py>,
        moves: Moves,
        msec: &Any,
        snap_initial: &Any,
        bodies: &Any,
    ) -> Result<Array<'py, Outcome>> {
        let map = &self.map.get().0;
        step_all(players, |players: &[Player], shape| {
            MODES.check(players.iter().map(|player| player.move_type))?;
            players.iter().try_for_each(check_range)?;
            let (wishes, bodies) = (Wishes::read(&moves, shape)?, quake2_bodies(map, bodies)?);
            broadcast!(to shape; msec: u8, snap_initial: u8);
            Ok(move |players: &mut [Player], outcomes: &mut [Outcome]| {
                let mut world = Vicinity::new(Scene { map, bodies: &bodies, rule: self.rule }, self.mask);
                let (wishes, msec, snap_initial) = (wishes.reader(), msec.values(), snap_initial.values());
                for (index, (player, outcome)) in players.iter_mut().zip(outcomes).enumerate() {
                    let (degrees, speeds) = wishes(index, player.angles);
                    let [forward, side, up] =
                        speeds.map(|speed| nearest(speed.clamp(i16::MIN.into(), i16::MAX.into())));
                    let command =
                        Command { msec: msec.at(index), angles: steps(degrees, STEPS_IN_A_DEGREE), forward, side, up };
                    let options =
                        Options { air_accelerate: self.air_accelerate, snap_initial: snap_initial.at(index) != 0 };
                    let mut state = player.state();
                    let report = &advance(&mut world, &mut state, &command, options);
                    let units = |steps: [i16; 3]| Vec3::from(steps.map(f32::from)) * (1.0 / STEPS_IN_A_UNIT);
                    (player.origin, player.velocity) = (units(state.origin), units(state.velocity));
                    (player.angles, player.flags, player.timer) = (degrees, state.flags.bits(), state.timer);
                    // Field by field: a whole struct would be put together on the stack first, which stalls the CPU.
                    *outcome = Outcome { touches: [-1; _], ..zeroed() };
                    (outcome.view_angles, outcome.view_height) = (report.view_angles, report.view_height);
                    (outcome.mins, outcome.maxs) = (report.bounds.min, report.bounds.max);
                    outcome.ground = body_number(report.ground);
                    (outcome.water_type, outcome.water_level) = (report.water_type.bits(), report.water_level);
                    overwrite(&mut outcome.touches, report.touches.iter().map(Some).map(body_number));
                }
                Ok(())
            })
        })
    }
}
