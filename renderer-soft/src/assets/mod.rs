//! Prepared data: built once from files, immutable, and shared by any number of renderers and threads.

mod alias;
mod group;
mod map;
mod model;
mod skybox;
mod sprite;
mod statics;

pub(crate) use alias::AliasModel;
pub(crate) use map::{
    Cell, Corners, Face, FaceKind, LIQUID_SIDE, Lightmaps, LiquidKind, MapData, MapIdentity, Mip, SKY_SIDE, SkyTexture,
    Texturing, TileRows, Tree, reach,
};
pub use map::{Map, MapExtras};
pub(crate) use model::{BrushModel, Shape};
pub use model::{Model, ModelKind};
pub use skybox::Skybox;
pub(crate) use sprite::SpriteModel;
pub use statics::Statics;

/// Coordinates are held within this, so that no sum or product of them overflows.
pub(crate) const FURTHEST: f32 = 16_777_216.0;

/// The number itself, if it is one that a sane file or scene could hold.
pub(crate) fn tame(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-FURTHEST, FURTHEST) }
}
