//! How a visible surface is drawn: with which mip level, mapping and material.

use super::{EntityId, Scene};
use crate::assets::{FaceKind, Shape, Texturing};
use crate::camera::Camera;
use crate::geometry::Surface;
use crate::lighting::{Cached, Wanted};
use crate::pixel::{Opacity, Pixel};
use crate::raster::{Finish, Liquid, LiquidLight, Material, Painter, Ripples, SkyMapping, TextureMapping};
use crate::scan::Spans;
use crate::{Features, Map};

/// The pixels a texel from which each mip level but the last is used.
const MIP_THRESHOLDS: [f32; 3] = [1.0, 0.4, 0.2];
/// A liquid's texture coordinates are held to a square with this side.
const LIQUID_EXTENT: i32 = 16384;

/// The world or a brush entity.
pub struct Wearer<'a> {
    pub map: &'a Map,
    camera: &'a Camera,
    is_alternate: bool,
    opacity: f32,
    scale: f32,
}

impl<'a> Wearer<'a> {
    /// The one with the number of a surface's `owner`.
    #[inline]
    pub fn of(scene: &'a Scene, owners: &'a [(EntityId, Camera)], owner: u32) -> Self {
        let Some((id, camera)) = owner.checked_sub(1).map(|index| &owners[index as usize]) else {
            return Self { map: scene.frame.map, camera: &scene.camera, is_alternate: false, opacity: 1.0, scale: 1.0 };
        };
        let entity = scene.entity(*id);
        let Shape::Brush(model) = entity.model.shape() else { unreachable!("only brush entities own surfaces") };
        Self { map: &model.map, camera, is_alternate: entity.frame != 0, opacity: entity.opacity, scale: entity.scale }
    }

    pub fn opacity(&self, scene: &Scene, surface: &Surface) -> Opacity {
        scene.face_opacity(self.map.data().faces[surface.face as usize].kind, self.opacity)
    }

    /// What the surface needs from the cache, if anything.
    pub fn wanted(&self, scene: &Scene, surface: &Surface) -> Option<Wanted> {
        let (map, face) = (self.map.data(), surface.face as usize);
        let is_lit = match map.faces[face].kind {
            FaceKind::Solid | FaceKind::Fence => true,
            FaceKind::Liquid(_) => {
                scene.options.has(Features::LIT_LIQUIDS) && scene.lightmaps(map).faces[face].grid_count() > 0
            }
            FaceKind::Sky => false,
        };
        let texturing = &map.texturing[face];
        let size = surface.nearness * scene.mip_scale * texturing.mip_factor * self.scale;
        let mip =
            MIP_THRESHOLDS.iter().map(|&threshold| u32::from(size < threshold)).sum::<u32>().max(texturing.finest_mip);
        let is_alternate = self.is_alternate && map.textures.has_alternate(texturing.texture);
        is_lit.then_some(Wanted { face: surface.face, mip, is_alternate })
    }

    /// The mapping onto a rectangle of the face's texture, at one mip level.
    fn mapping(
        &self,
        scene: &Scene,
        surface: &Surface,
        texturing: &Texturing,
        [corner, extent]: [[i32; 2]; 2],
        mip: u32,
    ) -> TextureMapping {
        let axes = texturing.axes.map(|axis| self.camera.normal_to_view(axis.direction));
        let mut mapping = TextureMapping::new(&scene.lens, surface.depth, axes, self.camera.eye_in_view, extent, mip);
        for ((offset, corner), axis) in mapping.offsets.iter_mut().zip(corner).zip(texturing.axes) {
            // Quirk: the texture's own offset is added as a float, which loses the sum's low bits.
            let from_corner = offset.wrapping_sub(corner << (16 - mip)) as f32;
            *offset = (from_corner + axis.offset * (65536 >> mip) as f32) as i64 as i32;
        }
        mapping
    }

    /// Draws spans of a surface. `lit` is what it wanted from the cache, where that is, and the cache's words.
    pub fn draw<P: Pixel>(
        &self,
        scene: &Scene,
        ripples: &Ripples,
        surface: &Surface,
        lit: Option<(u32, &Cached, &[u32])>,
        spans: Spans,
        painter: &mut Painter<P>,
    ) {
        let (map, options) = (self.map.data(), scene.options);
        let (kind, texturing) = (map.faces[surface.face as usize].kind, &map.texturing[surface.face as usize]);
        let overlay = || Finish::Overlay { holes: scene.has_holes(kind), opacity: self.opacity(scene, surface) };
        let finish = if surface.see_through { overlay() } else { Finish::Replace };
        let (stride, is_fitted) = (options.perspective as i32, options.has(Features::FITTED_TEXTURES));
        let lit = lit.map(|(mip, cached, words)| (mip, cached.layout.image::<P>(&words[cached.offset..])));
        match (kind, lit) {
            (FaceKind::Liquid(_), _) => {
                let corner = if is_fitted {
                    texturing.corner.map(|corner| (corner & !127) - 128)
                } else {
                    [-LIQUID_EXTENT / 2; 2]
                };
                let light = lit.map(|(mip, image)| LiquidLight {
                    image,
                    corner: [0, 1].map(|axis| (texturing.corner[axis] - corner[axis]) << 16),
                    extent: texturing.extent,
                    mip,
                });
                let tile = map.textures.liquid(texturing.texture, is_fitted);
                let material = Material::Liquid(Liquid { tile, ripples: ripples.at(scene.frame.time), light });
                let mapping = self.mapping(scene, surface, texturing, [corner, [LIQUID_EXTENT; 2]], 0);
                // Liquids are corrected half as often as walls, unless those are exact.
                painter.spans(spans, &mapping, if stride > 1 { (2 * stride).min(64) } else { 1 }, &material, finish);
            }
            (_, Some((mip, image))) => {
                let mapping = self.mapping(scene, surface, texturing, [texturing.corner, texturing.extent], mip);
                painter.spans(spans, &mapping, stride, &Material::Surface(image), finish);
            }
            (_, None) => {
                let material = match scene.frame.skybox.filter(|_| options.has(Features::SKYBOX)) {
                    Some(skybox) => Material::Skybox(skybox, &scene.sky),
                    None => Material::Sky(
                        scene
                            .sky
                            .layers(map.textures.sky(texturing.texture, is_fitted), options.has(Features::SMOOTH_SKY)),
                    ),
                };
                painter.spans(spans, &scene.sky, SkyMapping::STRIDE, &material, finish);
            }
        }
    }
}
