//! Textures, the palette and the light table.

use quake_formats::bsp::{Lump, Variant};
use quake_formats::palette::{Colormap, Palette};
use quake_formats::texture::{MipTexture, TextureKind};

use super::fixture::{Map, ints, padded, shorts, texture, texture_lump, warnings};

fn map_with(textures: &[Vec<u8>]) -> Map {
    Map::with(Lump::Textures, texture_lump(textures))
}

#[test]
fn quirk_textures_can_be_missing_in_three_ways() {
    let past_the_table = Map::with(Lump::TexInfos, Map::texinfo(1, 0));
    for (map, expected) in [
        (Map::with(Lump::Textures, vec![]), vec![]),
        (map_with(&[vec![]]), vec!["texture 0: it is missing"]),
        (past_the_table, vec!["texinfo 0: texture 1 is out of range (there are 1)"]),
    ] {
        let bsp = map.parse();
        assert!(bsp.face_texture(&bsp.faces().at(0)).is_none());
        assert_eq!(warnings(&bsp), expected);
    }
}

#[test]
fn quirk_odd_sizes_and_names_only_warn() {
    let bsp = map_with(&[texture("none", 0, 16), texture("", 16, 16), texture("odd", 20, 5)]).parse();
    assert!(bsp.textures().get(0).is_none());
    assert_eq!(*bsp.textures().name(1), *b"unnamed1");
    assert_eq!(*bsp.textures().get(2).unwrap().mip(2).unwrap(), [3; 5]);
    let expected = [
        r#"texture 0: "none" is 0x16"#,
        r#"texture 1: "" 16x16 has no name"#,
        r#"texture 2: "odd" 20x5 is not a multiple of 16 in size"#,
    ];
    assert_eq!(warnings(&bsp), expected);
}

#[test]
fn quirk_pixels_can_run_past_the_lump() {
    let bsp = map_with(&[texture("cut", 16, 16)[..40 + 128].to_vec()]).parse();
    let cut = bsp.textures().get(0).unwrap();
    assert_eq!(*cut.mip(0).unwrap(), [[1; 128], [0; 128]].concat());
    assert_eq!(*cut.mip(3).unwrap(), [1, 1, 0, 0]);
    assert_eq!(warnings(&bsp), [r#"texture 0: "cut" 16x16 lacks some of its pixels"#]);
}

#[test]
fn a_few_bytes_do_not_make_a_huge_texture() {
    let bytes = [padded("huge", 16), ints(&[16_384, 16_384, 40, 41, 42, 43]), vec![1; 64]].concat();
    assert!(MipTexture::parse(&bytes).unwrap().mip(0).is_none());
}

#[test]
fn quirk_a_first_offset_of_zero_means_no_pixels() {
    let bsp = map_with(&[[padded("away", 16), ints(&[64, 32, 0, 0, 0, 0])].concat(), texture("next", 64, 64)]).parse();
    let away = bsp.textures().get(0).unwrap();
    assert_eq!((away.width(), away.height(), away.mip(0), away.as_bytes().len()), (64, 32, None, 40));
    assert!(bsp.warnings().is_empty());
}

#[test]
fn quirk_mips_can_have_padding_between_them() {
    let pixels = [vec![1; 256], vec![9; 4], vec![2; 64], vec![3; 16], vec![9; 4], vec![4; 4]].concat();
    let bytes = [padded("gaps", 16), ints(&[16, 16, 40, 300, 364, 384]), pixels].concat();
    let gaps = MipTexture::parse(&bytes).unwrap();
    assert!((0..4).all(|level| *gaps.mip(level).unwrap() == vec![level as u8 + 1; 256 >> (2 * level)]));
}

#[test]
fn quirk_names_carry_meaning() {
    use TextureKind::*;
    let names = ["*water", "{fence", "sky4", "SKY1", "!lava", "husky"];
    assert_eq!(names.map(|name| TextureKind::of(name.as_bytes())), [Liquid, Cutout, Sky, Sky, Wall, Wall]);

    let names = ["+1lamp", "wall", "+Blamp", "+0lamp", "+alamp", "+0fan", "+2fan", "+zlamp"];
    let animations = map_with(&names.map(|name| texture(name, 16, 16))).parse().textures().animations();
    let cycles = |slot: usize| {
        animations[slot].map(|found| (found.own.frames().to_vec(), found.other.map(|other| other.frames().to_vec())))
    };
    assert_eq!(cycles(0), Some((vec![3, 0], Some(vec![4, 2]))));
    assert_eq!(cycles(2), Some((vec![4, 2], Some(vec![3, 0]))));
    assert_eq!(cycles(6), Some((vec![5, 6], None)));
    assert_eq!((cycles(1), cycles(7)), (None, None));
}

#[test]
fn quirk_half_life_textures_have_palettes() {
    let colors: Vec<u8> = (0..=255).flat_map(|index| [index, 0, 7]).collect();
    let stored = [texture("!water", 16, 16), shorts(&[256]), colors, vec![0; 2]].concat();
    let mut map = Map::new(Variant::HalfLife);
    map[Lump::Textures] = texture_lump(&[stored.clone(), texture("next", 16, 16)]);
    let water = map.parse().textures().get(0).unwrap();
    assert_eq!((water.palette().unwrap().rgb(200), water.kind()), ([200, 0, 7], TextureKind::Liquid));
    assert_eq!(water.as_bytes(), stored);
    assert!(MipTexture::parse(&stored).unwrap().palette().is_none());
}

#[test]
fn quirk_the_palette_and_light_table_can_be_too_long() {
    let rows = (0..64).flat_map(|level| (0..=255).map(move |index: u8| if index < 224 { level } else { index }));
    let bytes: Vec<u8> = rows.chain([32]).collect();
    let colormap = Colormap::parse(&bytes).unwrap();
    assert_eq!((colormap.0[63][5], colormap.is_fullbright(5), colormap.is_fullbright(224)), (63, false, true));
    assert_eq!(Palette::parse(&bytes).unwrap().rgb(85), [255, 1, 1]);

    let error = Palette::parse(&bytes[..767]).unwrap_err();
    assert_eq!(error.to_string(), "palette: cut short: needs 768 bytes, but there are 767");
    assert!(Colormap::parse(&bytes[..16_383]).is_err());
}
