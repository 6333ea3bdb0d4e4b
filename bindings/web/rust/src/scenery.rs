//! What is drawn: maps, models and skyboxes.

use std::rc::Rc;

use libquake::formats::bsp::Bsp;
use libquake::formats::lit::Lit;
use libquake::formats::palette::Palette;
use libquake::formats::tga::Tga;
use libquake::renderer::{self, Atmosphere, Entity, Fog, Map, MapExtras, Statics};
use wasm_bindgen::prelude::*;

use crate::collision::missing;
use crate::exchange::{Input, Output};
use crate::{Result, error};

/// Reads an entity, without its model.
pub fn pose(input: &mut Input) -> Entity<'static, ()> {
    let origin = input.vector();
    Entity {
        angles: input.vector(),
        frame: input.double() as i32,
        skin: input.double() as i32,
        sync: input.float(),
        previous_frame: input.double() as i32,
        blend: input.float(),
        opacity: input.float(),
        scale: input.float(),
        ..Entity::new((), origin)
    }
}

pub fn posed<'a>(model: &'a renderer::Model, pose: Entity<()>) -> Entity<'a> {
    let Entity { origin, angles, frame, skin, sync, previous_frame, blend, opacity, scale, .. } = pose;
    Entity { angles, frame, skin, sync, previous_frame, blend, opacity, scale, ..Entity::new(model, origin) }
}

pub fn atmosphere(input: &mut Input) -> Atmosphere {
    Atmosphere {
        fog: Fog { density: input.float(), color: input.vector().into(), sky: input.float() },
        water_opacity: input.float(),
        slime_opacity: input.float(),
        lava_opacity: input.float(),
        teleporter_opacity: input.float(),
    }
}

#[wasm_bindgen]
pub struct RenderMap {
    pub(crate) map: Map,
    pub(crate) statics: Statics,
}

#[wasm_bindgen]
impl RenderMap {
    #[wasm_bindgen(constructor)]
    pub fn new(bsp: &[u8], lit: Option<Vec<u8>>, palette: Option<Vec<u8>>) -> Result<Self> {
        let bsp = Bsp::parse(bsp)?;
        let lightmaps = lit.as_deref().map(|lit| bsp.lightmaps().with_lit(Lit::parse(lit)?)).transpose()?;
        let palette = palette.as_deref().map(Palette::parse).transpose()?;
        let map = Map::with_extras(&bsp, MapExtras { lightmaps: lightmaps.as_ref(), palette, entities: None });
        Ok(Self { statics: Statics::new(&map), map })
    }

    /// Outputs the start and the atmosphere, and returns the skybox's name.
    pub fn describe(&self) -> Option<String> {
        let (mut out, (origin, angles), air) = (Output::default(), self.map.start(), self.map.atmosphere());
        out.vector(origin).vector(angles).number(air.fog.density).vector(air.fog.color.into()).number(air.fog.sky);
        out.number(air.water_opacity).number(air.slime_opacity).number(air.lava_opacity).number(air.teleporter_opacity);
        self.map.skybox_name().map(crate::files::text)
    }

    pub fn add_static(&mut self, model: &Model) {
        self.statics.add(&posed(&model.0, pose(&mut Input::default())));
    }
}

#[wasm_bindgen]
pub struct Model(pub(crate) renderer::Model);

#[wasm_bindgen]
impl Model {
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Ok(Self(renderer::Model::load(bytes)?))
    }

    pub fn brush(RenderMap { map, .. }: &RenderMap, number: usize) -> Result<Self> {
        map.model(number).map(Self).ok_or_else(|| missing("model", number, map.model_count()))
    }

    pub fn describe(&self) {
        Output::default()
            .bounds(self.0.bounds())
            .number(self.0.frame_count() as u32)
            .number(self.0.skin_count() as u32);
    }
}

#[wasm_bindgen]
pub struct Skybox(pub(crate) Rc<renderer::Skybox>);

#[wasm_bindgen]
impl Skybox {
    pub fn suffixes() -> Vec<String> {
        renderer::Skybox::SUFFIXES.map(String::from).into()
    }
}

/// The sides of a skybox, as they are decoded.
#[wasm_bindgen]
#[derive(Default)]
pub struct Sides(Vec<Tga>);

#[wasm_bindgen]
impl Sides {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, tga: &[u8]) -> Result<()> {
        self.0.push(Tga::decode(tga)?);
        Ok(())
    }

    pub fn join(&self, palette: &[u8]) -> Result<Skybox> {
        let sides = self.0.as_array().ok_or_else(|| error(format!("a skybox has 6 sides, not {}", self.0.len())))?;
        let sides = sides.each_ref().map(|side| (side.width, side.height, side.pixels.as_slice()));
        Ok(Skybox(Rc::new(renderer::Skybox::new(sides, Palette::parse(palette)?)?)))
    }
}
