//! Convex volumes as lists of planes.

use alloc::vec::Vec;
use core::array::from_fn;

pub type Point = [f64; 3];
pub type Plane = ([f32; 3], f32);

/// Nearer than this is on a plane.
pub const THICKNESS: f64 = 0.01;
const HUGE: f64 = 1e5;

pub fn flipped((normal, dist): Plane) -> Plane {
    (normal.map(|part| 0.0 - part), 0.0 - dist)
}

pub fn distance((normal, dist): Plane, point: &Point) -> f64 {
    normal.iter().zip(point).map(|(&part, along)| f64::from(part) * along).sum::<f64>() - f64::from(dist)
}

/// The axis that a plane faces most.
pub fn main_axis((normal, _): Plane) -> usize {
    (0..3).max_by(|&one, &other| normal[one].abs().total_cmp(&normal[other].abs())).unwrap_or(0)
}

/// The corners, clockwise from the front, of the part of a plane that is behind all of `limits`.
pub fn polygon(plane: Plane, limits: &[Plane]) -> Vec<Point> {
    let axis = main_axis(plane);
    let facing = f64::from(plane.0[axis]);
    let square = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]].map(|[across, up]| {
        let mut corner = [0.0; 3];
        (corner[(axis + 1) % 3], corner[(axis + 2) % 3]) = (across * HUGE.copysign(facing), up * HUGE);
        corner[axis] = -distance(plane, &corner) / facing;
        corner
    });
    limits.iter().fold(square.into(), |corners, &limit| clipped(&corners, limit))
}

fn clipped(corners: &[Point], limit: Plane) -> Vec<Point> {
    let mut kept = Vec::new();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (before, after) = (distance(limit, from), distance(limit, to));
        if before < THICKNESS {
            kept.push(*from);
        }
        if before.min(after) <= -THICKNESS && before.max(after) >= THICKNESS {
            kept.push(from_fn(|axis| from[axis] + (to[axis] - from[axis]) * before / (before - after)));
        }
    }
    kept
}

/// The corners of what is behind all of the planes.
pub fn corners(planes: &[Plane]) -> Vec<Point> {
    planes.iter().flat_map(|&plane| polygon(plane, planes)).collect()
}
