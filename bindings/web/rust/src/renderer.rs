//! Frames in, pictures out.

use std::collections::BTreeMap;
use std::rc::Rc;

use libquake::formats::palette::{Colormap, Palette};
use libquake::renderer::{
    self, DisplayPalette, DisplayPixels, Entity, Features, Flash, Frame, Light, Options, Particle, Perspective, Pixels,
    Rect, View, Warp,
};
use wasm_bindgen::prelude::*;

use crate::exchange::{Input, Output};
use crate::picture::Picture;
use crate::scenery::{self, Model, RenderMap, Skybox};
use crate::{Result, error};

/// A player's shirt and trousers.
type Colors = [u8; 2];

struct Staged {
    model: renderer::Model,
    pose: Entity<'static, ()>,
    colors: Option<Colors>,
}

/// The parts of a frame that come in calls of their own, before the one that draws.
#[derive(Default)]
struct Stage {
    entities: Vec<Staged>,
    weapon: Option<Staged>,
    lights: Vec<Light>,
    particles: Vec<Particle>,
    skybox: Option<Rc<renderer::Skybox>>,
}

#[wasm_bindgen]
pub struct Renderer {
    renderer: renderer::Renderer,
    palette: Palette,
    colormap: Colormap,
    recolored: BTreeMap<Colors, Box<Colormap>>,
    stage: Stage,
}

#[wasm_bindgen]
impl Renderer {
    #[wasm_bindgen(constructor)]
    pub fn new(palette: &[u8], colormap: &[u8], is_classic: bool) -> Result<Self> {
        let (palette, colormap) = (Palette::parse(palette)?, Colormap::parse(colormap)?);
        let options = if is_classic { Options::classic() } else { Options::default() };
        Ok(Self {
            renderer: renderer::Renderer::new(palette, colormap, options),
            palette: Palette(palette.0),
            colormap: Colormap(colormap.0),
            recolored: BTreeMap::new(),
            stage: Stage::default(),
        })
    }

    pub fn set_feature(&mut self, name: &str, is_on: bool) -> Result<()> {
        let mut options = *self.renderer.options();
        let feature = Features::from_name(name).ok_or_else(|| error(format!("there is no feature {name}")))?;
        options.features.set(feature, is_on);
        self.renderer.set_options(options);
        Ok(())
    }

    pub fn configure(&mut self, every: Option<u32>, pixel_scale: Option<u32>, mip_bias: Option<f32>) -> Result<()> {
        let old = *self.renderer.options();
        let perspective = every.map_or(Some(old.perspective), Perspective::every);
        self.renderer.set_options(Options {
            perspective: perspective.ok_or_else(|| error("perspective is 1, 4, 8, 16, 32 or 64"))?,
            pixel_scale: pixel_scale.unwrap_or(old.pixel_scale),
            mip_bias: mip_bias.unwrap_or(old.mip_bias),
            ..old
        });
        Ok(())
    }

    pub fn style_value(&self, pattern: &str, time: f64) -> i32 {
        self.renderer.options().style_value(pattern.as_bytes(), time)
    }

    pub fn style_values(&self, map: &RenderMap, time: f64) -> Vec<i32> {
        self.renderer.options().style_values(&map.map, time).into()
    }

    pub fn clear_stage(&mut self) {
        self.stage = Stage::default();
    }

    pub fn stage_entity(&mut self, model: &Model, is_weapon: bool) {
        let mut input = Input::default();
        let pose = scenery::pose(&mut input);
        let colors = input.flag().then(|| [(); 2].map(|()| input.double() as u8 & 15));
        if let Some(colors @ [top, bottom]) = colors {
            self.recolored.entry(colors).or_insert_with(|| renderer::player_colors(&self.colormap, top, bottom).into());
        }
        let staged = Staged { model: model.0.clone(), pose, colors };
        if is_weapon { self.stage.weapon = Some(staged) } else { self.stage.entities.push(staged) }
    }

    pub fn stage_light(&mut self, radius: f32, min: f32) {
        let mut input = Input::default();
        self.stage.lights.push(Light { origin: input.vector(), radius, min, color: input.vector().into() });
    }

