//! Small Quake II maps for tests and examples, compiled from brushes when they are asked for.
//!
//! ```
//! use quake_sample::quake2::{Layout, compile, yard};
//!
//! assert!(compile(&yard(), Layout::Qbsp).starts_with(b"QBSP"));
//! ```

mod geometry;
mod write;

use alloc::vec;
use alloc::vec::Vec;

pub use write::{Layout, compile};

/// [`yard`], compiled as IBSP. It is the file `baseq2/maps/yard.bsp` of this crate.
pub const YARD: &[u8] = include_bytes!("../../baseq2/maps/yard.bsp");

/// A convex volume.
#[derive(Clone, Debug)]
pub struct Brush {
    /// The normal and the distance of each side.
    pub sides: Vec<([f32; 3], f32)>,
    /// The game's `CONTENTS_*` bits.
    pub contents: u32,
    /// The name of its texture.
    pub texture: &'static str,
    /// The game's `SURF_*` bits.
    pub flags: u32,
}

impl Brush {
    /// A solid box.
    pub fn new(min: [f32; 3], max: [f32; 3], texture: &'static str) -> Self {
        let sides = (0..3).flat_map(|axis| {
            let normal = |sign| core::array::from_fn(|other| if other == axis { sign } else { 0.0 });
            [(normal(-1.0), -min[axis]), (normal(1.0), max[axis])]
        });
        Self { sides: sides.collect(), contents: 1, texture, flags: 0 }
    }

    /// What is left behind a plane, whose normal has unit length.
    #[must_use]
    pub fn cut(mut self, normal: [f32; 3], dist: f32) -> Self {
        self.sides.push((normal, dist));
        self
    }
}

/// The brushes of each model of a yard that spans ±512, with its floor at 0.
///
/// | What | Where |
/// |---|---|
/// | Stone floor, ice floor | x < 0, x > 0 |
/// | A wall | x from 256 to 288, y from -128 to 128 |
/// | A ladder | x from -288 to -256, y from -32 to 32 |
/// | A step 16 high | x from -192 to -64, y from 128 to 256 |
/// | A ramp that rises with y | x from -192 to -64, y from 320 to 448 |
/// | Water 96 deep | x from 64 to 448, y from -448 to -192 |
/// | A conveyor towards +y, 8 high | x from -448 to -320, y from -448 to -192 |
/// | Model 1, a door | ±8 by ±64 by 0 to 96, around its origin |
pub fn yard() -> Vec<Vec<Brush>> {
    let world = vec![
        Brush::new([-512.0, -512.0, -32.0], [0.0, 512.0, 0.0], "yard/stone"),
        Brush { flags: 2, ..Brush::new([0.0, -512.0, -32.0], [512.0, 512.0, 0.0], "yard/ice") },
        Brush::new([256.0, -128.0, 0.0], [288.0, 128.0, 128.0], "yard/wall_with_a_long_name"),
        Brush { contents: 1 | 1 << 29, ..Brush::new([-288.0, -32.0, 0.0], [-256.0, 32.0, 256.0], "yard/ladder") },
        Brush::new([-192.0, 128.0, 0.0], [-64.0, 256.0, 16.0], "yard/stone"),
        Brush::new([-192.0, 320.0, 0.0], [-64.0, 448.0, 96.0], "yard/stone").cut([0.0, -0.6, 0.8], -192.0),
        Brush { contents: 32, flags: 8, ..Brush::new([64.0, -448.0, 0.0], [448.0, -192.0, 96.0], "yard/water") },
        Brush { contents: 1 | 1 << 19, ..Brush::new([-448.0, -448.0, 0.0], [-320.0, -192.0, 8.0], "yard/belt") },
    ];
    vec![world, vec![Brush::new([-8.0, -64.0, 0.0], [8.0, 64.0, 96.0], "yard/door")]]
}
