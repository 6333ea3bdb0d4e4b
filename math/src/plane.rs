use bytemuck::{Pod, Zeroable};

use crate::Vec3;

/// The points whose dot product with `normal` is `dist`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Plane {
    /// The direction that the front faces, of unit length.
    pub normal: Vec3,
    /// The distance from the origin along `normal`.
    pub dist: f32,
}

impl Plane {
    /// How far `point` lies in front, by the full dot product. Negative is behind.
    #[inline]
    pub fn distance(self, point: Vec3) -> f32 {
        point.dot(self.normal) - self.dist
    }
}
