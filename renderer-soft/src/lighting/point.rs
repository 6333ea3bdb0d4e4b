//! The light that a model stands in: that of the floor below it.

use quake_math::Vec3;

use super::style_brightness;
use crate::LIGHT_STYLES;
use crate::assets::{FaceKind, Lightmaps, MapData};

/// How far down a floor is looked for.
const DROP: f32 = 2048.0;

/// The brightness of each of `channels` below `point`, where 128 is normal. `None` is the grey lightmap.
pub fn light_below<const N: usize>(
    map: &MapData,
    lightmaps: &Lightmaps,
    styles: &[i32; LIGHT_STYLES],
    point: Vec3,
    channels: [Option<usize>; N],
) -> [i32; N] {
    if !lightmaps.is_lit {
        return [255; N];
    }
    let Some((face, texel)) = first_face(map, map.tree.root, point, Vec3 { z: point.z - DROP, ..point }) else {
        return [0; N];
    };
    channels.map(|channel| {
        let grids = lightmaps.grids(face, map.texturing[face].extent, channel).zip(lightmaps.faces[face].styles);
        let lit = grids.map(|(grid, style)| {
            let [column, row] = texel.map(|texel| texel as usize >> grid.spacing_bits);
            style_brightness(styles, style).wrapping_mul(grid.samples[row * grid.columns + column].into())
        });
        lit.fold(0, i32::wrapping_add) >> 8
    })
}

/// The first face with a lightmap's grid that the segment meets, and the texel there.
///
/// Quirk: a face is met wherever the rectangle of its lightmap is.
fn first_face(map: &MapData, mut at: u32, mut start: Vec3, end: Vec3) -> Option<(usize, [i32; 2])> {
    while map.tree.leaf_of_cell(at).is_none() {
        let node = &map.tree.cells[at as usize];
        let (from, to) = (node.plane.distance(start), node.plane.distance(end));
        if (from < 0.0) != (to < 0.0) {
            let crossing = start + (end - start) * (from / (from - to));
            let met = first_face(map, node.children[usize::from(from < 0.0)], start, crossing)
                .or_else(|| node.faces().find_map(|face| Some((face, texel_at(map, face, crossing)?))));
            if met.is_some() {
                return met;
            }
            start = crossing;
        }
        at = node.children[usize::from(to < 0.0)];
    }
    None
}

fn texel_at(map: &MapData, face: usize, point: Vec3) -> Option<[i32; 2]> {
    let texturing = &map.texturing[face];
    let texel = [0, 1].map(|axis| (texturing.coordinate(axis, point) as i32).wrapping_sub(texturing.corner[axis]));
    let is_inside = (0..2).all(|axis| (0..=texturing.extent[axis]).contains(&texel[axis]));
    (is_inside && matches!(map.faces[face].kind, FaceKind::Solid | FaceKind::Fence)).then_some(texel)
}
