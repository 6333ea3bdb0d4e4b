//! How a renderer draws.

use quake_renderer_soft::{Features, Options, Perspective};

use crate::simd::{self, QUAKE_SIMD_AUTO, QuakeSimd};
use crate::status::Failure;

/// The field of view is that of a 4:3 screen, and a wider screen sees more at the sides.
pub const QUAKE_FEATURE_WIDE_VIEW: u32 = 1 << 0;
/// The weapon is drawn above a field of view of 90 degrees too, as it looks at 90.
pub const QUAKE_FEATURE_WEAPON_AT_ANY_FOV: u32 = 1 << 1;
/// Particles keep their size in the world at any resolution, and are cut off at the border, not dropped.
pub const QUAKE_FEATURE_SCALED_PARTICLES: u32 = 1 << 2;
/// Underwater scenes are drawn at the view's own resolution.
pub const QUAKE_FEATURE_FULL_SIZE_WARP: u32 = 1 << 3;
/// The sky is seen through the same lens as the world.
pub const QUAKE_FEATURE_PROJECTED_SKY: u32 = 1 << 4;
/// The sky's front layer moves by fractions of a texel.
pub const QUAKE_FEATURE_SMOOTH_SKY: u32 = 1 << 5;
/// Colour 255 is a hole in textures named `{...` and in models flagged for it.
pub const QUAKE_FEATURE_HOLES: u32 = 1 << 6;
/// Liquids and entities have the opacity that the frame gives them.
pub const QUAKE_FEATURE_TRANSLUCENCY: u32 = 1 << 7;
/// `QuakeRenderEntity.scale` applies.
pub const QUAKE_FEATURE_ENTITY_SCALE: u32 = 1 << 8;
/// Liquids that were compiled with lightmaps are lit.
pub const QUAKE_FEATURE_LIT_LIQUIDS: u32 = 1 << 9;
/// Skies and liquids of any size are shown whole, and each sky face has its own texture.
pub const QUAKE_FEATURE_FITTED_TEXTURES: u32 = 1 << 10;
/// A map's BSPX lightmaps are used, at their own scale.
pub const QUAKE_FEATURE_LIGHTMAP_SCALES: u32 = 1 << 11;
/// The frame's skybox replaces the sky.
pub const QUAKE_FEATURE_SKYBOX: u32 = 1 << 12;
/// The frame's fog applies. It needs a 32-bit target.
pub const QUAKE_FEATURE_FOG: u32 = 1 << 13;
/// Lightmaps and dynamic lights have their colours. It needs a 32-bit target.
pub const QUAKE_FEATURE_COLORED_LIGHT: u32 = 1 << 14;
/// Models move smoothly from one pose to the next.
pub const QUAKE_FEATURE_BLENDED_POSES: u32 = 1 << 15;
/// quake_renderer_style_value glides between a pattern's steps.
pub const QUAKE_FEATURE_GLIDING_STYLES: u32 = 1 << 16;
/// The map's torches and flames cast a wavering light. This one alone is off by default.
pub const QUAKE_FEATURE_FLAME_FLICKER: u32 = 1 << 17;
/// A surface within one unit of the eye has the nearest depth, where id's overflows to the farthest.
pub const QUAKE_FEATURE_CLAMPED_DEPTH: u32 = 1 << 18;

/// How a renderer draws. Every field can change between frames.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeRenderOptions {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// The QUAKE_FEATURE_* bits of the ways in which the picture may depart from id's.
    pub features: u32,
    /// The pixels of a wall between two points with exact perspective: 1, 4, 8 (the default), 16, 32 or 64.
    pub perspective: u32,
    /// Draws the scene this many times smaller, and shows each pixel as a square. Default 1; 0 counts as 1.
    pub pixel_scale: u32,
    /// Added to the mip level: 1 makes textures blurrier by one level, -1 sharper. Default 0.
    pub mip_bias: f32,
    /// The instruction set. Default QUAKE_SIMD_AUTO.
    pub simd: QuakeSimd,
    /// The bytes kept for lit surfaces. Too few cost time, never pixels. The default, 0, starts at 224 KiB plus four
    /// times the colour buffer. With any feature on, it grows to hold any one frame, up to 16 MiB.
    pub cache_bytes: usize,
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

