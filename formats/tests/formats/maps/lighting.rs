//! Extents and lightmaps.

use quake_formats::bsp::{Extents, Lump, Variant};
use quake_formats::lightmap::Samples;

use super::fixture::{Map, floats, ints, texture, texture_lump, warnings};

fn with_s_axis(axis: [f32; 4], flags: i32) -> Map {
    Map::with(Lump::TexInfos, [floats(&axis), floats(&[0.0, 1.0, 0.0, 0.0]), ints(&[0, flags])].concat())
}

fn extents(map: &Map) -> Extents {
    let bsp = map.parse();
    bsp.face_extents(&bsp.faces().at(0))
}

#[test]
fn extents_grow_outwards_to_multiples_of_16() {
    assert_eq!(extents(&Map::default()), Extents { min: [0, 0], size: [64, 32] });
    assert_eq!(extents(&with_s_axis([1.0, 0.0, 0.0, -0.5], 0)), Extents { min: [-16, 0], size: [80, 32] });
    assert_eq!(extents(&with_s_axis([f32::MAX, 0.0, 0.0, 0.0], 0)).size[0], Extents::LIMIT as u32);
}

#[test]
fn quirk_texture_coordinates_are_summed_in_f64() {
    let (scale, offset) = (0.1_f32, -80.0);
    assert_eq!(960.0 * scale + offset, 16.0, "f32 would end the face exactly on a sample");
    let mut map = with_s_axis([scale, 0.0, 0.0, offset], 0);
    map[Lump::Vertices] = floats(&[800.0, 0.0, 0.0, 800.0, 32.0, 0.0, 960.0, 32.0, 0.0, 960.0, 0.0, 0.0]);
    assert_eq!(extents(&map), Extents { min: [0, 0], size: [32, 32] });
}

#[test]
fn quirk_extents_pass_the_old_caps() {
    let mut map = with_s_axis([16.0, 0.0, 0.0, 0.0], 0);
    map[Lump::Lighting] = vec![0; 65 * 3];
    assert_eq!(map.parse().lightmaps().get(0).unwrap().grid().size, [65, 3]);
    assert!(map.parse().warnings().is_empty());

    let huge = |flags| warnings(&with_s_axis([64.0, 0.0, 0.0, 0.0], flags).parse());
    assert_eq!(huge(0), ["face 0: its extent in texels is 4096, over the limit of 2000"]);
    assert!(huge(1).is_empty());
}

#[test]
fn quirk_only_an_offset_decides_whether_there_is_a_lightmap() {
    let unlit = Map::with(Lump::Faces, Map::default().face([0, 4], [0, 255, 255, 255], -1)).parse();
    assert_eq!((unlit.lightmaps().get(0), warnings(&unlit)), (None, vec![]));

    let water = Map::with(Lump::Textures, texture_lump(&[texture("*water", 16, 16)])).parse();
    assert_eq!(*water.mesh().unwrap().surfaces[0].styles, [0]);
}

#[test]
fn a_lightmap_past_the_lump_only_warns() {
    let bsp = Map::with(Lump::Faces, Map::default().face([0, 4], [0, 1, 255, 255], 0)).parse();
    assert_eq!(bsp.lightmaps().get(0), None);
    assert_eq!(warnings(&bsp), ["lightmap of face 0: sample 29 is out of range (there are 15)"]);
}

#[test]
fn quirk_half_life_offsets_count_bytes() {
    let mut map = Map::new(Variant::HalfLife);
    map[Lump::Faces] = map.face([0, 4], [0, 255, 255, 255], 6);
    map[Lump::Lighting] = (0..51).collect();
    let bsp = map.parse();
    assert_eq!(bsp.lightmaps().get(0).unwrap().samples().get(0..1), Some(Samples::Rgb(&[[6, 7, 8]])));
}
