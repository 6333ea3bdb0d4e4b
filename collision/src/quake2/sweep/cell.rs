//! Showing, without walking the tree, that the walk reaches a leaf.
//!
//! At each node the walk keeps, for each child, the part of the move in which the box reaches that child's side of the
//! plane, give or take the clearance. So if at some moment the box reaches past every plane above a leaf, by more than
//! the clearance and the rounding error, then the walk arrives at that leaf with a part that began before that moment.
//!
//! A cell may be smaller than its leaf, or missing: that only sends more moves down the tree.

use alloc::vec::Vec;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use quake_formats::quake2::Contents;
use quake_math::{Bounds, Plane, Vec3};

use super::corner_against;
use crate::quake2::map::Node;

/// How far a cell extends beyond its brush.
const SURROUND: f32 = 16.0;
/// A leaf below more planes that are not axial gets no cells.
const MAX_SLOPES: usize = 63;

/// The planes above a node or a leaf, each facing it.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    /// What the axial ones leave.
    bounds: Bounds,
    /// The lowest of the others, and the path above it.
    slope: Option<(Plane, &'a Path<'a>)>,
}

impl Path<'_> {
    pub const TOP: Self =
        Self { bounds: Bounds::new(Vec3::splat(f32::NEG_INFINITY), Vec3::splat(f32::INFINITY)), slope: None };

    /// The path to one of a node's children.
    pub fn through(&self, node: &Node, behind: bool) -> Path<'_> {
        let (mut path, Plane { normal, dist }) = (*self, node.plane);
        match (node.axis.map(usize::from), behind) {
            (Some(axis), false) => path.bounds.min[axis] = path.bounds.min[axis].max(dist),
            (Some(axis), true) => path.bounds.max[axis] = path.bounds.max[axis].min(dist),
            (None, false) => path.slope = Some((node.plane, self)),
            (None, true) => path.slope = Some((Plane { normal: -normal, dist: -dist }, self)),
        }
        path
    }

    /// The part of the leaf at the end of this path that is near a brush.
    pub fn cell(&self, contents: Contents, brush: Bounds, slopes: &mut Vec<Plane>) -> Option<Cell> {
        let near = brush.grown(SURROUND);
        let bounds = Bounds::new(self.bounds.min.zip(near.min, f32::max), self.bounds.max.zip(near.max, f32::min));
        let mut above = core::iter::successors(self.slope, |(_, path)| path.slope).map(|(plane, _)| plane);
        let first = slopes.len();
        // A plane that has all of those bounds well in front of it says nothing more.
        slopes.extend(above.by_ref().take(MAX_SLOPES).filter(|plane| {
            let hindmost = corner_against(plane.normal, bounds);
            !(hindmost.is_finite() && plane.distance(hindmost) > 1.0 + hindmost.map(f32::abs).dot(Vec3::splat(1e-6)))
        }));
        let packed = u32::try_from(first * (MAX_SLOPES + 1) + slopes.len() - first).ok();
        let Bounds { min, max } = bounds;
        let limits = [min.x, min.y, min.z, -max.x, -max.y, -max.z];
        Some(Cell { limits, contents, slopes: packed.filter(|_| above.next().is_none())? })
    }
}

/// The part of a leaf that is near one of its brushes.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Cell {
    /// The least corner, then the greatest one negated.
    limits: [f32; 6],
    contents: Contents,
    /// The index of the first of its other planes, times `MAX_SLOPES + 1`, plus their number.
    slopes: u32,
}

impl Cell {
    /// In proportion to the chance that a hit on the brush is here.
    pub fn exposure(&self) -> f32 {
        let [x, y, z] = [0, 1, 2].map(|axis| -self.limits[axis + 3] - self.limits[axis]);
        x * y + y * z + z * x
    }
}

/// Whether a box reaches `margin` past every plane of one of the cells whose contents meet `mask`.
#[inline(always)]
pub(super) fn reaches_any<S: Simd>(
    simd: S,
    cells: &[Cell],
    slopes: &[Plane],
    Bounds { min, max }: Bounds,
    margin: f32,
    mask: Contents,
) -> bool {
    let reach = f32x8::load_array(simd, [max.x, max.y, max.z, -min.x, -min.y, -min.z, f32::MAX, f32::MAX]) - margin;
    for cell in cells {
        let [a, b, c, d, e, f] = cell.limits;
        let within_limits = f32x8::load_array(simd, [a, b, c, d, e, f, 0.0, 0.0]).simd_le(reach).all_true();
        if within_limits & cell.contents.intersects(mask) {
            let (first, count) = (cell.slopes as usize / (MAX_SLOPES + 1), cell.slopes as usize % (MAX_SLOPES + 1));
            let is_passed =
                |plane: &Plane| plane.distance(corner_against(plane.normal, Bounds::new(max, min))) >= margin;
            if slopes[first..][..count].iter().all(is_passed) {
                return true;
            }
        }
    }
    false
}
