//! A map's textures, with their rows drawn out so that a vector can be read from any texel.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

use quake_formats::bsp::{Animation, Bsp};
use quake_formats::palette::Palette;
use quake_formats::texture::{MIP_LEVELS, MipTexture, TextureKind};
use quake_simd::{SimdLevel, dispatch};

use crate::colors::ColorMatcher;
use crate::lighting::TILE;
use crate::pixel::HOLE;

/// The texels across a liquid's tile, and across a layer of sky.
pub const LIQUID_SIDE: usize = 64;
pub const SKY_SIDE: usize = 128;

/// Sky textures after this many look like the last.
const MOST_SKIES: usize = 32;

/// Rows of texels without padding.
struct Picture<'a> {
    size: [usize; 2],
    texels: Cow<'a, [u8]>,
}

impl Picture<'_> {
    /// The texel under `(x, y)`, if the picture were of `size`.
    fn stretched(&self, x: usize, y: usize, size: [usize; 2]) -> u8 {
        self.texels[y * self.size[1] / size[1] * self.size[0] + x * self.size[0] / size[0]]
    }
}

struct Texture {
    /// Where each mip level starts in the texels, and its size.
    mips: [(usize, [usize; 2]); MIP_LEVELS],
    animation: Option<Animation>,
    /// As id reads it, and fitted.
    liquid: Option<Box<[Vec<u8>; 2]>>,
    sky: Option<SkyTexture>,
}

pub struct Textures {
    /// The map's, and then the placeholder.
    list: Vec<Texture>,
    texels: Vec<u8>,
    /// The map's last sky, as id reads it.
    classic_sky: SkyTexture,
}

/// Two layers, each continued past its right and bottom by what follows there when it repeats.
#[derive(Default)]
pub struct SkyTexture {
    pub front: Vec<u8>,
    pub back: Vec<u8>,
}

impl SkyTexture {
    pub const STRIDE: usize = SKY_SIDE + 16;

    /// `texel` reads a picture of both layers, side by side.
    fn new(texel: impl Fn(usize, usize) -> u8) -> Self {
        let [front, back] = [0, SKY_SIDE].map(|left| {
            let places = (0..Self::STRIDE).flat_map(|y| (0..Self::STRIDE).map(move |x| (x, y)));
            places.map(|(x, y)| texel(left + x % SKY_SIDE, y % SKY_SIDE)).collect()
        });
        Self { front, back }
    }
}

impl Textures {
    pub fn new(bsp: &Bsp, palette: Option<&Palette>) -> Self {
        let mut textures = Self { list: Vec::new(), texels: Vec::new(), classic_sky: SkyTexture::default() };
        let matcher = palette.map(|palette| ColorMatcher::for_lit_textures(&palette.0));
        let is_sky =
            |texture: &Option<MipTexture>| texture.as_ref().is_some_and(|texture| texture.kind() == TextureKind::Sky);
        let mut skies_left = bsp.textures().iter().filter(is_sky).count();
        for (stored, animation) in bsp.textures().iter().zip(bsp.textures().animations()).chain([(None, None)]) {
            let pictures = core::array::from_fn(|level| picture(stored.as_ref(), level, matcher.as_ref()));
            let mut texture = Texture {
                mips: pictures.each_ref().map(|picture| textures.append(picture)),
                animation,
                liquid: None,
                sky: None,
            };
            // Quirk: id takes a liquid's size and a sky's for granted, and reads on through the mip levels.
            let chain =
                || pictures.iter().flat_map(|picture| picture.texels.iter().copied()).chain(core::iter::repeat(0));
            match stored.map(|stored| stored.kind()) {
                Some(TextureKind::Liquid) => {
                    let nearest =
                        pictures.iter().rev().find(|picture| picture.size[0] >= LIQUID_SIDE).unwrap_or(&pictures[0]);
                    let fitted = (0..LIQUID_SIDE.pow(2))
                        .map(|at| nearest.stretched(at % LIQUID_SIDE, at / LIQUID_SIDE, [LIQUID_SIDE; 2]));
                    texture.liquid = Some(Box::new([chain().take(LIQUID_SIDE.pow(2)).collect(), fitted.collect()]));
                }
                Some(TextureKind::Sky) => {
                    skies_left -= 1;
                    texture.sky = (skies_left < MOST_SKIES)
                        .then(|| SkyTexture::new(|x, y| pictures[0].stretched(x, y, [2 * SKY_SIDE, SKY_SIDE])));
                    if skies_left == 0 {
                        let texels: Vec<u8> = chain().take(2 * SKY_SIDE * SKY_SIDE).collect();
                        textures.classic_sky = SkyTexture::new(|x, y| texels[y * 2 * SKY_SIDE + x]);
                    }
                }
                _ => {}
            }
            textures.list.push(texture);
        }
        textures
    }

