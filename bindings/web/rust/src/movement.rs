//! QuakeWorld's player movement.

use libquake::pmove::quakeworld::{self, BUTTON_JUMP, Command, Obstacles, Settings, State};
use wasm_bindgen::prelude::*;

use crate::collision::World;
use crate::exchange::{Input, Output};

fn command(input: &mut Input) -> Command {
    Command {
        msec: input.double() as u8,
        buttons: if input.flag() { BUTTON_JUMP } else { 0 },
        angles: input.vector(),
        forward: input.float(),
        side: input.float(),
        up: input.float(),
    }
}

/// NaN stands for the default.
fn settings(input: &mut Input) -> Settings {
    let default = Settings::default();
    let mut or = |default: f32| Some(input.float()).filter(|value| !value.is_nan()).unwrap_or(default);
    Settings {
        gravity: or(default.gravity),
        entity_gravity: or(default.entity_gravity),
        stop_speed: or(default.stop_speed),
        max_speed: or(default.max_speed),
        spectator_max_speed: or(default.spectator_max_speed),
        accelerate: or(default.accelerate),
        water_accelerate: or(default.water_accelerate),
        friction: or(default.friction),
        water_friction: or(default.water_friction),
    }
}

#[wasm_bindgen]
pub fn move_player(world: &World) {
    let mut input = Input::default();
    let (command, settings) = (command(&mut input), settings(&mut input));
    let mut state = State {
        origin: input.vector(),
        velocity: input.vector(),
        angles: input.vector(),
        old_buttons: if input.flag() { BUTTON_JUMP } else { 0 },
        water_jump_time: input.float(),
        dead: input.flag(),
        spectator: input.flag(),
    };
    let outcome =
        quakeworld::run(&mut state, &command, &settings, &Obstacles::from_iter(world.map(), world.obstacles()));

    let mut out = Output::default();
    out.vector(state.origin).vector(state.velocity);
    out.number(state.old_buttons & BUTTON_JUMP).number(state.water_jump_time);
    out.index(outcome.ground).number(outcome.water_level).number(outcome.water_type.0);
    out.number(outcome.touches.len() as u32);
    for &body in outcome.touches.iter() {
        out.number(body);
    }
}
