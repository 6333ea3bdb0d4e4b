//! Transforms, projects and lights an alias model's vertices. A lane holds a vertex.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use quake_formats::mdl::NORMALS;
use quake_math::Vec3;
use quake_simd::{SimdLevel, dispatch};

use super::light::ModelLight;
use super::placing::{NEAR_PLANE, Placed, Poses, Transform};
use crate::assets::AliasModel;
use crate::camera::{DEPTH_SCALE, Lens};
use crate::kernel::{MAX_LANES, Table, dot, lanes, load, store};
use crate::raster::Corner;
use crate::scan::COLUMN_BITS;

/// What a vertex can be outside of.
const PAST_LEFT: i32 = 1;
const PAST_RIGHT: i32 = 2;
const PAST_BOTTOM: i32 = 4;
const PAST_TOP: i32 = 8;
const TOO_NEAR: i32 = 16;

/// Screen coordinates are held within this, so that their differences fit.
pub const FURTHEST_PIXEL: i32 = 1 << 29;

const NORMAL_ROOM: usize = NORMALS.len().next_multiple_of(MAX_LANES);

/// The normals' x, y and z, each in an array of its own.
static NORMAL_AXES: [[f32; NORMAL_ROOM]; 3] = {
    let (mut axes, mut index) = ([[0.0; NORMAL_ROOM]; 3], 0);
    while index < NORMALS.len() {
        [axes[0][index], axes[1][index], axes[2][index]] = NORMALS[index].to_array();
        index += 1;
    }
    axes
};

#[derive(Default)]
pub struct Vertices {
    /// On the screen, the packed column and row. Off it, the sign bit and what the vertex is outside of.
    pub places: Vec<i32>,
    x: Vec<i32>,
    y: Vec<i32>,
    darkness: Vec<i32>,
    depth: Vec<i32>,
    /// Right, down and forward.
    in_view: [Vec<f32>; 3],
    /// The rows that the model can touch.
    pub rows: Range<i32>,
}

impl Vertices {
    /// Returns false if the model was taken to be unclipped, but reaches behind the eye.
    pub fn project(
        &mut self,
        level: SimdLevel,
        lens: &Lens,
        model: &AliasModel,
        poses: &Poses,
        placed: &Placed,
        light: &ModelLight,
    ) -> bool {
        let room = model.vertex_texels.len().next_multiple_of(MAX_LANES);
        if self.places.len() < room {
            for values in [&mut self.places, &mut self.x, &mut self.y, &mut self.darkness, &mut self.depth] {
                values.resize(room, 0);
            }
            self.in_view.iter_mut().for_each(|values| values.resize(room, 0.0));
        }
        let all_in_front = dispatch!(level, simd => self.project_with(simd, lens, model, poses, placed, light));
        all_in_front || !placed.is_unclipped
    }

