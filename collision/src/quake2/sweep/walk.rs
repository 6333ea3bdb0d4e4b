//! The walk down a tree, which fixes which brushes a move is clipped to, and in what order.

use core::ops::ControlFlow;

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use quake_formats::quake2::Contents;
use quake_math::Vec3;

use super::brush::{Contact, clip};
use super::{CLEARANCE, Outcome, lesser};
use crate::quake2::map::{Node, part_of};
use crate::quake2::{Map, Sweep};

/// A stretch of a move. Each end is a point, then the fraction of the whole move at which it lies.
#[derive(Clone, Copy)]
pub(super) struct Stretch<S: Simd> {
    from: f32x4<S>,
    to: f32x4<S>,
}

/// How a stretch is shared between the children of a node.
pub(super) enum Division<S: Simd> {
    /// All of it goes to the child with this index.
    Whole(usize),
    /// The child with the index `first` gets the first stretch, and then the other gets the second.
    Split { first: usize, stretches: [Stretch<S>; 2] },
}

impl<S: Simd> Stretch<S> {
    #[inline(always)]
    pub fn whole(simd: S, Sweep { start, end, .. }: &Sweep) -> Self {
        Self {
            from: f32x4::load_array(simd, [start.x, start.y, start.z, 0.0]),
            to: f32x4::load_array(simd, [end.x, end.y, end.z, 1.0]),
        }
    }

    #[inline(always)]
    pub fn first_fraction(&self) -> f32 {
        self.from[3]
    }

    #[inline(always)]
    fn at(&self, fraction: f32) -> f32x4<S> {
        self.from + (self.to - self.from) * fraction.clamp(0.0, 1.0)
    }

    #[inline(always)]
    pub fn divide(&self, node: &Node, extents: &Vec3) -> Division<S> {
        let distance = |end: f32x4<S>| node.plane.distance(Vec3::new(end[0], end[1], end[2]));
        let (from, to) = (distance(self.from), distance(self.to));
        let [x, y, z] = extents.zip(node.plane.normal, |extent, part| (extent * part).abs()).to_array();
        let mut reach = x + y + z;
        // Quirk: the sum is f64, which shows only when it has three terms.
        if lesser(lesser(x, y), z) != 0.0 {
            reach = (f64::from(x) + f64::from(y) + f64::from(z)) as f32;
        }
        // Quirk: a box that is inside out has a negative reach, but only at axial planes.
        if (extents.x < 0.0) | (extents.y < 0.0) | (extents.z < 0.0) {
            reach = node.axis.map_or(reach, |axis| extents[axis.into()]);
        }
        let in_front = (from >= reach) & (to >= reach);
        if in_front | (from < -reach) & (to < -reach) {
            return Division::Whole(usize::from(!in_front));
        }

        let slowness = f64::from(1.0 / (from - to));
        let crossing = |distance: f32, offset: f32| ((f64::from(distance) + f64::from(offset)) * slowness) as f32;
        let (first, first_ends, second_begins) = if from > to {
            (0, crossing(from + reach, CLEARANCE), crossing(from - reach, -CLEARANCE))
        } else if from < to {
            // Quirk: going this way, the first stretch ends short of the plane instead of beyond it.
            (1, crossing(from - reach, CLEARANCE), crossing(from + reach, CLEARANCE))
        } else {
            (0, 1.0, 0.0)
        };
        let stretches = [Self { to: self.at(first_ends), ..*self }, Self { from: self.at(second_begins), ..*self }];
        Division::Split { first, stretches }
    }
}

struct Walk<'a> {
    map: &'a Map,
    sweep: &'a Sweep,
    extents: Vec3,
    at_rest: bool,
    outcome: Outcome,
}

/// Sweeps through the tree under `head`.
#[inline(never)]
pub(super) fn ask_tree<S: Simd>(simd: S, map: &Map, head: i32, sweep: &Sweep) -> Outcome {
    let at_rest = sweep.start == sweep.end;
    let mut walk = Walk { map, sweep, extents: sweep.extents(), at_rest, outcome: Outcome::CLEAR };
    if at_rest {
        let _ = map.visit_box(head, &sweep.resting_box(), &mut None, &mut |leaf| walk.clip_to_leaf(simd, leaf));
    } else {
        walk.descend(head, &Stretch::whole(simd, sweep));
    }
    walk.outcome
}

impl Walk<'_> {
    fn descend<S: Simd>(&mut self, top: i32, whole: &Stretch<S>) {
        let simd = whole.from.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let (nodes, mask, extents) = (&self.map.nodes[..], self.sweep.mask, self.extents);
                let (mut at, mut stretch) = (top, *whole);
                while stretch.first_fraction() < self.outcome.fraction {
                    let Some(node) = nodes.get(at as usize) else {
                        let _ = self.clip_to_leaf(simd, !at as u32);
                        return;
                    };
                    if !node.contents.intersects(mask) {
                        return;
                    }
                    match stretch.divide(node, &extents) {
                        Division::Whole(side) => at = node.children[side],
                        Division::Split { first, stretches } => {
                            self.descend(node.children[first], &{ stretches[0] });
                            (at, stretch) = (node.children[1 - first], stretches[1]);
                        }
                    }
                }
            },
        );
    }

    /// Breaks once the move cannot get any shorter.
    #[inline(always)]
    fn clip_to_leaf<S: Simd>(&mut self, simd: S, leaf: u32) -> ControlFlow<()> {
        let (map, mask) = (self.map, self.sweep.mask);
        let leaf = &map.leaves[leaf as usize];
        if !leaf.contents.intersects(mask) {
            return ControlFlow::Continue(());
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let brushes =
                    part_of(&map.leaf_brushes, &leaf.brushes).iter().map(|&brush| &map.brushes[brush as usize]);
                for brush in brushes.filter(|brush| brush.contents.intersects(mask)) {
                    if let Some(contact) = clip(simd, part_of(&map.sides, &brush.sides), self.sweep) {
                        self.outcome.meet(contact, brush.contents, self.at_rest);
                    }
                    if self.outcome.fraction == 0.0 {
                        return ControlFlow::Break(());
                    }
                }
                ControlFlow::Continue(())
            },
        )
    }
}

impl Outcome {
    /// Takes in the next brush that the walk reaches.
    #[inline(always)]
    pub(super) fn meet(&mut self, contact: Contact, contents: Contents, at_rest: bool) {
        match contact {
            Contact::Inside(_) if at_rest => *self = Self::stuck_in(contents),
            Contact::Inside(embedding) => self.embedding = self.embedding.max(embedding),
            Contact::Hit { fraction, side, .. } if fraction < self.fraction => {
                *self = Self { fraction, contents, side, ..*self }
            }
            Contact::Hit { .. } => {}
        }
    }
}
