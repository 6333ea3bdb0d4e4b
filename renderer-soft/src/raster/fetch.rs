//! Reads the texels along runs. A lane holds a run.

use bytemuck::Zeroable;
use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use quake_simd::{SimdLevel, dispatch};

use super::runs::{ROOM, RUN, Runs};
use crate::kernel::{
    MAX_LANES, Table, Windows, can_shuffle, lane_numbers, lanes, load, pick, pick_bytes, pinned, store, top_halves,
};
use crate::pixel::Pixel;

/// The bits of a coordinate above its fraction.
const WHOLE: i32 = !0xFFFF;

/// Rows of texels. A coordinate that is off it reads some other texel of it.
#[derive(Clone, Copy)]
pub struct Image<'a, T> {
    /// Never empty.
    pub texels: &'a [T],
    /// Below 2^15.
    pub stride: i32,
    /// The bits of a whole coordinate that count: all of them, unless the image repeats. It must then go on
    /// for a window's width and height past where it starts again.
    pub wrap: u16,
}

impl<'a, T> Image<'a, T> {
    pub fn new(texels: &'a [T], stride: i32) -> Self {
        Self { texels, stride, wrap: u16::MAX }
    }
}

/// What [`fetch`] works out before it reads anything.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct FetchScratch {
    /// For the groups that are read texel by texel, in turn.
    pub offsets: [u32; ROOM * RUN],
    /// For each run that is read through a window: each pixel's place in it, and where it is.
    places: [u8; ROOM * RUN],
    corners: [u32; ROOM],
}

/// The first runs of some groups.
struct Groups {
    firsts: [u8; (ROOM / 4).next_power_of_two()],
    len: usize,
}

impl Groups {
    const NONE: Self = Self { firsts: [0; _], len: 0 };

    #[inline(always)]
    fn push_if(&mut self, condition: bool, first: usize) {
        self.firsts[self.len % self.firsts.len()] = first as u8;
        self.len += usize::from(condition);
    }

    #[inline(always)]
    fn firsts(&self) -> &[u8] {
        &self.firsts[..self.len]
    }
}

/// Fills a row of `out` for each run, after moving both coordinates by `shift`. `out` has room for whole vectors.
///
/// At high resolutions most runs stay within eight columns and two or four rows. For a group of those, loading the
/// rows whole and shuffling takes a third of the instructions of a load for each texel.
///
/// All addresses are worked out before any is used. A load that waits for a vector just stored would stall the rest.
#[inline(never)]
pub fn fetch<T: Pixel>(
    level: SimdLevel,
    image: Image<T>,
    runs: &Runs,
    shift: i32,
    scratch: &mut FetchScratch,
    out: &mut [[T; RUN]],
) {
    dispatch!(level, simd => fetch_with(simd, image, runs, shift, scratch, out));
}

#[inline(always)]
fn fetch_with<S: Simd, T: Pixel>(
    simd: S,
    image: Image<T>,
    runs: &Runs,
    shift: i32,
    scratch: &mut FetchScratch,
    out: &mut [[T; RUN]],
) {
    let stride = image.stride as u16;
    let (low_windows, high_windows) =
        (Windows::<T, 2>::new(image.texels, stride), Windows::<T, 4>::new(image.texels, stride));
    let has_windows = if size_of::<T>() == 1 { can_shuffle::<S>() } else { lanes::<S>() >= RUN };
    let (mut low, mut high, mut scattered) = (Groups::NONE, Groups::NONE, Groups::NONE);
    for at in (0..runs.len.min(ROOM - MAX_LANES)).step_by(lanes::<S>()) {
        let line = Line::new(simd, runs, at, shift);
        if has_windows && line.stays_within(4) {
            let (left, top) = line.window_corner();
            let corners = offsets_of::<S, T>(simd, image, left, top);
            if high_windows.fit::<S>(corners).all_true() {
                store(corners, &mut scratch.corners, at);
                line.places_in_window(left, top, &mut scratch.places[at * RUN..]);
                let is_low = line.stays_within(2);
                low.push_if(is_low, at);
                high.push_if(!is_low, at);
                continue;
            }
        }
        let (mut s, mut t) = (line.s, line.t);
        for offsets in
            scratch.offsets[scattered.len * lanes::<S>() * RUN..][..lanes::<S>() * RUN].chunks_exact_mut(lanes::<S>())
        {
            offsets_of::<S, T>(simd, image, s, t).store_slice(offsets);
            (s, t) = (s + line.s_step, t + line.t_step);
        }
        scattered.push_if(true, at);
    }

    if has_windows {
        read_windows(simd, &low_windows, low.firsts(), scratch, out);
        read_windows(simd, &high_windows, high.firsts(), scratch, out);
    }
    Table::new(image.texels).gather_runs(
        simd,
        &mut scratch.offsets[..scattered.len * lanes::<S>() * RUN],
        scattered.firsts(),
        out,
    );
}

