//! Turns faces into surfaces. Edges are queued, projected many at a time, and then handed to their faces in order.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use fearless_simd::prelude::*;
use quake_math::{Plane, Vec3};
use quake_simd::{SimdLevel, dispatch};

use super::project::{CROSSES_LEFT, CROSSES_RIGHT, CROSSINGS, CUT, FLAT, GONE, OPENS, project};
use super::queue::{QUEUED_EDGES, Queue};
use super::{Edge, Surface, Surfaces};
use crate::assets::{Corners, Face};
use crate::camera::{Camera, LEFT, Lens, RIGHT, Sides};

/// A face whose edges are in the queue.
#[derive(Clone, Copy)]
pub struct Pending {
    pub face: u32,
    pub plane: Plane,
    pub rank: u32,
    pub sides: Sides,
    pub see_through: bool,
}

/// Whose faces are being outlined.
pub struct Owner<'a> {
    pub number: u32,
    pub level: SimdLevel,
    pub lens: &'a Lens,
    pub camera: &'a Camera,
}

/// What is known of the face whose edges are being handed over.
#[derive(Clone, Copy)]
struct Progress {
    first_edge: usize,
    end_edge: usize,
    flags: i32,
    nearness: u32,
    top: i32,
    bottom: i32,
}

pub struct Outliner {
    pub surfaces: Surfaces,
    queue: Box<Queue>,
    /// Each with the end of its edges in the queue.
    faces: Vec<(Pending, usize)>,
    progress: Progress,
    /// The last point where an edge crossed a side, for each bit of `CROSSINGS`.
    crossings: [Vec3; 4],
    /// For each edge of the map: below `epoch` if it must be worked out, else `epoch` plus its index in `surfaces`.
    /// Index 0 is a blank, for the edges that are skipped.
    known: Vec<u32>,
    epoch: u32,
}

impl Default for Outliner {
    fn default() -> Self {
        Self {
            surfaces: Surfaces::default(),
            queue: bytemuck::zeroed_box(),
            faces: Vec::new(),
            progress: Progress::starting_at(1),
            crossings: [Vec3::ZERO; 4],
            known: Vec::new(),
            epoch: 1,
        }
    }
}

impl Progress {
    fn starting_at(first_edge: usize) -> Self {
        Self { first_edge, end_edge: first_edge, flags: 0, nearness: 0, top: i32::MAX, bottom: 0 }
    }
}

impl Outliner {
    /// Starts a frame in which faces share edges with numbers below `shared_edges`.
    pub fn begin(&mut self, shared_edges: usize) {
        self.epoch += self.surfaces.edges.len() as u32;
        if self.epoch > u32::MAX / 2 {
            self.known.clear();
            self.epoch = 1;
        }
        self.known.resize(shared_edges.max(1), 0);
        self.surfaces.list.clear();
        self.surfaces.edges.clear();
        self.surfaces.edges.push(Edge::default());
        self.progress = Progress::starting_at(1);
        self.crossings = [Vec3::ZERO; 4];
    }

    /// Adds a whole face of a map.
    #[inline]
    pub fn add_face(&mut self, owner: &Owner, corners: &Corners, face: &Face, pending: Pending, shares: bool) {
        const STRIDE: usize = Corners::SLACK;
        let edges = face.edges();
        for first in edges.clone().step_by(STRIDE) {
            if self.queue.len >= QUEUED_EDGES {
                self.flush(owner);
            }
            let (at, queue) = (self.queue.len, &mut *self.queue);
            for (axis, values) in corners.axes.iter().enumerate() {
                let values = &values[first..=first + STRIDE];
                queue.ends[0][axis][at..at + STRIDE].copy_from_slice(&values[..STRIDE]);
                queue.ends[1][axis][at..at + STRIDE].copy_from_slice(&values[1..]);
            }
            let numbers = if shares { &corners.edge_numbers[first..first + STRIDE] } else { &[0; STRIDE] };
            queue.numbers[at..at + STRIDE].copy_from_slice(numbers);
            queue.sides[at..at + STRIDE].fill(pending.sides.into());
            queue.len += STRIDE.min(edges.end - first);
        }
        self.faces.push((pending, self.queue.len));
    }

