//! The palette and light table, in the forms that the kernels want.

use alloc::boxed::Box;

use quake_formats::palette::{Colormap, Palette};
use quake_simd::{SimdLevel, dispatch};

use super::HOLE;
use crate::Fog;
use crate::camera::DEPTH_SCALE;
use crate::colors::ColorMatcher;

pub const OPAQUE: u32 = 0xFF00_0000;
/// The alphas of swatches: those that light changes, and those that it does not. A hole's is 0.
const TAKES_LIGHT: u32 = 0x8000_0000;
pub const GLOWS: u32 = OPAQUE;

/// The row of a light table that leaves colours as they are.
const NORMAL_LEVEL: usize = 32;

/// Indexed pixels blend in eighths.
const BLEND_STEPS: u32 = 8;
type BlendTable = [[u8; 256]; 256];

/// Each colour of the palette in the target's order of channels, with one of the alphas above.
pub type Swatches = [u32; 256];

/// Which channel is in a pixel's first byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChannelOrder {
    #[default]
    Rgb,
    Bgr,
}

impl ChannelOrder {
    pub fn arrange<T>(self, [red, green, blue]: [T; 3]) -> [T; 3] {
        match self {
            Self::Rgb => [red, green, blue],
            Self::Bgr => [blue, green, red],
        }
    }

    pub fn pack(self, rgb: [u8; 3]) -> u32 {
        let [first, second, third] = self.arrange(rgb);
        u32::from_le_bytes([first, second, third, 0])
    }

    pub fn opaque(self, rgb: [u8; 3]) -> u32 {
        self.pack(rgb) | OPAQUE
    }
}

/// From 0, unseen, to 256, solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opacity(u32);

impl Opacity {
    pub const SOLID: Self = Self(256);

    pub fn new(opacity: f32) -> Self {
        if opacity < 1.0 { Self((opacity * 256.0 + 0.5) as u32) } else { Self::SOLID }
    }

    pub fn weight(self) -> u32 {
        self.0
    }

    fn step(self) -> usize {
        ((self.0 * BLEND_STEPS + 128) / 256) as usize
    }
}

/// What a [`ShadeQueue`](super::ShadeQueue) looks colours up in.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    pub table: &'a Colormap,
    pub swatches: &'a Swatches,
}

/// Fog, ready to apply.
#[derive(Clone, Copy)]
pub struct Haze {
    pub color: u32,
    /// A quarter of the density for each unit of distance, times `DEPTH_SCALE`.
    pub thickness: f32,
    /// The weight that a colour keeps at no distance, out of 256.
    pub most_clear: f32,
}

impl Haze {
    /// The haze over the world and that over the sky, if there is fog.
    pub fn pair(fog: &Fog, order: ChannelOrder) -> Option<[Self; 2]> {
        (fog.density > 0.0).then(|| {
            let color = order.pack(fog.color.map(|channel| (channel * 255.0 + 0.5) as u8));
            let thickness = fog.density.min(1000.0) / 64.0 / 4.0 * DEPTH_SCALE;
            let over_sky = (256 - Opacity::new(fog.sky).weight()) as f32;
            [Self { color, thickness, most_clear: 256.0 }, Self { color, thickness: 0.0, most_clear: over_sky }]
        })
    }
}

pub struct Ink {
    pub order: ChannelOrder,
    palette: Box<Palette>,
    table: Box<Colormap>,
    /// Without holes, and with them.
    swatches: Box<[Swatches; 2]>,
    /// For each step below solid, made when first needed.
    blend_tables: [Option<Box<BlendTable>>; BLEND_STEPS as usize],
}

impl Ink {
    pub fn new(palette: &Palette, table: &Colormap) -> Self {
        let mut ink = Self {
            order: ChannelOrder::default(),
            palette: Box::new(Palette(palette.0)),
            table: Box::new(Colormap(table.0)),
            swatches: bytemuck::zeroed_box(),
            blend_tables: Default::default(),
        };
        ink.set_order(ink.order);
        ink
    }

    pub fn set_order(&mut self, order: ChannelOrder) {
        self.order = order;
        for (index, swatch) in (0..=u8::MAX).zip(&mut self.swatches[0]) {
            *swatch =
                order.pack(self.palette.rgb(index)) | if self.table.is_fullbright(index) { GLOWS } else { TAKES_LIGHT };
        }
        self.swatches[1] = self.swatches[0];
        self.swatches[1][usize::from(HOLE)] = 0;
    }

    pub fn shader(&self, holes: bool) -> Shader<'_> {
        Shader { table: &self.table, swatches: &self.swatches[usize::from(holes)] }
    }

    /// The swatches of the colours that an entity's own table turns each colour into.
    pub fn recolored(&self, table: &Colormap, holes: bool) -> Swatches {
        let [own, normal] = [table, &self.table].map(|table| &table.0[NORMAL_LEVEL]);
        let swatches = self.shader(holes).swatches;
        core::array::from_fn(|index| swatches[if own[index] == normal[index] { index } else { own[index].into() }])
    }

    /// Makes sure that [`blend_table`](Self::blend_table) has a table for `opacity`, unless that is as good as solid.
    pub fn prepare_blending(&mut self, level: SimdLevel, opacity: Opacity) {
        let (step, palette) = (opacity.step(), &self.palette.0);
        let Some(slot @ None) = self.blend_tables.get_mut(step) else { return };
        let (table, matcher) = (slot.insert(bytemuck::zeroed_box()), ColorMatcher::new(palette));
        let (weight, rest) = (step as u32, BLEND_STEPS - step as u32);
        dispatch!(level, simd => {
            for (row, front) in table.iter_mut().zip(palette) {
                for (blend, back) in row.iter_mut().zip(palette) {
                    let mix = |channel: usize| u32::from(front[channel]) * weight + u32::from(back[channel]) * rest;
                    *blend = matcher.nearest(simd, [0, 1, 2].map(|channel| (mix(channel) / BLEND_STEPS) as u8));
                }
            }
        });
    }

    /// For each colour in front, the blend with each colour behind.
    #[inline(always)]
    pub fn blend_table(&self, opacity: Opacity) -> Option<&BlendTable> {
        self.blend_tables.get(opacity.step())?.as_deref()
    }
}
