//! Settles one row of surfaces that have the same rank, by passing their edges from left to right.

use alloc::vec::Vec;
use core::ops::Range;

use crate::camera::{Gradient, Lens};
use crate::geometry::{Edge, Surfaces};

/// An edge in one row.
#[derive(Clone, Copy)]
struct Crossing {
    /// Its place in the row: its x, and then what breaks ties.
    key: u128,
    x: i32,
    opens: bool,
    surface: u32,
}

impl Crossing {
    /// The key is the order that id's list has come to by row `y`: new edges go before their equals, and older ones
    /// stay as they were in the row above.
    fn new(edge: &Edge, surface: u32, y: i32) -> Self {
        let x = edge.x.wrapping_add(edge.step.wrapping_mul(y - edge.top));
        let step = if edge.top == y { i32::MAX } else { edge.step };
        let key = [x, !step, !edge.top, edge.order]
            .iter()
            .fold(0, |key, &part| key << 32 | u128::from((part ^ i32::MIN) as u32));
        Self { key, x, opens: edge.opens, surface }
    }
}

#[derive(Default)]
pub struct Sweep {
    crossings: Vec<Crossing>,
    /// For each surface of the group, its opening edges passed less its closing ones.
    windings: Vec<i32>,
    /// The surfaces under the sweep, hindmost first.
    open: Vec<u32>,
    stretches: Vec<(u32, [i32; 2])>,
}

impl Sweep {
    /// Each surface of `group` that comes to the front in row `y`, with the columns for which it stays there.
    pub fn row(&mut self, lens: &Lens, surfaces: &Surfaces, group: Range<usize>, y: i32) -> &[(u32, [i32; 2])] {
        self.crossings.clear();
        for number in group.clone().filter(|&number| surfaces.list[number].rows.contains(&y)) {
            for edge in surfaces.edges_of(&surfaces.list[number]).iter().filter(|edge| edge.top <= y && y < edge.bottom)
            {
                self.crossings.push(Crossing::new(edge, number as u32, y));
            }
        }
        self.crossings.sort_unstable_by_key(|crossing| crossing.key);

        self.windings.clear();
        self.windings.resize(group.len(), 0);
        self.open.clear();
        self.stretches.clear();
        let mut since = lens.left;
        for &Crossing { x, opens, surface: number, .. } in &self.crossings {
            let front = self.open.last().copied();
            let winding = &mut self.windings[number as usize - group.start];
            *winding += if opens { 1 } else { -1 };
            if opens && *winding == 1 {
                let depth = |number: u32| &surfaces.list[number as usize].depth;
                let beaten = self.open.iter().rposition(|&other| is_nearer(lens, depth(number), depth(other), x, y));
                self.open.insert(beaten.map_or(0, |index| index + 1), number);
            } else if !opens && *winding == 0 {
                self.open.retain(|&other| other != number);
            }
            if self.open.last().copied() != front {
                let column = (x >> lens.edge_bits).clamp(lens.left, lens.right);
                self.stretches.extend(front.map(|front| (front, [since, column])));
                since = column;
            }
        }
        self.stretches.extend(self.open.last().map(|&front| (front, [since, lens.right])));
        &self.stretches
    }
}

/// Quirk: two surfaces are compared once, where the second starts. Within 1%, the one that nears faster wins.
fn is_nearer(lens: &Lens, new: &Gradient, old: &Gradient, x: i32, y: i32) -> bool {
    let unit = 1 << lens.edge_bits;
    let x = f64::from(x.wrapping_sub(unit - 1) as f32) / f64::from(unit);
    let at = |depth: &Gradient| f64::from(depth.origin + y as f32 * depth.per_y) + x * f64::from(depth.per_x);
    at(new) * 0.99 >= at(old) || (at(new) * 1.01 >= at(old) && new.per_x >= old.per_x)
}
