//! The four stages of a scene. Each is a set of tasks that share nothing but what they read.

use alloc::vec::Vec;
use core::ops::Range;

use super::draw_list::{DrawList, subject};
use super::faces::Wearer;
use super::painting::BandPainting;
use super::{Scene, band_height};
use crate::assets::MapIdentity;
use crate::camera::Gradient;
use crate::geometry::{BrushSurfaces, Surfaces, Walk, WorldSurfaces};
use crate::jobs::share;
use crate::lighting::{Chore, LightingScratch, SurfaceCache};
use crate::models::{ModelBatch, ModelScratch, Particles, SpriteScratch};
use crate::pixel::{Haze, Ink, Pixel};
use crate::raster::{Painter, PainterScratch, Ripples, Rows, write_depth};
use crate::scan::{BandSpans, Scanner};
use crate::{Features, Jobs, Outcome};

/// The 1/z of a pixel that nothing covers.
const BACKGROUND_DEPTH: Gradient = Gradient { origin: -0.9, per_x: 0.0, per_y: 0.0 };

const MOST_THREADS: usize = 64;

pub fn threads(jobs: &dyn Jobs) -> usize {
    jobs.threads().clamp(1, MOST_THREADS)
}

/// What one job works with. Each is on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    scanner: Scanner,
    lighting: LightingScratch,
    models: ModelScratch,
    painter: PainterScratch,
    sprites: SpriteScratch,
}

/// What the first three stages leave for the last.
#[derive(Default)]
pub struct Prepared {
    walk: Walk,
    pub world: WorldSurfaces,
    pub brushes: BrushSurfaces,
    bands: Vec<BandSpans>,
    pub list: DrawList,
    /// Model number `n` is drawing `n / len` of batch `n % len`.
    pub batches: Vec<ModelBatch>,
    pub particles: Particles,
    pub ripples: Ripples,
}

pub struct Stages {
    pub ink: Ink,
    pub cache: SurfaceCache,
    map: Option<MapIdentity>,
    prepared: Prepared,
    workers: Vec<Worker>,
}

impl Stages {
    pub fn new(ink: Ink) -> Self {
        Self { ink, cache: SurfaceCache::default(), map: None, prepared: Prepared::default(), workers: Vec::new() }
    }

    /// Draws the rows of the scene that `color` and `depth` have, and returns the counts.
    pub fn run<P: Pixel>(
        &mut self,
        scene: &Scene,
        color: &mut Rows<P>,
        depth: &mut Rows<u16>,
        jobs: &dyn Jobs,
    ) -> Outcome {
        let threads = threads(jobs);
        self.workers.resize_with(threads, Worker::default);
        self.prepared.batches.resize_with(2 * threads - 1, ModelBatch::default);
        let height = band_height(color, threads);

        self.outline(scene, jobs);
        let band_count = self.scan(scene, depth, height, jobs);

        let Prepared { world, brushes, bands, list, .. } = &mut self.prepared;
        list.list_surfaces(scene, world.surfaces(), &brushes.owners, &bands[..band_count]);
        if P::CHANNELS == 1 {
            list.prepare_blending(scene, world.surfaces(), &brushes.owners, &mut self.ink);
        }
        let (mut first, mut lit_faces) = (0, 0);
        loop {
            let Prepared { world, brushes, list, .. } = &mut self.prepared;
            let pass = list.begin_pass::<P>(first, scene, world.surfaces(), &brushes.owners, &mut self.cache);
            lit_faces += self.light::<P>(scene, (first == 0).then_some(depth), jobs);
            self.paint(scene, &pass, color.bands(height).zip(depth.bands(height)), jobs);
            first = pass.end;
            if first == self.prepared.list.shown.len() {
                break;
            }
        }

        let Prepared { world, bands, batches, .. } = &self.prepared;
        Outcome {
            faces: world.surfaces().list.len() as u32,
            visible_faces: first as u32,
            lit_faces: lit_faces as u32,
            spans: bands[..band_count].iter().map(|band| band.list.len as u32).sum(),
            models: batches.iter().map(|batch| batch.models_shown() as u32).sum(),
            triangles: batches.iter().map(|batch| batch.triangles() as u32).sum(),
            ..Outcome::default()
        }
    }

