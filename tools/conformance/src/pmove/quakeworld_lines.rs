//! The lines of `quakeworld` and `mvdsv` files.

use quake_pmove::mvdsv::{self, MoveType};
use quake_pmove::quakeworld::{self, Command};
use serde::Deserialize;

use super::Moved;

#[derive(Deserialize)]
pub struct Line {
    pub vars: Option<Vars>,
    pub bodies: Option<Vec<BodyFields>>,
    #[serde(default)]
    pub(super) moved: Vec<Moved>,
    pub state: Option<StateFields>,
    pub view: Option<[f32; 3]>,
    pub cmd: CommandFields,
    pub expect: Expected,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Vars {
    gravity: f32,
    entity_gravity: f32,
    stop_speed: f32,
    max_speed: f32,
    spectator_max_speed: f32,
    accelerate: f32,
    water_accelerate: f32,
    friction: f32,
    water_friction: f32,
    #[serde(flatten)]
    extra: ExtraVars,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct ExtraVars {
    bunnyspeedcap: f32,
    ktjump: f32,
    slidefix: bool,
    airstep: bool,
    pground: bool,
    rampjump: bool,
}

impl From<Vars> for mvdsv::Settings {
    fn from(vars: Vars) -> Self {
        let base = quakeworld::Settings {
            gravity: vars.gravity,
            entity_gravity: vars.entity_gravity,
            stop_speed: vars.stop_speed,
            max_speed: vars.max_speed,
            spectator_max_speed: vars.spectator_max_speed,
            accelerate: vars.accelerate,
            water_accelerate: vars.water_accelerate,
            friction: vars.friction,
            water_friction: vars.water_friction,
        };
        let ExtraVars { bunnyspeedcap, ktjump, slidefix, airstep, pground, rampjump } = vars.extra;
        Self { base, bunnyspeedcap, ktjump, slidefix, airstep, pground, rampjump }
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct BodyFields {
    pub model: Option<u32>,
    pub origin: [f32; 3],
    #[serde(default)]
    pub mins: [f32; 3],
    #[serde(default)]
    pub maxs: [f32; 3],
}

#[derive(Clone, Copy, Deserialize)]
pub struct CommandFields {
    msec: u8,
    buttons: u8,
    pub angles: [f32; 3],
    forward: f32,
    side: f32,
    up: f32,
}

impl From<CommandFields> for Command {
    fn from(CommandFields { msec, buttons, angles, forward, side, up }: CommandFields) -> Self {
        Self { msec, buttons, angles: angles.into(), forward, side, up }
    }
}

#[derive(Deserialize)]
#[serde(remote = "MoveType", rename_all = "snake_case")]
enum MoveTypeName {
    Normal,
    OldSpectator,
    Spectator,
    Dead,
    Fly,
    None,
    Lock,
}

/// The state of either game. What the other game has stays at its default.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct StateFields {
    origin: [f32; 3],
    velocity: [f32; 3],
    pub angles: [f32; 3],
    water_jump_time: f32,
    old_buttons: u8,
    jump_held: bool,
    jump_msec: u32,
    on_ground: bool,
    dead: bool,
    spectator: bool,
    #[serde(rename = "type", with = "MoveTypeName")]
    move_type: MoveType,
}

impl StateFields {
    /// With the fields that `expect` lacks taken from `before`.
    pub fn continuing(self, before: &Self) -> Self {
        Self { dead: before.dead, spectator: before.spectator, move_type: before.move_type, ..self }
    }

    pub fn is_spectator(&self) -> bool {
        self.spectator || matches!(self.move_type, MoveType::Spectator | MoveType::OldSpectator)
    }
}

impl From<StateFields> for quakeworld::State {
    fn from(fields @ StateFields { old_buttons, water_jump_time, dead, spectator, .. }: StateFields) -> Self {
        let [origin, velocity, angles] = [fields.origin, fields.velocity, fields.angles].map(Into::into);
        Self { origin, velocity, angles, old_buttons, water_jump_time, dead, spectator }
    }
}

impl From<StateFields> for mvdsv::State {
    fn from(fields: StateFields) -> Self {
        let StateFields { jump_held, jump_msec, water_jump_time, on_ground, move_type, .. } = fields;
        let [origin, velocity, angles] = [fields.origin, fields.velocity, fields.angles].map(Into::into);
        Self { origin, velocity, angles, jump_held, jump_msec, water_jump_time, on_ground, move_type }
    }
}

#[derive(Deserialize)]
pub struct Expected {
    #[serde(flatten)]
    pub state: StateFields,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Debug, Deserialize)]
#[allow(dead_code, reason = "it is compared as text")]
pub struct Results {
    pub touches: Vec<u32>,
    pub ground: Option<u32>,
    pub water_level: Option<u32>,
    pub water_type: Option<i32>,
    pub blocked: Option<u32>,
}
