//! Stage 5, for a scene drawn off screen: warps, magnifies or crops it into the target.
//!
//! Each row of the picture is first widened to the target's scale. A row of the target is then a series of plain
//! copies from widened rows, one for each stretch of columns over which the wave is level.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::Pod;

use super::band_height;
use super::framing::Stretch;
use crate::jobs::share;
use crate::kernel::Table;
use crate::raster::{Ripples, Rows};
use crate::{Jobs, Rect};

/// Pixels are copied this many at a time.
const PIECE: usize = 16;
/// A pixel is widened to this many at a time.
const SPREAD: usize = 8;

/// A band's rows are all widened at once, so this bounds the scratch on a small screen.
const MOST_ROWS: usize = 64;

#[derive(Default)]
struct Plan {
    /// The picture's column for each of a widened row's.
    columns: Vec<i32>,
    /// The first of up to `SPREAD` of those that are the same, and which they are.
    spreads: Vec<(u32, i32)>,
    /// The picture's row for each of the target's, and for as many more as the wave reaches.
    rows: Vec<i32>,
    /// For each of the target's rows, where in a widened row it starts.
    row_shifts: Vec<u32>,
    /// The first of up to `PIECE` columns, and how many rows further down they are taken from.
    pieces: Vec<(u32, u32)>,
    /// Whether the picture's rows are as good as widened ones.
    is_wide: bool,
}

#[derive(Default)]
struct Scratch {
    widened: Vec<u32>,
    /// Where each row that a band can reach starts.
    starts: Vec<usize>,
}

#[derive(Default)]
pub struct Presenter {
    plan: Plan,
    workers: Vec<Scratch>,
}

impl Presenter {
    /// Plans the way from `picture` to `target`, and returns the rows of the picture that are needed.
    pub fn plan(&mut self, stretch: &Stretch, picture: Rect, target: Rect) -> Range<i32> {
        let (Plan { columns, spreads, rows, row_shifts, pieces, is_wide }, wave, scale) =
            (&mut self.plan, stretch.wave, stretch.pixel_scale);
        let margin = 2 * wave.amplitude;
        let axes = [
            (&mut *columns, picture.x, picture.width, target.width),
            (&mut *rows, picture.y, picture.height, target.height),
        ];
        for (axis, (sources, first, size, count)) in axes.into_iter().enumerate() {
            let (size_ratio, offset) = (size as f32 / stretch.whole[axis] as f32, stretch.offset[axis]);
            sources.clear();
            sources.extend((offset..offset + count + margin * scale).map(|place| {
                let resampled = place as f32 * size_ratio * size as f32 / (size + margin) as f32;
                (first + if stretch.resamples { resampled as u32 } else { place / scale }.min(size - 1)) as i32
            }));
        }
        *is_wide = columns.windows(2).all(|pair| pair[1] == pair[0] + 1);
        group(columns.iter().copied(), SPREAD, spreads);

        let shift = |place: u32| match wave.amplitude {
            0 => 0,
            amplitude => {
                Ripples::wave(amplitude.into(), wave.phase + f64::from(place / scale) * wave.phase_per_pixel) as u32
                    * scale
            }
        };
        row_shifts.clear();
        row_shifts.extend((0..target.height).map(|y| shift(stretch.offset[1] + y)));
        group((0..target.width).map(|x| shift(stretch.offset[0] + x)), PIECE, pieces);
        rows[0]..rows[rows.len() - 1] + 1
    }

    pub fn present<P: Pod + Send + Sync>(
        &mut self,
        from: (&Rows<P>, &Rows<u16>),
        to: (&mut Rows<P>, &mut Rows<u16>),
        jobs: &dyn Jobs,
    ) {
        let threads = super::stages::threads(jobs);
        self.workers.resize_with(threads, Scratch::default);
        let (plan, top, height) = (&self.plan, to.0.rows.start, band_height(to.0, threads).min(MOST_ROWS));
        share(jobs, &mut self.workers, to.0.bands(height).zip(to.1.bands(height)), |scratch, (color, depth)| {
            plan.warp(from.0, color, top, scratch);
            plan.stretch(from.1, depth, top, scratch);
        });
    }
}

