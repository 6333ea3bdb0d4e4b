//! Baked light, as the maps of Quake and Quake II hold it.

use core::ops::{Deref, Range};

use quake_math::Vec3;
use zerocopy::little_endian::{F32, I32, U16};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use crate::bsp::TextureAxis;
use crate::bspx::Bspx;
use crate::{Part, Result};

/// Samples of light, in one of the three encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Samples<'a> {
    /// A byte each.
    Grey(&'a [u8]),
    /// Red, green and blue.
    Rgb(&'a [[u8; 3]]),
    /// A little-endian E5BGR9 word each: three 9-bit mantissas, red lowest, under a shared exponent.
    Hdr(&'a [[u8; 4]]),
}

impl Samples<'_> {
    /// The byte that shows a texture at its own brightness. Light can reach twice that.
    pub const NEUTRAL: u8 = 128;

    /// How many samples there are.
    pub fn len(&self) -> usize {
        match self {
            Self::Grey(samples) => samples.len(),
            Self::Rgb(samples) => samples.len(),
            Self::Hdr(samples) => samples.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Some of the samples, if `range` is within them.
    pub fn get(&self, range: Range<usize>) -> Option<Self> {
        match self {
            Self::Grey(samples) => samples.get(range).map(Self::Grey),
            Self::Rgb(samples) => samples.get(range).map(Self::Rgb),
            Self::Hdr(samples) => samples.get(range).map(Self::Hdr),
        }
    }

    /// Converts as many samples as fit into `colors`. HDR light is cut off at twice [`Self::NEUTRAL`].
    pub fn to_rgb(&self, colors: &mut [[u8; 3]]) {
        let colors = colors.iter_mut();
        match *self {
            Self::Grey(samples) => colors.zip(samples).for_each(|(color, &grey)| *color = [grey; 3]),
            Self::Rgb(samples) => colors.zip(samples).for_each(|(color, &rgb)| *color = rgb),
            Self::Hdr(samples) => colors.zip(samples).for_each(|(color, &packed)| {
                *color = unpack_hdr(packed).map(|light| (light * f32::from(Self::NEUTRAL) + 0.5) as u8);
            }),
        }
    }
}

/// The red, green and blue of a [`Samples::Hdr`] sample, where 1 is [`Samples::NEUTRAL`].
pub fn unpack_hdr(packed: [u8; 4]) -> [f32; 3] {
    let word = u32::from_le_bytes(packed);
    let scale = libm::ldexpf(1.0, (word >> 27).cast_signed() - 24);
    [0, 9, 18].map(|shift| ((word >> shift) & 0x1FF) as f32 * scale)
}

/// The light styles of a face, one for each of its lightmaps. It derefs to a slice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Styles {
    list: [u16; Self::MAX],
    len: u8,
}

impl Styles {
    /// The most lightmaps on one face. Without BSPX it is 4.
    pub const MAX: usize = 16;

    /// The styles before the first 255.
    pub fn from_bytes(styles: &[u8]) -> Self {
        styles.iter().take_while(|&&style| style != u8::MAX).map(|&style| u16::from(style)).collect()
    }
}

impl FromIterator<u16> for Styles {
    /// Takes the first [`Styles::MAX`].
    fn from_iter<I: IntoIterator<Item = u16>>(styles: I) -> Self {
        let mut collected = Self::default();
        for (slot, style) in collected.list.iter_mut().zip(styles) {
            *slot = style;
            collected.len += 1;
        }
        collected
    }
}

impl Deref for Styles {
    type Target = [u16];

    fn deref(&self) -> &[u16] {
        &self.list[..usize::from(self.len)]
    }
}

/// Where the samples of a lightmap lie on its face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The samples across and down.
    pub size: [u32; 2],
    /// From a point to its column and row. Samples lie at whole numbers.
    pub axes: [TextureAxis; 2],
}

impl Grid {
    /// id's spacing of samples, as a power of two: one every 16 texels.
    pub const STANDARD_SHIFT: u8 = 4;

    /// The grid that follows a face's texture, with a sample every `1 << shift` texels.
    pub fn aligned(texture: [TextureAxis; 2], corners: impl Iterator<Item = Vec3>, shift: u8) -> Self {
        let spacing = libm::ldexpf(1.0, shift.into());
        let cells = covered_cells(texture, corners, spacing);
        let axes = [0, 1].map(|axis| TextureAxis {
            direction: texture[axis].direction * (1.0 / spacing),
            offset: texture[axis].offset / spacing - cells[axis].start as f32,
        });
        Self { size: cells.map(|cells| cells.len() as u32 + 1), axes }
    }
}

/// The farthest from zero that a texture coordinate is taken to be.
pub(crate) const MAX_TEXEL: i32 = 1 << 28;

/// For s and t, the cells of `spacing` texels that a polygon reaches into.
#[inline]
pub(crate) fn covered_cells(
    texture: [TextureAxis; 2],
    corners: impl Iterator<Item = Vec3>,
    spacing: f32,
) -> [Range<i32>; 2] {
    let (mut least, mut most) = ([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
    corners.for_each(|corner| {
        for (axis, value) in texture.map(|axis| axis.coordinate(corner)).into_iter().enumerate() {
            least[axis] = if value < least[axis] { value } else { least[axis] };
            most[axis] = if value > most[axis] { value } else { most[axis] };
        }
    });
    // Without `std`, `floor` is a slow call.
    let cell_below = |texels: f32| {
        let cells = texels.clamp(-MAX_TEXEL as f32, MAX_TEXEL as f32) / spacing;
        cells as i32 - i32::from(cells as i32 as f32 > cells)
    };
    [0, 1].map(|axis| if least[axis] <= most[axis] { cell_below(least[axis])..-cell_below(-most[axis]) } else { 0..0 })
}

/// The light on one face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lightmap<'a> {
    grid: Grid,
    styles: Styles,
    samples: Samples<'a>,
}

impl<'a> Lightmap<'a> {
    /// The most samples across or down a lightmap.
    pub const MAX_SIZE: u32 = 4096;

    /// The lightmap of face number `face`, which starts at sample `first` of `all`. `None` if it has no samples.
    pub fn new(face: usize, grid: Grid, styles: Styles, all: Samples<'a>, first: usize) -> Result<Option<Self>> {
        let part = Part::new("lightmap of face").at(face);
        let [width, height] = grid.size;
        if width == 0 || height == 0 || styles.is_empty() {
            return Ok(None);
        }
        part.check_limit("its width or height", width.max(height).into(), Self::MAX_SIZE.into())?;
        let end = first.saturating_add((width * height) as usize * styles.len());
        let samples = all.get(first..end).ok_or_else(|| part.out_of_range("sample", end as i64 - 1, all.len()))?;
        Ok(Some(Self { grid, styles, samples }))
    }

    /// Its size, at least 1 each way, and its place on the face.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its styles: at least one.
    pub fn styles(&self) -> Styles {
        self.styles
    }

    /// A whole grid of samples, row by row, for each style in turn.
    pub fn samples(&self) -> Samples<'a> {
        self.samples
    }
}

/// A record of the BSPX lump `DECOUPLED_LM`, which frees a face's lightmap from its texture.
#[derive(Clone, Copy, Debug, FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Decoupled {
    size: [U16; 2],
    offset: I32,
    axes: [[F32; 4]; 2],
}

impl Decoupled {
    /// The records, if the map has one for each of its `faces`.
    pub fn find<'a>(bspx: &Bspx<'a>, faces: usize) -> Option<&'a [Self]> {
        <[Self]>::ref_from_bytes_with_elems(bspx.get("DECOUPLED_LM")?, faces).ok()
    }

    /// The face's grid.
    pub fn grid(&self) -> Grid {
        let axes = self.axes.map(|axis| TextureAxis::from(axis.map(F32::get)));
        Grid { size: self.size.map(|size| size.get().into()), axes }
    }

    /// What replaces the face's light offset.
    pub fn light_offset(&self) -> Option<u32> {
        self.offset.get().try_into().ok()
    }
}
