use crate::{Vec3, sin_cos_degrees};

/// The three directions of something that has been turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axes {
    /// Where it looks.
    pub forward: Vec3,
    /// To its right.
    pub right: Vec3,
    /// Over its head.
    pub up: Vec3,
}

impl Axes {
    /// The directions for pitch (positive looks down), yaw (positive turns left) and roll, in degrees.
    #[inline(always)]
    pub fn from_angles(angles: Vec3) -> Self {
        Self::from_sin_cos(sin_cos_degrees(angles.x), sin_cos_degrees(angles.y), sin_cos_degrees(angles.z))
    }

    /// The directions for the sines and cosines of pitch, yaw and roll.
    #[inline]
    pub fn from_sin_cos((sp, cp): (f32, f32), (sy, cy): (f32, f32), (sr, cr): (f32, f32)) -> Self {
        Self {
            forward: Vec3::new(cp * cy, cp * sy, -sp),
            right: Vec3::new(-sr * sp * cy + cr * sy, -sr * sp * sy - cr * cy, -sr * cp),
            up: Vec3::new(cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp),
        }
    }
}
