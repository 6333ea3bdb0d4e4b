//! Where an alias model is in view space, and whether it can be seen at all.

use quake_math::{Axes, Bounds, Vec3};

use super::Subject;
use crate::Features;
use crate::camera::{DEPTH_SCALE, Lens};
use crate::pipeline::Scene;
use crate::raster::Rows;

/// Models are clipped at this distance.
pub const NEAR_PLANE: f32 = 5.0;

/// The two poses that a model is between.
pub struct Poses {
    pub from: usize,
    pub to: usize,
    /// The share of `to`.
    pub blend: f32,
    /// On the model's grid, as its file says. This picks the way of drawing.
    stated_bounds: Bounds,
    /// On the model's grid, around the vertices.
    true_bounds: Bounds,
}

impl Poses {
    pub fn new(scene: &Scene, subject: &Subject) -> Self {
        let (Subject { entity, model, .. }, time) = (subject, scene.group_time(&subject.entity));
        let frame = model.frame(if entity.blend > 0.0 { entity.frame } else { entity.previous_frame });
        let (mut stated_bounds, now) = (frame.bounds, frame.poses.at(time));
        let (from, to, blend) = if entity.blend > 0.0 && entity.blend < 1.0 {
            let previous = model.frame(entity.previous_frame);
            stated_bounds = union(stated_bounds, previous.bounds);
            (previous.poses.at(time), now, entity.blend)
        } else if scene.options.has(Features::BLENDED_POSES) {
            let (next, blend) = frame.poses.next_at(time);
            (now, next, blend)
        } else {
            (now, now, 0.0)
        };
        Self { from, to, blend, stated_bounds, true_bounds: union(model.pose_bounds[from], model.pose_bounds[to]) }
    }
}

fn union(first: Bounds, second: Bounds) -> Bounds {
    Bounds::new(first.min.zip(second.min, f32::min), first.max.zip(second.max, f32::max))
}

/// From the model's grid to right, down and forward.
#[derive(Clone, Copy)]
pub struct Transform {
    pub rows: [Vec3; 3],
    pub offsets: [f32; 3],
}

impl Transform {
    fn apply(&self, point: Vec3) -> Vec3 {
        [0, 1, 2].map(|axis| point.dot(self.rows[axis]) + self.offsets[axis]).into()
    }

    /// Bit `n` of a corner's index is set if it has the greater value on axis `n`.
    fn corners(&self, Bounds { min, max }: Bounds) -> [Vec3; 8] {
        let pick = |index: usize, axis: usize| if index >> axis & 1 == 0 { min[axis] } else { max[axis] };
        core::array::from_fn(|index| self.apply(Vec3::new(pick(index, 0), pick(index, 1), pick(index, 2))))
    }
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub axes: Axes,
    pub transform: Transform,
    /// Whether the model's box is wholly on the screen. id then folds the projection into the transform.
    pub is_unclipped: bool,
    /// Whether it is so small that it is drawn as points.
    pub is_far: bool,
    /// From 1/z to the depth buffer.
    pub depth_scale: f32,
}

