use crate::Vec3;

/// The sine and cosine of an angle in degrees.
#[inline]
pub fn sin_cos_degrees(degrees: f32) -> (f32, f32) {
    // Quirk: the radians are rounded to f32, but the functions are the f64 ones.
    let radians = (f64::from(degrees) * (core::f64::consts::TAU / 360.0)) as f32;
    let (sin, cos) = libm::sincos(f64::from(radians));
    (sin as f32, cos as f32)
}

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
    #[inline]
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