    /// Stage 1. The world's edges depend on one another, so they are one task; the entities are another.
    fn outline(&mut self, scene: &Scene, jobs: &dyn Jobs) {
        enum Task<'a> {
            World(&'a mut WorldSurfaces),
            Entities(&'a mut BrushSurfaces, &'a mut DrawList, &'a mut Particles),
        }
        let Prepared { walk, world, brushes, list, particles, .. } = &mut self.prepared;
        if !self.map.as_ref().is_some_and(|known| known.is(scene.frame.map)) {
            self.map = Some(scene.frame.map.identity());
            walk.forget_map();
            // Whether a face gets dynamic light depends on which map is the world.
            self.cache.clear();
        }
        walk.run(scene.level, scene.map, &scene.camera, scene.map.tree.leaf_at(scene.camera.eye), scene.frame.statics);
        let tasks = [Task::World(world), Task::Entities(brushes, list, particles)];
        share(jobs, &mut self.workers, tasks.into_iter(), |_, task| match task {
            Task::World(world) => world.outline(scene, walk),
            Task::Entities(brushes, list, particles) => {
                brushes.outline(scene, walk);
                list.list_entities(scene, &walk.statics);
                particles.project(scene);
            }
        });
        world.merge(brushes.surfaces());
    }

    /// Stage 2, which also leaves the world's depth. Returns the number of bands.
    fn scan(&mut self, scene: &Scene, depth: &mut Rows<u16>, height: usize, jobs: &dyn Jobs) -> usize {
        let (surfaces, bands): (&Surfaces, _) = (self.prepared.world.surfaces(), &mut self.prepared.bands);
        let count = depth.rows.len().div_ceil(height);
        bands.resize_with(bands.len().max(count), BandSpans::default);
        share(jobs, &mut self.workers, depth.bands(height).zip(bands), |worker, (mut depth, band)| {
            worker.scanner.scan(scene.level, &scene.lens, surfaces, depth.rows.clone(), band);
            let opaque = band.iter().filter_map(|(number, spans)| match surfaces.list.get(number as usize) {
                Some(surface) => (!surface.see_through).then_some((surface.depth, spans)),
                None => Some((BACKGROUND_DEPTH, spans)),
            });
            write_depth(scene.level, &mut depth, opaque, scene.options.has(Features::CLAMPED_DEPTH));
        });
        count
    }

    /// Stage 3: lights this pass's surfaces, and returns how many. Given the world's depth, it prepares the models too.
    fn light<P: Pixel>(&mut self, scene: &Scene, depth: Option<&Rows<u16>>, jobs: &dyn Jobs) -> usize {
        enum Task<'a> {
            Models(usize, &'a mut ModelBatch, &'a Rows<'a, u16>),
            Surface(&'a Chore, &'a mut [u32]),
        }
        let (Prepared { brushes, list, batches, .. }, ink) = (&mut self.prepared, &self.ink);
        let (batch_count, chores) = (batches.len(), self.cache.chores::<P>());
        let lit = chores.len();
        let models =
            batches.iter_mut().enumerate().filter_map(|(first, batch)| Some(Task::Models(first, batch, depth?)));
        let tasks = models.chain(chores.map(|(chore, words)| Task::Surface(chore, words)));
        share(jobs, &mut self.workers, tasks, |worker, task| match task {
            Task::Models(first, batch, depth) => {
                batch.clear();
                for subject in list.models.iter().skip(first).step_by(batch_count).filter_map(|&id| subject(scene, id))
                {
                    batch.add::<P>(scene, ink, &subject, depth, &mut worker.models);
                }
            }
            Task::Surface(chore, words) => {
                let map = Wearer::of(scene, &brushes.owners, chore.owner).map;
                chore.run::<P>(scene, ink, map.data(), words, &mut worker.lighting);
            }
        });
        lit
    }

    /// Stage 4, for one pass.
    fn paint<'a, P: Pixel>(
        &mut self,
        scene: &Scene,
        pass: &Range<usize>,
        bands: impl Iterator<Item = (Rows<'a, P>, Rows<'a, u16>)> + Send,
        jobs: &dyn Jobs,
    ) {
        let (prepared, ink, words) = (&self.prepared, &self.ink, self.cache.words());
        let has_fog = P::CHANNELS > 1 && scene.options.has(Features::FOG);
        let hazes = Haze::pair(&scene.frame.atmosphere.fog, ink.order).filter(|_| has_fog);
        share(jobs, &mut self.workers, bands.zip(&prepared.bands), |worker, (rows, spans)| {
            let painter = Painter::new(scene.level, ink, hazes, rows, &mut worker.painter);
            BandPainting { scene, prepared, ink, words, painter, sprites: &mut worker.sprites }.paint(pass, spans);
        });
    }
}