    pub fn stage_particles(&mut self, numbers: &[f32]) -> Result<()> {
        let (particles, []) = numbers.as_chunks() else {
            return Err(error(format!("particles take 4 numbers each, but there are {}", numbers.len())));
        };
        let particle = |&[x, y, z, color]: &[f32; 4]| Particle { origin: [x, y, z].into(), color: color as u32 };
        self.stage.particles.extend(particles.iter().map(particle));
        Ok(())
    }

    pub fn stage_skybox(&mut self, skybox: &Skybox) {
        self.stage.skybox = Some(skybox.0.clone());
    }

    pub fn draw(&mut self, map: &RenderMap, picture: &mut Picture) -> Result<()> {
        let (mut input, stage) = (Input::default(), std::mem::take(&mut self.stage));
        let entities: Vec<_> = stage.entities.iter().map(|staged| staged.entity(&self.recolored)).collect();
        let bare = Frame::new(&map.map, view(&mut input, picture.rect()));
        let frame = Frame {
            origin: input.vector(),
            angles: input.vector(),
            time: input.double(),
            atmosphere: scenery::atmosphere(&mut input),
            styles: &styles(&mut input, *bare.styles),
            entities: &entities,
            statics: Some(&map.statics),
            weapon: stage.weapon.as_ref().map(|staged| staged.entity(&self.recolored)),
            lights: &stage.lights,
            particles: &stage.particles,
            skybox: stage.skybox.as_deref(),
            ..bare
        };
        let outcome = self.renderer.draw(&frame, &mut picture.target())?;
        Output::default().number(outcome.contents).number(outcome.visible_faces).number(outcome.triangles);
        Ok(())
    }

    /// Each flash is a colour and a strength.
    pub fn convert(&self, from: &mut Picture, to: &mut Picture, flashes: &[u8], gamma: f32) -> Result<()> {
        let (rect, is_alike) = (from.rect(), from.rect() == to.rect());
        let (true, Pixels::Indexed(from), Pixels::Rgba(to)) = (is_alike, from.target().color, to.target().color) else {
            return Err(error("convert takes an indexed picture, and an RGBA picture of the same size"));
        };
        let stride = rect.width as usize;
        Ok(self.display(flashes, gamma).convert(from, stride, DisplayPixels::Rgba(to), stride, rect)?)
    }

    pub fn tint(&self, picture: &mut Picture, flashes: &[u8], gamma: f32) -> Result<()> {
        let rect = picture.rect();
        Ok(self.display(flashes, gamma).tint(picture.target().color, rect.width as usize, rect)?)
    }
}

impl Renderer {
    fn display(&self, flashes: &[u8], gamma: f32) -> DisplayPalette {
        let flash = |&[red, green, blue, strength]: &[u8; 4]| Flash { color: [red, green, blue], strength };
        DisplayPalette::new(&self.palette, &flashes.as_chunks().0.iter().map(flash).collect::<Vec<_>>(), gamma)
    }
}

impl Staged {
    fn entity<'a>(&'a self, recolored: &'a BTreeMap<Colors, Box<Colormap>>) -> Entity<'a> {
        Entity { colors: self.colors.map(|colors| &*recolored[&colors]), ..scenery::posed(&self.model, self.pose) }
    }
}

fn rect(input: &mut Input) -> Rect {
    let [x, y, width, height] = [(); 4].map(|()| input.double() as u32);
    Rect { x, y, width, height }
}

fn view(input: &mut Input, screen: Rect) -> View {
    let whole = View::new(screen.width, screen.height);
    let view = View { rect: rect(input), aspect: input.float(), fov_x: input.float(), ..whole };
    let (warps, has_own_warp) = (input.flag(), input.flag());
    let warp = if has_own_warp { Some(Warp { rect: rect(input), aspect: input.float() }) } else { whole.warp };
    View { warp: warp.filter(|_| warps), ..view }
}

/// Replaces as many of `values` as were given.
fn styles<const N: usize>(input: &mut Input, mut values: [i32; N]) -> [i32; N] {
    let count = input.double() as usize;
    values.iter_mut().take(count).for_each(|value| *value = input.double() as i32);
    values
}