impl QuakeRenderOptions {
    fn of(preset: Options) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            features: preset.features.bits(),
            perspective: preset.perspective as u32,
            pixel_scale: preset.pixel_scale,
            mip_bias: preset.mip_bias,
            simd: QUAKE_SIMD_AUTO,
            cache_bytes: preset.cache_bytes.unwrap_or(0),
            reserved: [0; 8],
        }
    }

    pub(super) fn options(&self) -> Result<Options, Failure> {
        Ok(Options {
            features: Features::from_bits(self.features)
                .ok_or_else(|| Failure::argument("`features` has an unknown bit"))?,
            perspective: Perspective::every(self.perspective)
                .ok_or_else(|| Failure::argument("`perspective` is not 1, 4, 8, 16, 32 or 64"))?,
            pixel_scale: self.pixel_scale,
            mip_bias: self.mip_bias,
            cache_bytes: (self.cache_bytes != 0).then_some(self.cache_bytes),
            simd: simd::level(self.simd)?,
        })
    }
}

/// What suits today's screens and maps.
#[unsafe(no_mangle)]
pub extern "C" fn quake_render_options_default() -> QuakeRenderOptions {
    QuakeRenderOptions::of(Options::default())
}

/// id's picture, bit for bit, in an indexed target.
#[unsafe(no_mangle)]
pub extern "C" fn quake_render_options_classic() -> QuakeRenderOptions {
    QuakeRenderOptions::of(Options::classic())
}

#[cfg(test)]
mod tests {
    use super::*;

    // cbindgen needs the bits spelled out.
    #[test]
    fn every_feature_has_its_bit() {
        let pairs = [
            (QUAKE_FEATURE_WIDE_VIEW, Features::WIDE_VIEW),
            (QUAKE_FEATURE_WEAPON_AT_ANY_FOV, Features::WEAPON_AT_ANY_FOV),
            (QUAKE_FEATURE_SCALED_PARTICLES, Features::SCALED_PARTICLES),
            (QUAKE_FEATURE_FULL_SIZE_WARP, Features::FULL_SIZE_WARP),
            (QUAKE_FEATURE_PROJECTED_SKY, Features::PROJECTED_SKY),
            (QUAKE_FEATURE_SMOOTH_SKY, Features::SMOOTH_SKY),
            (QUAKE_FEATURE_HOLES, Features::HOLES),
            (QUAKE_FEATURE_TRANSLUCENCY, Features::TRANSLUCENCY),
            (QUAKE_FEATURE_ENTITY_SCALE, Features::ENTITY_SCALE),
            (QUAKE_FEATURE_LIT_LIQUIDS, Features::LIT_LIQUIDS),
            (QUAKE_FEATURE_FITTED_TEXTURES, Features::FITTED_TEXTURES),
            (QUAKE_FEATURE_LIGHTMAP_SCALES, Features::LIGHTMAP_SCALES),
            (QUAKE_FEATURE_SKYBOX, Features::SKYBOX),
            (QUAKE_FEATURE_FOG, Features::FOG),
            (QUAKE_FEATURE_COLORED_LIGHT, Features::COLORED_LIGHT),
            (QUAKE_FEATURE_BLENDED_POSES, Features::BLENDED_POSES),
            (QUAKE_FEATURE_GLIDING_STYLES, Features::GLIDING_STYLES),
            (QUAKE_FEATURE_FLAME_FLICKER, Features::FLAME_FLICKER),
            (QUAKE_FEATURE_CLAMPED_DEPTH, Features::CLAMPED_DEPTH),
        ];
        assert!(pairs.iter().all(|(bit, feature)| *bit == feature.bits()));
        assert_eq!(Features::from_iter(pairs.map(|(_, feature)| feature)), Features::all());
    }
}