    /// Adds a piece of a face, given as its edges.
    pub fn add_piece(&mut self, owner: &Owner, edges: &[[Vec3; 2]], pending: Pending) {
        for edge in edges {
            if self.queue.len >= QUEUED_EDGES {
                self.flush(owner);
            }
            let (at, queue) = (self.queue.len, &mut *self.queue);
            for (columns, point) in queue.ends.iter_mut().zip(edge) {
                (columns[0][at], columns[1][at], columns[2][at]) = (point.x, point.y, point.z);
            }
            (queue.numbers[at], queue.sides[at]) = (0, pending.sides.into());
            queue.len += 1;
        }
        self.faces.push((pending, self.queue.len));
    }

    /// Finishes everything that is queued. Call it before the owner changes.
    pub fn flush(&mut self, owner: &Owner) {
        // Room for every edge, and for one more that closes each face.
        self.surfaces.edges.resize(self.progress.end_edge + self.queue.len + self.faces.len(), Edge::default());
        dispatch!(owner.level, simd => {
            self.queue.project(simd, owner);
            let mut next = 0;
            for index in 0..=self.faces.len() {
                let face = self.faces.get(index).copied();
                // After the last face may come the first edges of one that is still being added.
                let end = face.map_or(self.queue.len, |(_, end)| end);
                self.hand_over(next..end);
                next = end;
                if let Some((pending, _)) = face {
                    self.close(simd, owner, &pending);
                }
            }
        });
        self.surfaces.edges.truncate(self.progress.end_edge);
        self.faces.clear();
        self.queue.len = 0;
    }

    /// Gives the current face these edges of the queue. Which way each goes is random, so this avoids branches.
    #[inline(always)]
    fn hand_over(&mut self, range: core::ops::Range<usize>) {
        let (queue, edges, epoch) = (&*self.queue, &mut self.surfaces.edges, self.epoch);
        let mut progress = self.progress;
        let (edges, known_edges, len) = (edges.as_mut_slice(), self.known.as_mut_slice(), &mut progress.end_edge);
        for at in range.start..range.end.min(queue.flags.len()) {
            let (number, own_flags) = (queue.numbers[at] as usize, queue.flags[at]);
            let known = known_edges[number];
            let (is_known, is_shared, opens) = (known >= epoch, known > epoch, own_flags & OPENS != 0);
            let flags = select_unpredictable(is_known, GONE, own_flags);
            let (in_view, is_drawn) = (flags & GONE == 0, flags & (GONE | FLAT) == 0);

            // A shared edge comes out the same for its second face, unless that clips it after all.
            let original = &edges[known.saturating_sub(epoch) as usize];
            let edge = if is_shared & (own_flags & (CUT | GONE | FLAT) != 0) {
                Edge { opens: !original.opens, ..*original }
            } else {
                let order = select_unpredictable(is_known, original.order, Edge::order(*len, opens));
                let nearness = select_unpredictable(in_view | is_shared, queue.nearness[at].to_bits(), 0);
                Edge {
                    x: queue.x[at],
                    step: queue.step[at],
                    top: queue.top[at],
                    bottom: queue.bottom[at],
                    opens,
                    order,
                    nearness,
                }
            };
            edges[*len] = edge;
            progress.nearness = progress.nearness.max(edge.nearness);
            progress.flags |= flags;
            let is_kept = is_drawn | is_shared;
            progress.top = progress.top.min(select_unpredictable(is_kept, edge.top, i32::MAX));
            progress.bottom = progress.bottom.max(select_unpredictable(is_kept, edge.bottom, 0));

            // Quirk: the next face skips an edge that was out of view or flat. It then misses that edge's crossing of
            // the right side, and its nearness.
            let is_remembered = flags & select_unpredictable(in_view, CUT, CROSSES_LEFT) == 0;
            let memory = select_unpredictable(is_drawn, epoch + *len as u32, epoch);
            known_edges[number] = select_unpredictable(is_known | !is_remembered | (number == 0), known, memory);
            *len += usize::from(is_kept);

            if flags & CROSSINGS != 0 {
                record_crossings(&mut self.crossings, flags, |side, axis| queue.crossings[side][axis][at]);
            }
        }

        self.progress = progress;
    }

