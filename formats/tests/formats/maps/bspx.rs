//! BSPX lumps.

use quake_formats::bsp::{Bsp, Contents, Lump};
use quake_formats::lightmap::Samples;
use quake_math::Vec3;

use super::fixture::{Map, floats, ints, shorts, warnings};

fn map_with(bspx: &[(&'static str, Vec<u8>)]) -> Map {
    let mut map = Map::default();
    map.bspx = bspx.to_vec();
    map
}

#[test]
fn quirk_bspx_follows_the_furthest_lump_and_a_zip_may_follow_it() {
    for padding in 0..4 {
        let mut map = map_with(&[("UNKNOWN", b"data".to_vec())]);
        map[Lump::Entities].extend(vec![0; padding]);
        let bytes = [map.bytes(), b"PK\x03\x04".to_vec()].concat();
        let bsp = Bsp::parse(&bytes).unwrap();
        assert_eq!((bsp.bspx().get("UNKNOWN"), bsp.bspx().trailer()), (Some(&b"data"[..]), &b"PK\x03\x04"[..]));
    }
}

#[test]
fn quirk_empty_repeated_and_outlying_lumps_are_ignored() {
    let bytes = map_with(&[("A", vec![]), ("B", vec![1]), ("B", vec![2]), ("C", vec![3; 8])]).bytes();
    let bsp = Bsp::parse(&bytes[..bytes.len() - 1]).unwrap();
    assert_eq!((bsp.bspx().lumps().len(), bsp.bspx().get("B")), (1, Some(&[1][..])));
    let expected = [
        r#"BSPX lump 0: "A" is empty, and is ignored"#,
        r#"BSPX lump 2: "B" is repeated, and is ignored"#,
        r#"BSPX lump 3: "C" lies outside the file, and is ignored"#,
    ];
    assert_eq!(warnings(&bsp), expected);
}

#[test]
fn quirk_decoupled_light_can_be_the_only_light() {
    let axes = floats(&[1.0 / 64.0, 0.0, 0.0, 0.0, 0.0, 1.0 / 16.0, 0.0, 0.0]);
    let decoupled = [shorts(&[2, 3]), ints(&[1]), axes].concat();
    let mut map = map_with(&[("DECOUPLED_LM", decoupled), ("RGBLIGHTING", (0..21).collect())]);
    map[Lump::Lighting].clear();
    map[Lump::Faces] = map.face([0, 4], [0, 255, 255, 255], -1);
    let bsp = map.parse();
    let lightmap = bsp.lightmaps().get(0).unwrap();
    assert_eq!((lightmap.grid().size, lightmap.samples().len()), ([2, 3], 6));
    assert_eq!(lightmap.grid().axes.map(|axis| axis.coordinate(Vec3::new(64.0, 32.0, 0.0))), [1.0, 2.0]);
    assert_eq!(lightmap.samples().get(0..1), Some(Samples::Rgb(&[[3, 4, 5]])));
}

#[test]
fn shifts_offsets_and_styles_replace_the_faces_own() {
    let narrow = ("LMSTYLE", vec![3, 4, 255, 255, 255]);
    let wide = ("LMSTYLE16", shorts(&[255, 300, 0xFFFF]));
    for (styles, expected) in [(narrow, [3, 4]), (wide, [255, 300])] {
        let bsp = map_with(&[("LMSHIFT", vec![5]), ("LMOFFSET", ints(&[2])), styles]).parse();
        let lightmap = bsp.lightmaps().get(0).unwrap();
        assert_eq!((lightmap.grid().size, &*lightmap.styles()), ([3, 2], &expected[..]));
        assert_eq!(lightmap.samples(), Samples::Grey(&bsp.lighting()[2..14]));
    }
}

#[test]
fn lumps_of_the_wrong_size_are_ignored() {
    let bsp = map_with(&[("RGBLIGHTING", vec![0; 42]), ("DECOUPLED_LM", vec![0; 80])]).parse();
    assert_eq!(bsp.lightmaps().get(0).unwrap().samples(), Samples::Grey(bsp.lighting()));
    assert_eq!(bsp.warnings().count(), 2);
}

#[test]
fn brush_lists_are_read() {
    let brush = [floats(&[0.0, 0.0, -8.0, 64.0, 32.0, 0.0]), shorts(&[-2, 1]), floats(&[0.6, 0.0, 0.8, 5.0])].concat();
    let list = [ints(&[1, 0, 1, 1]), brush].concat();
    let models = map_with(&[("BRUSHLIST", list.clone())]).parse().brushes().unwrap();
    let brush = models[0].brushes[0];
    assert_eq!((models.len(), models[0].model, brush.contents()), (1, 0, Contents::SOLID));
    assert_eq!(brush.bounds().max, Vec3::new(64.0, 32.0, 0.0));
    assert_eq!(brush.planes().map(|plane| (plane.normal.z, plane.dist)).collect::<Vec<_>>(), [(0.8, 5.0)]);

    let cut = map_with(&[("BRUSHLIST", list[..50].to_vec())]).parse();
    assert_eq!(warnings(&cut), ["BRUSHLIST entry 0: cut short: needs 16 bytes, but there are 6"]);
}
