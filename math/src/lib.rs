//! Vectors, planes and angles that round as Quake's do.
//!
//! - `no_std`, with no allocation and no `unsafe`.
//! - Every operation is plain IEEE arithmetic in a fixed order, never fused, so it gives the same bits on every CPU.
//!
//! ```
//! use quake_math::{Axes, Vec3};
//!
//! let north = Axes::from_angles(Vec3::new(0.0, 90.0, 0.0));
//! assert_eq!(north.forward.y, 1.0);
//! assert_eq!(<[f32; 3]>::from(Vec3::new(0.0, 0.0, 5.0).normalized()), [0.0, 0.0, 1.0]);
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod angles;
mod bounds;
mod plane;
mod sin_cos;
mod vec3;

pub use angles::Axes;
pub use bounds::Bounds;
pub use plane::Plane;
pub use sin_cos::sin_cos_degrees;
pub use vec3::Vec3;
