//! NetQuake's movement, with QuakeC 1.01's rules for jumping and swimming.

use pyo3::prelude::*;
use quake_collision::{Contents, Vec3};
use quake_pmove::netquake::{self, Clock, Command, Entity, Event, MoveType, Settings};

use super::{MoveTypes, Moves, Wishes, spawn, step_all};
use crate::collision::{Bodies, World};
use crate::convert::{Any, Array, Dict, Flag, Result, invalid, unpoisoned, zeroed};

/// How many of a frame's touches are listed. They have no limit, since any number of triggers can overlap.
const LISTED_TOUCHES: usize = 16;

const MOVE_TYPES: MoveTypes<MoveType> = {
    use MoveType::*;
    MoveTypes(&[Walk, Fly, Noclip, None, Toss, Bounce])
};

records! {
    pub struct Player {
        time: f64,
        origin: Vec3,
        velocity: Vec3,
        angles: Vec3,
        model_angles: Vec3,
        old_origin: Vec3,
        punch: Vec3,
        move_dir: Vec3,
        gravity: f32,
        teleport_time: f32,
        pause_time: f32,
        ground: u32,
        water_level: i32,
        water_type: i32,
        on_ground: Flag,
        jump_released: Flag,
        water_jump: Flag,
        dead: Flag,
        move_type: u8,
    }

    pub struct Outcome {
        touches: [i32; LISTED_TOUCHES],
        touch_count: u32,
    }
}

settings!(Settings {
    gravity: gravity,
    friction: friction,
    edge_friction: edge_friction,
    stop_speed: stop_speed,
    max_speed: max_speed,
    accelerate: accelerate,
    max_velocity: max_velocity,
    no_step: no_step,
    roll_angle: roll_angle,
    roll_speed: roll_speed,
});

impl Player {
    /// Sets all that differs from one player to the next.
    #[inline]
    fn load(&self, state: &mut netquake::Player) {
        let entity = &mut state.entity;
        (entity.origin, entity.velocity, entity.angles) = (self.origin, self.velocity, self.model_angles);
        (entity.move_type, entity.gravity) = (MOVE_TYPES.get(self.move_type), self.gravity);
        (entity.on_ground, entity.ground) = (self.on_ground.into(), self.ground);
        (entity.water_level, entity.water_type) = (self.water_level, Contents(self.water_type));
        (state.old_origin, state.punch, state.move_dir) = (self.old_origin, self.punch, self.move_dir);
        (state.jump_released, state.water_jump) = (self.jump_released.into(), self.water_jump.into());
        (state.teleport_time, state.pause_time, state.dead) = (self.teleport_time, self.pause_time, self.dead.into());
    }

    /// Takes over what a frame can change.
    #[inline]
    fn update(&mut self, state: &netquake::Player) {
        let Entity { origin, velocity, angles, on_ground, ground, water_level, water_type, .. } = state.entity;
        (self.origin, self.velocity, self.model_angles) = (origin, velocity, angles);
        (self.on_ground, self.ground) = (on_ground.into(), ground);
        (self.water_level, self.water_type) = (water_level, water_type.0);
        (self.old_origin, self.punch, self.move_dir) = (state.old_origin, state.punch, state.move_dir);
        (self.jump_released, self.water_jump) = (state.jump_released.into(), state.water_jump.into());
        self.teleport_time = state.teleport_time;
    }
}

impl Outcome {
    #[inline]
    fn record(&mut self, event: Event) {
        if let Event::Impact { other, .. } | Event::Trigger { trigger: other, .. } = event {
            if let Some(place) = self.touches.get_mut(self.touch_count as usize) {
                *place = other.cast_signed();
            }
            self.touch_count += 1;
        }
    }
}

#[pyclass(frozen, module = "libquake._native")]
pub struct NetQuake(Py<World>, Settings);

#[pymethods]
impl NetQuake {
    #[new]
    fn new(world: Py<World>, settings: &Dict) -> Result<Self> {
        Ok(Self(world, read_settings(settings)?))
    }

    fn settings<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        list_settings(py, &self.1)
    }

    #[staticmethod]
    fn spawn<'py>(origin: &Any<'py>, angles: &Any) -> Result<Array<'py, Player>> {
        spawn(origin, angles, |origin, angles| {
            let mut player = Player { angles, gravity: 1.0, ..zeroed() };
            player.update(&netquake::Player::new(0, origin));
            player
        })
    }

    fn step<'py>(
        &self,
        players: &Any<'py>,
        moves: Moves,
        jump: &Any,
        seconds: &Any,
        fix_angle: &Any,
    ) -> Result<Array<'py, Outcome>> {
        step_all(players, |players: &[Player], shape| {
            MOVE_TYPES.check(players.iter().map(|player| player.move_type))?;
            let wishes = Wishes::read(&moves, shape)?;
            broadcast!(to shape; jump: u8, seconds: f64, fix_angle: u8);
            Ok(move |players: &mut [Player], outcomes: &mut [Outcome]| {
                // The players take turns as one body, so that they do not meet.
                let Bodies { world, spare, .. } = &mut *unpoisoned(self.0.get().0.write());
                let state = &mut netquake::Player::new(*spare, Vec3::ZERO);
                world.insert(*spare, state.entity.to_body()).map_err(invalid)?;
                let (wishes, jump, seconds, fix_angle) =
                    (wishes.reader(), jump.values(), seconds.values(), fix_angle.values());
                for (index, (player, outcome)) in players.iter_mut().zip(outcomes).enumerate() {
                    let (angles, [forward, side, up]) = wishes(index, player.angles);
                    let (jump, fix_angle) = (jump.at(index) != 0, fix_angle.at(index) != 0);
                    let command = Command { angles, forward, side, up, jump, fix_angle };
                    let clock = Clock { time: player.time, dt: seconds.at(index) };
                    (player.angles, player.time) = (angles, clock.time + clock.dt);
                    player.load(state);
                    *outcome = Outcome { touches: [-1; _], ..zeroed() };
                    state.run(&command, &self.1, clock, world, |event, _, _| outcome.record(event));
                    player.update(state);
                }
                world.unlink(*spare);
                Ok(())
            })
        })
    }
}
