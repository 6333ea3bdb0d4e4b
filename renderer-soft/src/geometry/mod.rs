//! Stage 1: from the map's tree to surfaces on the screen, each a set of edges, in order from front to back.

mod brush;
mod outline;
mod project;
mod queue;
mod walk;
mod world;

use alloc::vec::Vec;
use core::ops::Range;

pub use brush::BrushSurfaces;
pub use walk::Walk;
pub use world::WorldSurfaces;

use crate::camera::Gradient;

/// A side of a surface that crosses at least one row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    /// At row `top`, in fixed point, rounded up to the first pixel on its right.
    pub x: i32,
    pub step: i32,
    pub top: i32,
    /// The row after the last.
    pub bottom: i32,
    /// Whether the surface lies to its right.
    pub opens: bool,
    /// Its place among the edges that start at the same row and x.
    pub order: i32,
    /// The bits of the larger 1/z of its ends, which are in the same order as the floats.
    nearness: u32,
}

/// A face, or a piece of one, on the screen.
#[derive(Clone, Debug)]
pub struct Surface {
    pub face: u32,
    /// 0 for the world, else one more than the index of the brush entity's camera.
    pub owner: u32,
    /// Lower is in front. Only pieces of brush entities in one leaf have the same rank.
    pub rank: u32,
    /// Whether what lies behind it shows too.
    pub see_through: bool,
    pub edges: Range<u32>,
    pub rows: Range<i32>,
    /// The largest 1/z of its corners, which picks the mip level.
    pub nearness: f32,
    pub depth: Gradient,
}

/// Surfaces with their edges.
#[derive(Default)]
pub struct Surfaces {
    pub list: Vec<Surface>,
    pub edges: Vec<Edge>,
}

impl Surfaces {
    pub fn edges_of(&self, surface: &Surface) -> &[Edge] {
        &self.edges[surface.edges.start as usize..surface.edges.end as usize]
    }

    /// Adds `others`. Both lists are in order, and so is the result.
    pub fn merge(&mut self, others: &Self) {
        let offset = self.edges.len() as u32;
        self.edges.extend_from_slice(&others.edges);
        let mut own = self.list.len();
        self.list.extend_from_slice(&others.list);
        for (earlier_others, other) in others.list.iter().enumerate().rev() {
            while own > 0 && self.list[own - 1].rank > other.rank {
                own -= 1;
                self.list.swap(own, own + earlier_others + 1);
            }
            let edges = other.edges.start + offset..other.edges.end + offset;
            self.list[own + earlier_others] = Surface { edges, ..other.clone() };
        }
    }
}
