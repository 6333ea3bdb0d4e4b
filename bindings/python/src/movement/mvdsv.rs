//! mvdsv's and ezQuake's movement.

use pyo3::prelude::*;
use quake_collision::Vec3;
use quake_pmove::mvdsv::{self, Command, MoveType, Obstacles, Settings, State};

use super::quakeworld::{Outcome, Rules, commands};
use super::{MoveTypes, Moves, spawn, step_all};
use crate::collision::World;
use crate::convert::{Any, Array, Dict, Flag, Result, zeroed};

const MOVE_TYPES: MoveTypes<MoveType> = {
    use MoveType::*;
    MoveTypes(&[Normal, OldSpectator, Spectator, Dead, Fly, None, Lock])
};

records! {
    pub struct Player {
        origin: Vec3,
        velocity: Vec3,
        angles: Vec3,
        water_jump_time: f32,
        jump_msec: u32,
        jump_held: Flag,
        on_ground: Flag,
        move_type: u8,
    }
}

settings!(Settings {
    gravity: base.gravity,
    entity_gravity: base.entity_gravity,
    stop_speed: base.stop_speed,
    max_speed: base.max_speed,
    spectator_max_speed: base.spectator_max_speed,
    accelerate: base.accelerate,
    water_accelerate: base.water_accelerate,
    friction: base.friction,
    water_friction: base.water_friction,
    bunnyspeedcap: bunnyspeedcap,
    ktjump: ktjump,
    slidefix: slidefix,
    airstep: airstep,
    pground: pground,
    rampjump: rampjump,
});

impl Rules for &Settings {
    type Player = Player;
    type State = State;

    #[inline]
    fn angles(player: &Player) -> Vec3 {
        player.angles
    }

    #[inline]
    fn state(&self, _: usize, player: &Player, _: Vec3) -> State {
        let Player { origin, velocity, angles, water_jump_time, jump_msec, jump_held, on_ground, move_type, .. } =
            *player;
        let (jump_held, on_ground, move_type) = (jump_held.into(), on_ground.into(), MOVE_TYPES.get(move_type));
        State { origin, velocity, angles, jump_held, jump_msec, water_jump_time, on_ground, move_type }
    }

    #[inline(always)]
    fn run(&self, state: &mut State, command: &Command, obstacles: &Obstacles) -> mvdsv::Outcome {
        mvdsv::run(state, command, self, obstacles)
    }

    /// No command changes the move type.
    #[inline]
    fn keep(player: &mut Player, state: &State) {
        let State { origin, velocity, angles, jump_msec, water_jump_time, .. } = *state;
        let (jump_held, on_ground) = (state.jump_held.into(), state.on_ground.into());
        *player = Player { origin, velocity, angles, water_jump_time, jump_msec, jump_held, on_ground, ..*player };
    }
}

#[pyclass(frozen, module = "libquake._native")]
pub struct Mvdsv(Py<World>, Settings);

#[pymethods]
impl Mvdsv {
    #[new]
    fn new(world: Py<World>, settings: &Dict) -> Result<Self> {
        Ok(Self(world, read_settings(settings)?))
    }

    fn settings<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        list_settings(py, &self.1)
    }

    #[staticmethod]
    fn spawn<'py>(origin: &Any<'py>, angles: &Any) -> Result<Array<'py, Player>> {
        spawn(origin, angles, |origin, angles| Player { origin, angles, ..zeroed() })
    }

    fn step<'py>(&self, players: &Any<'py>, moves: Moves, jump: &Any, msec: &Any) -> Result<Array<'py, Outcome>> {
        step_all(players, |players: &[Player], shape| {
            MOVE_TYPES.check(players.iter().map(|player| player.move_type))?;
            commands(self.0.get(), shape, (&moves, jump, msec), &self.1)
        })
    }
}
