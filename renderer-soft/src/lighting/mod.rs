//! Stage 3, for faces: texture times light, kept in a cache from frame to frame.

mod cache;
mod flames;
mod point;
mod samples;
mod texels;

use alloc::vec::Vec;

pub use cache::{Cached, SurfaceCache};
pub use flames::add_flame_lights;
pub use point::light_below;

use crate::LIGHT_STYLES;
use crate::assets::{FaceKind, MapData};
use crate::pipeline::Scene;
use crate::pixel::{Ink, Pixel};
use crate::raster::Image;

/// Texels are lit this many at a time, so rows are a multiple of it long.
pub const TILE: usize = 16;

/// A style that a frame has no value for is dark.
fn style_brightness(styles: &[i32; LIGHT_STYLES], style: u8) -> i32 {
    styles.get(usize::from(style)).copied().unwrap_or(0)
}

/// One face at one mip level, as a frame wants it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wanted {
    pub face: u32,
    pub mip: u32,
    /// Whether it shows its texture's other animation.
    pub is_alternate: bool,
}

/// The shape of a cached surface: a grid of darkness for each channel, and then the pixels.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The texels between two samples are 2 to this power: from 2 to 16.
    block_bits: u32,
    /// Samples across and down.
    grid: [usize; 2],
    stride: usize,
    height: usize,
}

impl Layout {
    pub fn new(scene: &Scene, map: &MapData, wanted: Wanted) -> Self {
        let [width, height] = map.texturing[wanted.face as usize].extent.map(|extent| extent as usize >> wanted.mip);
        let spacing_bits = u32::from(scene.lightmaps(map).faces[wanted.face as usize].spacing_bits);
        let block_bits = spacing_bits.saturating_sub(wanted.mip).max(1);
        let grid = [width, height].map(|size| (size >> block_bits) + 1);
        Self { block_bits, grid, stride: width.next_multiple_of(TILE), height }
    }

    /// The length of one channel's grid, with the slack that the last tile reads.
    fn plane(&self) -> usize {
        (self.grid[0] * self.grid[1] + TILE).next_multiple_of(2)
    }

    fn sample_words<P: Pixel>(&self) -> usize {
        self.plane() * P::CHANNELS / 2
    }

    pub fn words<P: Pixel>(&self) -> usize {
        self.sample_words::<P>() + self.stride * self.height * size_of::<P>() / 4
    }

    /// The pixels of the surface that starts `words`. What follows them lets a window hang over the last row.
    pub fn image<'a, P: Pixel>(&self, words: &'a [u32]) -> Image<'a, P> {
        Image::new(bytemuck::cast_slice(&words[self.sample_words::<P>()..]), self.stride as i32)
    }
}

/// What a surface was lit with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    texture: u32,
    styles: [i32; 4],
    has_dynamic_light: bool,
}

impl Recipe {
    pub fn new(scene: &Scene, map: &MapData, wanted: Wanted) -> Self {
        let face = wanted.face as usize;
        Self {
            texture: map.textures.showing(map.texturing[face].texture, wanted.is_alternate, scene.frame.time),
            styles: scene.lightmaps(map).faces[face].styles.map(|style| style_brightness(scene.frame.styles, style)),
            has_dynamic_light: samples::glows(scene, map, face).next().is_some(),
        }
    }
}

/// A surface to be lit.
#[derive(Clone, Copy, Debug)]
pub struct Chore {
    /// Says whose map the face is in: see [`Surface::owner`](crate::geometry::Surface::owner).
    pub owner: u32,
    wanted: Wanted,
    recipe: Recipe,
    layout: Layout,
    offset: usize,
    /// Whether the pixels are right for the samples beside them, so that only blocks whose samples change need work.
    is_consistent: bool,
}

#[derive(Default)]
pub struct LightingScratch {
    sums: Vec<i32>,
    darkness: Vec<i16>,
}

impl Chore {
    /// Brings the surface in `words` up to date.
    pub fn run<P: Pixel>(
        &self,
        scene: &Scene,
        ink: &Ink,
        map: &MapData,
        words: &mut [u32],
        scratch: &mut LightingScratch,
    ) {
        let (old, pixels) = words.split_at_mut(self.layout.sample_words::<P>());
        let old: &mut [i16] = bytemuck::cast_slice_mut(old);
        samples::darken::<P>(scene, ink.order, map, self, scratch);

        let face = self.wanted.face as usize;
        let kind = map.faces[face].kind;
        let source = (!matches!(kind, FaceKind::Liquid(_))).then(|| texels::Source {
            mip: map.textures.mip(self.recipe.texture, self.wanted.mip),
            corner: map.texturing[face].corner.map(|corner| corner >> self.wanted.mip),
        });
        let previous = self.is_consistent.then_some(&*old);
        texels::light::<P>(
            scene.level,
            &self.layout,
            source.as_ref(),
            ink.shader(scene.has_holes(kind)),
            previous,
            &scratch.darkness,
            bytemuck::cast_slice_mut(pixels),
        );
        old.copy_from_slice(&scratch.darkness);
    }
}
