//! The shape of the seed maps: the inside of a prism. It is convex, so its tree is a chain of its sides.

use std::f32::consts::TAU;

use quake_math::{Plane, Vec3};

/// Half its height, and the distance from its axis to a corner.
pub const SIZE: f32 = 96.0;

/// A wall, the floor or the ceiling.
pub struct Side {
    /// It faces into the room.
    pub plane: Plane,
    /// Clockwise from inside.
    pub corners: Vec<Vec3>,
}

/// The floor, the ceiling and then the walls.
pub fn sides(walls: usize) -> Vec<Side> {
    let corner = |index: usize, z: f32| {
        let (sin, cos) = (TAU * index as f32 / walls as f32).sin_cos();
        Vec3::new((cos * SIZE).round(), (sin * SIZE).round(), z)
    };
    let floor = (0..walls).rev().map(|index| corner(index, -SIZE)).collect();
    let ceiling = (0..walls).map(|index| corner(index, SIZE)).collect();
    let wall =
        |index| vec![corner(index, -SIZE), corner(index + 1, -SIZE), corner(index + 1, SIZE), corner(index, SIZE)];
    let side = |corners: Vec<Vec3>| {
        let normal = (corners[2] - corners[0]).cross(corners[1] - corners[0]).normalized();
        Side { plane: Plane { normal, dist: normal.dot(corners[0]) }, corners }
    };
    [floor, ceiling].into_iter().chain((0..walls).map(wall)).map(side).collect()
}

/// The edges of the sides in turn, as pairs of numbers of their corners taken in turn.
pub fn edges(sides: &[Side]) -> Vec<[u32; 2]> {
    let mut edges = Vec::new();
    for side in sides {
        let (first, count) = (edges.len() as u32, side.corners.len() as u32);
        edges.extend((0..count).map(|corner| [first + corner, first + (corner + 1) % count]));
    }
    edges
}
