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

#[derive(Default)]
struct Plan {
    /// The picture's column for each of a widened row's.
    columns: Vec<i32>,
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
        let (Plan { columns, rows, row_shifts, pieces, is_wide }, wave, scale) =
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

        let shift = |place: u32| match wave.amplitude {
            0 => 0,
            amplitude => {
                Ripples::wave(amplitude.into(), wave.phase + f64::from(place / scale) * wave.phase_per_pixel) as u32
                    * scale
            }
        };
        row_shifts.clear();
        row_shifts.extend((0..target.height).map(|y| shift(stretch.offset[1] + y)));
        pieces.clear();
        pieces.reserve(target.width as usize);
        for x in 0..target.width {
            let shift = shift(stretch.offset[0] + x);
            if pieces.last().is_none_or(|&(first, last_shift)| last_shift != shift || x - first == PIECE as u32) {
                pieces.push((x, shift));
            }
        }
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
        let (plan, top, height) = (&self.plan, to.0.rows.start, band_height(to.0, threads));
        share(jobs, &mut self.workers, to.0.bands(height).zip(to.1.bands(height)), |scratch, (color, depth)| {
            plan.copy(from.0, color, top, scratch);
            plan.copy(from.1, depth, top, scratch);
        });
    }
}

impl Plan {
    /// Fills a band of a target whose first row is `top`.
    fn copy<T: Pod>(&self, from: &Rows<T>, mut to: Rows<T>, top: i32, scratch: &mut Scratch) {
        let (first, reach) = ((to.rows.start - top) as usize, self.rows.len() - self.row_shifts.len());
        let source = self.widen(
            from,
            &self.rows[first..first + to.rows.len() + reach],
            &mut scratch.widened,
            &mut scratch.starts,
        );
        let (left, width) = (to.columns.start, to.columns.len());
        for (index, y) in to.rows.clone().enumerate() {
            let (out, starts) = (&mut to.starting_at(left, y)[..width], &scratch.starts[index..]);
            let source = &source[self.row_shifts[first + index] as usize..];
            for &(x, down) in &self.pieces {
                let (out, source) = (&mut out[x as usize..], &source[starts[down as usize] + x as usize..]);
                // What a piece writes past its end, the next one mends.
                match out.first_chunk_mut::<PIECE>() {
                    Some(out) => out.copy_from_slice(&source[..PIECE]),
                    None => out.copy_from_slice(&source[..out.len()]),
                }
            }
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
        let (stride, distinct) = (self.columns.len(), rows.chunk_by(i32::eq));
        room.resize(room.len().max((distinct.clone().count() * stride * size_of::<T>()).div_ceil(4)), 0);
        let widened: &mut [T] = bytemuck::cast_slice_mut(room);
        for (index, (same, out)) in distinct.zip(widened.chunks_exact_mut(stride)).enumerate() {
            let row = Table::new(from.get(from.columns.clone(), same[0]));
            out.iter_mut().zip(&self.columns).for_each(|(out, &column)| *out = row.get(column));
            starts.extend(same.iter().map(|_| index * stride));
        }
        widened
    }
}
