use quake_formats::quake2::pcx::Layout;
use quake_formats::quake2::{Contents, Pcx, Wal};

use super::{lines, padded, survives_damage, words};

/// A picture of 3 by 2 whose corner is not at 0.
fn pcx(bits: u8, planes: u8, bytes_per_line: u8, data: &[u8]) -> Vec<u8> {
    let mut header = [0; 128];
    header[..12].copy_from_slice(&[10, 5, 1, bits, 4, 0, 7, 0, 6, 0, 8, 0]);
    (header[19], header[65], header[66]) = (77, planes, bytes_per_line);
    [&header, data].concat()
}

fn pixels(file: &[u8]) -> Vec<u8> {
    Pcx::decode(file).unwrap().pixels
}

#[test]
fn rows_are_cropped_and_runs_may_cross_them() {
    assert_eq!(pixels(&pcx(8, 1, 4, &[1, 2, 0xC3, 200, 4, 5, 9])), [1, 2, 200, 200, 4, 5]);
    assert_eq!(pixels(&pcx(8, 1, 2, &[1, 2, 3, 4, 5, 6])), [1, 2, 3, 4, 5, 6], "too few bytes per line");
}

#[test]
fn the_palette_is_the_last_768_bytes_with_or_without_its_marker() {
    for marker in [&[12][..], &[]] {
        let picture = Pcx::decode(&pcx(8, 1, 3, &[&[0xC6, 0], marker, &[7; 768]].concat())).unwrap();
        assert_eq!((lines(picture.warnings()), picture.palette.unwrap().rgb(0)), (vec![], [7; 3]));
    }
    let picture = Pcx::decode(&pcx(8, 1, 3, &[0xC6, 0])).unwrap();
    assert_eq!((picture.warnings().count(), picture.palette), (1, None));
}

#[test]
fn planes_and_packed_bits_become_pixels() {
    let true_color = Pcx::decode(&pcx(8, 3, 3, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 0xC9, 0])).unwrap();
    assert_eq!((true_color.layout, &true_color.pixels[..9]), (Layout::Rgb, &[1, 4, 7, 2, 5, 8, 3, 6, 9][..]));
    assert_eq!(pixels(&pcx(8, 4, 3, &[0xC9, 0, 1, 2, 3, 0xCC, 0]))[4..8], [0, 0, 0, 2]);
    assert_eq!(pixels(&pcx(1, 1, 1, &[0b1010_0000, 0b0100_0000])), [1, 0, 1, 0, 1, 0]);
    assert_eq!(pixels(&pcx(2, 1, 1, &[0b0110_1100, 0])), [1, 2, 3, 0, 0, 0]);
    assert_eq!(pixels(&pcx(1, 4, 1, &[0x80, 0x40, 0, 0xA0, 0xC4, 0])), [9, 2, 8, 0, 0, 0]);
    let sixteen = Pcx::decode(&pcx(4, 1, 2, &[0x12, 0x30, 0x45, 0x60])).unwrap();
    assert_eq!((sixteen.pixels, sixteen.palette.unwrap().rgb(1)), (vec![1, 2, 3, 4, 5, 6], [77, 0, 0]));
}

#[test]
fn a_picture_without_all_its_pixels_is_refused() {
    let error = Pcx::decode(&pcx(8, 1, 3, &[1, 2, 3])).unwrap_err();
    assert_eq!(error.to_string(), "PCX pixels: the file ends before all 6 bytes of the picture are there");
    survives_damage(&pcx(8, 3, 4, &[0xD8, 1]), 3000, |file| Pcx::decode(file).is_ok());
}

#[test]
fn a_texture_needs_only_its_first_level() {
    let sizes = words(&[16, 8, 100, 228, 260, 268]);
    let levels = [vec![0; 128], vec![1; 32], vec![2; 8], vec![3; 2]].concat();
    let file = [padded("e1u1/a", 32), sizes, padded("e1u1/b", 32), words(&[1, 32, 300]), levels].concat();
    let wal = Wal::parse(&file).unwrap();
    assert_eq!((wal.next, wal.contents, wal.value, wal.mips[3]), (&b"e1u1/b"[..], Contents::WATER, 300, &[3, 3][..]));
    let short = Wal::parse(&file[..262]).unwrap();
    assert_eq!((short.mips.map(<[u8]>::len), short.warnings().count()), ([128, 32, 0, 0], 2));
    assert!(Wal::parse(&file[..200]).is_err());
    survives_damage(&file, 500, |file| Wal::parse(file).is_ok());
}
