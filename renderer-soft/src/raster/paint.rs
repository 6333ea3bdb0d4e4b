//! Takes runs through their steps: cutting, colouring, fog and laying.

use alloc::boxed::Box;

use bytemuck::Zeroable;
use quake_simd::{SimdLevel, dispatch};

use super::fog::apply_fog;
use super::material::{ColorScratch, Material};
use super::perspective::{Cutter, Mapping};
use super::runs::{ROOM, RUN, Runs};
use super::{Rows, Triangle, lay};
use crate::pixel::{Haze, Ink, Opacity, Pixel};
use crate::scan::{COLUMN_BITS, COLUMN_MASK, Spans};

/// How runs meet what is in the band already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    /// They replace it. Their depth is there already.
    Replace,
    /// They cover what is no nearer than they are, and leave their depth if they are solid.
    Overlay { holes: bool, opacity: Opacity },
}

#[derive(Clone, Copy, Zeroable)]
struct Buffers {
    /// Room for the pixels of either kind, after one spare run.
    colors: [[u32; RUN]; 1 + ROOM],
    coloring: ColorScratch,
}

pub struct PainterScratch {
    batches: Box<[Runs; 2]>,
    buffers: Box<Buffers>,
}

impl Default for PainterScratch {
    fn default() -> Self {
        Self { batches: bytemuck::zeroed_box(), buffers: bytemuck::zeroed_box() }
    }
}

/// Draws into one band.
pub struct Painter<'a, P> {
    batches: &'a mut [Runs; 2],
    band: Band<'a, P>,
}

struct Band<'a, P> {
    level: SimdLevel,
    ink: &'a Ink,
    /// Over the world, and over the sky.
    hazes: Option<[Haze; 2]>,
    color: Rows<'a, P>,
    depth: Rows<'a, u16>,
    buffers: &'a mut Buffers,
}

impl<'a, P: Pixel> Painter<'a, P> {
    pub fn new(
        level: SimdLevel,
        ink: &'a Ink,
        hazes: Option<[Haze; 2]>,
        (color, depth): (Rows<'a, P>, Rows<'a, u16>),
        scratch: &'a mut PainterScratch,
    ) -> Self {
        Self {
            batches: &mut scratch.batches,
            band: Band { level, ink, hazes, color, depth, buffers: &mut scratch.buffers },
        }
    }

    pub fn rows(&self) -> core::ops::Range<i32> {
        self.band.color.rows.clone()
    }

    /// Draws spans with exact texture coordinates every `stride` pixels.
    pub fn spans(&mut self, spans: Spans, mapping: &impl Mapping, stride: i32, material: &Material<P>, finish: Finish) {
        let ([whole, ragged], band) = (&mut *self.batches, &mut self.band);
        let (level, with_depth) = (band.level, finish != Finish::Replace || band.hazes.is_some());
        let draw = &mut |runs: &mut Runs, is_whole| band.draw(runs, is_whole, material, finish);
        // Quirk: a sprite at the very eye, such as an explosion's, does not blind the player.
        let overflow_is_far = matches!(material, Material::Sprite(_));
        cut(level, &mut Cutter { whole, ragged, with_depth, overflow_is_far, draw }, mapping, stride, spans);
    }

    pub fn triangles(&mut self, triangles: &[Triangle], material: &Material<P>, finish: Finish) {
        let (level, rows) = (self.band.level, self.rows());
        let draw = &mut |runs: &mut Runs| self.band.draw(runs, false, material, finish);
        super::triangles::cut(level, triangles, rows, &mut self.batches[0], draw);
    }

    /// Fills spans with a colour of the palette.
    pub fn fill(&mut self, spans: Spans, index: u8) {
        let pixel = P::unlit(&self.band.ink.shader(false), index);
        for (&place, &length) in spans.places[..spans.count].iter().zip(spans.lengths) {
            self.band.color.starting_at(place & COLUMN_MASK, place >> COLUMN_BITS)[..length as usize].fill(pixel);
        }
    }

    /// Draws rectangles of one colour and one depth: their columns, rows, depth and palette index.
    pub fn squares(&mut self, squares: impl Iterator<Item = ([i32; 2], [i32; 2], i16, u8)>) {
        let (rows, runs) = (self.rows(), &mut self.batches[0]);
        let finish = Finish::Overlay { holes: false, opacity: Opacity::SOLID };
        for ([left, right], [top, bottom], depth, index) in squares {
            for x in (left..right).step_by(RUN) {
                for y in top.max(rows.start)..bottom.min(rows.end) {
                    runs.s.start[runs.len] = index.into();
                    (runs.depth.start[runs.len], runs.depth.step[runs.len]) = (i32::from(depth) << 16, 0);
                    runs.commit_one(x, y, right - x);
                    if runs.is_full() {
                        self.band.draw(runs, false, &Material::Flat, finish);
                    }
                }
            }
        }
        self.band.draw(runs, false, &Material::Flat, finish);
    }

    /// Draws one pixel, if it is in the band and nothing there is nearer.
    #[inline]
    pub fn point(&mut self, x: i32, y: i32, depth: i16, index: u8) {
        let band = &mut self.band;
        if band.color.rows.contains(&y) {
            let (pixel, old_depth) = (&mut band.color.starting_at(x, y)[0], &mut band.depth.starting_at(x, y)[0]);
            let shows = depth >= *old_depth as i16;
            *pixel = core::hint::select_unpredictable(shows, P::unlit(&band.ink.shader(false), index), *pixel);
            *old_depth = depth.max(*old_depth as i16) as u16;
        }
    }
}

#[inline(never)]
fn cut(level: SimdLevel, cutter: &mut Cutter, mapping: &impl Mapping, stride: i32, spans: Spans) {
    dispatch!(level, simd => cutter.cut(simd, mapping, stride, spans));
}

impl<P: Pixel> Band<'_, P> {
    /// Draws and empties a batch.
    #[inline(never)]
    fn draw(&mut self, runs: &mut Runs, is_whole: bool, material: &Material<P>, finish: Finish) {
        if runs.len == 0 {
            return;
        }
        let Self { level, ink, hazes, color, depth, buffers } = self;
        let colors: &mut [[P; RUN]] = bytemuck::cast_slice_mut(&mut buffers.colors);
        material.color(*level, ink, runs, &mut buffers.coloring, &mut colors[1..]);
        let colors = &mut colors[..=runs.len];
        if let Some(hazes) = hazes {
            let haze = &hazes[usize::from(matches!(material, Material::Sky(_) | Material::Skybox(..)))];
            apply_fog(*level, haze, runs, &mut colors[1..]);
        }
        match finish {
            Finish::Replace if is_whole => lay::replace_whole(*level, color, runs, &colors[1..]),
            Finish::Replace => lay::replace_ragged(*level, color, runs, colors.as_flattened()),
            Finish::Overlay { holes, opacity } => {
                lay::overlay(*level, ink, (color, depth), runs, colors.as_flattened(), holes, opacity);
            }
        }
        runs.len = 0;
    }
}