/// Lists the first place and the value of each stretch of equal values, no stretch being longer than `longest`.
fn group<T: Copy + PartialEq>(values: impl ExactSizeIterator<Item = T>, longest: usize, out: &mut Vec<(u32, T)>) {
    out.clear();
    out.reserve(values.len());
    for (value, place) in values.zip(0..) {
        if out.last().is_none_or(|&(first, last)| last != value || place - first == longest as u32) {
            out.push((place, value));
        }
    }
}

impl Plan {
    /// How many pixels the wave can move a row or column.
    fn reach(&self) -> usize {
        self.rows.len() - self.row_shifts.len()
    }

    /// Fills a band of a target whose first row is `top`, with the wave at rest.
    fn stretch<T: Pod>(&self, from: &Rows<T>, mut to: Rows<T>, top: i32, scratch: &mut Scratch) {
        let (rest, width) = (self.reach() / 2, to.columns.len());
        let rows = &self.rows[(to.rows.start - top) as usize + rest..][..to.rows.len()];
        let source = self.widen(from, rows, &mut scratch.widened, &mut scratch.starts);
        for (y, start) in to.rows.clone().zip(&scratch.starts) {
            to.starting_at(to.columns.start, y)[..width].copy_from_slice(&source[start + rest..][..width]);
        }
    }

    /// As `stretch`, with the wave.
    fn warp<T: Pod>(&self, from: &Rows<T>, mut to: Rows<T>, top: i32, scratch: &mut Scratch) {
        if self.reach() == 0 {
            return self.stretch(from, to, top, scratch);
        }
        let (first, width) = ((to.rows.start - top) as usize, to.columns.len());
        let rows = &self.rows[first..first + to.rows.len() + self.reach()];
        let source = self.widen(from, rows, &mut scratch.widened, &mut scratch.starts);
        let (inner, last) = self.pieces.split_at(self.pieces.partition_point(|&(x, _)| x as usize + PIECE <= width));
        for (index, y) in to.rows.clone().enumerate() {
            let (out, starts) = (&mut to.starting_at(to.columns.start, y)[..width], &scratch.starts[index..]);
            let source = &source[self.row_shifts[first + index] as usize..];
            // What a piece writes past its end, the next one mends.
            let mut copy = |&(x, down): &(u32, u32), len: usize| {
                let (x, start) = (x as usize, starts[down as usize] + x as usize);
                out[x..x + len].copy_from_slice(&source[start..start + len]);
            };
            inner.iter().for_each(|piece| copy(piece, PIECE));
            last.iter().for_each(|piece| copy(piece, width - piece.0 as usize));
        }
    }

    /// The picture's `rows`, widened. `starts` says where each is in the result.
    fn widen<'a, T: Pod>(
        &self,
        from: &'a Rows<T>,
        rows: &[i32],
        room: &'a mut Vec<u32>,
        starts: &mut Vec<usize>,
    ) -> &'a [T] {
        starts.clear();
        if self.is_wide {
            starts.extend(
                rows.iter().map(|row| (row - from.rows.start) as usize * from.stride + self.columns[0] as usize),
            );
            return from.values;
        }
        let (stride, distinct) = (self.columns.len() + SPREAD, rows.chunk_by(i32::eq));
        room.resize(room.len().max((distinct.clone().count() * stride * size_of::<T>()).div_ceil(4)), 0);
        let widened: &mut [T] = bytemuck::cast_slice_mut(room);
        for (index, (same, out)) in distinct.zip(widened.chunks_exact_mut(stride)).enumerate() {
            let row = Table::new(from.get(from.columns.clone(), same[0]));
            for &(x, column) in &self.spreads {
                out[x as usize..x as usize + SPREAD].fill(row.get(column));
            }
            starts.extend(same.iter().map(|_| index * stride));
        }
        widened
    }
}
