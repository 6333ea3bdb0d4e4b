//! What stands in a map for one call of `draw`.

use std::collections::BTreeMap;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use quake_formats::palette::Colormap;
use quake_math::Vec3;
use quake_renderer_soft::{self as soft, Entity, LIGHT_STYLES, Light, Options, Particle, player_colors};

use super::Model;
use crate::convert::{Any, Result, Text, Vector, check_index, invalid, named};

/// The rows of a palette.
const COLOR_ROWS: usize = 16;

/// Python's named tuple of that name.
pub struct Actor {
    entity: Entity<'static, Py<Model>>,
    colors: Option<[u8; 2]>,
}

impl FromPyObject<'_, '_> for Actor {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let (model, Vector(origin), Vector(angles), frame, skin, colors, opacity, scale, previous_frame, blend, sync) =
            object.extract::<(Any, _, _, i32, _, Option<[u8; 2]>, _, _, Option<i32>, _, _)>()?;
        let model = model.getattr(pyo3::intern!(object.py(), "_prepared"));
        let model = model.map_err(|_| PyTypeError::new_err("an actor's model must be a Model"))?;
        for row in colors.into_iter().flatten() {
            check_index("colour", row, COLOR_ROWS)?;
        }
        let (bare, previous_frame) = (Entity::new(model.extract()?, origin), previous_frame.unwrap_or(frame));
        Ok(Self { entity: Entity { angles, frame, skin, sync, previous_frame, blend, opacity, scale, ..bare }, colors })
    }
}

enum Style {
    Value(i32),
    Pattern(Text),
}

impl FromPyObject<'_, '_> for Style {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        match object.is_instance_of::<PyString>() {
            true => object.extract().map(Self::Pattern),
            false => named("a light style", &object).map(Self::Value),
        }
    }
}

pub struct Scene {
    /// One list for all views, or one for each.
    actors: Vec<Vec<Actor>>,
    weapon: Option<Actor>,
    pub lights: Vec<Light>,
    pub particles: Vec<Particle>,
    styles: Vec<(usize, Style)>,
}

fn light((Vector(origin), radius, Vector(color), min): (Vector, f32, Vector, f32)) -> Light {
    Light { origin, radius, min, color: color.into() }
}

fn particles((particle_origins, particle_colors): &(Any, Any)) -> Result<Vec<Particle>> {
    broadcast!(let shape; particle_origins: Vec3, particle_colors: u8);
    let particle = |index| Particle { origin: particle_origins.at(index), color: particle_colors.at(index).into() };
    Ok((0..shape.iter().product()).map(particle).collect())
}

impl FromPyObject<'_, '_> for Scene {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let (actors, weapon, lights, sparks, styles): (_, _, Vec<_>, Option<_>, Vec<(i64, Style)>) =
            object.extract()?;
        let numbered = |(number, style)| Ok((check_index("light style", number, LIGHT_STYLES)?, style));
        Ok(Self {
            actors,
            weapon,
            lights: lights.into_iter().map(light).collect(),
            particles: sparks.as_ref().map(particles).transpose()?.unwrap_or_default(),
            styles: styles.into_iter().map(numbered).collect::<Result<_>>()?,
        })
    }
}

impl Scene {
    pub fn check(&self, views: usize) -> Result<()> {
        match self.actors.len() {
            lists if lists == 1 || lists == views => Ok(()),
            lists => Err(invalid(format_args!("there are {lists} lists of actors for {views} views"))),
        }
    }

    pub fn style_values(&self, map: &soft::Map, options: &Options, time: f64) -> [i32; LIGHT_STYLES] {
        let mut values = options.style_values(map, time);
        for (number, style) in &self.styles {
            values[*number] = match style {
                Style::Value(value) => *value,
                Style::Pattern(pattern) => options.style_value(&pattern.0, time),
            };
        }
        values
    }
}

/// The light table, and a recoloured one for each pair of player colours that has been drawn.
pub struct Wardrobe {
    plain: Box<Colormap>,
    recolored: BTreeMap<[u8; 2], Box<Colormap>>,
}

/// A scene's actors as the renderer takes them.
pub struct Cast<'a> {
    actors: Vec<Vec<Entity<'a>>>,
    pub weapon: Option<Entity<'a>>,
}

impl Wardrobe {
    pub fn new(plain: &Colormap) -> Self {
        Self { plain: Box::new(plain.clone()), recolored: BTreeMap::new() }
    }

    pub fn dress<'a>(&'a mut self, scene: &'a Scene) -> Cast<'a> {
        for colors @ [top, bottom] in
            scene.actors.iter().flatten().chain(&scene.weapon).filter_map(|actor| actor.colors)
        {
            self.recolored.entry(colors).or_insert_with(|| Box::new(player_colors(&self.plain, top, bottom)));
        }
        let entity = |actor| self.entity(actor);
        let actors = scene.actors.iter().map(|actors| actors.iter().map(entity).collect()).collect();
        Cast { actors, weapon: scene.weapon.as_ref().map(entity) }
    }

    pub fn entity<'a>(&'a self, actor: &'a Actor) -> Entity<'a> {
        let Entity { origin, angles, frame, skin, sync, previous_frame, blend, opacity, scale, .. } = actor.entity;
        let colors = actor.colors.and_then(|colors| self.recolored.get(&colors)).map(|table| &**table);
        let bare: Entity<&soft::Model> = Entity::new(&actor.entity.model.get().0, origin);
        Entity { angles, frame, skin, sync, previous_frame, blend, opacity, scale, colors, ..bare }
    }
}

impl<'a> Cast<'a> {
    pub fn actors(&self, view: usize) -> &[Entity<'a>] {
        &self.actors[view.min(self.actors.len() - 1)]
    }
}
