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
    fn load(&self, state: &mut State, _: usize, player: &Player, _: Vec3) {
        (state.origin, state.velocity, state.angles) = (player.origin, player.velocity, player.angles);
        (state.water_jump_time, state.jump_msec) = (player.water_jump_time, player.jump_msec);
        (state.jump_held, state.on_ground) = (player.jump_held.into(), player.on_ground.into());
        state.move_type = MOVE_TYPES.get(player.move_type);
    }

    #[inline(always)]
    fn run(&self, state: &mut State, command: &Command, obstacles: &Obstacles, out: &mut mvdsv::Outcome) {
        mvdsv::run_into(state, command, self, obstacles, out);
    }

    /// No command changes the move type.
    #[inline]
    fn keep(player: &mut Player, state: &State) {
        (player.origin, player.velocity, player.angles) = (state.origin, state.velocity, state.angles);
        (player.water_jump_time, player.jump_msec) = (state.water_jump_time, state.jump_msec);
        (player.jump_held, player.on_ground) = (state.jump_held.into(), state.on_ground.into());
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
