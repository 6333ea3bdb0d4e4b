//! id's QuakeWorld, and what mvdsv shares with it.

use numpy::Element;
use pyo3::prelude::*;
use quake_collision::Vec3;
use quake_pmove::quakeworld::{self, BUTTON_JUMP, Command, MAX_TOUCHES, Obstacles, Settings, State};

use super::{Moves, Wishes, optional_angles, spawn, step_all};
use crate::collision::World;
use crate::convert::{Any, Array, Dict, Flag, Result, overwrite, unpoisoned, zeroed};

records! {
    pub struct Player {
        origin: Vec3,
        velocity: Vec3,
        angles: Vec3,
        water_jump_time: f32,
        jump_held: Flag,
        dead: Flag,
        spectator: Flag,
    }

    pub struct Outcome {
        ground: i32,
        water_type: i32,
        touches: [i32; MAX_TOUCHES],
        water_level: u8,
        blocked: u8,
    }
}

settings!(Settings {
    gravity: gravity,
    entity_gravity: entity_gravity,
    stop_speed: stop_speed,
    max_speed: max_speed,
    spectator_max_speed: spectator_max_speed,
    accelerate: accelerate,
    water_accelerate: water_accelerate,
    friction: friction,
    water_friction: water_friction,
});

impl From<State> for Player {
    #[inline]
    fn from(State { origin, velocity, angles, old_buttons, water_jump_time, dead, spectator }: State) -> Self {
        let [jump_held, dead, spectator] = [old_buttons & BUTTON_JUMP != 0, dead, spectator].map(Flag::from);
        Self { origin, velocity, angles, water_jump_time, jump_held, dead, spectator, ..zeroed() }
    }
}

impl From<Player> for State {
    #[inline]
    fn from(Player { origin, velocity, angles, water_jump_time, jump_held, dead, spectator, .. }: Player) -> Self {
        let (old_buttons, dead, spectator) = (buttons(jump_held.into()), dead.into(), spectator.into());
        Self { origin, velocity, angles, old_buttons, water_jump_time, dead, spectator }
    }
}

fn buttons(jump: bool) -> u8 {
    if jump { BUTTON_JUMP } else { 0 }
}

/// Reads a batch of commands, and returns the job that gives `run` each player with its own.
pub fn commands<'a, P: Element, R, A>(
    world: &'a World,
    shape: &[usize],
    (moves, jump, msec): (&Moves, &Any, &Any),
    angles_of: A,
    run: R,
) -> Result<impl Send + FnOnce(&mut [P], &mut [Outcome]) -> Result<()> + use<'a, P, R, A>>
where
    A: Send + Fn(&P) -> Vec3,
    R: Send + Fn(usize, &mut P, &Command, &Obstacles) -> quakeworld::Outcome,
{
    let wishes = Wishes::read(moves, shape)?;
    broadcast!(to shape; jump: u8, msec: u8);
    Ok(move |players: &mut [P], outcomes: &mut [Outcome]| {
        let bodies = unpoisoned(world.0.read());
        let (ids, obstacles) = bodies.obstacles();
        let obstacles = Obstacles::new(&bodies.world.models()[0], &obstacles);
        // Movement counts the obstacles from 1.
        let id = |number: u32| number.checked_sub(1).map_or(0, |index| ids[index as usize].cast_signed());
        let (wishes, jump, msec) = (wishes.reader(), jump.values(), msec.values());
        for (index, (player, outcome)) in players.iter_mut().zip(outcomes).enumerate() {
            let (angles, [forward, side, up]) = wishes(index, angles_of(player));
            let command =
                Command { msec: msec.at(index), buttons: buttons(jump.at(index) != 0), angles, forward, side, up };
            let found = run(index, player, &command, &obstacles);
            *outcome = Outcome {
                ground: found.ground.map_or(-1, id),
                water_type: found.water_type.0,
                touches: [-1; _],
                water_level: found.water_level,
                blocked: found.blocked.bits(),
                ..zeroed()
            };
            overwrite(&mut outcome.touches, found.touches.iter().copied().map(id));
        }
        Ok(())
    })
}

#[pyclass(frozen, module = "libquake._native")]
pub struct QuakeWorld(Py<World>, Settings);

#[pymethods]
impl QuakeWorld {
    #[new]
    fn new(world: Py<World>, settings: &Dict) -> Result<Self> {
        Ok(Self(world, read_settings(settings)?))
    }

    fn settings<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        list_settings(py, &self.1)
    }

    #[staticmethod]
    fn spawn<'py>(origin: &Any<'py>, angles: &Any) -> Result<Array<'py, Player>> {
        spawn(origin, angles, |origin, angles| State { origin, angles, ..State::default() }.into())
    }

    fn step<'py>(
        &self,
        players: &Any<'py>,
        moves: Moves,
        jump: &Any,
        msec: &Any,
        steer: Option<&Any>,
    ) -> Result<Array<'py, Outcome>> {
        step_all(players, |_: &[Player], shape| {
            let steer = optional_angles("steer", steer, shape)?;
            let run = move |index, player: &mut Player, command: &Command, obstacles: &Obstacles| {
                let angles = steer.as_ref().map_or(command.angles, |steer| steer.values().at(index));
                let mut state = State { angles, ..State::from(*player) };
                let outcome = quakeworld::run(&mut state, command, &self.1, obstacles);
                *player = state.into();
                outcome
            };
            commands(self.0.get(), shape, (&moves, jump, msec), |player: &Player| player.angles, run)
        })
    }
}
