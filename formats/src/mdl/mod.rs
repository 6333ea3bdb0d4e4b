//! Alias models (`.mdl`): triangles, skins, and a position of every vertex for each pose.
//!
//! ```
//! use quake_formats::Animated;
//! use quake_formats::mdl::{Frame, Mdl, Parts, Pose, Properties, TexCoord, Triangle, Vertex};
//!
//! let vertices = [[0, 0, 0], [0, 9, 0], [9, 0, 0]].map(|position| Vertex { position, normal: 5 });
//! let bytes = Mdl::new(Parts {
//!     properties: Properties { skin_width: 4, skin_height: 1, ..Properties::default() },
//!     skins: vec![Animated::Single(&[1, 2, 3, 4])],
//!     tex_coords: &[TexCoord::new(0, 0, false); 3],
//!     triangles: &[Triangle::new([0, 1, 2], true)],
//!     frames: vec![Frame::single(Pose::new(b"stand", &vertices))],
//! })?
//! .to_bytes()?;
//!
//! let model = Mdl::parse(&bytes)?;
//! let pose = &model.frames()[0].poses.members()[0];
//! assert_eq!(model.properties().unpack(pose.vertices[1]).y, 9.0);
//! # Ok::<(), quake_formats::Error>(())
//! ```

mod check;
mod disk;
mod normals;
mod parts;
mod read;
mod write;

use alloc::vec::Vec;

pub use disk::{PackedBounds, TexCoord, Triangle, Vertex};
pub use normals::{NORMALS, normal};
pub use parts::{Flags, Frame, Parts, Pose, Properties, Skin};
use quake_math::Bounds;

use crate::{Result, Warnings};

/// The first bytes of a model.
pub const MAGIC: [u8; 4] = *b"IDPO";
/// The greatest width or height of a skin.
pub const MAX_SKIN_SIDE: u32 = 16_384;
/// The most vertices in a model.
pub const MAX_VERTICES: usize = 65_536;

/// A checked model that borrows its pixels, triangles and vertices.
///
/// It has at least one skin, vertex, triangle and frame. Every skin has the stated size, every pose has a vertex for
/// each texture coordinate, and every triangle's indices are in range.
#[derive(Clone, Debug, PartialEq)]
pub struct Mdl<'a> {
    parts: Parts<'a>,
    warnings: Warnings,
}

impl<'a> Mdl<'a> {
    /// Reads a file. Bytes after the last frame are ignored.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Self::new(read::parts(bytes)?)
    }

    /// Checks a model that was built or edited in memory.
    pub fn new(parts: Parts<'a>) -> Result<Self> {
        let warnings = check::parts(&parts)?;
        Ok(Self { parts, warnings })
    }

    /// The model as a file. Fails if a pose's name does not fit in 16 bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        write::parts(&self.parts)
    }

    /// The contents, for editing.
    pub fn into_parts(self) -> Parts<'a> {
        self.parts
    }

    /// The header's fields.
    pub fn properties(&self) -> &Properties {
        &self.parts.properties
    }

    /// The skins.
    pub fn skins(&self) -> &[Skin<'a>] {
        &self.parts.skins
    }

    /// Each vertex's place on the skin.
    pub fn tex_coords(&self) -> &'a [TexCoord] {
        self.parts.tex_coords
    }

    /// The triangles.
    pub fn triangles(&self) -> &'a [Triangle] {
        self.parts.triangles
    }

    /// The frames, which game code picks by number.
    pub fn frames(&self) -> &[Frame<'a>] {
        &self.parts.frames
    }

    /// Every pose of every frame, in order.
    pub fn poses(&self) -> impl Iterator<Item = &Pose<'a>> {
        self.frames().iter().flat_map(|frame| frame.poses.members())
    }

    /// The texel `[s, t]` at each corner of one of this model's triangles, with the seam applied.
    pub fn corner_texels(&self, triangle: &Triangle) -> [[i32; 2]; 3] {
        let half_width = (self.properties().skin_width / 2) as i32;
        triangle.indices().map(|index| {
            let coord = self.tex_coords().get(index).copied().unwrap_or_default();
            let shift = if coord.is_on_seam() && !triangle.is_front() { half_width } else { 0 };
            [coord.s.get().wrapping_add(shift), coord.t.get()]
        })
    }

    /// The box around all vertices of all poses, in model space. Takes time in proportion to the file's size.
    pub fn bounds(&self) -> Bounds {
        let packed = PackedBounds::around(self.poses().flat_map(|pose| pose.vertices));
        let [first, second] = [packed.min, packed.max].map(|corner| self.properties().unpack(corner));
        Bounds::new(first.zip(second, f32::min), first.zip(second, f32::max))
    }

    /// The damage that was tolerated.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}
