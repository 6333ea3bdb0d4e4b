//! The built-in level, with something of every kind in it. The benchmarks draw it too.

use std::sync::LazyLock;

use quake_formats::bsp::Bsp;
use quake_formats::lit::Lit;
use quake_formats::palette::{Colormap, Palette};
use quake_math::{Axes, Vec3};
use quake_renderer_soft::{
    Entity, Frame, Light, Map, MapExtras, Model, Options, Particle, Renderer, Skybox, Statics, View, player_colors,
};
use quake_sample::{Stop, TOUR};

pub static MAP: LazyLock<Map> = LazyLock::new(|| {
    let bsp = Bsp::parse(quake_sample::MAP).unwrap();
    let lightmaps = bsp.lightmaps().with_lit(Lit::parse(quake_sample::LIT).unwrap()).unwrap();
    Map::with_extras(&bsp, MapExtras { lightmaps: Some(&lightmaps), ..MapExtras::default() })
});

/// The armillary sphere, the torch, the wisp, and then the level's brush models.
pub static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
    let files = [quake_sample::MODEL, quake_sample::TORCH, quake_sample::SPRITE].map(|file| Model::load(file).unwrap());
    files.into_iter().chain((1..MAP.model_count()).map(|index| MAP.model(index).unwrap())).collect()
});

pub static SKYBOX: LazyLock<Skybox> = LazyLock::new(|| {
    let texel = |side: u8, at: u32| [at as u8, (at >> 8) as u8, 40 * side, 255];
    let sides = [0, 1, 2, 3, 4, 5].map(|side| Vec::from_iter((0..256 * 256).map(|at| texel(side, at))));
    Skybox::new(sides.each_ref().map(|side| (256, 256, &side[..])), palette()).unwrap()
});

pub static PLAYER_COLORS: LazyLock<Colormap> = LazyLock::new(|| player_colors(colormap(), 4, 13));

pub static TORCHES: LazyLock<Statics> = LazyLock::new(|| {
    let mut statics = Statics::new(&MAP);
    for torch in Bsp::parse(quake_sample::MAP).unwrap().entities().unwrap().of_class("light_torch_small_walltorch") {
        statics.add(&Entity::new(&MODELS[1], torch.origin()));
    }
    statics
});

pub fn palette() -> &'static Palette {
    Palette::parse(quake_sample::PALETTE).unwrap()
}

fn colormap() -> &'static Colormap {
    Colormap::parse(quake_sample::COLORMAP).unwrap()
}

pub fn renderer(options: Options) -> Renderer {
    Renderer::new(palette(), colormap(), options)
}

/// A stop of the tour, and what stands in front of it.
pub struct Scene {
    pub stop: &'static Stop,
    entities: Vec<Entity<'static>>,
    weapon: Entity<'static>,
    lights: [Light; 2],
    particles: Vec<Particle>,
}

impl Scene {
    pub fn tour() -> impl Iterator<Item = Self> {
        TOUR.iter().map(Self::new)
    }

    pub fn named(name: &str) -> Self {
        Self::new(TOUR.iter().find(|stop| stop.name == name).unwrap())
    }

    fn new(stop: &'static Stop) -> Self {
        let place = |ahead, right, up| ahead_of(stop, ahead, right, up);
        let [sphere, torch, wisp, brushes @ ..] = &MODELS[..] else { unreachable!() };
        let turned = Vec3::new(10.0, 40.0, 20.0);
        let mut entities = vec![
            Entity { frame: 1, blend: 0.4, angles: turned, ..Entity::new(sphere, place(90.0, 30.0, 0.0)) },
            Entity { colors: Some(&PLAYER_COLORS), ..Entity::new(sphere, place(40.0, -45.0, 10.0)) },
            Entity { opacity: 0.6, scale: 1.5, ..Entity::new(torch, place(70.0, -10.0, 0.0)) },
            Entity::new(torch, place(400.0, 20.0, 20.0)),
            Entity::new(wisp, place(60.0, 15.0, 20.0)),
        ];
        entities.extend(brushes.iter().map(|brush| Entity::new(brush, Vec3::ZERO)));
        entities.push(Entity { angles: turned, opacity: 0.6, ..Entity::new(&brushes[0], Vec3::ZERO) });
        let spark = |color: u32| {
            let [ahead, right, up] = [7, 13, 29].map(|step| (color * step % 101) as f32);
            Particle { origin: place(ahead + 10.0, right - 50.0, up - 50.0), color }
        };
        let red = Light { color: [1.0, 0.3, 0.1], ..Light::new(place(60.0, -30.0, -20.0), 250.0) };
        Self {
            stop,
            entities,
            weapon: Entity::new(torch, place(16.0, 6.0, -14.0)),
            lights: [Light::new(place(120.0, 0.0, 0.0), 200.0), red],
            particles: (0..100).map(spark).collect(),
        }
    }

    pub fn frame(&self, view: View) -> Frame<'_> {
        Frame {
            entities: &self.entities,
            statics: Some(&TORCHES),
            weapon: Some(self.weapon),
            lights: &self.lights,
            particles: &self.particles,
            ..self.bare_frame(view)
        }
    }

    /// The world alone.
    pub fn bare_frame(&self, view: View) -> Frame<'static> {
        Frame { origin: self.stop.origin.into(), angles: self.stop.angles.into(), time: 3.37, ..Frame::new(&MAP, view) }
    }
}

/// A point as seen from a stop.
pub fn ahead_of(stop: &Stop, ahead: f32, right: f32, up: f32) -> Vec3 {
    let axes = Axes::from_angles(stop.angles.into());
    Vec3::from(stop.origin) + axes.forward * ahead + axes.right * right + axes.up * up
}
