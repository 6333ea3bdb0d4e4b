//! A frame as the stages see it: with its lenses worked out, its options applied and its numbers made safe.

use quake_math::{Axes, Vec3};
use quake_simd::SimdLevel;

use super::framing::{Framing, within};
use crate::assets::{FURTHEST, FaceKind, Lightmaps, LiquidKind, MapData, tame};
use crate::camera::{Camera, Lens};
use crate::pixel::Opacity;
use crate::raster::SkyMapping;
use crate::{Entity, Features, Frame, Light, Options};

/// id hides the weapon in a wider view than this.
const WEAPON_FOV: f32 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntityId {
    Listed(u32),
    Static(u32),
    Weapon,
}

pub struct Scene<'a> {
    pub frame: &'a Frame<'a>,
    pub options: &'a Options,
    pub level: SimdLevel,
    pub map: &'a MapData,
    pub lights: &'a [Light],
    pub lens: Lens,
    pub weapon_lens: Lens,
    pub camera: Camera,
    pub sky: SkyMapping,
    /// How much larger things are on the screen than in id's default view.
    pub magnification: f32,
    /// From a surface's 1/z to its pixels a texel, for picking a mip level.
    pub mip_scale: f32,
    shows_weapon: bool,
}

impl<'a> Scene<'a> {
    pub fn new(frame: &'a Frame<'a>, options: &'a Options, framing: &Framing, eye: Vec3, lights: &'a [Light]) -> Self {
        let (lens, axes) = (framing.lens(framing.fov_x), Axes::from_angles(frame.angles.map(tame)));
        let time = if frame.time.is_finite() { frame.time } else { 0.0 };
        let area = f64::from(lens.width()) * f64::from(lens.height());
        Self {
            frame,
            options,
            level: options.simd,
            map: frame.map.data(),
            lights,
            lens,
            weapon_lens: if framing.fov_x > WEAPON_FOV { framing.lens(WEAPON_FOV) } else { lens },
            camera: Camera::new(&lens, eye, axes),
            sky: if options.has(Features::PROJECTED_SKY) {
                SkyMapping::projected(&lens, axes, time)
            } else {
                SkyMapping::classic(&lens, framing.screen, axes, time)
            },
            magnification: (libm::sqrt(area / (320.0 * 152.0)) * (2.0 / f64::from(lens.spread))) as f32,
            mip_scale: lens.scale[0].max(lens.scale[1]) * libm::exp2f(-within(options.mip_bias, -16.0, 16.0, 0.0)),
            shows_weapon: framing.fov_x <= WEAPON_FOV || options.has(Features::WEAPON_AT_ANY_FOV),
        }
    }

    /// One of the entities that [`entities`](Self::entities) gave.
    pub fn entity(&self, id: EntityId) -> Entity<'a> {
        let entity = match id {
            EntityId::Listed(index) => Some(self.frame.entities[index as usize]),
            EntityId::Static(index) => self.frame.statics.map(|statics| statics.get(index)),
            EntityId::Weapon => self.frame.weapon,
        }
        .expect("ids are of this frame's entities");
        let setting =
            |feature, value, least, most| if self.options.has(feature) { within(value, least, most, 1.0) } else { 1.0 };
        Entity {
            angles: entity.angles.map(tame),
            blend: setting(Features::BLENDED_POSES, entity.blend, 0.0, 1.0),
            opacity: setting(Features::TRANSLUCENCY, entity.opacity, 0.0, 1.0),
            scale: setting(Features::ENTITY_SCALE, entity.scale, 1.0 / 256.0, 256.0),
            ..entity
        }
    }

    /// The entities that can show, in drawing order: the frame's, these statics, and the weapon.
    pub fn entities(&self, statics: &[u32]) -> impl Iterator<Item = (EntityId, Entity<'a>)> {
        let listed = (0..self.frame.entities.len() as u32).map(EntityId::Listed);
        let weapon =
            self.frame.weapon.filter(|weapon| self.shows_weapon && weapon.model.kind() == crate::ModelKind::Alias);
        let ids = listed.chain(statics.iter().copied().map(EntityId::Static)).chain(weapon.map(|_| EntityId::Weapon));
        ids.map(|id| (id, self.entity(id))).filter(|(_, entity)| {
            entity.opacity > 0.0 && entity.origin.to_array().iter().all(|coordinate| coordinate.abs() <= FURTHEST)
        })
    }

    /// The time of an entity's frame groups and skin groups.
    pub fn group_time(&self, entity: &Entity) -> f32 {
        (self.frame.time + f64::from(entity.sync)) as f32
    }

    #[inline]
    pub fn lightmaps<'m>(&self, map: &'m MapData) -> &'m Lightmaps {
        if self.options.has(Features::LIGHTMAP_SCALES) { map.best_lightmaps() } else { &map.lightmaps }
    }

    /// The opacity of a face whose entity has `opacity`.
    #[inline]
    pub fn face_opacity(&self, kind: FaceKind, opacity: f32) -> Opacity {
        let atmosphere = &self.frame.atmosphere;
        Opacity::new(match kind {
            _ if !self.options.has(Features::TRANSLUCENCY) => 1.0,
            FaceKind::Solid | FaceKind::Fence => opacity,
            FaceKind::Sky => 1.0,
            FaceKind::Liquid(LiquidKind::Water) => opacity * atmosphere.water_opacity,
            FaceKind::Liquid(LiquidKind::Slime) => opacity * atmosphere.slime_opacity,
            FaceKind::Liquid(LiquidKind::Lava) => opacity * atmosphere.lava_opacity,
            FaceKind::Liquid(LiquidKind::Teleporter) => opacity * atmosphere.teleporter_opacity,
        })
    }

    #[inline]
    pub fn has_holes(&self, kind: FaceKind) -> bool {
        kind == FaceKind::Fence && self.options.has(Features::HOLES)
    }

    #[inline]
    pub fn is_see_through(&self, kind: FaceKind, opacity: f32) -> bool {
        self.has_holes(kind) || self.face_opacity(kind, opacity) != Opacity::SOLID
    }
}
