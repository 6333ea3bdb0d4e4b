//! Lays coloured runs into a band. Addresses are worked out a vector of runs at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, mask16x8, u16x8};
use quake_simd::{SimdLevel, dispatch};

use super::Rows;
use super::runs::{COUNT_SHIFT, RUN, Runs};
use crate::kernel::{lane_numbers, lanes, load, ramp};
use crate::pixel::{Ink, Opacity, Pixel};
use crate::scan::{COLUMN_BITS, COLUMN_MASK};

/// For each number of pixels before a run and each number in it, less one: which of eight pixels are the run's.
static IN_RUN: [[i16; RUN]; RUN * RUN] = {
    let (mut masks, mut at) = ([[0; RUN]; RUN * RUN], 0);
    while at < RUN * RUN * RUN {
        let (before, last, pixel) = (at / (RUN * RUN), at / RUN % RUN, at % RUN);
        masks[at / RUN][pixel] = -((pixel >= before && pixel <= before + last) as i16);
        at += 1;
    }
    masks
};

/// Where the pixels at packed places are in `rows`.
#[inline(always)]
fn offsets<S: Simd, T>(rows: &Rows<T>, places: S::i32s) -> S::i32s {
    (((places >> COLUMN_BITS) & COLUMN_MASK) - rows.rows.start) * rows.stride as i32 + (places & COLUMN_MASK)
}

#[inline(always)]
fn eight<T>(values: &mut [T], offset: i32) -> &mut [T; RUN] {
    let offset = offset as u32 as usize;
    values.get_mut(offset..offset + RUN).and_then(|run| run.try_into().ok()).expect("runs lie within the band")
}

/// Writes runs of exactly eight pixels.
#[inline(never)]
pub fn replace_whole<P: Pixel>(level: SimdLevel, rows: &mut Rows<P>, runs: &Runs, colors: &[[P; RUN]]) {
    dispatch!(level, simd => replace_whole_with(simd, rows, runs, colors));
}

#[inline(always)]
fn replace_whole_with<S: Simd, P: Pixel>(simd: S, rows: &mut Rows<P>, runs: &Runs, colors: &[[P; RUN]]) {
    let mut all_offsets = [0; super::runs::ROOM];
    for at in (0..colors.len()).step_by(lanes::<S>()) {
        crate::kernel::store(offsets::<S, P>(rows, load(simd, &runs.places, at)), &mut all_offsets, at);
    }
    let values = &mut *rows.values;
    for (&offset, pixels) in all_offsets.iter().zip(colors) {
        *eight(values, offset) = *pixels;
    }
}

/// For a vector of runs, the eight pixels around each. They start early if they would pass the last column.
struct Surroundings<S: Simd> {
    places: S::i32s,
    early: S::i32s,
    masks: S::i32s,
    /// Where they are among the runs' colours, which start with a spare run.
    sources: S::i32s,
}

impl<S: Simd> Surroundings<S> {
    #[inline(always)]
    fn new(simd: S, runs: &Runs, at: usize, right: i32) -> Self {
        let places: S::i32s = load(simd, &runs.places, at);
        let early = ((places & COLUMN_MASK) + (RUN as i32 - right)).max(0);
        let masks = (early << RUN.ilog2()) + (places >> COUNT_SHIFT);
        Self {
            places: places - early,
            early,
            masks,
            sources: ((lane_numbers(simd) + (at as i32 + 1)) << RUN.ilog2()) - early,
        }
    }

    /// Which of one run's eight pixels are its own, and their colours.
    #[inline(always)]
    fn get<'a, P>(&self, simd: S, lane: usize, colors: &'a [P]) -> (mask16x8<S>, &'a [P; RUN]) {
        let (mask, source) = (&IN_RUN[self.masks[lane] as usize % IN_RUN.len()], self.sources[lane] as u32 as usize);
        let pixels =
            colors.get(source..source + RUN).and_then(|run| run.try_into().ok()).expect("every run has colours");
        (mask16x8::from_vector(i16x8::load_array_ref(simd, mask)), pixels)
    }
}

/// Writes runs of any length. `colors` starts with a spare run.
#[inline(never)]
pub fn replace_ragged<P: Pixel>(level: SimdLevel, rows: &mut Rows<P>, runs: &Runs, colors: &[P]) {
    dispatch!(level, simd => replace_ragged_with(simd, rows, runs, colors));
}

#[inline(always)]
fn replace_ragged_with<S: Simd, P: Pixel>(simd: S, rows: &mut Rows<P>, runs: &Runs, colors: &[P]) {
    for at in (0..runs.len).step_by(lanes::<S>()) {
        let around = Surroundings::new(simd, runs, at, rows.columns.end);
        let (offsets, values) = (offsets::<S, P>(rows, around.places), &mut *rows.values);
        for lane in 0..lanes::<S>().min(runs.len - at) {
            let (in_run, pixels) = around.get(simd, lane, colors);
            P::merge(in_run, pixels, eight(values, offsets[lane]));
        }
    }
}

/// Writes runs where nothing is nearer. `colors` starts with a spare run.
#[inline(never)]
pub fn overlay<P: Pixel>(
    level: SimdLevel,
    ink: &Ink,
    rows: (&mut Rows<P>, &mut Rows<u16>),
    runs: &Runs,
    colors: &[P],
    holes: bool,
    opacity: Opacity,
) {
    // Spelling out the usual cases lets their loops fold.
    dispatch!(level, simd => match (holes, opacity) {
        (false, Opacity::SOLID) => overlay_with(simd, ink, rows, runs, colors, false, Opacity::SOLID),
        (true, Opacity::SOLID) => overlay_with(simd, ink, rows, runs, colors, true, Opacity::SOLID),
        _ => overlay_with(simd, ink, rows, runs, colors, holes, opacity),
    });
}

#[inline(always)]
fn overlay_with<S: Simd, P: Pixel>(
    simd: S,
    ink: &Ink,
    (color, depth): (&mut Rows<P>, &mut Rows<u16>),
    runs: &Runs,
    colors: &[P],
    holes: bool,
    opacity: Opacity,
) {
    for at in (0..runs.len).step_by(lanes::<S>()) {
        let around = Surroundings::new(simd, runs, at, color.columns.end);
        let (color_offsets, depth_offsets) =
            (offsets::<S, P>(color, around.places), offsets::<S, u16>(depth, around.places));
        let steps: S::i32s = load(simd, &runs.depth.step, at);
        let starts = load::<S, S::i32s>(simd, &runs.depth.start, at) - steps * around.early;
        let (color, depth) = (&mut *color.values, &mut *depth.values);
        for lane in 0..lanes::<S>().min(runs.len - at) {
            let (in_run, pixels) = around.get(simd, lane, colors);
            let (old_pixels, old_depths) = (eight(color, color_offsets[lane]), eight(depth, depth_offsets[lane]));
            let (low, high) = (ramp(simd, starts[lane], steps[lane]) >> 16).split();
            let (new, old) = (low.saturating_narrow(high), u16x8::load_array_ref(simd, old_depths).cast_signed());

            let mut shows = in_run & !old.simd_gt(new);
            if holes {
                shows &= P::solid(simd, pixels);
            }
            if opacity == Opacity::SOLID {
                shows.select(new, old).cast_unsigned().store_array(old_depths);
                P::merge(shows, pixels, old_pixels);
            } else {
                let mut blended = *pixels;
                P::blend(simd, ink, opacity, &mut blended, old_pixels);
                P::merge(shows, &blended, old_pixels);
            }
        }
    }
}
