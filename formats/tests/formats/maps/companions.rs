//! `.lit`, `.vis` and `.ent` files.

use quake_formats::bsp::{Lump, Variant};
use quake_formats::lightmap::{Samples, unpack_hdr};
use quake_formats::lit::Lit;
use quake_formats::vis::VisFile;

use super::fixture::{Map, ints, padded};

fn lit(version: i32, samples: &[u8]) -> Vec<u8> {
    [b"QLIT", &ints(&[version])[..], samples].concat()
}

fn vis_patch(map: &str, visibility: &[u8], leaves: &[u8]) -> Vec<u8> {
    let sized = |bytes: &[u8]| [&ints(&[bytes.len() as i32]), bytes].concat();
    [padded(map, 32), sized(&[sized(visibility), sized(leaves)].concat())].concat()
}

#[test]
fn quirk_a_lit_must_match_the_map() {
    let (bsp, fresh, stale) = (Map::default().parse(), lit(1, &[1, 2, 3].repeat(15)), lit(1, &[0; 48]));
    let colored = bsp.lightmaps().with_lit(Lit::parse(&fresh).unwrap()).unwrap();
    assert_eq!(colored.get(0).unwrap().samples(), Samples::Rgb(&[[1, 2, 3]; 15]));
    let error = bsp.lightmaps().with_lit(Lit::parse(&stale).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), ".lit file: it is out of date: it has 16 samples, but the map has 15");
    assert!(Lit::parse(&fresh[..fresh.len() - 1]).is_err());
}

#[test]
fn quirk_a_lit_can_be_hdr() {
    let packed = (16_u32 << 27 | 511 << 18 | 128 << 9 | 256).to_le_bytes();
    assert_eq!(unpack_hdr(packed), [1.0, 0.5, 511.0 / 256.0]);
    let mut color = [[0; 3]];
    Lit::parse(&lit(0x1_0001, &packed)).unwrap().samples.to_rgb(&mut color);
    assert_eq!(color, [[128, 64, 255]]);
    assert!(Lit::parse(&lit(2, &[])).unwrap_err().to_string().contains("version is 0x2"));
}

#[test]
fn lit_files_are_written_as_they_are_read() {
    for file in [lit(1, &[1, 2, 3]), lit(0x1_0001, &[1, 2, 3, 4])] {
        assert_eq!(Lit::parse(&file).unwrap().to_bytes(), file);
    }
    assert_eq!(Lit { samples: Samples::Grey(&[5, 6]) }.to_bytes(), lit(1, &[5, 5, 5, 6, 6, 6]));
}

#[test]
fn quirk_a_vis_file_replaces_the_leaves_of_many_maps() {
    let map = Map::default();
    let leaves = map.leaf(-1, 1, [0, 1]).repeat(2);
    let bytes =
        [vis_patch("start.bsp", &[9], &leaves[..28]), vis_patch("E1M1.BSP", &[9, 7], &leaves), vec![0; 5]].concat();
    let file = VisFile::parse(&bytes).unwrap();
    assert_eq!((file.patches().len(), file.warnings().count(), file.find("e1m2.bsp")), (2, 1, None));

    let patch = file.find("maps/e1m1.bsp").unwrap();
    let mut row = [0];
    map.parse().with_vis_patch(patch).unwrap().visible_from(1, &mut row);
    assert_eq!(row, [7]);
    assert!(map.parse().with_vis_patch(file.patches()[0]).unwrap_err().to_string().contains("28 bytes of leaves"));
    assert!(Map::new(Variant::Bsp2).parse().with_vis_patch(patch).unwrap_err().to_string().contains("for BSP29"));
}

#[test]
fn quirk_ent_files_are_named_after_the_text_that_they_replace() {
    // 29B1 is the published check value of this CRC.
    let bsp = Map::with(Lump::Entities, b"123456789\0".to_vec()).parse();
    assert_eq!(bsp.entity_file_names("maps/e1m1"), ["maps/e1m1@29b1.ent", "maps/e1m1.ent"]);
}
