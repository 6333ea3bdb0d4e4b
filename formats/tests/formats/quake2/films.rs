use quake_formats::quake2::Cin;

use super::{survives_damage, words};

/// Three frames of 4 by 1, with 16-bit sound at 100 Hz.
///
/// After value 0, the values 0, 1 and 2 are equally likely, so their codes are 10, 11 and 0. After the others,
/// ten values have Fibonacci's counts: 9 is 0, and 0 is the nine bits 111111110.
fn film() -> Vec<u8> {
    let mut counts = vec![[0; 256]; 256];
    counts[0][..3].fill(1);
    counts[1..10].iter_mut().for_each(|counts| counts[..10].copy_from_slice(&[1, 1, 2, 3, 5, 8, 13, 21, 34, 55]));
    let frame = |start: Vec<u8>, bits: &str, samples: usize| {
        let code = bits.bytes().filter(|&bit| bit != b' ').rev().fold(0, |code, bit| code << 1 | i32::from(bit & 1));
        [start, words(&[8, 4, code]), vec![0; samples * 2]].concat()
    };
    let frames = [
        frame(words(&[0]), "10 10 10 11", 7),
        frame([words(&[1]), vec![5; 768]].concat(), "0 0 111111110 11", 7),
        frame(words(&[0]), "10 10 10 0", 7),
    ];
    [words(&[4, 1, 100, 2, 1]), counts.concat(), frames.concat(), words(&[2, 99])].concat()
}

fn pictures(film: &Cin) -> quake_formats::Result<Vec<Vec<u8>>> {
    let decoder = film.decoder();
    let decode = |frame| {
        let mut pixels = vec![0; film.area()];
        decoder.decode(frame, &mut pixels).map(|()| pixels)
    };
    film.frames().iter().map(decode).collect()
}

#[test]
fn pictures_are_decoded_and_palettes_last_until_the_next() {
    let file = film();
    let film = Cin::parse(&file).unwrap();
    assert_eq!(pictures(&film).unwrap(), [[0, 0, 0, 1], [2, 9, 0, 1], [0, 0, 0, 2]]);
    let colors = Vec::from_iter(film.frames().iter().map(|frame| frame.palette.map(|palette| palette.rgb(0))));
    assert_eq!(colors, [None, Some([5; 3]), Some([5; 3])]);
    assert!(film.warnings().is_empty());
}

#[test]
fn the_length_of_a_frames_sound_varies() {
    let frame = |samples: usize| [words(&[0, 5, 1]), vec![0; 1 + samples]].concat();
    let file = [words(&[1, 1, 11025, 1, 1]), vec![1; 1 << 16], frame(787), frame(788), frame(787)].concat();
    let film = Cin::parse(&file).unwrap();
    assert_eq!(Vec::from_iter(film.frames().iter().map(|frame| frame.sound.unwrap().frames())), [787, 788, 787]);
    assert!(film.warnings().is_empty());
}

#[test]
fn a_film_that_is_cut_short_keeps_its_whole_frames() {
    let file = film();
    let film = Cin::parse(&file[..file.len() - 10]).unwrap();
    assert_eq!((film.frames().len(), film.warnings().count()), (2, 1));
    survives_damage(&file, 300, |file| Cin::parse(file).is_ok_and(|film| pictures(&film).is_ok()));
}
