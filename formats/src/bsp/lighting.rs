//! Lightmaps.

use super::{Bsp, Face, Lump};

/// The rectangle of texture space that a face covers, grown to multiples of 16 texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extents {
    /// The least s and t, within ±[`Extents::LIMIT`].
    pub min: [i32; 2],
    /// The width and height, at most twice [`Extents::LIMIT`]. Lit faces seldom pass 256, but sky and liquids do.
    pub size: [u32; 2],
}

impl Extents {
    /// Texture coordinates are held to this many texels either side of zero.
    pub const LIMIT: i32 = 1 << 28;

    /// The samples across and down a lightmap, which has one every 16 texels.
    pub fn lightmap_size(&self) -> [u32; 2] {
        self.size.map(|size| size / 16 + 1)
    }
}

impl<'a> Bsp<'a> {
    /// The lighting lump: [`Variant::light_channels`](super::Variant::light_channels) bytes a sample.
    pub fn lighting(&self) -> &'a [u8] {
        self.lump(Lump::Lighting)
    }

    /// The extents of one of this map's faces.
    pub fn face_extents(&self, face: &Face) -> Extents {
        let axes = self.texinfos().at(face.texinfo as usize).axes;
        let (mut least, mut most) = ([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
        self.face_vertices(face).for_each(|vertex| {
            for (axis, value) in axes.map(|axis| axis.coordinate(vertex)).into_iter().enumerate() {
                least[axis] = if value < least[axis] { value } else { least[axis] };
                most[axis] = if value > most[axis] { value } else { most[axis] };
            }
        });
        let mut extents = Extents::default();
        for axis in (0..2).filter(|&axis| least[axis] <= most[axis]) {
            let (first, last) = (cell_below(least[axis], 16.0), -cell_below(-most[axis], 16.0));
            extents.min[axis] = first * 16;
            extents.size[axis] = (last - first).cast_unsigned() * 16;
        }
        extents
    }
}

/// `floor(texels / cell)`, without a call to the maths library.
#[inline]
fn cell_below(texels: f32, cell: f32) -> i32 {
    let cells = texels.clamp(-Extents::LIMIT as f32, Extents::LIMIT as f32) / cell;
    let truncated = cells as i32;
    truncated - i32::from(truncated as f32 > cells)
}
