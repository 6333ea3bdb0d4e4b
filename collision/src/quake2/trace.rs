//! What a trace asks, and what it answers.

use quake_formats::quake2::{Contents, SurfaceFlags};
use quake_formats::read::until_nul;
use quake_math::{Bounds, Vec3};

/// A box that moves in a straight line. With equal ends, it tests whether the box fits there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Sweep {
    /// Where it begins.
    pub start: Vec3,
    /// Where it would end.
    pub end: Vec3,
    /// The box, relative to those points. All zero makes a ray.
    pub bounds: Bounds,
    /// Brushes stop it only if their contents share a bit with this.
    pub mask: Contents,
}

impl Sweep {
    /// Where it is after `fraction` of the way.
    #[inline]
    pub(super) fn at(&self, fraction: f32) -> Vec3 {
        self.start + (self.end - self.start) * fraction
    }
}

/// What the side of a brush is like. Laid out as the game's `csurface_t`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
pub struct Surface {
    name: [u8; 16],
    /// How it looks and feels.
    pub flags: SurfaceFlags,
    /// The strength of its light.
    pub value: i32,
}

impl Surface {
    /// The surface of nothing, of a box body and of a side without a texture.
    pub const NONE: Self = Self { name: [0; 16], flags: SurfaceFlags::empty(), value: 0 };

    pub(super) fn new(full_name: &[u8], flags: SurfaceFlags, value: i32) -> Self {
        let mut name = [0; 16];
        let kept = full_name.len().min(name.len() - 1);
        name[..kept].copy_from_slice(&full_name[..kept]);
        Self { name, flags, value }
    }

    /// The first 15 bytes of its texture's name.
    pub fn name(&self) -> &[u8] {
        until_nul(&self.name)
    }
}

/// The plane that stopped a trace. Against a body only `normal` is turned into the world's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TracePlane {
    /// The direction that it faces.
    pub normal: Vec3,
    /// Its distance from the origin along the normal.
    pub dist: f32,
    /// The map's plane type: 0 to 2 for a normal along that axis, otherwise 3 to 5.
    pub kind: u8,
    /// Bit `k` is set when component `k` of the normal is negative. Always 0 on a box body.
    pub sign_bits: u8,
}

/// How far a [`Sweep`] got, and what stopped it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace<'map> {
    /// The part of the way that it went, from 0 to 1.
    pub fraction: f32,
    /// Where it stopped: 1/32 of a unit short of what it hit.
    pub end: Vec3,
    /// It began inside a brush, or touching one.
    pub start_solid: bool,
    /// It also ended inside that brush. Unless the ends are equal, that alone does not shorten `fraction`.
    pub all_solid: bool,
    /// The contents of the brush that stopped it.
    pub contents: Contents,
    /// The plane that stopped it, or zeros.
    pub plane: TracePlane,
    /// The surface on that plane, or [`Surface::NONE`].
    pub surface: &'map Surface,
}

impl Default for Trace<'_> {
    /// A trace that met nothing.
    #[inline]
    fn default() -> Self {
        Self {
            fraction: 1.0,
            end: Vec3::ZERO,
            start_solid: false,
            all_solid: false,
            contents: Contents::empty(),
            plane: TracePlane::default(),
            surface: &Surface::NONE,
        }
    }
}

/// The part of a [`Trace`] that movement depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impact {
    /// See [`Trace::fraction`].
    pub fraction: f32,
    /// See [`Trace::end`].
    pub end: Vec3,
    /// The normal of [`Trace::plane`].
    pub normal: Vec3,
    /// See [`Trace::contents`].
    pub contents: Contents,
    /// The flags of [`Trace::surface`].
    pub surface_flags: SurfaceFlags,
    /// See [`Trace::start_solid`].
    pub start_solid: bool,
    /// See [`Trace::all_solid`].
    pub all_solid: bool,
}

impl From<Trace<'_>> for Impact {
    #[inline]
    fn from(Trace { fraction, end, start_solid, all_solid, contents, plane, surface }: Trace) -> Self {
        Self { fraction, end, normal: plane.normal, contents, surface_flags: surface.flags, start_solid, all_solid }
    }
}