    #[inline(always)]
    fn project_with<S: Simd>(
        &mut self,
        simd: S,
        lens: &Lens,
        model: &AliasModel,
        poses: &Poses,
        placed: &Placed,
        light: &ModelLight,
    ) -> bool {
        let mut shades = [0; NORMAL_ROOM];
        for first in (0..NORMALS.len()).step_by(lanes::<S>()) {
            let [x, y, z] = &NORMAL_AXES;
            let facing = dot::<S>([load(simd, x, first), load(simd, y, first), load(simd, z, first)], light.direction);
            let shade = (facing.min(0.0) * light.directed).to_int::<S::i32s>() + light.ambient;
            store(shade.max(0), &mut shades, first);
        }
        let shades = Table::new(&shades);

        let (transform, scale, depth_scale, near_plane) = if placed.is_unclipped {
            (fold_projection(lens, &placed.transform), [1.0; 2], 1.0, 1.0 / DEPTH_SCALE)
        } else {
            (placed.transform, lens.scale, placed.depth_scale, NEAR_PLANE)
        };
        let (from, to) = (model.pose(poses.from), model.pose(poses.to));
        let zero = S::i32s::splat(simd, 0);
        let (mut highest, mut lowest, mut all_outside) = (zero + i32::MAX, zero, zero);
        for first in (0..model.vertex_texels.len()).step_by(lanes::<S>()) {
            let packed: S::i32s = load(simd, from, first);
            let (mut point, mut darkness) = (unpack::<S>(packed), shades.lookup((packed >> 24) & 0xFF));
            if poses.blend > 0.0 {
                let packed: S::i32s = load(simd, to, first);
                for (from, to) in point.iter_mut().zip(unpack::<S>(packed)) {
                    *from += (to - *from) * poses.blend;
                }
                let change: S::f32s = (shades.lookup((packed >> 24) & 0xFF) - darkness).to_float();
                darkness += (change * poses.blend).to_int::<S::i32s>();
            }

            let mut in_view = point;
            for (axis, in_view) in in_view.iter_mut().enumerate() {
                *in_view = dot::<S>(point, transform.rows[axis]) + transform.offsets[axis];
                store(*in_view, &mut self.in_view[axis], first);
            }
            let nearness = S::f32s::splat(simd, 1.0) / in_view[2];
            let x = to_pixel::<S>(in_view[0] * scale[0] * nearness + lens.center[0]);
            let y = to_pixel::<S>(in_view[1] * scale[1] * nearness + lens.center[1]);
            let outside = (x.simd_lt(lens.left).to_vector() & PAST_LEFT)
                | (x.simd_gt(lens.right).to_vector() & PAST_RIGHT)
                | (y.simd_gt(lens.bottom).to_vector() & PAST_BOTTOM)
                | (y.simd_lt(lens.top).to_vector() & PAST_TOP);
            let outside = in_view[2].simd_ge(near_plane).select(outside, zero + TOO_NEAR);

            store(outside.simd_gt(0).select(outside | i32::MIN, x | (y << COLUMN_BITS)), &mut self.places, first);
            store(x, &mut self.x, first);
            store(y, &mut self.y, first);
            store(darkness, &mut self.darkness, first);
            store((nearness * depth_scale).to_int_precise::<S::i32s>(), &mut self.depth, first);
            (highest, lowest, all_outside) = (highest.min(y), lowest.max(y), all_outside.max(outside));
        }

        let all_in_front = all_outside.reduce_max() < TOO_NEAR;
        self.rows = if all_in_front { highest.reduce_min()..lowest.reduce_max() + 1 } else { lens.top..lens.bottom };
        all_in_front
    }

    #[inline(always)]
    pub fn corner(&self, index: usize, [s, t]: [i32; 2]) -> Corner {
        Corner { x: self.x[index], y: self.y[index], values: [s, t, self.darkness[index], self.depth[index]] }
    }

    /// A triangle's vertex indices and corners.
    #[inline(always)]
    pub fn triangle(&self, model: &AliasModel, number: usize) -> ([usize; 3], [Corner; 3]) {
        let ([a, b, c], texels) = (&model.corner_vertices, &model.corner_texels[number]);
        let [a, b, c] = [a[number] as usize, b[number] as usize, c[number] as usize];
        ([a, b, c], [self.corner(a, texels[0]), self.corner(b, texels[1]), self.corner(c, texels[2])])
    }

    #[inline(always)]
    pub fn are_on_screen(&self, [a, b, c]: [usize; 3]) -> bool {
        self.places[a] | self.places[b] | self.places[c] >= 0
    }

    pub fn is_too_near(&self, index: usize) -> bool {
        self.places[index] == i32::MIN | TOO_NEAR
    }

    pub fn in_view(&self, index: usize) -> Vec3 {
        Vec3::new(self.in_view[0][index], self.in_view[1][index], self.in_view[2][index])
    }
}

/// Quirk: with the screen's scale and the depth's in the transform, an unclipped model rounds differently.
fn fold_projection(lens: &Lens, transform: &Transform) -> Transform {
    let scales = [lens.scale[0], lens.scale[1], 1.0].map(|scale| scale / DEPTH_SCALE);
    Transform {
        rows: [0, 1, 2].map(|axis| transform.rows[axis] * scales[axis]),
        offsets: [0, 1, 2].map(|axis| transform.offsets[axis] * scales[axis]),
    }
}

#[inline(always)]
fn unpack<S: Simd>(packed: S::i32s) -> [S::f32s; 3] {
    [(packed & 0xFF).to_float(), ((packed >> 8) & 0xFF).to_float(), ((packed >> 16) & 0xFF).to_float()]
}

#[inline(always)]
fn to_pixel<S: Simd>(place: S::f32s) -> S::i32s {
    place.to_int_precise::<S::i32s>().max(-FURTHEST_PIXEL).min(FURTHEST_PIXEL)
}
