//! Frames through the Rust interface.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use quake_formats::bsp::Bsp;
use quake_formats::lit::Lit;
use quake_formats::palette::{Colormap, Palette};
use quake_math::Vec3;
use quake_renderer_soft::{
    self as soft, Atmosphere, Entity, Fog, Frame, Light, Map, MapExtras, Model, Particle, Pixels, Rect, Renderer,
    Statics, Target, View, Warp,
};

use super::bench::Bench;
use super::script::{self, ModelSource, Script};
use super::{Player, Screen};
use crate::options::Options;

/// Only the benchmark in 32 bits shows it.
const FOG: Fog = Fog { density: 0.05, color: [0.3; 3], sky: 0.5 };

struct Assets {
    map: Map,
    models: Vec<Model>,
    player_colors: BTreeMap<[u8; 2], Colormap>,
}

impl Assets {
    fn entity(&self, entity: &script::Entity) -> Entity<'_> {
        Entity {
            angles: entity.angles.into(),
            frame: entity.frame,
            previous_frame: entity.frame.saturating_sub(1),
            // The classic preset ignores this.
            blend: 0.5,
            skin: entity.skin,
            sync: entity.sync,
            colors: entity.colors.and_then(|colors| self.player_colors.get(&colors)),
            ..Entity::new(&self.models[entity.model], entity.origin.into())
        }
    }
}

struct RustPlayer<'a> {
    renderer: Renderer,
    frames: Vec<Frame<'a>>,
    /// Takes the place of the screen's colour, when drawing in 32 bits.
    rgba: Option<Vec<u32>>,
}

impl Player for RustPlayer<'_> {
    fn clear_cache(&mut self) -> Result<()> {
        self.renderer.clear_cache();
        Ok(())
    }

    fn draw(&mut self, frame: usize, screen: &mut Screen) -> Result<i32> {
        let color = match &mut self.rgba {
            Some(rgba) => {
                rgba.resize(screen.color.len(), 0);
                Pixels::Rgba(rgba)
            }
            None => Pixels::Indexed(&mut screen.color),
        };
        let mut target = Target::new(color, &mut screen.depth, screen.stride);
        Ok(self.renderer.draw_with(&self.frames[frame], &mut target, &soft::Rayon)?.contents)
    }
}

/// Loads a script, and lends `work` a player for it.
pub fn with_player(
    script: &Script,
    options: &Options,
    bench: Bench,
    work: &mut dyn FnMut(&mut dyn Player) -> Result<()>,
) -> Result<()> {
    let (bsp, colormap) = (Bsp::parse(&script.map)?, Colormap::parse(&script.colormap)?);
    let lightmaps = script.lit.as_deref().map(|lit| bsp.lightmaps().with_lit(Lit::parse(lit)?)).and_then(Result::ok);
    let map = Map::with_extras(&bsp, MapExtras { lightmaps: lightmaps.as_ref(), ..MapExtras::default() });
    let model = |source: &ModelSource| match source {
        ModelSource::Submodel(number) => map.model(*number).context("no such submodel"),
        ModelSource::File(bytes) => Ok(Model::load(bytes)?),
    };
    let recolor = |colors: [u8; 2]| (colors, soft::player_colors(colormap, colors[0], colors[1]));
    let assets = Assets {
        models: script.models.iter().map(model).collect::<Result<_>>()?,
        player_colors: script.player_colors().into_iter().map(recolor).collect(),
        map,
    };
    let mut statics = Statics::new(&assets.map);
    script.statics.iter().for_each(|entity| statics.add(&assets.entity(entity)));

    let lists = script.frames.iter().map(|frame| {
        let lights =
            frame.lights.iter().map(|light| Light { min: light.min, ..Light::new(light.origin.into(), light.radius) });
        let particles = frame
            .particles
            .iter()
            .map(|&(x, y, z, color)| Particle { origin: Vec3::new(x, y, z), color: color.into() });
        (frame.entities.iter().map(|entity| assets.entity(entity)).collect(), lights.collect(), particles.collect())
    });
    let lists: Vec<(Vec<_>, Vec<_>, Vec<_>)> = lists.collect();
    let frames = script.frames.iter().zip(&lists).map(|(frame, (entities, lights, particles))| {
        Ok(Frame {
            origin: frame.origin.into(),
            angles: frame.angles.into(),
            time: frame.time,
            styles: frame.styles.as_slice().try_into().context("a frame needs 64 styles")?,
            entities,
            statics: Some(&statics),
            weapon: frame.weapon.as_ref().map(|weapon| assets.entity(weapon)),
            lights,
            particles,
            atmosphere: Atmosphere { fog: FOG, ..assets.map.atmosphere() },
            ..Frame::new(&assets.map, view(&script.views[frame.view]))
        })
    });

    let preset = if matches!(bench, Bench::Default | Bench::Color) {
        soft::Options::default()
    } else {
        soft::Options::classic()
    };
    let options = soft::Options { simd: options.simd_level()?, ..preset };
    let renderer = Renderer::new(Palette::parse(&script.palette)?, colormap, options);
    work(&mut RustPlayer {
        renderer,
        rgba: (bench == Bench::Color).then(Vec::new),
        frames: frames.collect::<Result<_>>()?,
    })
}

fn view(view: &script::View) -> View {
    let rect = |[x, y, width, height]: [u32; 4]| Rect::new(x, y, width, height);
    let warp = view.warp.as_ref().map(|warp| Warp { rect: rect(warp.rect), aspect: warp.aspect });
    View { screen: view.screen, rect: rect(view.rect), aspect: view.aspect, fov_x: view.fov_x, warp, window: None }
}
