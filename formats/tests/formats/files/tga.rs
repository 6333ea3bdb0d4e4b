use quake_formats::tga::Tga;

use super::message;

const FROM_TOP: u8 = 0x20;
const FROM_RIGHT: u8 = 0x10;

fn header(image_type: u8, size: [u16; 2], depth: u8, descriptor: u8) -> Vec<u8> {
    bytes![[0, 0, image_type], [0u8; 9], size, [depth, descriptor]]
}

pub fn compressed() -> Vec<u8> {
    bytes![header(10, [3, 1], 32, FROM_TOP | 8), [0x81u8, 1, 2, 3, 4], [0u8, 5, 6, 7, 8]]
}

#[test]
fn pixels_come_out_from_the_top_left_whatever_the_origin() {
    let corners = [(0, [3, 4, 1, 2]), (FROM_RIGHT, [4, 3, 2, 1]), (FROM_TOP, [1, 2, 3, 4]), (0x30, [2, 1, 4, 3])];
    for (descriptor, expected) in corners {
        let tga = Tga::decode(&bytes![header(3, [2, 2], 8, descriptor), [1u8, 2, 3, 4]]).unwrap();
        assert_eq!(tga.pixels, expected.map(|grey| [grey, grey, grey, 255]));
    }
}

#[test]
fn every_depth_becomes_rgba() {
    let decode = |bytes: Vec<u8>| Tga::decode(&bytes).unwrap().pixels;
    assert_eq!(decode(compressed()), [[3, 2, 1, 4], [3, 2, 1, 4], [7, 6, 5, 8]]);
    assert_eq!(decode(bytes![header(2, [1, 1], 24, 0), [1u8, 2, 3]]), [[3, 2, 1, 255]]);
    assert_eq!(decode(bytes![header(2, [1, 1], 16, 0), 0x7c00u16]), [[255, 0, 0, 255]]);
    let mapped = bytes![[0u8, 1, 1], [10u16, 2], 24u8, [0u16, 0, 1, 1], [8u8, 0], [1u8, 2, 3, 4, 5, 6], 11u8];
    assert_eq!(decode(mapped), [[6, 5, 4, 255]]);
}

#[test]
fn a_footer_is_ignored_whatever_it_points_at() {
    assert_eq!(Tga::decode(&bytes![compressed(), [-1, 1], "TRUEVISION-XFILE.\0"]), Tga::decode(&compressed()));
}

#[test]
fn missing_pixels_are_refused_before_room_is_made_for_them() {
    assert!(message(Tga::decode(&bytes![header(10, [16_384; 2], 24, 0), [0xffu8; 400]])).contains("needs 8388608"));
    assert_eq!(message(Tga::decode(&compressed()[..25])), "TGA pixels: cut short after 2 of 3");
}
