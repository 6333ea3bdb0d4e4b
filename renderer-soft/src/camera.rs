//! From the world to the screen.

use quake_math::{Axes, Plane, Vec3, sin_cos_degrees};

use crate::Rect;

/// Faces have no near plane: nearer points are pushed back to this distance.
pub const NEAREST: f32 = 0.01;
/// A face is drawn when the eye is further than this in front of it.
pub const FACING: f32 = 0.01;
/// 1/z as an integer, whose top half goes into the depth buffer.
pub const DEPTH_SCALE: f32 = 2_147_483_648.0;

/// A set of the view's side planes.
pub type Sides = u8;
pub const LEFT: Sides = 1;
pub const RIGHT: Sides = 2;
pub const ALL_SIDES: Sides = 15;

/// A quantity that changes linearly over the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gradient {
    pub origin: f32,
    pub per_x: f32,
    pub per_y: f32,
}

/// From view space (right, up, forward) to a rectangle of pixels. A pixel's centre has whole coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
    pub aspect: f32,
    /// The width seen at distance 1.
    pub spread: f32,
    pub center: [f32; 2],
    pub scale: [f32; 2],
    pub inverse_scale: [f32; 2],
    /// The fraction bits of an edge's x.
    pub edge_bits: u32,
    /// Whether id's code has no picture to match, so that its cracks need not be kept.
    pub is_beyond_id: bool,
    /// Left, right, top and bottom.
    side_normals: [Vec3; 4],
}

impl Lens {
    pub fn spread_of(fov_x: f32) -> f32 {
        (2.0 * libm::tan(f64::from(fov_x / 360.0) * core::f64::consts::PI)) as f32
    }

    pub fn new(rect: Rect, aspect: f32, spread: f32, widening: f32) -> Self {
        let (spread, is_narrow) = (spread * widening, rect.right() <= 2046);
        let (width, height) = (rect.width as f32, rect.height as f32);
        let vertical_spread = spread / (width * aspect / height);
        let (across, down) = (1.0 / (0.5 * spread), 1.0 / (0.5 * vertical_spread));
        let scale = [width / spread, width / spread * aspect];
        Self {
            left: rect.x as i32,
            top: rect.y as i32,
            right: rect.right() as i32,
            bottom: rect.bottom() as i32,
            aspect,
            spread,
            center: [width * 0.5 + rect.x as f32 - 0.5, height * 0.5 + rect.y as f32 - 0.5],
            scale,
            inverse_scale: scale.map(|scale| 1.0 / scale),
            // id's 12.20 as far as it reaches.
            edge_bits: if is_narrow { 20 } else { 17 },
            is_beyond_id: !is_narrow || widening > 1.0,
            side_normals: [[-across, 0.0], [across, 0.0], [0.0, -down], [0.0, down]]
                .map(|[x, y]| Vec3::new(x, y, 1.0).normalized()),
        }
    }

    pub fn width(&self) -> i32 {
        self.right - self.left
    }

    pub fn height(&self) -> i32 {
        self.bottom - self.top
    }

    /// The least and greatest x, then y, that a polygon's corner may have: half a pixel outside the outermost centres.
    pub fn limits(&self) -> [[f32; 2]; 2] {
        [[self.left, self.right], [self.top, self.bottom]].map(|pair| pair.map(|side| side as f32 - 0.5))
    }

    /// The gradient with these slopes that has `central` at the centre.
    pub fn gradient(&self, central: f32, per_x: f32, per_y: f32) -> Gradient {
        Gradient { origin: central - self.center[0] * per_x - self.center[1] * per_y, per_x, per_y }
    }

    /// 1/z over a plane with `normal` in view space, `distance` from the eye along it.
    #[inline]
    pub fn depth_gradient(&self, normal: Vec3, distance: f32) -> Gradient {
        let nearness = 1.0 / distance;
        let [per_x, per_y] = self.inverse_scale;
        self.gradient(normal.z * nearness, normal.x * per_x * nearness, -normal.y * per_y * nearness)
    }
}

/// The eye and its directions in the space of one model: the world, or a brush entity.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    pub eye: Vec3,
    pub axes: Axes,
    /// Left, right, top and bottom, facing inwards.
    pub sides: [Plane; 4],
    /// The eye's offset from the model's origin, in view space.
    pub eye_in_view: Vec3,
    /// The square of the model's scale.
    area_scale: f32,
}

impl Camera {
    pub fn new(lens: &Lens, eye: Vec3, axes: Axes) -> Self {
        let sides = lens.side_normals.map(|side| {
            let normal = axes.right * -side.x + axes.up * side.y + axes.forward * side.z;
            Plane { normal, dist: eye.dot(normal) }
        });
        let camera = Self { eye, axes, sides, eye_in_view: Vec3::ZERO, area_scale: 1.0 };
        Self { eye_in_view: camera.to_view(eye), ..camera }
    }

    /// This camera of the world's, as a brush entity sees it.
    pub fn seen_by(&self, lens: &Lens, placement: &Placement) -> Self {
        let (offset, scale) = (self.eye - placement.origin, placement.scale);
        let [forward, right, up] =
            [self.axes.forward, self.axes.right, self.axes.up].map(|axis| placement.turn(axis) * scale);
        let camera = Self::new(lens, placement.turn(offset) * (1.0 / scale), Axes { forward, right, up });
        Self { eye_in_view: self.to_view(offset), area_scale: scale * scale, ..camera }
    }

    /// An offset in view space.
    #[inline]
    pub fn to_view(self, offset: Vec3) -> Vec3 {
        Vec3::new(offset.dot(self.axes.right), offset.dot(self.axes.up), offset.dot(self.axes.forward))
    }

    /// A normal or a texture's axis in view space. These shrink when the model grows.
    #[inline]
    pub fn normal_to_view(&self, normal: Vec3) -> Vec3 {
        self.to_view(normal) * (1.0 / self.area_scale)
    }
}

/// Where a brush entity stands.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub origin: Vec3,
    pub scale: f32,
    rotation: [Vec3; 3],
}

impl Placement {
    pub fn new(origin: Vec3, angles: Vec3, scale: f32) -> Self {
        let [(sp, cp), (sy, cy), (sr, cr)] = angles.to_array().map(sin_cos_degrees);
        // Quirk: yaw, pitch and roll are applied in turn, which rounds differently from `Axes::from_angles`.
        let (forward, left, up) =
            (Vec3::new(cp * cy, cp * sy, -sp), Vec3::new(-sy, cy, 0.0), Vec3::new(sp * cy, sp * sy, cp));
        Self { origin, scale, rotation: [forward, left * cr + up * sr, left * -sr + up * cr] }
    }

    /// A direction of the world's, in the entity's space.
    #[inline]
    fn turn(&self, direction: Vec3) -> Vec3 {
        self.rotation.map(|axis| axis.dot(direction)).into()
    }

    /// A plane of the world's, in the entity's space.
    #[inline]
    pub fn localize(&self, plane: Plane) -> Plane {
        Plane { normal: self.turn(plane.normal) * self.scale, dist: plane.dist - self.origin.dot(plane.normal) }
    }
}
