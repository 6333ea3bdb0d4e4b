//! Quake II's files.

use quake_formats::quake2::{Cin, Md2, Pcx, Sp2, Wal};
use quake_sample::quake2::{Brush, Layout, compile, yard};

use crate::bytes::{floats, ints, name, ramp, shorts};

pub fn seeds() -> Vec<Vec<u8>> {
    let (model, sprite, wall, film) = (model(), sprite(), wall(), film());
    let pictures = [(8, 1), (8, 3), (1, 4), (4, 1)].map(picture);
    assert!(Md2::parse(&model).is_ok() && Sp2::parse(&sprite).is_ok() && Wal::parse(&wall).is_ok());
    assert!(Cin::parse(&film).is_ok() && Pcx::decode(&pictures[0]).is_ok());

    let slope = Brush::new([-96.0, -96.0, -64.0], [96.0, 96.0, 0.0], "stone").cut([0.0, -0.6, 0.8], -24.0);
    let pool = Brush { contents: 32, ..Brush::new([0.0, 0.0, -32.0], [64.0, 64.0, 32.0], "water") };
    let small = [vec![slope.clone(), pool], vec![slope]];
    let maps = [compile(&small, Layout::Ibsp), compile(&small, Layout::Qbsp), compile(&yard(), Layout::Ibsp)];
    maps.into_iter().flat_map(crate::with_controls).chain([model, sprite, wall, film]).chain(pictures).collect()
}

/// One triangle in one frame.
fn model() -> Vec<u8> {
    let strip_corner = |vertex| [floats(&[0.5, 0.5]), ints(&[vertex])].concat();
    let parts = [
        name("skin.pcx", 64),
        shorts(&[0, 0, 7, 0, 0, 7]),
        shorts(&[0, 1, 2, 0, 1, 2]),
        [floats(&[1.0; 6]), name("stand", 16), ramp(12)].concat(),
        [ints(&[3]), strip_corner(0), strip_corner(1), strip_corner(2), ints(&[0])].concat(),
    ];
    let offsets = [0, 1, 2, 3, 4, 5].map(|part| 68 + parts[..part].concat().len() as i32);
    [b"IDP2".to_vec(), ints(&[8, 8, 8, 52, 1, 3, 3, 1, 11, 1]), ints(&offsets), parts.concat()].concat()
}

fn sprite() -> Vec<u8> {
    [b"IDS2".to_vec(), ints(&[2, 1, 8, 8, 4, 4]), name("frame.pcx", 64)].concat()
}

fn wall() -> Vec<u8> {
    [name("wall", 32), ints(&[8, 8, 100, 164, 180, 184]), name("next", 32), ints(&[0; 3]), ramp(85)].concat()
}

/// Two rows of 8 bytes a plane, one a run and one not.
fn picture((bits, planes): (u8, u8)) -> Vec<u8> {
    let header =
        [vec![10, 5, 1, bits], shorts(&[0, 0, 7, 1, 72, 72]), ramp(49), vec![planes], shorts(&[8]), vec![0; 60]];
    [header.concat(), [0xC8, 200].repeat(planes.into()), ramp(8 * usize::from(planes)), vec![12], ramp(768)].concat()
}

/// Two 4x2 frames in which every colour is as likely, with two samples of sound each.
fn film() -> Vec<u8> {
    let frame = [ints(&[12, 8]), ramp(8), vec![128; 2]].concat();
    [
        ints(&[4, 2, 28, 1, 1]),
        vec![1; 256 * 256],
        ints(&[1]),
        ramp(768),
        frame.clone(),
        ints(&[0]),
        frame,
        ints(&[2, 0]),
    ]
    .concat()
}