#[inline(always)]
fn read_windows<S: Simd, T: Pixel, const ROWS: usize>(
    simd: S,
    windows: &Windows<T, ROWS>,
    groups: &[u8],
    scratch: &FetchScratch,
    out: &mut [[T; RUN]],
) {
    if size_of::<T>() > 1 {
        // A row of a window is a whole vector, so runs go one at a time.
        for run in groups.iter().flat_map(|&first| usize::from(first)..usize::from(first) + lanes::<S>()) {
            let places = i32x8::from_fn(simd, |pixel| scratch.places.as_chunks::<RUN>().0[run][pixel].into());
            let rows = windows.get(scratch.corners[run]);
            let mut texels = pick(bytemuck::cast_ref(rows[0]), places);
            for (index, &row) in rows.iter().enumerate().skip(1) {
                texels = places.simd_gt(index as i32 * 16 - 1).select(pick(bytemuck::cast_ref(row), places), texels);
            }
            out[run] = bytemuck::cast(texels.to_array());
        }
        return;
    }
    let out = bytemuck::cast_slice_mut(out);
    let (window_starts, row_step) = pinned((S::u8s::from_fn(simd, |byte| (byte & 8) as u8), S::u8s::splat(simd, 16)));
    for &first in groups {
        for first in [usize::from(first), usize::from(first) + lanes::<S>() / 2] {
            let places: S::u8s = load(simd, &scratch.places, first * RUN);
            let rows = windows.side_by_side(simd, &scratch.corners[first..]);
            store(pick_bytes::<S>(&rows, places | window_starts, row_step), out, first * RUN);
        }
    }
}

/// Where the texels at these coordinates are.
#[inline(always)]
fn offsets_of<S: Simd, T>(simd: S, image: Image<T>, s: S::i32s, t: S::i32s) -> S::u32s {
    let pitches: S::i16s = S::i32s::splat(simd, 1 | image.stride << 16).bitcast();
    let columns_and_rows = (top_halves::<S>(s, t) & image.wrap).cast_signed();
    columns_and_rows.pairwise_dot_product(pitches).cast_unsigned()
}

/// A vector of runs across an image.
struct Line<S: Simd> {
    s: S::i32s,
    t: S::i32s,
    s_step: S::i32s,
    t_step: S::i32s,
}

impl<S: Simd> Line<S> {
    /// Lanes past the last run stand still at the first texel.
    #[inline(always)]
    fn new(simd: S, runs: &Runs, at: usize, shift: i32) -> Self {
        let is_run = lane_numbers(simd).simd_lt((runs.len - at) as i32).to_vector();
        Self {
            s: (load::<S, S::i32s>(simd, &runs.s.start, at) + shift) & is_run,
            t: (load::<S, S::i32s>(simd, &runs.t.start, at) + shift) & is_run,
            s_step: load::<S, S::i32s>(simd, &runs.s.step, at) & is_run,
            t_step: load::<S, S::i32s>(simd, &runs.t.step, at) & is_run,
        }
    }

    /// Whether every run is sure to stay within eight columns and `rows`. Judging by the steps alone refuses some that
    /// would, but goes the same way for neighbours.
    #[inline(always)]
    fn stays_within(&self, rows: u32) -> bool {
        let steepest = ((rows - 1) << 16) / (RUN as u32 - 1);
        // Signs are quicker to test than unsigned numbers are to compare.
        let excess = (self.s_step.abs() + (i32::MAX - (1 << 16))) | (self.t_step.abs() + (i32::MAX - steepest as i32));
        excess.simd_lt(0).to_bitmask() == 0
    }

    /// The coordinates of the top left texel that each run touches.
    #[inline(always)]
    fn window_corner(&self) -> (S::i32s, S::i32s) {
        let (across, down) = ((self.s_step << RUN.ilog2()) - self.s_step, (self.t_step << RUN.ilog2()) - self.t_step);
        ((self.s + across.min(0)) & WHOLE, (self.t + down.min(0)) & WHOLE)
    }

    /// Writes a byte for each pixel, run by run: its row in the window in the high half, and its column in the low one.
    #[inline(always)]
    fn places_in_window(&self, left: S::i32s, top: S::i32s, out: &mut [u8]) {
        let (mut s, mut t, t_step) = (self.s - left, (self.t - top) << 4, self.t_step << 4);
        let mut places = [s; RUN];
        for place in &mut places {
            // Adding, where an or would do, keeps the compiler from splitting this into more work later.
            *place = s + (t & (WHOLE << 4));
            (s, t) = (s + self.s_step, t + t_step);
        }
        let [a, b, c, d, e, f, g, h] = places;
        let first: S::u32s = (top_halves::<S>(a, c) | (top_halves::<S>(b, d) << 8)).bitcast();
        let last: S::u32s = (top_halves::<S>(e, g) | (top_halves::<S>(f, h) << 8)).bitcast();
        let (low, high) = first.interleave(last);
        store(low.bitcast::<S::u8s>(), out, 0);
        store(high.bitcast::<S::u8s>(), out, S::u8s::LEN);
    }
}
