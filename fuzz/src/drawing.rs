//! Drawing a frame of whatever was loaded.

use std::hint::black_box;

use quake_formats::bsp::Bsp;
use quake_formats::palette::{Colormap, Palette};
use quake_renderer_soft::{Entity, Frame, Light, Map, Model, Options, Pixels, Renderer, Target, View};

use crate::Controls;

const WIDTH: usize = 72;
const HEIGHT: usize = 40;

/// Draws a map, with one of its brush models.
pub fn draw_map(bsp: &Bsp<'_>, controls: &mut Controls<'_>) {
    let map = Map::new(bsp);
    let frame = Frame { origin: controls.vector(), angles: controls.vector() * 2.0, ..Frame::new(&map, view()) };
    black_box(map.light_at(frame.origin, frame.styles));
    draw(frame, map.model(1).as_ref(), controls);
}

/// Draws a model or a sprite near the start of the built-in level.
pub fn draw_model(model: &Model, controls: &mut Controls<'_>) {
    thread_local! {
        static LEVEL: Map = Map::new(&Bsp::parse(quake_sample::MAP).unwrap());
    }
    LEVEL.with(|map| {
        let (origin, angles) = map.start();
        draw(Frame { origin, angles, ..Frame::new(map, view()) }, Some(model), controls);
    });
}

fn view() -> View {
    View::new(WIDTH as u32, HEIGHT as u32)
}

fn draw(frame: Frame<'_>, model: Option<&Model>, controls: &mut Controls<'_>) {
    let options = if controls.flag() { Options::classic() } else { Options::default() };
    let options = Options { simd: controls.simd(), ..options };
    let entity = model.map(|model| Entity {
        angles: controls.vector(),
        frame: controls.number() as i32,
        skin: controls.number() as i32,
        blend: controls.number() / 64.0,
        opacity: if controls.flag() { 1.0 } else { 0.5 },
        ..Entity::new(model, frame.origin + controls.vector())
    });
    let lights = [Light::new(frame.origin + controls.vector(), controls.number() * 4.0)];
    let frame = Frame { time: controls.number().into(), entities: entity.as_slice(), lights: &lights, ..frame };

    let (palette, colormap) = (Palette::parse(quake_sample::PALETTE), Colormap::parse(quake_sample::COLORMAP));
    let mut renderer = Renderer::new(palette.unwrap(), colormap.unwrap(), options);
    let (mut indexed, mut rgba, mut depth) = ([0; WIDTH * HEIGHT], [0; WIDTH * HEIGHT], [0; WIDTH * HEIGHT]);
    let pixels = if controls.flag() { Pixels::Indexed(&mut indexed) } else { Pixels::Rgba(&mut rgba) };
    black_box(renderer.draw(&frame, &mut Target::new(pixels, &mut depth, WIDTH))).ok();
}
