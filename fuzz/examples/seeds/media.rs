//! Models, sprites and sounds.

use quake_formats::mdl::Mdl;
use quake_formats::spr::Sprite;
use quake_formats::wav::Wav;

use crate::bytes::{floats, ints, name, ramp, shorts};

pub fn seeds() -> Vec<Vec<u8>> {
    let sprites = [1, 2, 32].map(sprite);
    let sounds = [(1, 1, 8), (1, 2, 16), (1, 1, 24), (3, 1, 32), (0xFFFE, 2, 16)].map(sound);
    [model()].into_iter().chain(sprites).chain(sounds).flat_map(crate::with_controls).collect()
}

/// A tetrahedron with a single skin and frame, and a group of each.
fn model() -> Vec<u8> {
    let bounds = [0, 0, 0, 0, 255, 255, 255, 0].to_vec();
    let vertices = vec![0, 0, 0, 1, 255, 0, 0, 2, 0, 255, 0, 3, 0, 0, 255, 4];
    let pose = [bounds.clone(), name("pose", 16), vertices].concat();
    let file = [
        b"IDPO".to_vec(),
        ints(&[6]),
        floats(&[0.2, 0.2, 0.2, -16.0, -16.0, -16.0, 40.0, 0.0, 0.0, 0.0]),
        ints(&[2, 8, 4, 4, 4, 2, 0, 0]),
        floats(&[1.0]),
        [ints(&[0]), ramp(32), ints(&[1, 2]), floats(&[0.1, 0.2]), ramp(64)].concat(),
        ints(&[0, 0, 0, 32, 3, 0, 0, 0, 3, 32, 3, 3]),
        ints(&[1, 0, 1, 2, 0, 0, 3, 1, 1, 0, 2, 3, 0, 1, 3, 2]),
        [ints(&[0]), pose.clone(), ints(&[1, 2]), bounds, floats(&[0.1, 0.2]), pose.repeat(2)].concat(),
    ]
    .concat();
    Mdl::parse(&file).unwrap();
    file
}

/// A single frame and a group.
fn sprite(version: i32) -> Vec<u8> {
    let picture = [ints(&[-2, 2, 4, 4]), ramp(if version == 32 { 64 } else { 16 })].concat();
    let only_half_life = |bytes| if version == 2 { bytes } else { vec![] };
    let file = [
        b"IDSP".to_vec(),
        ints(&[version, 2]),
        only_half_life(ints(&[1])),
        [floats(&[3.0]), ints(&[4, 4, 2, 0, 0])].concat(),
        only_half_life([shorts(&[256]), ramp(768)].concat()),
        [ints(&[0]), picture.clone(), ints(&[1, 2]), floats(&[0.1, 0.2]), picture.repeat(2)].concat(),
    ]
    .concat();
    Sprite::parse(&file).unwrap();
    file
}

/// A sound with a loop, marked in both of the ways that editors do.
fn sound((format, channels, bits): (i32, i32, i32)) -> Vec<u8> {
    let chunk = |id: &str, body: Vec<u8>| [id.into(), ints(&[body.len() as i32]), body].concat();
    let frame = channels * bits / 8;
    let pcm_guid = [ints(&[1, 0x10_0000]), vec![0x80, 0, 0, 0xAA, 0, 0x38, 0x9B, 0x71]].concat();
    let extension = if format == 0xFFFE { [shorts(&[22, bits]), ints(&[3]), pcm_guid].concat() } else { vec![] };
    let chunks = [
        b"WAVE".to_vec(),
        chunk(
            "fmt ",
            [shorts(&[format, channels]), ints(&[11_025, 11_025 * frame]), shorts(&[frame, bits]), extension].concat(),
        ),
        chunk("data", ramp(48 * frame as usize)),
        chunk("cue ", [ints(&[1, 1, 0]), b"data".to_vec(), ints(&[0, 0, 8])].concat()),
        chunk("LIST", [b"adtl".to_vec(), chunk("ltxt", [ints(&[1, 16]), name("mark", 12)].concat())].concat()),
        chunk("smpl", ints(&[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 4, 20, 0, 0])),
    ];
    let file = chunk("RIFF", chunks.concat());
    Wav::parse(&file).unwrap();
    file
}
