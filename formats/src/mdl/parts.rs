//! The contents of a model, before they are checked.

use alloc::vec::Vec;

use quake_math::Vec3;

use super::{PackedBounds, TexCoord, Triangle, Vertex};
use crate::{Animated, SyncType};

/// Everything in a model, open to editing. [`Mdl::new`](super::Mdl::new) checks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Parts<'a> {
    /// The header's fields.
    pub properties: Properties,
    /// The skins.
    pub skins: Vec<Skin<'a>>,
    /// Each vertex's place on the skin.
    pub tex_coords: &'a [TexCoord],
    /// The triangles.
    pub triangles: &'a [Triangle],
    /// The frames.
    pub frames: Vec<Frame<'a>>,
}

/// One picture or a group of them, each `skin_width * skin_height` palette indices from the top row down.
pub type Skin<'a> = Animated<'a, &'a [u8]>;

/// The fields of a model's header.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Properties {
    /// The length of a step of the grid along each axis.
    pub scale: Vec3,
    /// Where the grid's first corner is in model space.
    pub origin: Vec3,
    /// The radius of a sphere around the model. Engines ignore it.
    pub radius: f32,
    /// Where the model's eyes are. Engines ignore it.
    pub eye_position: Vec3,
    /// The width of every skin, in texels.
    pub skin_width: u32,
    /// The height of every skin, in texels.
    pub skin_height: u32,
    /// How the groups' clocks start.
    pub sync: SyncType,
    /// Trails and other effects. Unknown bits are kept.
    pub flags: Flags,
    /// The mean area of a triangle, unscaled. It sets the distance at which the software renderer draws points.
    pub size: f32,
}

impl Properties {
    /// A vertex's position in model space.
    #[inline]
    pub fn unpack(&self, vertex: Vertex) -> Vec3 {
        Vec3::from(vertex.position.map(f32::from)).zip(self.scale, |steps, step| steps * step) + self.origin
    }
}

impl Default for Properties {
    /// A grid of whole units from the origin, and no skin size.
    fn default() -> Self {
        Self {
            scale: Vec3::splat(1.0),
            origin: Vec3::ZERO,
            radius: 0.0,
            eye_position: Vec3::ZERO,
            skin_width: 0,
            skin_height: 0,
            sync: SyncType::Together,
            flags: Flags::empty(),
            size: 0.0,
        }
    }
}

bitflags::bitflags! {
    /// What a model does besides being drawn.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// Leaves fire and gives light.
        const ROCKET = 1;
        /// Leaves smoke.
        const GRENADE = 1 << 1;
        /// Leaves blood.
        const GIB = 1 << 2;
        /// Spins, as items do.
        const ROTATE = 1 << 3;
        /// Leaves a green double trail.
        const GREEN_TRACER = 1 << 4;
        /// Leaves a little blood.
        const SMALL_GIB = 1 << 5;
        /// Leaves an orange double trail.
        const ORANGE_TRACER = 1 << 6;
        /// Leaves a purple trail.
        const PURPLE_TRACER = 1 << 7;
        /// Index 255 of the skins is transparent. Later engines added this.
        const CUT_OUT = 1 << 14;
    }
}

/// What game code selects by frame number: one pose, or a group that plays by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame<'a> {
    /// The group's box as the file states it, or the single pose's.
    pub bounds: PackedBounds,
    /// The poses.
    pub poses: Animated<'a, Pose<'a>>,
}

impl<'a> Frame<'a> {
    /// A frame of one pose.
    pub fn single(pose: Pose<'a>) -> Self {
        Self { bounds: pose.bounds, poses: Animated::Single(pose) }
    }

    /// A frame of one pose or a group, with a box worked out from the vertices.
    pub fn new(poses: Animated<'a, Pose<'a>>) -> Self {
        Self { bounds: PackedBounds::around(poses.members().iter().flat_map(|pose| pose.vertices)), poses }
    }
}

/// A position and normal for every vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose<'a> {
    /// At most 16 bytes, such as `run3`.
    pub name: &'a [u8],
    /// The box as the file states it, which need not hold the vertices.
    pub bounds: PackedBounds,
    /// The vertices.
    pub vertices: &'a [Vertex],
}

impl<'a> Pose<'a> {
    /// A pose with a box worked out from the vertices.
    pub fn new(name: &'a [u8], vertices: &'a [Vertex]) -> Self {
        Self { name, bounds: PackedBounds::around(vertices), vertices }
    }
}
