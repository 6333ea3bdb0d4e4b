//! Entity text. Python holds an entity as a list of keys and values.

use pyo3::prelude::*;
use quake_formats::entities::{Entities, Entity, Field};
use quake_formats::wad::WadTextures;

use crate::convert::{Result, Text, triple};

type Fields = Vec<(Text, Text)>;

fn entity(fields: Fields) -> Entity<'static> {
    Entity {
        fields: fields.into_iter().map(|(key, value)| Field { key: key.0.into(), value: value.0.into() }).collect(),
    }
}

fn holding(value: Text) -> Entity<'static> {
    entity(vec![(Text(Vec::new()), value)])
}

#[pyfunction]
pub fn read_entities(py: Python, text: &[u8]) -> Result<Vec<Fields>> {
    let pair = |field: Field| (Text(field.key.into()), Text(field.value.into()));
    let fields = |entity: Entity| entity.fields.into_iter().map(pair).collect();
    py.detach(|| Ok(Entities::parse(text)?.0.into_iter().map(fields).collect()))
}

#[pyfunction]
pub fn write_entities(entities: Vec<Fields>) -> Result<Vec<u8>> {
    Ok(Entities(entities.into_iter().map(entity).collect()).to_text()?)
}

#[pyfunction]
pub fn entity_number(value: Text) -> f32 {
    holding(value).number("").unwrap_or_default()
}

#[pyfunction]
pub fn entity_vector(value: Text) -> (f32, f32, f32) {
    triple(holding(value).vector("").unwrap_or_default())
}

#[pyfunction]
pub fn entity_angles(fields: Fields) -> (f32, f32, f32) {
    triple(entity(fields).angles())
}

#[pyfunction]
pub fn entity_brush_model(fields: Fields) -> Option<usize> {
    entity(fields).brush_model()
}

#[pyfunction]
pub fn entity_wads(fields: Fields) -> Vec<Text> {
    entity(fields).wads().map(|path| Text(path.into())).collect()
}

#[pyfunction]
pub fn entity_wad_files(fields: Fields) -> Vec<Text> {
    WadTextures::file_names(&entity(fields)).into_iter().map(Text).collect()
}
