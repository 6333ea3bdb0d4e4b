//! Turns faces into surfaces. Edges are queued, projected many at a time, and then handed to their faces in order.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use quake_math::{Plane, Vec3};
use quake_simd::{SimdLevel, dispatch};

use super::project::{CROSSES_LEFT, CROSSES_RIGHT, CROSSINGS, CUT, FLAT, GONE, OPENS, project};
use super::{Edge, Surface, Surfaces, Walk};
use crate::assets::{Corners, Face, MapData};
use crate::camera::{Camera, LEFT, Lens, RIGHT, Sides};
use crate::kernel::{MAX_LANES, lanes, load, store};
use crate::pipeline::Scene;

const QUEUED_EDGES: usize = 256;
type Column<T> = [T; QUEUED_EDGES + MAX_LANES];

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

#[derive(Clone, Copy, Zeroable)]
struct Queue {
    len: usize,
    ends: [[Column<f32>; 3]; 2],
    sides: Column<i32>,
    /// The map's number for the edge, or 0 if it is not to be shared.
    numbers: Column<u32>,
    flags: Column<i32>,
    x: Column<i32>,
    step: Column<i32>,
    top: Column<i32>,
    bottom: Column<i32>,
    nearness: Column<f32>,
    crossings: [[Column<f32>; 3]; 2],
}

/// What is known of the face whose edges are being handed over.
#[derive(Clone, Copy)]
struct Progress {
    first_edge: u32,
    flags: i32,
    nearness: f32,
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
        Self { first_edge: first_edge as u32, flags: 0, nearness: 0.0 }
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
        self.faces.clear();
        self.queue.len = 0;
    }

    /// Gives the current face these edges of the queue. Which way each goes is random, so this avoids branches.
    #[inline(always)]
    fn hand_over(&mut self, range: core::ops::Range<usize>) {
        let (queue, edges, epoch) = (&*self.queue, &mut self.surfaces.edges, self.epoch);
        let mut len = edges.len();
        edges.resize(len + range.len(), Edge::default());
        let mut progress = self.progress;
        for at in range {
            let number = queue.numbers[at] as usize;
            let known = self.known[number];
            let is_known = known >= epoch;
            let flags = select_unpredictable(is_known, GONE, queue.flags[at]);
            let in_view = flags & GONE == 0;
            edges[len] = Edge {
                x: queue.x[at],
                step: queue.step[at],
                top: queue.top[at],
                bottom: queue.bottom[at],
                opens: false,
                order: Edge::order(len, flags & OPENS != 0),
                nearness: select_unpredictable(in_view, queue.nearness[at], 0.0),
            };
            let source = select_unpredictable(is_known, known.wrapping_sub(epoch) as usize, len);
            let edge = Edge { opens: queue.flags[at] & OPENS != 0, ..edges[source] };
            edges[len] = edge;
            progress.nearness = progress.nearness.max(edge.nearness);
            progress.flags |= flags;

            let is_drawn = flags & (GONE | FLAT) == 0;
            // Quirk: the next face skips an edge that was out of view or flat. It then misses that edge's crossing of
            // the right side, and its nearness.
            let is_remembered = select_unpredictable(in_view, flags & CUT, flags & CROSSES_LEFT) == 0;
            let memory = select_unpredictable(is_drawn, epoch + len as u32, epoch);
            self.known[number] = select_unpredictable(is_known | !is_remembered | (number == 0), known, memory);
            len += usize::from(is_drawn | (is_known & (source != 0)));

            if flags & CROSSINGS != 0 {
                record_crossings(&mut self.crossings, flags, |side, axis| queue.crossings[side][axis][at]);
            }
        }
        edges.truncate(len);
        self.progress = progress;
    }

    /// Closes the current face along the sides that cut it, and makes it a surface if it crosses a row.
    #[inline(always)]
    fn close<S: Simd>(&mut self, simd: S, owner: &Owner, face: &Pending) {
        let Progress { first_edge, flags, mut nearness } = self.progress;
        for (side, crosses, passed) in [(0, CROSSES_LEFT, LEFT), (1, CROSSES_RIGHT, LEFT | RIGHT)] {
            if flags & crosses == 0 {
                continue;
            }
            let ends = [splat_point(simd, self.crossings[2 * side]), splat_point(simd, self.crossings[2 * side + 1])];
            let edge =
                project(simd, owner.lens, owner.camera, ends, S::i32s::splat(simd, (face.sides & !passed).into()));
            record_crossings(&mut self.crossings, edge.flags[0], |side, axis| edge.crossings[side][axis][0]);
            if edge.flags[0] & GONE == 0 {
                nearness = nearness.max(edge.nearness[0]);
            }
            // A surface with no edge on its right reaches the border anyway.
            if side == 0 && edge.flags[0] & (GONE | FLAT) == 0 {
                let (edges, opens) = (&mut self.surfaces.edges, edge.flags[0] & OPENS != 0);
                let (order, x, step) = (Edge::order(edges.len(), opens), edge.x[0], edge.step[0]);
                edges.push(Edge { x, step, top: edge.top[0], bottom: edge.bottom[0], opens, order, nearness });
            }
        }

        let Surfaces { list, edges } = &mut self.surfaces;
        self.progress = Progress::starting_at(edges.len());
        let own = &edges[first_edge as usize..];
        if own.is_empty() {
            return;
        }
        let (top, bottom) =
            own.iter().fold((i32::MAX, 0), |rows, edge| (rows.0.min(edge.top), rows.1.max(edge.bottom)));
        let (camera, plane) = (owner.camera, face.plane);
        list.push(Surface {
            face: face.face,
            owner: owner.number,
            rank: face.rank,
            see_through: face.see_through,
            edges: first_edge..edges.len() as u32,
            rows: top..bottom,
            nearness,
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

impl Queue {
    #[inline(always)]
    fn project<S: Simd>(&mut self, simd: S, owner: &Owner) {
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

/// The surfaces of the world.
#[derive(Default)]
pub struct WorldSurfaces(pub Outliner);

impl WorldSurfaces {
    pub fn surfaces(&self) -> &Surfaces {
        &self.0.surfaces
    }

    pub fn outline(&mut self, scene: &Scene, walk: &Walk) {
        let map: &MapData = scene.map;
        let owner = Owner { number: 0, level: scene.level, lens: &scene.lens, camera: &scene.camera };
        self.0.begin(map.corners.edge_count);
        for facing in &walk.faces {
            let face = &map.faces[facing.face as usize];
            let see_through = scene.is_see_through(face.kind, 1.0);
            let pending =
                Pending { face: facing.face, plane: face.plane, rank: facing.rank, sides: facing.sides, see_through };
            self.0.add_face(&owner, &map.corners, face, pending, true);
        }
        self.0.flush(&owner);
    }
}
