//! Sprites: a picture on a rectangle. They are few, so each band works one out for itself.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use quake_formats::spr::Orientation;
use quake_math::{Axes, Plane, Vec3, sin_cos_degrees};

use crate::Entity;
use crate::assets::SpriteModel;
use crate::camera::{Lens, NEAREST};
use crate::pipeline::Scene;
use crate::pixel::{Opacity, Pixel};
use crate::raster::{Finish, Image, Material, Painter, TextureMapping};
use crate::scan::SpanList;

/// The cosine of one degree.
const NEARLY_VERTICAL: f32 = 0.999_848;

/// Four corners, and half as many again for each of four clips.
type Polygon<T> = ArrayVec<T, 20>;

#[derive(Default)]
pub struct SpriteScratch {
    /// For each row of the band, the first column and the one after the last.
    columns: Vec<[i32; 2]>,
    spans: SpanList,
}

pub fn draw_sprite<P: Pixel>(
    scene: &Scene,
    entity: &Entity,
    model: &SpriteModel,
    painter: &mut Painter<P>,
    scratch: &mut SpriteScratch,
) {
    let (lens, camera) = (&scene.lens, &scene.camera);
    let Some(axes) = orient(model.orientation, entity, camera.axes, entity.origin - camera.eye) else { return };
    let pull = axes.forward * -model.beam_length;
    let (origin, eye) = (entity.origin + pull, camera.eye - entity.origin - pull);
    let picture = model.picture(entity.frame, scene.group_time(entity));
    let ([width, height], distance) = (picture.size, -eye.dot(axes.forward));
    if distance <= 0.0 || picture.texels.is_empty() {
        return;
    }

    let [left, top] = picture.corner;
    let (right, bottom) = (left + width as f32, top - height as f32);
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        .map(|(x, y)| origin + axes.up * (y * entity.scale) + axes.right * (x * entity.scale));
    let polygon = camera.sides.iter().fold(corners.into_iter().collect(), |polygon, side| clip(&polygon, side));
    let on_screen: Polygon<_> =
        polygon.iter().map(|&point| project(lens, camera.to_view(point - camera.eye))).collect();
    if !scratch.scan(lens, &on_screen, painter.rows()) {
        return;
    }

    let depth = lens.depth_gradient(camera.to_view(axes.forward), distance);
    let texture_axes = [axes.right, -axes.up].map(|axis| camera.to_view(axis) * (1.0 / entity.scale));
    let mut mapping = TextureMapping::new(lens, depth, texture_axes, camera.to_view(eye), picture.size, 0);
    // Quirk: the picture is centred on the origin, wherever its corners are.
    mapping.offsets = [0, 1].map(|axis| mapping.offsets[axis].wrapping_add((picture.size[axis] / 2) << 16));
    let finish = Finish::Overlay { holes: true, opacity: Opacity::new(entity.opacity) };
    let (spans, material) =
        (scratch.spans.get(0..scratch.spans.len), Material::Sprite(Image::new(&picture.texels, width)));
    painter.spans(spans, &mapping, scene.options.perspective as i32, &material, finish);
}

/// The sprite's directions, forward being away from the side that shows. An upright one has none from straight above.
fn orient(orientation: Orientation, entity: &Entity, view: Axes, from_eye: Vec3) -> Option<Axes> {
    let upright = |forward: Vec3| {
        let right = Vec3::new(forward.y, -forward.x, 0.0).normalized();
        let axes = Axes { forward: Vec3::new(-right.y, right.x, 0.0), right, up: Vec3::new(0.0, 0.0, 1.0) };
        (forward.z.abs() < NEARLY_VERTICAL).then_some(axes)
    };
    match orientation {
        Orientation::ParallelUpright => upright(view.forward),
        Orientation::FacingUpright => upright(from_eye.normalized()),
        Orientation::Parallel => Some(view),
        Orientation::Oriented => Some(Axes::from_angles(entity.angles)),
        Orientation::ParallelOriented => {
            let (sin, cos) = sin_cos_degrees(entity.angles.z);
            Some(Axes { right: view.right * cos + view.up * sin, up: view.right * -sin + view.up * cos, ..view })
        }
    }
}

/// Each corner with the one after it.
fn sides_of<T: Copy>(polygon: &[T]) -> impl Iterator<Item = (T, T)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn clip(polygon: &Polygon<Vec3>, plane: &Plane) -> Polygon<Vec3> {
    let mut clipped = Polygon::new();
    for (start, end) in sides_of(polygon) {
        let (from, to) = (plane.distance(start), plane.distance(end));
        if from >= 0.0 {
            clipped.push(start);
        }
        if (from > 0.0 && to < 0.0) || (from < 0.0 && to > 0.0) {
            clipped.push(start + (end - start) * (from / (from - to)));
        }
    }
    clipped
}

fn project(lens: &Lens, point: Vec3) -> [f32; 2] {
    let nearness = 1.0 / point.z.max(NEAREST);
    [lens.center[0] + lens.scale[0] * nearness * point.x, lens.center[1] - lens.scale[1] * nearness * point.y]
}

impl SpriteScratch {
    /// Finds the spans of a clockwise polygon in `band`, and says whether there are any.
    fn scan(&mut self, lens: &Lens, polygon: &[[f32; 2]], band: core::ops::Range<i32>) -> bool {
        self.columns.clear();
        self.columns.resize(band.len(), [lens.right, lens.left]);
        let limits = lens.limits();
        let limited = |point: [f32; 2]| [0, 1].map(|axis| point[axis].clamp(limits[axis][0], limits[axis][1]));
        for (start, end) in sides_of(polygon) {
            // Quirk: only the corners of the right side are held to the view.
            let (side, [x, y], [end_x, end_y]) =
                if start[1] < end[1] { (1, limited(start), limited(end)) } else { (0, end, start) };
            let (top, slope) = (libm::ceilf(y), (end_x - x) / (end_y - y));
            let (first, step) =
                (i64::from(((x + slope * (top - y)) * 65536.0) as i32) + 0xFFFF, i64::from((slope * 65536.0) as i32));
            for row in band.start.max(top as i32)..band.end.min(libm::ceilf(end_y) as i32) {
                let column = (first + step * (i64::from(row) - i64::from(top as i32))) >> 16;
                self.columns[(row - band.start) as usize][side] =
                    column.clamp(lens.left.into(), lens.right.into()) as i32;
            }
        }

        self.spans.len = 0;
        for (y, &[left, right]) in band.zip(&self.columns).filter(|(_, [left, right])| left < right) {
            self.spans.push(left, y, right - left);
        }
        self.spans.len > 0
    }
}
