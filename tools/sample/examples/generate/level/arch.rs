//! Pointed and round arches, cut into convex stones.

use quake_math::Vec3;

use super::brush::{Brush, Projection, UP};

/// An arch of two circular arcs, standing in a vertical plane.
#[derive(Clone, Copy)]
pub struct Arch {
    /// The middle of the line from which the arcs spring.
    pub centre: Vec3,
    /// The level direction along that line.
    pub across: Vec3,
    /// The direction in which depths are measured.
    pub through: Vec3,
    pub half_width: f32,
    /// The arcs' radius in half widths: 1 is round, 2 is equilateral.
    pub pointedness: f32,
    /// Stones in each arc.
    pub stones: usize,
}

impl Arch {
    /// The ends of each stone on the curve `offset` outside the opening and `depth` behind the centre.
    fn chords(self, offset: f32, depth: f32) -> impl Iterator<Item = [Vec3; 2]> {
        let setback = self.half_width * (self.pointedness - 1.0);
        let radius = self.half_width + setback + offset;
        let step = libm::acosf(setback / radius) / self.stones as f32;
        let joint = move |side: f32, index: usize| {
            let (sin, cos) = libm::sincosf(step * index as f32);
            let in_plane = self.across * (side * (radius * cos - setback)) + UP * (radius * sin);
            self.centre + in_plane.map(f32::round) + self.through * depth
        };
        [-1.0, 1.0]
            .into_iter()
            .flat_map(move |side| (0..self.stones).map(move |i| [joint(side, i), joint(side, i + 1)]))
    }

    /// The stones between two offsets from the opening, with the texture following the curve.
    pub fn ring(self, [inner, outer]: [f32; 2], [front, back]: [f32; 2], texture: &'static str) -> Vec<Brush> {
        let stone = |([a, b], [c, d]): ([Vec3; 2], [Vec3; 2])| {
            let right = (b - a).normalized();
            let square_on = self.through.cross(right);
            let down = if square_on.dot(a - c) > 0.0 { square_on } else { -square_on };
            // Stretched a little, a stone lies inside whole lightmap cells and needs a row of samples fewer.
            let along = |down: Vec3| Projection { corner: a - down - right, right: right * 0.75, down: down * 0.875 };
            Brush::prism(&[a, b, d, c], self.through * (back - front), texture)
                .projected(along(down))
                .projected(along(self.through))
        };
        self.chords(inner, front).zip(self.chords(outer, front)).map(stone).collect()
    }

    /// The wall that rests on the curve `offset` outside the opening, up to the height `top`.
    pub fn spandrels(self, offset: f32, top: f32, [front, back]: [f32; 2], texture: &'static str) -> Vec<Brush> {
        let above = |point: Vec3| Vec3 { z: top, ..point };
        self.chords(offset, front)
            .map(|[a, b]| Brush::prism(&[a, b, above(b), above(a)], self.through * (back - front), texture))
            .collect()
    }
}
