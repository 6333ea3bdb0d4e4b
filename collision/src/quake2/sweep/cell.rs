//! Showing, without walking the tree, that the walk reaches a leaf.
//!
//! At each node the walk keeps, for each child, the part of the move in which the box reaches that child's side of the
//! plane, give or take the clearance. So if at some moment the box reaches past every plane above a leaf, by more than
//! the clearance and the rounding error, then the walk arrives at that leaf with a part that began before that moment.

use alloc::vec::Vec;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use quake_formats::quake2::Contents;
use quake_math::{Bounds, Plane};

use super::corner_against;
use crate::quake2::map::Node;

/// The planes above a leaf.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Cell {
    /// What the axial ones leave: the least corner, then the greatest one negated.
    limits: [f32; 6],
    contents: Contents,
    /// The lowest of the others. An index past the end stands for none.
    slope: u32,
}

/// A plane that is not axial, facing the leaves that name it.
#[derive(Clone, Copy, Debug)]
pub struct Slope {
    plane: Plane,
    above: u32,
}

impl Cell {
    pub const EVERYWHERE: Self = Self { limits: [f32::NEG_INFINITY; 6], contents: Contents::empty(), slope: u32::MAX };

    /// The part of the cell on one side of a node.
    pub fn cut(mut self, node: &Node, behind: bool, slopes: &mut Vec<Slope>) -> Self {
        let Plane { normal, dist } = node.plane;
        let plane = if behind { Plane { normal: -normal, dist: -dist } } else { node.plane };
        if let Some(axis) = node.axis {
            let limit = &mut self.limits[usize::from(axis) + 3 * usize::from(behind)];
            *limit = limit.max(plane.dist);
        } else {
            slopes.push(Slope { plane, above: self.slope });
            self.slope = slopes.len() as u32 - 1;
        }
        self
    }

    pub fn holding(self, contents: Contents) -> Self {
        Self { contents, ..self }
    }
}

/// Whether a box reaches `margin` past every plane of one of the cells whose contents meet `mask`.
#[inline(always)]
pub(super) fn reaches_any<S: Simd>(
    simd: S,
    cells: &[Cell],
    slopes: &[Slope],
    Bounds { min, max }: Bounds,
    margin: f32,
    mask: Contents,
) -> bool {
    let reach = f32x8::load_array(simd, [max.x, max.y, max.z, -min.x, -min.y, -min.z, f32::MAX, f32::MAX]) - margin;
    for cell in cells {
        let [a, b, c, d, e, f] = cell.limits;
        let within_limits = f32x8::load_array(simd, [a, b, c, d, e, f, 0.0, 0.0]).simd_le(reach).all_true();
        if within_limits & cell.contents.intersects(mask) {
            let mut above =
                core::iter::successors(slopes.get(cell.slope as usize), |slope| slopes.get(slope.above as usize));
            if above.all(|Slope { plane, .. }| {
                plane.distance(corner_against(plane.normal, Bounds::new(max, min))) >= margin
            }) {
                return true;
            }
        }
    }
    false
}
