//! A map's source text: entities, some of them made of brushes.

use std::fmt;

use super::brush::Brush;

pub struct Entity {
    keys: Vec<(&'static str, String)>,
    brushes: Vec<Brush>,
}

impl Entity {
    pub fn new(classname: &str) -> Self {
        Self { keys: Vec::new(), brushes: Vec::new() }.with("classname", classname)
    }

    pub fn at(classname: &str, [x, y, z]: [i32; 3]) -> Self {
        Self::new(classname).with("origin", format!("{x} {y} {z}"))
    }

    pub fn with(mut self, key: &'static str, value: impl ToString) -> Self {
        self.keys.push((key, value.to_string()));
        self
    }

    pub fn made_of(mut self, brushes: impl IntoIterator<Item = Brush>) -> Self {
        self.brushes.extend(brushes);
        self
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{{")?;
        self.keys.iter().try_for_each(|(key, value)| writeln!(f, "\"{key}\" \"{value}\""))?;
        self.brushes.iter().try_for_each(|brush| brush.fmt(f))?;
        writeln!(f, "}}")
    }
}

/// The world's brushes, sorted by how the compiler treats them, and the other entities.
#[derive(Default)]
pub struct Map {
    /// Seals the level and blocks sight.
    pub shell: Vec<Brush>,
    /// Solid, but left out of the visibility data.
    pub detail: Vec<Brush>,
    /// Detail that is lit as if it were round.
    pub rounded: Vec<Brush>,
    pub entities: Vec<Entity>,
}

impl Map {
    pub fn into_text(self, worldspawn: Entity) -> String {
        let world = [
            worldspawn.made_of(self.shell),
            Entity::new("func_detail").made_of(self.detail),
            Entity::new("func_detail").with("_phong", 1).with("_phong_angle", 50).made_of(self.rounded),
        ];
        world.iter().chain(&self.entities).map(Entity::to_string).collect()
    }
}
