//! Edges that wait to be projected, and what comes of them, a column for each quantity.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::outline::Owner;
use super::project::project;
use crate::kernel::{MAX_LANES, lanes, load, store};

/// The queue is flushed when it holds this many.
pub const QUEUED_EDGES: usize = 256;
type Column<T> = [T; QUEUED_EDGES + MAX_LANES];

#[derive(Clone, Copy, Zeroable)]
pub struct Queue {
    pub len: usize,
    pub ends: [[Column<f32>; 3]; 2],
    pub sides: Column<i32>,
    /// The map's number for the edge, or 0 if it is not to be shared.
    pub numbers: Column<u32>,
    pub flags: Column<i32>,
    pub x: Column<i32>,
    pub step: Column<i32>,
    pub top: Column<i32>,
    pub bottom: Column<i32>,
    pub nearness: Column<f32>,
    pub crossings: [[Column<f32>; 3]; 2],
}

impl Queue {
    #[inline(always)]
    pub fn project<S: Simd>(&mut self, simd: S, owner: &Owner) {
        for at in (0..self.len).step_by(lanes::<S>()) {
            let [[x0, y0, z0], [x1, y1, z1]] = &self.ends;
            let start = [load(simd, x0, at), load(simd, y0, at), load(simd, z0, at)];
            let end = [load(simd, x1, at), load(simd, y1, at), load(simd, z1, at)];
            let edges = project(simd, owner.lens, owner.camera, [start, end], load(simd, &self.sides, at));
            store(edges.flags, &mut self.flags, at);
            store(edges.x, &mut self.x, at);
            store(edges.step, &mut self.step, at);
            store(edges.top, &mut self.top, at);
            store(edges.bottom, &mut self.bottom, at);
            store(edges.nearness, &mut self.nearness, at);
            for (column, values) in self.crossings.as_flattened_mut().iter_mut().zip(edges.crossings.as_flattened()) {
                store(*values, column, at);
            }
        }
    }
}
