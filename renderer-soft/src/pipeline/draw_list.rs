//! The order of drawing: solid surfaces, solid entities, particles, and then from back to front what is translucent.

use alloc::vec::Vec;
use core::ops::Range;

use super::faces::Wearer;
use super::{EntityId, Scene};
use crate::assets::Shape;
use crate::camera::Camera;
use crate::geometry::Surfaces;
use crate::lighting::{Cached, Layout, SurfaceCache, Wanted};
use crate::models::Subject;
use crate::pixel::{Ink, Opacity, Pixel};
use crate::scan::{BACKGROUND, BandSpans};

const UNSEEN: u32 = u32::MAX;

/// A surface that has spans.
pub struct Shown {
    pub surface: u32,
    pub wanted: Option<Wanted>,
    /// Set in the pass that draws it.
    pub cached: Option<Cached>,
}

/// When an entity is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    Solid,
    /// Translucent, and across a liquid's surface from the eye.
    BehindLiquid,
    Last,
}

#[derive(Clone, Copy)]
pub struct Item {
    pub id: EntityId,
    pub turn: Turn,
    /// The bits of its distance, inverted, if it is translucent.
    nearness: u32,
    /// Its place in [`DrawList::models`], if it is an alias model.
    pub model: usize,
}

#[derive(Default)]
pub struct DrawList {
    /// The opaque ones, those with holes, and from `first_translucent` on the rest.
    pub shown: Vec<Shown>,
    pub first_translucent: usize,
    /// For each surface, its place in `shown`.
    places: Vec<u32>,
    /// Alias models and sprites.
    pub items: Vec<Item>,
    pub models: Vec<EntityId>,
}

impl DrawList {
    pub fn place_of(&self, surface: u32) -> usize {
        self.places[surface as usize] as usize
    }

    pub fn list_surfaces(
        &mut self,
        scene: &Scene,
        surfaces: &Surfaces,
        owners: &[(EntityId, Camera)],
        bands: &[BandSpans],
    ) {
        self.places.clear();
        self.places.resize(surfaces.list.len(), UNSEEN);
        self.shown.clear();
        let mut any_see_through = false;
        for (number, _) in bands.iter().flat_map(BandSpans::iter).filter(|&(number, _)| number != BACKGROUND) {
            if self.places[number as usize] == UNSEEN {
                let surface = &surfaces.list[number as usize];
                self.places[number as usize] = self.shown.len() as u32;
                let wanted = Wearer::of(scene, owners, surface.owner).wanted(scene, surface);
                self.shown.push(Shown { surface: number, wanted, cached: None });
                any_see_through |= surface.see_through;
            }
        }

        self.first_translucent = self.shown.len();
        if any_see_through {
            let order = |shown: &Shown| {
                let surface = &surfaces.list[shown.surface as usize];
                let is_translucent = surface.see_through
                    && Wearer::of(scene, owners, surface.owner).opacity(scene, surface) != Opacity::SOLID;
                (is_translucent, surface.see_through, !shown.surface)
            };
            self.shown.sort_unstable_by_key(order);
            self.first_translucent = self.shown.partition_point(|shown| !order(shown).0);
            for (shown, place) in self.shown.iter().zip(0..) {
                self.places[shown.surface as usize] = place;
            }
        }
    }

    pub fn list_entities(&mut self, scene: &Scene, statics: &[u32]) {
        self.items.clear();
        self.models.clear();
        let (map, eye) = (scene.frame.map, scene.camera.eye);
        for (id, entity) in
            scene.entities(statics).filter(|(_, entity)| !matches!(entity.model.shape(), Shape::Brush(_)))
        {
            let (turn, nearness) = match Opacity::new(entity.opacity) {
                Opacity::SOLID => (Turn::Solid, 0),
                _ if id == EntityId::Weapon => (Turn::Last, u32::MAX),
                _ => {
                    let turn =
                        if map.contents(entity.origin) == map.contents(eye) { Turn::Last } else { Turn::BehindLiquid };
                    (turn, !(entity.origin - eye).length().to_bits())
                }
            };
            self.items.push(Item { id, turn, nearness, model: self.models.len() });
            if matches!(entity.model.shape(), Shape::Alias(_)) {
                self.models.push(id);
            }
        }
        if self.items.iter().any(|item| item.turn != Turn::Solid) {
            self.items.sort_unstable_by_key(|item| (item.turn, item.nearness, item.model, item.id));
        }
    }

    /// Has `ink` ready for everything translucent, in an indexed target.
    pub fn prepare_blending(&self, scene: &Scene, surfaces: &Surfaces, owners: &[(EntityId, Camera)], ink: &mut Ink) {
        for shown in &self.shown[self.first_translucent..] {
            let surface = &surfaces.list[shown.surface as usize];
            ink.prepare_blending(scene.level, Wearer::of(scene, owners, surface.owner).opacity(scene, surface));
        }
        for item in self.items.iter().filter(|item| item.turn != Turn::Solid) {
            ink.prepare_blending(scene.level, Opacity::new(scene.entity(item.id).opacity));
        }
    }

    /// Puts as many surfaces from place `first` on into the cache as fit there together, and returns their places.
    pub fn begin_pass<P: Pixel>(
        &mut self,
        first: usize,
        scene: &Scene,
        surfaces: &Surfaces,
        owners: &[(EntityId, Camera)],
        cache: &mut SurfaceCache,
    ) -> Range<usize> {
        let owner_of = |shown: &Shown| surfaces.list[shown.surface as usize].owner;
        cache.begin_pass();
        let mut end = first;
        for shown in &mut self.shown[first..] {
            if let Some(wanted) = shown.wanted {
                let map = Wearer::of(scene, owners, owner_of(shown)).map;
                let layout = Layout::new(scene, map.data(), wanted);
                if !cache.book::<P>(map, wanted, &layout) {
                    break;
                }
                shown.cached = Some(Cached { layout, offset: 0 });
            }
            end += 1;
        }
        cache.make_room();
        for shown in &mut self.shown[first..end] {
            let owner = owner_of(shown);
            if let (Some(wanted), Some(cached)) = (shown.wanted, &mut shown.cached) {
                *cached = cache.take::<P>(scene, owner, Wearer::of(scene, owners, owner).map, wanted, cached.layout);
            }
        }
        first..end
    }
}

/// The entity with its alias model, if it has one.
pub fn subject<'a>(scene: &Scene<'a>, id: EntityId) -> Option<Subject<'a>> {
    let entity = scene.entity(id);
    let Shape::Alias(model) = entity.model.shape() else { return None };
    Some(Subject { entity, model, is_weapon: id == EntityId::Weapon })
}
