//! Whole frames of the built-in level, each stage of a frame, the hardest scenes, and what comes after a frame.

#[path = "../tests/renderer/support/abbey.rs"]
mod abbey;

use std::cell::RefCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use quake_formats::lmp::Picture;
use quake_math::Vec3;
use quake_renderer_soft::{
    Canvas, DisplayPalette, DisplayPixels, Entity, Flash, Frame, Jobs, Light, OneThread, Options, Pixels, Rect,
    Renderer, Target, View,
};

use abbey::{MODELS, SKYBOX, Scene, ahead_of};

const SIZES: [[u32; 2]; 3] = [[320, 200], [640, 400], FULL_HD];
const FULL_HD: [u32; 2] = [1920, 1080];
const FULL_HD_PIXELS: usize = (FULL_HD[0] * FULL_HD[1]) as usize;

/// In the order in which a frame hands them to its job system. Painting is the span renderer. Only a picture that is
/// warped or magnified is presented.
const STAGES: [&str; 5] = ["outline", "scan and depth", "lighting and models", "painting", "presenting"];

#[derive(Clone, Copy, PartialEq)]
enum Preset {
    Classic,
    Default,
    /// With coloured light and fog.
    DefaultRgba,
}

const PRESETS: [(&str, Preset); 3] =
    [("classic", Preset::Classic), ("default", Preset::Default), ("default, RGBA", Preset::DefaultRgba)];

/// A renderer and its buffers.
struct Screen {
    preset: Preset,
    renderer: Renderer,
    color: Vec<u32>,
    depth: Vec<u16>,
}

impl Screen {
    fn new(preset: Preset) -> Self {
        let options = if preset == Preset::Classic { Options::classic() } else { Options::default() };
        Self {
            preset,
            renderer: abbey::renderer(options),
            color: vec![0; FULL_HD_PIXELS],
            depth: vec![0; FULL_HD_PIXELS],
        }
    }

    fn draw(&mut self, frame: &Frame, jobs: &dyn Jobs) {
        let pixels = match self.preset {
            Preset::DefaultRgba => Pixels::Rgba(&mut self.color),
            _ => Pixels::Indexed(bytemuck::cast_slice_mut(&mut self.color)),
        };
        let mut target = Target::new(pixels, &mut self.depth, frame.view.screen[0] as usize);
        black_box(self.renderer.draw_with(frame, &mut target, jobs).unwrap());
    }
}

/// Runs jobs on the calling thread, and notes how long each stage took.
#[derive(Default)]
struct Stopwatch(RefCell<Vec<Duration>>);

impl Jobs for Stopwatch {
    fn threads(&self) -> usize {
        1
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let start = Instant::now();
        OneThread.run(count, job);
        self.0.borrow_mut().push(start.elapsed());
    }
}

fn view([width, height]: [u32; 2]) -> View {
    View::new(width, height)
}

/// Each iteration is the whole tour, and each element a frame.
fn frames(criterion: &mut Criterion) {
    let (scenes, mut group) = (Scene::tour().collect::<Vec<_>>(), criterion.benchmark_group("tour"));
    group.throughput(Throughput::Elements(scenes.len() as u64));
    for (name, preset) in PRESETS {
        for size in SIZES {
            let (mut screen, frames) =
                (Screen::new(preset), Vec::from_iter(scenes.iter().map(|scene| scene.frame(view(size)))));
            group.bench_function(BenchmarkId::new(name, format!("{}x{}", size[0], size[1])), |bencher| {
                bencher.iter(|| frames.iter().for_each(|frame| screen.draw(frame, &OneThread)));
            });
        }
    }
}

fn stages(criterion: &mut Criterion) {
    let (scenes, mut group) = (["court", "pool"].map(Scene::named), criterion.benchmark_group("stage"));
    for (stage, stage_name) in STAGES.into_iter().enumerate() {
        let frame = scenes[usize::from(stage == STAGES.len() - 1)].frame(view(FULL_HD));
        for (name, preset) in PRESETS {
            let (mut screen, stopwatch) = (Screen::new(preset), Stopwatch::default());
            let mut time = || {
                stopwatch.0.borrow_mut().clear();
                screen.draw(&frame, &stopwatch);
                let times = stopwatch.0.borrow();
                assert_eq!(times.len(), stage.max(3) + 1, "the cache holds the frame, so each stage runs once");
                times[stage]
            };
            group.bench_function(BenchmarkId::new(stage_name, name), |bencher| {
                bencher.iter_custom(|iterations| (0..iterations).map(|_| time()).sum());
            });
        }
    }
}

