//! The lines of `netquake` and `netquake-stages` files.

use quake_collision::Contents;
use quake_pmove::netquake::{Command, Entity, MoveType, Player, Settings};
use serde::Deserialize;

use super::Moved;
use crate::collision::moves::BodyFields;

#[derive(Deserialize)]
pub struct Line {
    pub vars: Option<Vars>,
    pub bodies: Option<Vec<ReactingBody>>,
    #[serde(default)]
    pub(super) moved: Vec<Moved>,
    pub state: Option<Start>,
    pub cmd: CommandFields,
    pub expect: Expected,
}

#[derive(Deserialize)]
#[serde(remote = "Settings")]
struct SettingsFields {
    gravity: f32,
    friction: f32,
    edge_friction: f32,
    stop_speed: f32,
    max_speed: f32,
    accelerate: f32,
    max_velocity: f32,
    no_step: bool,
    roll_angle: f32,
    roll_speed: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Vars {
    pub entity_gravity: f32,
    #[serde(flatten, with = "SettingsFields")]
    pub settings: Settings,
}

#[derive(Deserialize)]
pub struct ReactingBody {
    #[serde(flatten)]
    pub body: BodyFields,
    pub on_touch: Option<Reaction>,
}

/// What stands for game code.
#[derive(Clone, Copy, Deserialize)]
pub struct Reaction {
    velocity: Option<[f32; 3]>,
    move_type: Option<MoveTypeName>,
}

impl Reaction {
    pub fn apply(self, entity: &mut Entity) {
        entity.velocity = self.velocity.map_or(entity.velocity, Into::into);
        entity.move_type = self.move_type.map_or(entity.move_type, Into::into);
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum MoveTypeName {
    Walk,
    Fly,
    Noclip,
    None,
}

impl From<MoveTypeName> for MoveType {
    fn from(name: MoveTypeName) -> Self {
        [Self::Walk, Self::Fly, Self::Noclip, Self::None][name as usize]
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct CommandFields {
    pub dt: f64,
    angles: [f32; 3],
    forward: f32,
    side: f32,
    up: f32,
    jump: bool,
    fix_angle: bool,
}

impl From<CommandFields> for Command {
    fn from(CommandFields { angles, forward, side, up, jump, fix_angle, .. }: CommandFields) -> Self {
        Self { angles: angles.into(), forward, side, up, jump, fix_angle }
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct Start {
    #[serde(flatten)]
    pub state: StateFields,
    pub dead: bool,
    pub pause_time: f32,
    pub time: f64,
}

#[derive(Clone, Copy, Deserialize)]
pub struct StateFields {
    origin: [f32; 3],
    velocity: [f32; 3],
    old_origin: [f32; 3],
    angles: [f32; 3],
    punch: [f32; 3],
    on_ground: bool,
    ground: u32,
    jump_released: bool,
    water_jump: bool,
    move_dir: [f32; 3],
    teleport_time: f32,
    water_level: i32,
    water_type: i32,
    move_type: MoveTypeName,
}

impl StateFields {
    /// `player` with these fields.
    pub fn over(&self, player: &Player) -> Player {
        Player {
            entity: Entity {
                origin: self.origin.into(),
                velocity: self.velocity.into(),
                angles: self.angles.into(),
                on_ground: self.on_ground,
                ground: self.ground,
                water_level: self.water_level,
                water_type: Contents(self.water_type),
                move_type: self.move_type.into(),
                ..player.entity
            },
            old_origin: self.old_origin.into(),
            punch: self.punch.into(),
            jump_released: self.jump_released,
            water_jump: self.water_jump,
            move_dir: self.move_dir.into(),
            teleport_time: self.teleport_time,
            ..*player
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged)]
#[allow(dead_code, reason = "it is compared as text")]
pub enum Touch {
    Body(u32),
    Staged { body: u32, origin: [f32; 3], velocity: [f32; 3] },
}

#[derive(Deserialize)]
pub struct Expected {
    #[serde(flatten)]
    pub state: StateFields,
    pub touches: Vec<Touch>,
    pub after_input: Option<StateFields>,
    pub after_rules: Option<StateFields>,
    pub before_move: Option<StateFields>,
}
