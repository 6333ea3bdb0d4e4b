//! Lays coloured runs into a band.

use alloc::boxed::Box;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i32x8, mask16x8, u16x8};
use quake_simd::{SimdLevel, dispatch};

use super::material::{Indices, Material};
use super::perspective::{Cutter, Mapping};
use super::runs::{ROOM, RUN, Runs, unpack};
use super::{Rows, Triangle};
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
    indices: [Indices; 2],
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
        cut(level, &mut Cutter { whole, ragged, with_depth, draw }, mapping, stride, spans);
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
        material.color(*level, ink, runs, &mut buffers.indices, &mut colors[1..]);
        let colors = &mut colors[..=runs.len];
        if let Some(hazes) = hazes {
            let haze = &hazes[usize::from(matches!(material, Material::Sky(_) | Material::Skybox(..)))];
            dispatch!(*level, simd => {
                for (run, pixels) in colors[1..].iter_mut().enumerate() {
                    P::fog(haze, runs.depth.along(simd, run), pixels);
                }
            });
        }
        match finish {
            Finish::Replace if is_whole => replace_whole(color, runs, &colors[1..]),
            Finish::Replace => dispatch!(*level, simd => replace_ragged(simd, color, runs, colors.as_flattened())),
            Finish::Overlay { holes, opacity } => {
                dispatch!(*level, simd => overlay(simd, ink, (color, depth), runs, colors.as_flattened(), holes, opacity));
            }
        }
        runs.len = 0;
    }
}

/// The eight values from column `x` on.
#[inline(always)]
fn eight<'a, T>(rows: &'a mut Rows<T>, x: i32, y: i32) -> &'a mut [T; RUN] {
    rows.starting_at(x, y).first_chunk_mut().expect("runs lie within the band")
}

fn replace_whole<P: Pixel>(rows: &mut Rows<P>, runs: &Runs, colors: &[[P; RUN]]) {
    for (&place, pixels) in runs.places.iter().zip(colors) {
        let (x, y, _) = unpack(place);
        *eight(rows, x, y) = *pixels;
    }
}

/// The eight pixels around a run. They start early if they would pass the last column.
struct Window<'a, S: Simd, P> {
    x: i32,
    y: i32,
    early: i32,
    in_run: mask16x8<S>,
    pixels: &'a [P; RUN],
}

impl<'a, S: Simd, P> Window<'a, S, P> {
    /// `colors` starts with the spare run.
    #[inline(always)]
    fn new(simd: S, place: i32, right: i32, colors: &'a [P], run: usize) -> Self {
        let (x, y, count) = unpack(place);
        let early = (x + RUN as i32 - right).max(0);
        let in_run = (u16x8::from_fn(simd, |lane| lane as u16) - early as u16).simd_lt(count as u16);
        let pixels = colors[(run + 1) * RUN - early as usize..].first_chunk().expect("every run has colours");
        Self { x: x - early, y, early, in_run, pixels }
    }
}

#[inline(always)]
fn replace_ragged<S: Simd, P: Pixel>(simd: S, rows: &mut Rows<P>, runs: &Runs, colors: &[P]) {
    for (run, &place) in runs.places[..runs.len].iter().enumerate() {
        let window = Window::new(simd, place, rows.columns.end, colors, run);
        P::merge(window.in_run, window.pixels, eight(rows, window.x, window.y));
    }
}

#[inline(always)]
fn overlay<S: Simd, P: Pixel>(
    simd: S,
    ink: &Ink,
    (color, depth): (&mut Rows<P>, &mut Rows<u16>),
    runs: &Runs,
    colors: &[P],
    holes: bool,
    opacity: Opacity,
) {
    for (run, &place) in runs.places[..runs.len].iter().enumerate() {
        let window = Window::new(simd, place, color.columns.end, colors, run);
        let pixel_numbers = i32x8::from_fn(simd, |lane| lane as i32) - window.early;
        let (low, high) = ((pixel_numbers * runs.depth.step[run] + runs.depth.start[run]) >> 16).split();
        let (old_pixels, old_depths) = (eight(color, window.x, window.y), eight(depth, window.x, window.y));
        let (new, old): (i16x8<S>, i16x8<S>) =
            (low.saturating_narrow(high), u16x8::load_array_ref(simd, old_depths).bitcast());

        let mut shows = window.in_run & !old.simd_gt(new);
        if holes {
            shows &= P::solid(simd, window.pixels);
        }
        if opacity == Opacity::SOLID {
            shows.select(new, old).cast_unsigned().store_array(old_depths);
            P::merge(shows, window.pixels, old_pixels);
        } else {
            let mut blended = *window.pixels;
            P::blend(simd, ink, opacity, &mut blended, old_pixels);
            P::merge(shows, &blended, old_pixels);
        }
    }
}
