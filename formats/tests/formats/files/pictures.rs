use quake_formats::lmp::{Lmp, Picture};
use quake_formats::wad::{self, Content, LumpType, Version, Wad};

use super::{field, message, patched};

fn wad(magic: &str, lumps: &[(&str, u8, Vec<u8>)]) -> Vec<u8> {
    let (mut contents, mut directory) = (Vec::new(), Vec::new());
    for (name, lump_type, bytes) in lumps {
        let size = bytes.len() as i32;
        directory.extend(bytes![12 + contents.len() as i32, size, size, [*lump_type, 0, 0, 0], field(name, 16)]);
        contents.extend(bytes);
    }
    bytes![magic, lumps.len() as i32, 12 + contents.len() as i32, contents, directory]
}

fn content<'a>(bytes: &'a [u8], name: &str) -> Content<'a> {
    let wad = Wad::parse(bytes).unwrap();
    wad.content(wad.find(name).unwrap()).unwrap()
}

fn palette() -> Vec<u8> {
    bytes![256u16, [9u8; 768], 0u16]
}

/// A texture of 8x8 whose last mip is `gap` bytes further on than it need be.
fn texture(gap: i32) -> Vec<u8> {
    bytes![field("wall", 16), [8, 8, 40, 104, 120, 124 + gap], [1u8; 85], palette()]
}

pub fn half_life_wad() -> Vec<u8> {
    let font = bytes![[16, 2, 1, 2], [[3u16, 4]; 256], [5u8; 512], palette()];
    let picture = bytes![2, 1, "ab", palette()];
    wad("WAD3", &[("wall", 0x43, texture(0)), ("gappy", 0x43, texture(4)), ("pic", 0x42, picture), ("f", 0x46, font)])
}

#[test]
fn names_end_at_a_nul_and_the_first_in_any_case_wins() {
    let bytes = wad("WAD2", &[("Ab\0junk", 0, "1".into()), ("ab", 0, "2".into()), ("sixteen_letters_", 0, "3".into())]);
    assert!(matches!(content(&bytes, "ab"), Content::Other(b"1")));
    assert!(matches!(content(&bytes, "SIXTEEN_LETTERS_"), Content::Other(b"3")));
}

#[test]
fn the_console_font_is_known_by_name_with_or_without_a_header() {
    for (lump_type, header) in [(0x44, bytes![]), (0x45, bytes![]), (0x42, bytes![128, 128])] {
        let bytes = wad("WAD2", &[("CONCHARS", lump_type, bytes![header, [7u8; 16_384]])]);
        let Content::ConsoleFont(font) = content(&bytes, "conchars") else { panic!("not a font") };
        assert_eq!(font, Picture::new(128, 128, &[7; 16_384]).unwrap());
    }
}

#[test]
fn half_life_lumps_carry_their_palettes() {
    let bytes = half_life_wad();
    let lumps = ["wall", "gappy", "pic", "f"].map(|name| content(&bytes, name));
    let [Content::Texture(wall), Content::Texture(gappy), Content::Picture(picture), Content::Font(font)] = lumps
    else {
        panic!("{lumps:?}")
    };
    for palette in [wall.palette(), picture.palette(), font.sheet.palette()] {
        assert_eq!(palette.unwrap().rgb(255), [9; 3]);
    }
    assert_eq!(gappy.palette(), None);
    assert_eq!((font.sheet.width(), font.sheet.height(), font.row_height, font.glyphs[65].width.get()), (256, 2, 2, 4));
    assert_eq!(picture.to_bytes(), bytes![2, 1, "ab", palette()]);
}

#[test]
fn a_damaged_lump_spoils_only_itself() {
    let bytes = wad("WAD2", &[("cut", 0x42, bytes![4, 4]), ("far", 0, bytes![1]), ("fine", 0x42, bytes![1, 1, "x"])]);
    let bytes = patched(&bytes, bytes.len() - 64, &bytes![9999]);
    let wad = Wad::parse(&bytes).unwrap();
    let content = |index| wad.content(wad.get(index).unwrap());
    assert_eq!(message(content(0)), "WAD lump 0: cut short: needs 16 bytes, but there are 0");
    assert_eq!(message(content(1)), "WAD lump 1: cut short: needs 10003 bytes, but there are 129");
    assert!(content(2).is_ok());
}

#[test]
fn the_writer_keeps_names_types_and_bytes() {
    let written = wad::write(Version::Wad3, &[("Name", LumpType::FONT, "four"), ("*b", LumpType(7), "five")]);
    assert_eq!(written.unwrap(), wad("WAD3", &[("Name", 0x46, "four".into()), ("*b", 7, "five".into())]));
    assert!(message(wad::write(Version::Wad2, &[("seventeen_letters", LumpType::NONE, "")])).contains("16 bytes"));
}

#[test]
fn loose_lumps_are_told_apart_by_name_and_size() {
    let ramp = Vec::from_iter((0..=255).cycle().take(16_385));
    assert!(matches!(Lmp::parse(b"gfx/tint.lmp", &ramp[..768]), Ok(Lmp::Palette(_))));
    assert!(matches!(Lmp::parse(br"GFX\PALETTE.LMP", &ramp), Ok(Lmp::Palette(_))));
    assert!(matches!(Lmp::parse(b"fog.lmp", &ramp), Ok(Lmp::Colormap(_))));
    assert!(matches!(Lmp::parse(b"conchars.lmp", &ramp[1..]), Ok(Lmp::ConsoleFont(_))));
    assert!(matches!(Lmp::parse(b"pop.lmp", &[0; 256]), Ok(Lmp::Picture(_))));
    assert!(matches!(Lmp::parse(b"bar.lmp", &bytes![76, 10, [0u8; 760]]), Ok(Lmp::Picture(_))));
    assert!(message(Lmp::parse(b"cut.lmp", &bytes![76, 11, [0u8; 760]])).contains("cut short"));
}
