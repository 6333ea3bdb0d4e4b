//! A map's entities, where they are when a game starts.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use quake_collision::{CollisionMap, Obstacle, Segment, SimdLevel};
use quake_formats::bsp::{Bsp, Variant};
use quake_formats::entities::{Entities, Entity};
use quake_math::{Axes, Bounds, Vec3};
use quake_renderer_soft::{Map, Model};

use super::Prop;
use super::classes::{Fall, flags, look};
use crate::game::Game;
use crate::terminal;

const UP: Vec3 = Vec3::new(0.0, 0.0, 1.0);
/// A floor further down than this is not found.
const LONGEST_FALL: f32 = 256.0;
/// How much of a door or lift stays in sight when it has moved.
const LIP: f32 = 8.0;
const DOOR_STARTS_OPEN: i32 = 1;

/// Each is the spawn flag that keeps an entity out of such a game.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Skill {
    Easy = 256,
    Normal = 512,
    Hard = 1024,
    Deathmatch = 2048,
}

impl Skill {
    fn has(self, entity: &Entity) -> bool {
        flags(entity) & self as i32 == 0 && !(self == Self::Deathmatch && entity.classname().starts_with(b"monster_"))
    }
}

pub fn spawn(bsp: &Bsp, map: &Map, entities: &Entities, game: &Game, skill: Skill) -> Result<Vec<Prop>> {
    // Half-Life gives the skills' flags other meanings.
    let present = entities.iter().skip(1).filter(|entity| bsp.variant() == Variant::HalfLife || skill.has(entity));
    let (brushes, points): (Vec<_>, Vec<_>) = present.partition(|entity| entity.brush_model().is_some());
    let named = entities.iter().rev().filter_map(|entity| Some((entity.get("targetname")?, entity.origin())));
    let targets: HashMap<_, _> = named.collect();

    let collision = CollisionMap::new(bsp, SimdLevel::best())?;
    let (mut props, mut floors) = (Vec::new(), vec![Obstacle::brush(collision.world(), Vec3::ZERO)]);
    for entity in brushes {
        let Some(number) = entity.brush_model().filter(|&number| is_seen(bsp, entity, number)) else { continue };
        let Some((model, solid)) = map.model(number).zip(collision.models().get(number)) else { continue };
        let origin = resting_place(entity, model.bounds(), &targets);
        if entity.classname() != b"func_illusionary" {
            floors.push(Obstacle::brush(solid, origin));
        }
        props.push(prop(entity, model, origin));
    }

    let world_type = entities.first().and_then(|world| world.integer("worldtype")).unwrap_or(0);
    let mut models = BTreeMap::new();
    for entity in points {
        let Some(look) = look(entity, world_type) else { continue };
        let Ok(model) = models.entry(look.path).or_insert_with(|| load(game, look.path)) else { continue };
        let origin = look.fall.map_or(entity.origin(), |fall| land(entity.origin(), fall, &floors));
        let angles = entity.angles();
        props.push(Prop { angles, frame: look.frame, skin: look.skin, ..prop(entity, model.clone(), origin) });
    }
    let faults: Vec<_> = models.values().filter_map(|model| model.as_ref().err()).collect();
    if let Some(first) = faults.first() {
        terminal::warn(format_args!("{} of {} models are left out: {first:#}", faults.len(), models.len()));
    }
    Ok(props)
}

fn load(game: &Game, path: &[u8]) -> Result<Model> {
    let path = String::from_utf8_lossy(path);
    Model::load(&game.read(&path)?).context(path.into_owned())
}

fn prop(entity: &Entity, model: Model, origin: Vec3) -> Prop {
    // To game code, 0 is a key that was left out.
    let positive = |key| entity.number(key).filter(|&value| value > 0.0);
    let half_life_opacity = match entity.integer("rendermode") {
        Some(1 | 2 | 3 | 5) => entity.number("renderamt").unwrap_or(0.0) / 255.0,
        _ => 1.0,
    };
    let (opacity, scale) = (positive("alpha").unwrap_or(half_life_opacity), positive("scale").unwrap_or(1.0));
    Prop { opacity, scale, ..Prop::new(model, origin) }
}

/// Whether a brush entity is anything but a volume for the game's own use.
fn is_seen(bsp: &Bsp, entity: &Entity, number: usize) -> bool {
    let class = entity.classname();
    let is_marker = |face| {
        let name = bsp.face_texture(&bsp.faces().at(face)).map(|texture| texture.name().to_ascii_lowercase());
        matches!(name.as_deref(), Some(b"trigger" | b"aaatrigger"))
    };
    !class.starts_with(b"trigger_")
        && !matches!(class, b"func_episodegate" | b"func_ladder")
        && bsp.models().get(number).is_some_and(|model| !model.faces().all(is_marker))
}

/// Mappers build a lift at the top, a door shut and a train anywhere, so that they are lit well.
fn resting_place(entity: &Entity, bounds: Bounds, targets: &HashMap<&[u8], Vec3>) -> Vec3 {
    let (origin, size) = (entity.origin(), bounds.max - bounds.min);
    let given = |key| entity.number(key).filter(|&value| value != 0.0);
    match entity.classname() {
        b"func_plat" if entity.get("targetname").is_none() => origin - UP * given("height").unwrap_or(size.z - LIP),
        b"func_door" if flags(entity) & DOOR_STARTS_OPEN != 0 => {
            let direction = match entity.angles().to_array() {
                [0.0, -1.0, 0.0] => UP,
                [0.0, -2.0, 0.0] => -UP,
                _ => Axes::from_angles(entity.angles()).forward,
            };
            origin + direction * (direction.dot(size).abs() - given("lip").unwrap_or(LIP))
        }
        b"func_train" => {
            entity.get("target").and_then(|name| targets.get(name)).map_or(origin, |&corner| corner - bounds.min)
        }
        _ => origin,
    }
}

/// Where something that is let go at `origin` lands, or `origin` if it is stuck or has no floor.
fn land(origin: Vec3, fall: Fall, floors: &[Obstacle]) -> Vec3 {
    let start = origin + UP * fall.lift;
    let traces = floors.iter().map(|floor| floor.trace(Segment::new(start, start - UP * LONGEST_FALL), fall.size));
    let first = traces.min_by(|first, second| first.fraction.total_cmp(&second.fraction));
    first.filter(|trace| trace.fraction < 1.0 && !trace.start_solid).map_or(origin, |trace| trace.end)
}
