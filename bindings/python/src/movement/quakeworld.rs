//! id's QuakeWorld, and what mvdsv shares with it.

use numpy::Element;
use pyo3::prelude::*;
use quake_collision::Vec3;
use quake_pmove::quakeworld::{self, BUTTON_JUMP, Command, MAX_TOUCHES, Obstacles, Settings, State};

use super::{Job, Moves, Wishes, optional_angles, spawn, step_all};
use crate::collision::World;
use crate::convert::{Any, Array, Column, Dict, Flag, Result, overwrite, unpoisoned, zeroed};

/// Players are converted this many at a time, because copying a state that was just written stalls the CPU.
const BLOCK: usize = 16;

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

fn buttons(jump: bool) -> u8 {
    if jump { BUTTON_JUMP } else { 0 }
}

/// What QuakeWorld and mvdsv do differently.
///
/// States are copied field by field. A whole struct would be put together on the stack first, which stalls the CPU.
pub trait Rules: Send {
    type Player: Element;
    type State: Copy + Default;

    fn angles(player: &Self::Player) -> Vec3;
    /// Sets the state in which player number `index` meets a command with these angles.
    fn load(&self, state: &mut Self::State, index: usize, player: &Self::Player, angles: Vec3);
    fn run(&self, state: &mut Self::State, command: &Command, obstacles: &Obstacles, out: &mut quakeworld::Outcome);
    fn keep(player: &mut Self::Player, state: &Self::State);
}

/// Reads a batch of commands, and returns the job that runs them.
pub fn commands<'a, R: Rules>(
    world: &'a World,
    shape: &[usize],
    (moves, jump, msec): (&Moves, &Any, &Any),
    rules: R,
) -> Result<impl Job<R::Player, Outcome> + use<'a, R>> {
    let wishes = Wishes::read(moves, shape)?;
    broadcast!(to shape; jump: u8, msec: u8);
    Ok(move |players: &mut [R::Player], outcomes: &mut [Outcome]| {
        let bodies = unpoisoned(world.0.read());
        let (ids, obstacles) = bodies.obstacles();
        let obstacles = Obstacles::new(&bodies.world.models()[0], &obstacles);
        // Movement counts the obstacles from 1.
        let id = |number: u32| number.checked_sub(1).map_or(0, |index| ids[index as usize].cast_signed());
        let (wishes, jump, msec) = (wishes.reader(), jump.values(), msec.values());
        let mut block = [(R::State::default(), Command::default(), quakeworld::Outcome::default()); BLOCK];
        for (number, (players, outcomes)) in players.chunks_mut(BLOCK).zip(outcomes.chunks_mut(BLOCK)).enumerate() {
            let block = &mut block[..players.len()];
            for (index, (player, (state, command, _))) in (number * BLOCK..).zip(players.iter().zip(&mut *block)) {
                let (angles, [forward, side, up]) = wishes(index, R::angles(player));
                let (msec, buttons) = (msec.at(index), buttons(jump.at(index) != 0));
                *command = Command { msec, buttons, angles, forward, side, up };
                rules.load(state, index, player, angles);
            }
            block.iter_mut().for_each(|(state, command, found)| rules.run(state, command, &obstacles, found));
            for ((player, outcome), (state, _, found)) in players.iter_mut().zip(outcomes).zip(&*block) {
                R::keep(player, state);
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
        }
        Ok(())
    })
}

/// The settings, and the angles to steer by if they are not the command's.
impl Rules for (&Settings, Option<Column<Vec3>>) {
    type Player = Player;
    type State = State;

    #[inline]
    fn angles(player: &Player) -> Vec3 {
        player.angles
    }

    #[inline]
    fn load(&self, state: &mut State, index: usize, player: &Player, angles: Vec3) {
        (state.origin, state.velocity) = (player.origin, player.velocity);
        state.angles = self.1.as_ref().map_or(angles, |steer| steer.values().at(index));
        (state.water_jump_time, state.old_buttons) = (player.water_jump_time, buttons(player.jump_held.into()));
        (state.dead, state.spectator) = (player.dead.into(), player.spectator.into());
    }

    #[inline(always)]
    fn run(&self, state: &mut State, command: &Command, obstacles: &Obstacles, out: &mut quakeworld::Outcome) {
        quakeworld::run_into(state, command, self.0, obstacles, out);
    }

    /// No command kills a player, or makes one a spectator.
    #[inline]
    fn keep(player: &mut Player, state: &State) {
        (player.origin, player.velocity, player.angles) = (state.origin, state.velocity, state.angles);
        player.water_jump_time = state.water_jump_time;
        player.jump_held = (state.old_buttons & BUTTON_JUMP != 0).into();
    }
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
        spawn(origin, angles, |origin, angles| Player { origin, angles, ..zeroed() })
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
            commands(self.0.get(), shape, (&moves, jump, msec), (&self.1, steer))
        })
    }
}
