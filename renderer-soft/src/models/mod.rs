//! Stage 3, for everything that is not a face: alias models, sprites and particles, made ready for the bands.

mod clip;
mod far;
mod light;
mod particles;
mod placing;
mod sprite;
mod vertices;

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use quake_simd::dispatch;

pub use particles::Particles;
pub use sprite::{SpriteScratch, draw_sprite};

use crate::assets::AliasModel;
use crate::camera::Lens;
use crate::kernel::{MAX_LANES, Table, lane_numbers, lanes, load, store_chosen};
use crate::pipeline::Scene;
use crate::pixel::{Ink, Opacity, Pixel, Shader};
use crate::raster::{Corner, Finish, Image, Material, Painter, Rows, Skin, Triangle};
use crate::scan::{COLUMN_BITS, COLUMN_MASK};
use crate::{Entity, Features};
use far::Point;
use light::ModelLight;
use placing::{Placed, Poses};
use vertices::Vertices;

/// One alias model on the screen.
#[derive(Clone, Default)]
struct Drawing {
    rows: Range<i32>,
    triangles: Range<usize>,
    points: Range<usize>,
    tint: [u16; 3],
}

/// Some of a frame's alias models, which one job prepares.
#[derive(Default)]
pub struct ModelBatch {
    drawings: Vec<Drawing>,
    triangles: Vec<Triangle>,
    points: Vec<Point>,
}

#[derive(Default)]
pub struct ModelScratch {
    vertices: Vertices,
    /// The numbers of the triangles that face the eye or need clipping.
    candidates: Vec<i32>,
}

/// An entity with its alias model.
pub struct Subject<'a> {
    pub entity: Entity<'a>,
    pub model: &'a AliasModel,
    pub is_weapon: bool,
}

impl Subject<'_> {
    fn skin(&self, scene: &Scene) -> Image<'_, u8> {
        let own = self.model.skin(self.entity.skin, scene.group_time(&self.entity));
        let texels = self.entity.skin_pixels.filter(|pixels| pixels.len() == own.len()).unwrap_or(own);
        Image::new(texels, self.model.skin_width)
    }

    fn has_holes(&self, scene: &Scene) -> bool {
        self.model.has_holes && scene.options.has(Features::HOLES)
    }
}

impl ModelBatch {
    pub fn clear(&mut self) {
        self.drawings.clear();
        self.triangles.clear();
        self.points.clear();
    }

    pub fn models_shown(&self) -> usize {
        self.drawings.iter().filter(|drawing| !drawing.rows.is_empty()).count()
    }

    pub fn triangles(&self) -> usize {
        self.triangles.len()
    }

    /// Adds the next drawing. `depth` is the world's.
    pub fn add<P: Pixel>(
        &mut self,
        scene: &Scene,
        ink: &Ink,
        subject: &Subject,
        depth: &Rows<u16>,
        scratch: &mut ModelScratch,
    ) {
        let drawing = self.prepare(scene, ink, subject, P::CHANNELS > 1, depth, scratch);
        self.drawings.push(drawing.unwrap_or_default());
    }

    fn prepare(
        &mut self,
        scene: &Scene,
        ink: &Ink,
        subject: &Subject,
        is_direct: bool,
        depth: &Rows<u16>,
        scratch: &mut ModelScratch,
    ) -> Option<Drawing> {
        let lens = if subject.is_weapon { &scene.weapon_lens } else { &scene.lens };
        let poses = Poses::new(scene, subject);
        let mut placed = Placed::new(scene, lens, subject, &poses, depth)?;
        let light = ModelLight::new(scene, subject, &placed.axes, is_direct.then_some(ink.order));
        let vertices = &mut scratch.vertices;
        if !vertices.project(scene.level, lens, subject.model, &poses, &placed, &light) {
            placed = placed.clipped();
            vertices.project(scene.level, lens, subject.model, &poses, &placed, &light);
        }

        let (first_triangle, first_point) = (self.triangles.len(), self.points.len());
        let candidates = find_candidates(scene, subject.model, vertices, &mut scratch.candidates);
        let is_plain = !is_direct && !subject.has_holes(scene) && subject.entity.opacity >= 1.0;
        let table = subject.entity.colors.unwrap_or(ink.shader(false).table);
        let is_dotted = placed.is_far
            && is_plain
            && far::add_points(lens, subject.model, vertices, candidates, subject.skin(scene), table, &mut self.points);
        if !is_dotted {
            self.add_triangles(scene, lens, subject.model, &placed, vertices, candidates);
        }
        Some(Drawing {
            rows: vertices.rows.clone(),
            triangles: first_triangle..self.triangles.len(),
            points: first_point..self.points.len(),
            tint: light.tint,
        })
    }