fn scenes(criterion: &mut Criterion) {
    let [court, pool, roofs] = ["court", "pool", "roofs"].map(|name| Scene::named(name).bare_frame(view(FULL_HD)));
    let stop = Scene::named("court").stop;
    let spread = |number: u32| ahead_of(stop, 60.0 + 8.0 * number as f32, (number * 37 % 160) as f32 - 80.0, 0.0);
    let crowd = Vec::from_iter((0..32).map(|number| Entity::new(&MODELS[0], spread(number))));
    let lights = Vec::from_iter((0..32).map(|number| Light::new(spread(number), 250.0)));
    let close_up = [Entity { scale: 4.0, ..Entity::new(&MODELS[1], ahead_of(stop, 28.0, 0.0, -20.0)) }];
    let sky = Frame { angles: Vec3::new(-90.0, 0.0, 0.0), ..roofs };
    let liquid = Frame { origin: Vec3 { z: 20.0, ..pool.origin }, angles: Vec3::new(90.0, 0.0, 0.0), ..pool };
    let scenes = [
        ("warm", court, false),
        ("cold lighting", court, true),
        ("32 lights", Frame { lights: &lights, ..court }, false),
        ("sky", sky, false),
        ("skybox", Frame { skybox: Some(&SKYBOX), ..sky }, false),
        ("liquid", liquid, false),
        ("warp", pool, false),
        ("crowd of models", Frame { entities: &crowd, ..court }, false),
        ("model close up", Frame { entities: &close_up, ..court }, false),
    ];
    let mut group = criterion.benchmark_group("scene");
    for (scene_name, frame, is_cold) in scenes {
        for (name, preset) in PRESETS {
            let mut screen = Screen::new(preset);
            group.bench_function(BenchmarkId::new(scene_name, name), |bencher| {
                bencher.iter(|| {
                    if is_cold {
                        screen.renderer.clear_cache();
                    }
                    screen.draw(&frame, &OneThread);
                });
            });
        }
    }
}

fn display(criterion: &mut Criterion) {
    let mut screen = Screen::new(Preset::Classic);
    screen.draw(&Scene::named("court").frame(view(FULL_HD)), &OneThread);
    let (indexed, rect, stride) = (bytemuck::cast_slice(&screen.color), view(FULL_HD).rect, FULL_HD[0] as usize);
    let (mut wide, mut narrow) = (vec![0; FULL_HD_PIXELS], vec![0; FULL_HD_PIXELS]);
    let palette =
        || DisplayPalette::new(abbey::palette(), &[Flash { color: [255, 0, 0], strength: 80 }], black_box(0.8));
    let display = palette();

    let mut group = criterion.benchmark_group("display");
    group.bench_function("palette", |bencher| bencher.iter(palette));
    group.throughput(Throughput::Elements(FULL_HD_PIXELS as u64));
    group.bench_function("to RGBA", |bencher| {
        bencher.iter(|| display.convert(indexed, stride, DisplayPixels::Rgba(&mut wide), stride, rect).unwrap());
    });
    group.bench_function("to RGB565", |bencher| {
        bencher.iter(|| display.convert(indexed, stride, DisplayPixels::Rgb565(&mut narrow), stride, rect).unwrap());
    });
    group.bench_function("tint", |bencher| {
        bencher.iter(|| display.tint(Pixels::Rgba(&mut wide), stride, rect).unwrap())
    });
}

/// A screen full of text over a tiled background.
fn console(criterion: &mut Criterion) {
    let sheet = Picture::new(128, 128, &quake_sample::COLORMAP[..128 * 128]).unwrap();
    let (line, mut pixels) = (Vec::from_iter(0..=u8::MAX), vec![0; FULL_HD_PIXELS]);
    for scale in [1, 4] {
        let (clip, stride) = (Rect::new(0, 0, FULL_HD[0], FULL_HD[1]), FULL_HD[0] as usize);
        let mut canvas =
            Canvas::new(Pixels::Indexed(&mut pixels), stride, clip, abbey::palette()).unwrap().scaled(scale);
        criterion.bench_function(&format!("console/scale {scale}"), |bencher| {
            bencher.iter(|| {
                canvas.tile([0, 0], FULL_HD, &sheet);
                (0..(FULL_HD[1] / scale) as i32).step_by(8).for_each(|y| canvas.text([0, y], &sheet, &line));
            });
        });
    }
}

criterion_group!(benches, frames, stages, scenes, display, console);
criterion_main!(benches);