    fn append(&mut self, picture: &Picture) -> (usize, [usize; 2]) {
        let start = self.texels.len();
        for row in picture.texels.chunks_exact(picture.size[0]) {
            self.texels.extend_from_slice(row);
            self.texels.extend(row.iter().cycle().take(TILE));
        }
        (start, picture.size)
    }

    pub fn placeholder(&self) -> u32 {
        self.list.len() as u32 - 1
    }

    pub fn has_alternate(&self, texture: u32) -> bool {
        self.list[texture as usize].animation.as_ref().is_some_and(|animation| animation.other.is_some())
    }

    /// The frame of a texture's animation that shows at `time`.
    pub fn showing(&self, texture: u32, is_alternate: bool, time: f64) -> u32 {
        let Some(animation) = &self.list[texture as usize].animation else { return texture };
        let frames = animation.other.as_ref().filter(|_| is_alternate).unwrap_or(&animation.own).frames();
        frames[((time * 10.0) as i64 / 2).rem_euclid(frames.len() as i64) as usize]
    }

    pub fn mip(&self, texture: u32, level: u32) -> Mip<'_> {
        let (start, [width, height]) = self.list[texture as usize].mips[level as usize];
        Mip { texels: &self.texels[start..][..(width + TILE) * height], width, height }
    }

    /// The tile of a liquid's texture.
    pub fn liquid(&self, texture: u32, is_fitted: bool) -> &[u8] {
        &self.list[texture as usize].liquid.as_ref().expect("only liquids' textures are asked")[usize::from(is_fitted)]
    }

    /// The layers for a sky's texture.
    pub fn sky(&self, texture: u32, is_fitted: bool) -> &SkyTexture {
        self.list[texture as usize].sky.as_ref().filter(|_| is_fitted).unwrap_or(&self.classic_sky)
    }
}

/// One mip level in the game's palette, with at least one texel.
fn picture<'a>(stored: Option<&MipTexture<'a>>, level: usize, matcher: Option<&ColorMatcher>) -> Picture<'a> {
    let Some(stored) = stored.filter(|stored| stored.has_pixels()) else {
        let side = 16 >> level;
        let chequers =
            (0..side * side).map(|at| if (at % side < side / 2) == (at / side < side / 2) { 255 } else { 0 });
        return Picture { size: [side; 2], texels: chequers.collect() };
    };
    let level = level.min(stored.width().min(stored.height()).ilog2() as usize);
    let mut texels = stored.mip(level).expect("the texture has pixels");
    if let (Some(own), Some(matcher)) = (stored.palette(), matcher) {
        let mut nearest = [HOLE; 256];
        let colors = if stored.kind() == TextureKind::Cutout { &own.0[..HOLE.into()] } else { &own.0 };
        dispatch!(SimdLevel::best(), simd => {
            for (nearest, &color) in nearest.iter_mut().zip(colors) {
                *nearest = matcher.nearest(simd, color);
            }
        });
        texels = texels.iter().map(|&texel| nearest[usize::from(texel)]).collect();
    }
    Picture { size: [stored.width(), stored.height()].map(|side| side as usize >> level), texels }
}

/// One mip level of a texture.
#[derive(Clone, Copy)]
pub struct Mip<'a> {
    texels: &'a [u8],
    width: usize,
    height: usize,
}

impl<'a> Mip<'a> {
    /// A column one tile wide, from `(x, y)` down, of the texture repeated without end.
    #[inline(always)]
    pub fn rows_from(&self, x: i32, y: i32) -> TileRows<'a> {
        let (x, y) = (x.rem_euclid(self.width as i32) as usize, y.rem_euclid(self.height as i32) as usize);
        TileRows { texels: self.texels, stride: self.width + TILE, next: y * (self.width + TILE) + x }
    }
}

pub struct TileRows<'a> {
    texels: &'a [u8],
    stride: usize,
    next: usize,
}

impl<'a> TileRows<'a> {
    #[inline(always)]
    pub fn next_row(&mut self) -> &'a [u8; TILE] {
        let row = self.texels[self.next..].first_chunk().expect("rows are drawn out by a tile");
        self.skip(1);
        row
    }

    #[inline(always)]
    pub fn skip(&mut self, rows: usize) {
        self.next += rows * self.stride;
        while self.next >= self.texels.len() {
            self.next -= self.texels.len();
        }
    }
}