    fn add_triangles(
        &mut self,
        scene: &Scene,
        lens: &Lens,
        model: &AliasModel,
        placed: &Placed,
        vertices: &Vertices,
        candidates: &[i32],
    ) {
        let mut room = Default::default();
        dispatch!(scene.level, simd => {
            for &number in candidates {
                let (indices, corners) = vertices.triangle(model, number as usize);
                if vertices.are_on_screen(indices) {
                    self.triangles.push(Triangle::new(simd, &corners, Corner::winding(corners.each_ref())));
                    continue;
                }
                let polygon = clip::clip_triangle(lens, placed, vertices, indices, corners, &mut room);
                for pair in polygon.get(1..).unwrap_or_default().windows(2) {
                    let corners = [polygon[0], pair[0], pair[1]];
                    let winding = Corner::winding(corners.each_ref());
                    if winding < 0 {
                        self.triangles.push(Triangle::new(simd, &corners, winding));
                    }
                }
            }
        });
    }

    /// Whether drawing number `index` has anything in these rows.
    pub fn touches(&self, index: usize, rows: &Range<i32>) -> bool {
        let own = &self.drawings[index].rows;
        own.start < rows.end && rows.start < own.end
    }

    /// Draws drawing number `index`, which was made of `subject`.
    pub fn draw<P: Pixel>(&self, index: usize, scene: &Scene, ink: &Ink, subject: &Subject, painter: &mut Painter<P>) {
        let drawing = &self.drawings[index];
        for point in &self.points[drawing.points.clone()] {
            painter.point(point.x.into(), point.y.into(), point.depth, point.color);
        }

        let (holes, colors) = (subject.has_holes(scene), subject.entity.colors);
        let swatches = colors.filter(|_| P::CHANNELS > 1).map(|table| ink.recolored(table, holes));
        let usual = ink.shader(holes);
        let shader =
            Shader { table: colors.unwrap_or(usual.table), swatches: swatches.as_ref().unwrap_or(usual.swatches) };
        let material = Material::Skin(Skin { image: subject.skin(scene), shader, tint: drawing.tint });
        let finish = Finish::Overlay { holes, opacity: Opacity::new(subject.entity.opacity) };
        painter.triangles(&self.triangles[drawing.triangles.clone()], &material, finish);
    }
}

/// The triangles that face the eye, and those with a corner off the screen, for which that is not known yet.
fn find_candidates<'a>(scene: &Scene, model: &AliasModel, vertices: &Vertices, out: &'a mut Vec<i32>) -> &'a [i32] {
    let (places, count) = (Table::new(&vertices.places), model.corner_texels.len());
    if out.len() < count + MAX_LANES {
        out.resize(count + MAX_LANES, 0);
    }
    let len = dispatch!(scene.level, simd => keep_facing(simd, places, &model.corner_vertices, count, out));
    &out[..len]
}

#[inline(always)]
fn keep_facing<S: Simd>(simd: S, places: Table<i32>, corners: &[Vec<i32>; 3], count: usize, out: &mut [i32]) -> usize {
    let mut len = 0;
    for first in (0..count).step_by(lanes::<S>()) {
        let a = places.lookup(load::<S, S::i32s>(simd, &corners[0], first));
        let b = places.lookup(load::<S, S::i32s>(simd, &corners[1], first));
        let c = places.lookup(load::<S, S::i32s>(simd, &corners[2], first));
        let winding = ((a >> COLUMN_BITS) - (b >> COLUMN_BITS)) * ((a & COLUMN_MASK) - (c & COLUMN_MASK))
            - ((a & COLUMN_MASK) - (b & COLUMN_MASK)) * ((a >> COLUMN_BITS) - (c >> COLUMN_BITS));
        // An off-screen place is negative, and holds the sides that it is outside of.
        let is_outside = (a & b & c).simd_lt(0) & (a & b & c & i32::MAX).simd_gt(0);
        let numbers = lane_numbers(simd) + first as i32;
        let kept = (winding | a | b | c).simd_lt(0) & !is_outside & numbers.simd_lt(count as i32);
        store_chosen::<S>(numbers, Some(kept), out, len);
        len += kept.to_bitmask().count_ones() as usize;
    }
    len
}
