mod faces;
mod lightmaps;
mod patterns;
mod setting;
mod textures;
mod tree;

use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use quake_formats::bsp::{self, Bsp};
use quake_formats::entities::Entities;
use quake_formats::palette::Palette;
use quake_math::{Bounds, Vec3};

pub use faces::{Corners, Face, FaceKind, LiquidKind, Texturing};
pub use lightmaps::Lightmaps;
pub use textures::{LIQUID_SIDE, Mip, SKY_SIDE, SkyTexture, Textures, TileRows};
pub use tree::{Cell, Tree, Visibility, reach};

use super::{BrushModel, Model, Shape, tame};
use crate::{Atmosphere, LIGHT_STYLES};
use setting::Setting;

/// A map, prepared for drawing. It owns its data, and a clone shares them.
#[derive(Clone)]
pub struct Map(Arc<MapData>);

/// What can come with a map from other files.
#[derive(Clone, Copy, Default)]
pub struct MapExtras<'a> {
    /// The light to use in place of the map's own: [`Bsp::lightmaps`] with a `.lit` file.
    pub lightmaps: Option<&'a bsp::Lightmaps<'a>>,
    /// The entities to use in place of the map's own, from an `.ent` file.
    pub entities: Option<&'a Entities<'a>>,
    /// The palette that it will be drawn with. Textures that bring their own, as Half-Life's do, are converted to it.
    pub palette: Option<&'a Palette>,
}

pub struct MapData {
    pub tree: Tree,
    pub visibility: Visibility,
    pub faces: Vec<Face>,
    pub corners: Corners,
    /// For each face.
    pub texturing: Vec<Texturing>,
    pub textures: Textures,
    /// Those that id's engine reads.
    pub lightmaps: Lightmaps,
    /// Those of BSPX, if they are others.
    pub scaled_lightmaps: Option<Lightmaps>,
    pub setting: Setting,
    models: Vec<(Range<usize>, Bounds)>,
}

/// Recognises a map, without keeping its data alive.
pub struct MapIdentity(Weak<MapData>);

impl MapIdentity {
    pub fn is(&self, map: &Map) -> bool {
        core::ptr::eq(self.0.as_ptr(), map.data())
    }

    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl Map {
    /// Prepares a map, in time and memory proportional to its file.
    pub fn new(bsp: &Bsp) -> Self {
        Self::with_extras(bsp, MapExtras::default())
    }

    /// As [`new`](Self::new), with what other files add.
    pub fn with_extras(bsp: &Bsp, extras: MapExtras) -> Self {
        let (tree, textures) = (Tree::new(bsp), Textures::new(bsp, extras.palette));
        let (faces, corners) = faces::outlines(bsp);
        let texturing = faces::texturing(bsp, &textures);
        let own_light = bsp.lightmaps();
        let light = extras.lightmaps.unwrap_or(&own_light);
        let tame_bounds = |bounds: Bounds| Bounds::new(bounds.min.map(tame), bounds.max.map(tame));
        Self(Arc::new(MapData {
            visibility: Visibility::new(bsp),
            lightmaps: Lightmaps::plain(bsp, light, &faces, &texturing),
            scaled_lightmaps: Lightmaps::scaled(bsp, light, &faces, &texturing),
            setting: match extras.entities {
                Some(entities) => Setting::new(bsp, entities),
                // Damaged entity text leaves the map itself fit to draw.
                None => Setting::new(bsp, &bsp.entities().unwrap_or_default()),
            },
            models: bsp.models().iter().map(|model| (model.faces(), tame_bounds(model.bounds()))).collect(),
            tree,
            faces,
            corners,
            texturing,
            textures,
        }))
    }

    /// Brush model number `index`, which entities name as `*index`. Number 0 is the world.
    pub fn model(&self, index: usize) -> Option<Model> {
        let (faces, bounds) = self.0.models.get(index)?.clone();
        Some(Model(Shape::Brush(BrushModel { map: self.clone(), faces, bounds })))
    }

    /// How many brush models there are, the world included.
    pub fn model_count(&self) -> usize {
        self.0.models.len()
    }

    /// The origin and angles of a player's eye at the start, or the middle of a map that has no start.
    pub fn start(&self) -> (Vec3, Vec3) {
        self.0.setting.start
    }

    /// The fog and the opacity of liquids that the map asks for.
    pub fn atmosphere(&self) -> Atmosphere {
        self.0.setting.atmosphere
    }

    /// The name of the skybox that the map asks for: see [`Skybox::SUFFIXES`](crate::Skybox::SUFFIXES).
    pub fn skybox_name(&self) -> Option<&[u8]> {
        self.0.setting.skybox.as_deref()
    }

    /// The pattern that Quake's game code gives each light style as the level begins: torches flicker, and lights that
    /// wait for a switch are off. It is for hosts that run no game code.
    pub fn style_patterns(&self) -> &[&'static str; LIGHT_STYLES] {
        &self.0.setting.patterns
    }

    /// The contents at a point: see [`Outcome::contents`](crate::Outcome::contents).
    pub fn contents(&self, point: Vec3) -> i32 {
        let tree = &self.0.tree;
        tree.cells[tree.cell_of_leaf(tree.leaf_at(point)) as usize].contents
    }

    /// The light that a model at `point` gets from the floor below it, where 128 is normal.
    pub fn light_at(&self, point: Vec3, styles: &[i32; LIGHT_STYLES]) -> i32 {
        crate::lighting::light_below(&self.0, self.0.best_lightmaps(), styles, point, [None])[0]
    }

    pub(crate) fn data(&self) -> &MapData {
        &self.0
    }

    pub(crate) fn identity(&self) -> MapIdentity {
        MapIdentity(Arc::downgrade(&self.0))
    }
}

impl MapData {
    pub fn best_lightmaps(&self) -> &Lightmaps {
        self.scaled_lightmaps.as_ref().unwrap_or(&self.lightmaps)
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Map")
            .field("faces", &self.0.faces.len())
            .field("models", &self.model_count())
            .finish_non_exhaustive()
    }
}
