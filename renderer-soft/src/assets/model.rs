use alloc::sync::Arc;
use core::fmt;
use core::ops::Range;

use quake_formats::SyncType;
use quake_formats::bsp::Bsp;
use quake_formats::mdl::{self, Flags, Mdl};
use quake_formats::spr::{self, PixelFormat, Sprite};
use quake_math::Bounds;

use super::{AliasModel, Map, SpriteModel};

/// Something that an [`Entity`](crate::Entity) can look like. It owns its data, and a clone shares them.
#[derive(Clone)]
pub struct Model(pub(super) Shape);

#[derive(Clone)]
pub enum Shape {
    Brush(BrushModel),
    Alias(Arc<AliasModel>),
    Sprite(Arc<SpriteModel>),
}

#[derive(Clone)]
pub struct BrushModel {
    pub map: Map,
    pub faces: Range<usize>,
    pub bounds: Bounds,
}

/// The three kinds of [`Model`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelKind {
    /// Faces of a map: a door, a lift, a box of shells.
    Brush,
    /// Triangles with a skin: a monster, a weapon.
    Alias,
    /// A flat picture: an explosion.
    Sprite,
}

impl Model {
    /// Prepares the MDL, SPR or BSP file that `bytes` hold. Of a map it takes the world, as for `maps/b_shell0.bsp`.
    pub fn load(bytes: &[u8]) -> quake_formats::Result<Self> {
        if bytes.starts_with(&mdl::MAGIC) {
            Ok(Self::from_mdl(&Mdl::parse(bytes)?))
        } else if bytes.starts_with(&spr::MAGIC) {
            Self::from_sprite(&Sprite::parse(bytes)?)
        } else {
            Ok(Map::new(&Bsp::parse(bytes)?).model(0).expect("every map has a world"))
        }
    }

    /// Prepares an alias model.
    pub fn from_mdl(mdl: &Mdl) -> Self {
        Self(Shape::Alias(Arc::new(AliasModel::new(mdl))))
    }

    /// Prepares a sprite. Fails unless it uses the game's palette, as those of version 1 do.
    pub fn from_sprite(sprite: &Sprite) -> quake_formats::Result<Self> {
        if !matches!(sprite.format(), PixelFormat::Indexed) {
            let cause = "it has colours of its own, and the software renderer draws only those of version 1";
            return Err(quake_formats::Part::new("sprite").invalid(cause));
        }
        Ok(Self(Shape::Sprite(Arc::new(SpriteModel::new(sprite)))))
    }

    /// Which kind it is.
    pub fn kind(&self) -> ModelKind {
        match self.0 {
            Shape::Brush(_) => ModelKind::Brush,
            Shape::Alias(_) => ModelKind::Alias,
            Shape::Sprite(_) => ModelKind::Sprite,
        }
    }

    /// A box around it in all of its frames, in its own space.
    pub fn bounds(&self) -> Bounds {
        match &self.0 {
            Shape::Brush(brush) => brush.bounds,
            Shape::Alias(alias) => alias.bounds,
            Shape::Sprite(sprite) => sprite.bounds,
        }
    }

    /// How many frames it has. A brush model has two: its textures' two animations.
    pub fn frame_count(&self) -> usize {
        match &self.0 {
            Shape::Brush(_) => 2,
            Shape::Alias(alias) => alias.frames.len(),
            Shape::Sprite(sprite) => sprite.frames.len(),
        }
    }

    /// How many skins it has: none, unless it is an alias model.
    pub fn skin_count(&self) -> usize {
        if let Shape::Alias(alias) = &self.0 { alias.skins.len() } else { 0 }
    }

    /// An alias model's trails and other effects, which are the host's to carry out.
    pub fn flags(&self) -> Flags {
        if let Shape::Alias(alias) = &self.0 { alias.flags } else { Flags::empty() }
    }

    /// Whether its entities should each get a random [`sync`](crate::Entity::sync).
    pub fn sync(&self) -> SyncType {
        match &self.0 {
            Shape::Brush(_) => SyncType::Together,
            Shape::Alias(alias) => alias.sync,
            Shape::Sprite(sprite) => sprite.sync,
        }
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.0
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Model")
            .field("kind", &self.kind())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
