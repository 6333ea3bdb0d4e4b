//! Clips an alias model's triangle to the near plane, and then in whole pixels to the screen.

use arrayvec::ArrayVec;
use quake_math::Vec3;

use super::placing::{NEAR_PLANE, Placed};
use super::vertices::{FURTHEST_PIXEL, Vertices};
use crate::camera::Lens;
use crate::raster::Corner;

/// Rounding can dent a polygon, so that each of five clips adds half as many corners again.
pub type Polygon = ArrayVec<Corner, 20>;

/// A side of the screen.
#[derive(Clone, Copy)]
struct Border {
    is_upright: bool,
    at: i32,
    /// 1 if the outside has the greater coordinates, else -1.
    outwards: i32,
}

impl Border {
    fn coordinate(self, corner: &Corner) -> i32 {
        if self.is_upright { corner.x } else { corner.y }
    }

    fn excludes(self, corner: &Corner) -> bool {
        (self.coordinate(corner) - self.at) * self.outwards > 0
    }

    fn crossing(self, first: &Corner, second: &Corner) -> Corner {
        // Quirk: measured from the lower corner, so that both triangles on an edge agree.
        let (from, to) = if first.y >= second.y { (first, second) } else { (second, first) };
        let start = self.coordinate(from);
        let share = (self.at - start) as f32 / (self.coordinate(to) - start) as f32;
        let between = |from: i32, to: i32| (f64::from(interpolate(from, to, share)) + 0.5) as i32;
        Corner {
            x: between(from.x, to.x),
            y: between(from.y, to.y),
            values: core::array::from_fn(|index| between(from.values[index], to.values[index])),
        }
    }
}

fn interpolate(from: i32, to: i32, share: f32) -> f32 {
    from as f32 + to.wrapping_sub(from) as f32 * share
}

pub fn clip_triangle<'a>(
    lens: &Lens,
    placed: &Placed,
    vertices: &Vertices,
    indices: [usize; 3],
    corners: [Corner; 3],
    room: &'a mut [Polygon; 2],
) -> &'a [Corner] {
    let [mut polygon, mut clipped] = room.each_mut();
    polygon.clear();
    for (previous, current) in [(2, 0), (0, 1), (1, 2)] {
        let is_out = vertices.is_too_near(indices[current]);
        if is_out != vertices.is_too_near(indices[previous]) {
            let [inside, outside] = if is_out { [previous, current] } else { [current, previous] };
            let ends = [inside, outside].map(|end| (vertices.in_view(indices[end]), corners[end].values));
            polygon.push(near_crossing(lens, placed, ends));
        }
        if !is_out {
            polygon.push(corners[current]);
        }
    }

    let borders = [(true, lens.left, -1), (true, lens.right, 1), (false, lens.bottom, 1), (false, lens.top, -1)]
        .map(|(is_upright, at, outwards)| Border { is_upright, at, outwards });
    // Quirk: only the first three corners say which borders to clip to. Whatever that misses is pushed in.
    let crossed = borders.map(|border| polygon.iter().take(3).any(|corner| border.excludes(corner)));
    for (border, _) in borders.into_iter().zip(crossed).filter(|&(_, is_crossed)| is_crossed) {
        clipped.clear();
        for (previous, current) in polygon.last().into_iter().chain(&*polygon).zip(&*polygon) {
            if border.excludes(previous) != border.excludes(current) {
                clipped.push(border.crossing(previous, current));
            }
            if !border.excludes(current) {
                clipped.push(*current);
            }
        }
        (polygon, clipped) = (clipped, polygon);
    }
    for corner in &mut *polygon {
        (corner.x, corner.y) = (corner.x.clamp(lens.left, lens.right), corner.y.clamp(lens.top, lens.bottom));
    }
    polygon
}

/// Where an edge meets the near plane, given the place and values of its end in front and of the other.
fn near_crossing(
    lens: &Lens,
    placed: &Placed,
    [(from, from_values), (to, to_values)]: [(Vec3, [i32; 4]); 2],
) -> Corner {
    let share = (NEAR_PLANE - from.z) / (to.z - from.z);
    let (point, nearness) = (from + (to - from) * share, 1.0 / NEAR_PLANE);
    let [x, y] = [0, 1].map(|axis| {
        ((point[axis] * lens.scale[axis] * nearness + lens.center[axis]) as i32).clamp(-FURTHEST_PIXEL, FURTHEST_PIXEL)
    });
    let mut values = core::array::from_fn(|index| interpolate(from_values[index], to_values[index], share) as i32);
    values[Corner::DEPTH] = (nearness * placed.depth_scale) as i32;
    Corner { x, y, values }
}
