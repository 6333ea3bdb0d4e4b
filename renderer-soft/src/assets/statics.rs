use alloc::vec::Vec;

use quake_math::{Bounds, Vec3};

use super::{Map, Model, ModelKind};
use crate::Entity;

const NONE: u32 = u32::MAX;

/// Entities that never move, such as torches. Each is drawn when a leaf that it touches is in view.
#[derive(Clone, Debug)]
pub struct Statics {
    map: Map,
    entities: Vec<Entity<'static, Model>>,
    /// For each leaf, its newest link.
    newest: Vec<u32>,
    /// An entity, and the next older link of the same leaf.
    links: Vec<(u32, u32)>,
}

impl Statics {
    /// None yet, in `map`.
    pub fn new(map: &Map) -> Self {
        Self {
            map: map.clone(),
            entities: Vec::new(),
            newest: alloc::vec![NONE; map.data().tree.leaf_count()],
            links: Vec::new(),
        }
    }

    /// Adds a copy of an entity, without any light table or skin of its own.
    pub fn add(&mut self, entity: &Entity) {
        let bounds = match entity.model.kind() {
            // Quirk: every alias model is taken to be this size.
            ModelKind::Alias => Bounds::new(Vec3::splat(-16.0), Vec3::splat(16.0)),
            ModelKind::Brush | ModelKind::Sprite => entity.model.bounds(),
        };
        let scale = entity.scale.max(1.0);
        let bounds = Bounds::new(bounds.min * scale, bounds.max * scale).translated(entity.origin);

        let tree = &self.map.data().tree;
        let mut cells = alloc::vec![tree.root];
        while let Some(at) = cells.pop() {
            let cell = &tree.cells[at as usize];
            match tree.leaf_of_cell(at) {
                None => cells.extend(
                    cell.children
                        .iter()
                        .zip(cell.sides_reached(bounds))
                        .filter_map(|(&child, is_reached)| is_reached.then_some(child)),
                ),
                Some(_) if cell.is_solid() => {}
                Some(leaf) => {
                    let older = core::mem::replace(&mut self.newest[leaf as usize], self.links.len() as u32);
                    self.links.push((self.entities.len() as u32, older));
                }
            }
        }
        self.entities.push(entity.detached(entity.model.clone()));
    }

    /// How many have been added.
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty()
    }

    pub(crate) fn belong_to(&self, map: &Map) -> bool {
        core::ptr::eq(self.map.data(), map.data())
    }

    pub(crate) fn get(&self, index: u32) -> Entity<'_> {
        let entity = &self.entities[index as usize];
        entity.detached(&entity.model)
    }

    /// Those that touch a leaf, newest first.
    pub(crate) fn in_leaf(&self, leaf: u32) -> impl Iterator<Item = u32> {
        let link = |index: u32| self.links.get(index as usize);
        core::iter::successors(link(self.newest[leaf as usize]), move |&&(_, older)| link(older))
            .map(|&(entity, _)| entity)
    }
}