    /// Closes the current face along the sides that cut it, and makes it a surface if it crosses a row.
    #[inline(always)]
    fn close<S: Simd>(&mut self, simd: S, owner: &Owner, face: &Pending) {
        let Progress { first_edge, mut end_edge, flags, mut nearness, mut top, mut bottom } = self.progress;
        for (side, crosses, passed) in [(0, CROSSES_LEFT, LEFT), (1, CROSSES_RIGHT, LEFT | RIGHT)] {
            if flags & crosses == 0 {
                continue;
            }
            let ends = [splat_point(simd, self.crossings[2 * side]), splat_point(simd, self.crossings[2 * side + 1])];
            let edge =
                project(simd, owner.lens, owner.camera, ends, S::i32s::splat(simd, (face.sides & !passed).into()));
            record_crossings(&mut self.crossings, edge.flags[0], |side, axis| edge.crossings[side][axis][0]);
            if edge.flags[0] & GONE == 0 {
                nearness = nearness.max(edge.nearness[0].to_bits());
            }
            // A surface with no edge on its right reaches the border anyway.
            if side == 0 && edge.flags[0] & (GONE | FLAT) == 0 {
                let opens = edge.flags[0] & OPENS != 0;
                let (order, x, step) = (Edge::order(end_edge, opens), edge.x[0], edge.step[0]);
                self.surfaces.edges[end_edge] =
                    Edge { x, step, top: edge.top[0], bottom: edge.bottom[0], opens, order, nearness };
                (end_edge, top, bottom) = (end_edge + 1, top.min(edge.top[0]), bottom.max(edge.bottom[0]));
            }
        }

        self.progress = Progress::starting_at(end_edge);
        if end_edge == first_edge {
            return;
        }
        let (camera, plane) = (owner.camera, face.plane);
        self.surfaces.list.push(Surface {
            face: face.face,
            owner: owner.number,
            rank: face.rank,
            see_through: face.see_through,
            edges: first_edge as u32..end_edge as u32,
            rows: top..bottom,
            nearness: f32::from_bits(nearness),
            depth: (owner.lens)
                .depth_gradient(camera.normal_to_view(plane.normal), plane.dist - camera.eye.dot(plane.normal)),
        });
    }
}

impl Edge {
    /// Among new edges at one x, those that open come first, the latest foremost; then the others, in turn.
    #[inline(always)]
    fn order(index: usize, opens: bool) -> i32 {
        select_unpredictable(opens, -(index as i32), index as i32)
    }
}

#[inline(always)]
fn splat_point<S: Simd>(simd: S, point: Vec3) -> [S::f32s; 3] {
    [S::f32s::splat(simd, point.x), S::f32s::splat(simd, point.y), S::f32s::splat(simd, point.z)]
}

#[inline(always)]
fn record_crossings(crossings: &mut [Vec3; 4], flags: i32, coordinate: impl Fn(usize, usize) -> f32) {
    for side in 0..2 {
        let (leaves, enters) = (flags >> (2 * side) & 1 != 0, flags >> (2 * side) & 2 != 0);
        if leaves | enters {
            crossings[2 * side + usize::from(enters)] = [0, 1, 2].map(|axis| coordinate(side, axis)).into();
        }
    }
}