impl Placed {
    /// `None` if the model is out of view, or behind the world, whose depth is given.
    pub fn new(scene: &Scene, lens: &Lens, subject: &Subject, poses: &Poses, depth: &Rows<u16>) -> Option<Self> {
        let Subject { entity, model, is_weapon } = subject;
        // Quirk: a model's pitch is the opposite of the view's.
        let axes = Axes::from_angles(Vec3 { x: -entity.angles.x, ..entity.angles });
        let (step, corner) = (model.grid_step * entity.scale, model.grid_corner * entity.scale);
        let columns = [axes.forward * step.x, -axes.right * step.y, axes.up * step.z];
        let offset =
            axes.forward * corner.x + -axes.right * corner.y + axes.up * corner.z + (entity.origin - scene.camera.eye);
        let view = [scene.camera.axes.right, -scene.camera.axes.up, scene.camera.axes.forward];
        let transform = Transform {
            rows: view.map(|axis| columns.map(|column| axis.dot(column)).into()),
            offsets: view.map(|axis| axis.dot(offset)),
        };

        // The weapon seems three times nearer, so that it does not sink into walls.
        let depth_scale = if *is_weapon { 3.0 * DEPTH_SCALE } else { DEPTH_SCALE };
        let placed = Self { axes, transform, is_unclipped: false, is_far: false, depth_scale };
        if *is_weapon {
            return Some(placed);
        }

        let outline = Outline::of(lens, &transform.corners(poses.stated_bounds));
        let [[left, right], [top, bottom]] = outline.extent;
        let [view_left, view_right, view_top, view_bottom] =
            [lens.left, lens.right, lens.top, lens.bottom].map(|side| side as f32);
        if right < view_left || left > view_right || bottom < view_top || top > view_bottom {
            return None;
        }
        let true_outline = if poses.true_bounds == poses.stated_bounds {
            outline
        } else {
            Outline::of(lens, &transform.corners(poses.true_bounds))
        };
        if true_outline.is_hidden(lens, depth) {
            return None;
        }

        let is_inside = left >= view_left && right <= view_right && top >= view_top && bottom <= view_bottom;
        let is_unclipped = is_inside && outline.nearest >= NEAR_PLANE;
        let far_distance =
            200.0 * scene.magnification + model.triangle_size * entity.scale * (100.0 * scene.magnification);
        Some(Self {
            is_unclipped,
            is_far: is_unclipped && outline.nearest.min(9999.0) as i32 as f32 > far_distance,
            ..placed
        })
    }

    /// The same place, for a model whose box turned out to be a lie.
    pub fn clipped(self) -> Self {
        Self { is_unclipped: false, is_far: false, ..self }
    }
}

/// What a box covers of the screen.
#[derive(Clone, Copy)]
struct Outline {
    /// The least and greatest x, then y, of what is beyond the near plane. They are crossed if nothing is.
    extent: [[f32; 2]; 2],
    nearest: f32,
}

impl Outline {
    fn of(lens: &Lens, corners: &[Vec3; 8]) -> Self {
        let nearest = corners.iter().fold(f32::MAX, |nearest, corner| nearest.min(corner.z));
        let mut outline = Self { extent: [[f32::MAX, f32::MIN]; 2], nearest };
        for (index, &corner) in corners.iter().enumerate().filter(|(_, corner)| corner.z >= NEAR_PLANE) {
            outline.include(lens, corner);
            if nearest < NEAR_PLANE {
                for behind in
                    [1, 2, 4].map(|axis| corners[index ^ axis]).into_iter().filter(|other| other.z < NEAR_PLANE)
                {
                    let crossing = corner + (behind - corner) * ((NEAR_PLANE - corner.z) / (behind.z - corner.z));
                    outline.include(lens, Vec3 { z: NEAR_PLANE, ..crossing });
                }
            }
        }
        outline
    }

    fn include(&mut self, lens: &Lens, point: Vec3) {
        let nearness = 1.0 / point.z;
        for (axis, [least, most]) in self.extent.iter_mut().enumerate() {
            let place = point[axis] * lens.scale[axis] * nearness + lens.center[axis];
            (*least, *most) = (least.min(place), most.max(place));
        }
    }

    /// Whether the world is nearer at every pixel. The margins cover all rounding on the way to a pixel.
    fn is_hidden(&self, lens: &Lens, depth: &Rows<u16>) -> bool {
        let nearest_depth = (32768.0 * 1.02 / self.nearest.max(NEAR_PLANE)) as i16 + 1;
        let [[left, right], [top, bottom]] =
            self.extent.map(|[least, most]| [(least - 1.0) as i32, (most + 2.0) as i32]);
        let (left, right) = (left.clamp(lens.left, lens.right), right.clamp(lens.left, lens.right));
        (top.max(depth.rows.start)..bottom.min(depth.rows.end)).all(|y| {
            let furthest =
                depth.get(left..right.max(left), y).iter().fold(i16::MAX, |least, &depth| least.min(depth as i16));
            furthest > nearest_depth
        })
    }
}
