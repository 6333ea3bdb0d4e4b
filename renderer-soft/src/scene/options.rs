use quake_simd::SimdLevel;

use crate::{LIGHT_STYLES, Map};

bitflags::bitflags! {
    /// The ways in which the picture may depart from id's. All but [`FLAME_FLICKER`](Self::FLAME_FLICKER) are on by
    /// default.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Features: u32 {
        /// The field of view is that of a 4:3 screen, and a wider screen sees more at the sides.
        const WIDE_VIEW = 1 << 0;
        /// The weapon is drawn above a field of view of 90 degrees too, as it looks at 90.
        const WEAPON_AT_ANY_FOV = 1 << 1;
        /// Particles keep their size in the world at any resolution, and are cut off at the border, not dropped.
        const SCALED_PARTICLES = 1 << 2;
        /// Underwater scenes are drawn at the view's own resolution.
        const FULL_SIZE_WARP = 1 << 3;
        /// The sky is seen through the same lens as the world.
        const PROJECTED_SKY = 1 << 4;
        /// The sky's front layer moves by fractions of a texel.
        const SMOOTH_SKY = 1 << 5;
        /// Colour 255 is a hole in textures named `{...` and in models flagged for it.
        const HOLES = 1 << 6;
        /// Liquids and entities have the opacity that the frame gives them.
        const TRANSLUCENCY = 1 << 7;
        /// [`Entity::scale`](crate::Entity::scale) applies.
        const ENTITY_SCALE = 1 << 8;
        /// Liquids that were compiled with lightmaps are lit.
        const LIT_LIQUIDS = 1 << 9;
        /// Skies and liquids of any size are shown whole, and each sky face has its own texture.
        const FITTED_TEXTURES = 1 << 10;
        /// A map's BSPX lightmaps are used, at their own scale.
        const LIGHTMAP_SCALES = 1 << 11;
        /// The frame's skybox replaces the sky.
        const SKYBOX = 1 << 12;
        /// The frame's fog applies. It needs a 32-bit target.
        const FOG = 1 << 13;
        /// Lightmaps and dynamic lights have their colours. It needs a 32-bit target.
        const COLORED_LIGHT = 1 << 14;
        /// Models move smoothly from one pose to the next.
        const BLENDED_POSES = 1 << 15;
        /// [`Options::style_value`] glides between a pattern's steps.
        const GLIDING_STYLES = 1 << 16;
        /// The map's torches and flames cast a wavering light.
        const FLAME_FLICKER = 1 << 17;
        /// A surface within one unit of the eye has the nearest depth, where id's overflows to the farthest.
        const CLAMPED_DEPTH = 1 << 18;
    }
}

impl Default for Features {
    fn default() -> Self {
        Self::all().difference(Self::FLAME_FLICKER)
    }
}

/// How many pixels of a wall lie between two points with exact perspective.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Perspective {
    /// Every pixel is exact.
    Exact = 1,
    /// Every fourth.
    Every4 = 4,
    /// Every eighth, as in id's C.
    #[default]
    Every8 = 8,
    /// Every sixteenth, as in id's assembly.
    Every16 = 16,
    /// Every 32nd.
    Every32 = 32,
    /// Every 64th.
    Every64 = 64,
}

impl Perspective {
    /// The setting with `pixels` between exact points, if there is one.
    pub fn every(pixels: u32) -> Option<Self> {
        [Self::Exact, Self::Every4, Self::Every8, Self::Every16, Self::Every32, Self::Every64]
            .into_iter()
            .find(|&setting| setting as u32 == pixels)
    }
}

/// How a [`Renderer`](crate::Renderer) draws. The default is what suits today's screens and maps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The departures from id's picture.
    pub features: Features,
    /// How often perspective is corrected.
    pub perspective: Perspective,
    /// Draws the scene this many times smaller, and shows each pixel as a square. 0 counts as 1.
    pub pixel_scale: u32,
    /// Added to the mip level: 1 makes textures blurrier by one level, -1 sharper.
    pub mip_bias: f32,
    /// The bytes kept for lit surfaces. Too few cost time, never pixels. `None` starts at 224 KiB plus four times
    /// the colour buffer. With any feature on, it grows to hold any one frame, up to 16 MiB. A single surface always
    /// gets the room that it needs.
    pub cache_bytes: Option<usize>,
    /// The instruction set to run on.
    pub simd: SimdLevel,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            features: Features::default(),
            perspective: Perspective::default(),
            pixel_scale: 1,
            mip_bias: 0.0,
            cache_bytes: None,
            simd: SimdLevel::best(),
        }
    }
}

impl Options {
    /// id's picture, bit for bit, in an indexed target.
    pub fn classic() -> Self {
        Self { features: Features::empty(), ..Self::default() }
    }

    /// A light style's value for [`Frame::styles`](crate::Frame::styles), stepping or gliding as these options say.
    pub fn style_value(&self, pattern: &[u8], time: f64) -> i32 {
        if self.has(Features::GLIDING_STYLES) {
            super::gliding_style_value(pattern, time)
        } else {
            super::style_value(pattern, time)
        }
    }

    /// The value of each of a map's [own patterns](Map::style_patterns).
    pub fn style_values(&self, map: &Map, time: f64) -> [i32; LIGHT_STYLES] {
        map.style_patterns().map(|pattern| self.style_value(pattern.as_bytes(), time))
    }

    pub(crate) fn has(&self, feature: Features) -> bool {
        self.features.contains(feature)
    }
}
