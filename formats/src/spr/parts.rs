//! The contents of a sprite, before they are checked.

use alloc::vec::Vec;

use super::disk;
use crate::{Animated, SyncType};

/// Everything in a sprite, open to editing. [`Sprite::new`](super::Sprite::new) checks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Parts<'a> {
    /// The header's fields.
    pub properties: Properties,
    /// What the pictures' bytes mean.
    pub format: PixelFormat<'a>,
    /// The frames.
    pub frames: Vec<Frame<'a>>,
}

/// What game code selects by frame number: one picture, or a group that plays by itself.
pub type Frame<'a> = Animated<'a, Picture<'a>>;

/// The fields of a sprite's header.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Properties {
    /// Which way the pictures face.
    pub orientation: Orientation,
    /// The radius of a sphere around every picture. Engines ignore it.
    pub radius: f32,
    /// The width of the widest picture, as the file states it. Engines make the bounding box from it.
    pub max_width: i32,
    /// The height of the tallest picture, likewise.
    pub max_height: i32,
    /// How far the software renderer moves the sprite against its facing direction.
    pub beam_length: f32,
    /// How the groups' clocks start.
    pub sync: SyncType,
}

/// Which way a sprite faces. The values are those in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// Upright, and otherwise parallel to the screen.
    ParallelUpright = 0,
    /// Upright, and turned towards the eye.
    FacingUpright = 1,
    /// Parallel to the screen.
    #[default]
    Parallel = 2,
    /// Fixed in the world by the entity's angles.
    Oriented = 3,
    /// Parallel to the screen, and rolled by the entity's roll.
    ParallelOriented = 4,
}

impl Orientation {
    /// All five, in the order of their values.
    pub const ALL: [Self; 5] =
        [Self::ParallelUpright, Self::FacingUpright, Self::Parallel, Self::Oriented, Self::ParallelOriented];
}

/// What a picture's bytes mean. Each format is a version of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelFormat<'a> {
    /// Version 1: indices into the game's palette, with 255 transparent.
    Indexed,
    /// Version 2: indices into the sprite's own palette.
    HalfLife {
        /// How the colours are combined with what is behind them.
        blend: Blend,
        /// At most 256 colours, and nearly always that many. Indices are not checked against it.
        palette: &'a [[u8; 3]],
    },
    /// Version 32: red, green, blue and alpha.
    Rgba,
}

impl PixelFormat<'_> {
    /// The file's version number.
    pub fn version(self) -> u32 {
        match self {
            Self::Indexed => disk::QUAKE,
            Self::HalfLife { .. } => disk::HALF_LIFE,
            Self::Rgba => disk::RGBA,
        }
    }

    /// 1 or 4.
    pub fn bytes_per_pixel(self) -> usize {
        if matches!(self, Self::Rgba) { 4 } else { 1 }
    }
}

/// How a Half-Life sprite is combined with what is behind it. The values are those in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// It hides it.
    #[default]
    Opaque = 0,
    /// Its colours are added.
    Additive = 1,
    /// Each index is an opacity, and the colour is the palette's last.
    IndexAlpha = 2,
    /// Index 255 is transparent.
    AlphaTest = 3,
}

impl Blend {
    /// All four, in the order of their values.
    pub const ALL: [Self; 4] = [Self::Opaque, Self::Additive, Self::IndexAlpha, Self::AlphaTest];
}

/// One picture. A pixel is a unit of the world wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture<'a> {
    /// The left edge, rightwards from the entity's origin: usually negative.
    pub left: i32,
    /// The top edge, upwards from the entity's origin: usually positive.
    pub top: i32,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The rows from the top down, in the sprite's [`PixelFormat`].
    pub pixels: &'a [u8],
}
