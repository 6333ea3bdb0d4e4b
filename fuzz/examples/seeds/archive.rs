//! Archives, pictures and demos.

use quake_formats::dem::{self, Message, Protocol, ProtocolFlags, ServerInfo};
use quake_formats::wad::{self, LumpType};
use quake_formats::{doom, pak};
use quake_math::Vec3;

use crate::bytes::{ints, name, own_palette, ramp, shorts, texture};

pub fn seeds() -> Vec<Vec<u8>> {
    let picture = [ints(&[4, 2]), ramp(8)].concat();
    let quake = [("wall", LumpType::TEXTURE, texture("wall", 16, 16)), ("pic", LumpType::PICTURE, picture.clone())];
    let half_life = [
        ("wall", LumpType::HALF_LIFE_TEXTURE, [texture("{wall", 8, 8), own_palette()].concat()),
        ("pic", LumpType::PICTURE, [picture.clone(), own_palette()].concat()),
    ];
    let font = [ints(&[256, 1, 1, 1]), shorts(&[0, 1].repeat(256)), ramp(256), own_palette()].concat();
    let mut seeds = vec![
        pak::write(&[("maps/a.bsp", ramp(9)), ("gfx/B.lmp", ramp(2)), ("empty", vec![])]).unwrap(),
        wad::write(wad::Version::Wad2, &quake).unwrap(),
        wad::write(wad::Version::Wad2, &[("palette", LumpType::PALETTE, ramp(768))]).unwrap(),
        wad::write(wad::Version::Wad2, &[("conchars", LumpType::TEXTURE, ramp(128 * 128))]).unwrap(),
        wad::write(wad::Version::Wad3, &half_life).unwrap(),
        wad::write(wad::Version::Wad3, &[("font", LumpType::FONT, font)]).unwrap(),
        picture,
        doom_art(),
        doom_map(),
    ];
    seeds.extend([(1, 8), (2, 24), (3, 8), (9, 8), (10, 32), (10, 16)].map(|(kind, bits)| tga(kind, bits)));
    let precise = Protocol::Rmq(ProtocolFlags::from_bits_truncate(0x82));
    seeds.extend([Protocol::NetQuake, Protocol::FitzQuake, precise].map(demo));
    seeds
}

fn doom_art() -> Vec<u8> {
    let patch = [shorts(&[2, 4, 0, 0]), ints(&[16, 16]), vec![1, 2, 0, 7, 8, 0, 255]].concat();
    let wall = [ints(&[1, 8]), name("WALL", 8), shorts(&[0, 0, 4, 4, 0, 0, 1]), shorts(&[1, -1, 0, 0, 0])].concat();
    let lumps = [
        ("PLAYPAL", ramp(768)),
        ("COLORMAP", ramp(256)),
        ("TEXTURE1", wall),
        ("PNAMES", [ints(&[1]), name("PATCH", 8)].concat()),
        ("DSPISTOL", [shorts(&[3, 11_025]), ints(&[40]), ramp(40)].concat()),
        ("P_START", vec![]),
        ("PATCH", patch),
        ("P_END", vec![]),
        ("F_START", vec![]),
        ("FLAT", ramp(64)),
        ("F_END", vec![]),
    ];
    doom::write(doom::WadKind::Game, &lumps).unwrap()
}

fn doom_map() -> Vec<u8> {
    let lumps = [
        ("E1M1", vec![]),
        ("THINGS", shorts(&[0, 0, 90, 1, 7])),
        ("LINEDEFS", shorts(&[0, 1, 1, 0, 0, 0, -1])),
        ("SIDEDEFS", [shorts(&[0, 0]), name("-", 24), shorts(&[0])].concat()),
        ("VERTEXES", shorts(&[0, 0, 64, 0])),
        ("SEGS", shorts(&[0, 1, 0, 0, 0, 0])),
        ("SSECTORS", shorts(&[1, 0, 1, 0])),
        ("NODES", [shorts(&[0; 12]), shorts(&[0x8000, 0x8001])].concat()),
        ("SECTORS", [shorts(&[0, 128]), name("FLAT", 16), shorts(&[160, 0, 0])].concat()),
        ("REJECT", vec![0]),
        ("BLOCKMAP", shorts(&[0, 0, 1, 1, 5, 0, 0, -1])),
    ];
    doom::write(doom::WadKind::Patch, &lumps).unwrap()
}

/// A 2x2 picture. Kinds from 9 up are run-length encoded, and kinds 1 and 9 have a colour map.
fn tga(kind: u8, bits: u8) -> Vec<u8> {
    let (pixel, mapped) = (vec![1; usize::from(bits / 8)], u8::from(kind % 8 == 1));
    let pixels = if kind >= 9 { [&[0x82][..], &pixel, &[0], &pixel].concat() } else { pixel.repeat(4) };
    let color_map = [shorts(&[0, (2 * mapped).into()]), vec![24 * mapped]].concat();
    [vec![0, mapped, kind], color_map, shorts(&[0, 0, 2, 2]), vec![bits, 0], ramp((6 * mapped).into()), pixels].concat()
}

fn demo(protocol: Protocol) -> Vec<u8> {
    let (models, sounds) = (vec![&b"maps/a.bsp"[..]], vec![&b"a.wav"[..]]);
    let server = ServerInfo { protocol, max_clients: 1, game_type: 0, title: b"seed", models, sounds };
    let mut writer = dem::Writer::new(-1);
    writer.block(Vec3::ZERO, &[Message::ServerInfo(server), Message::SignOn(1)]).unwrap();
    let frame = [Message::Time(1.0), Message::ClientData(Default::default()), Message::Update(Default::default())];
    writer.block(Vec3::ZERO, &frame).unwrap();
    writer.block(Vec3::ZERO, &[Message::Print(&[1; 64])]).unwrap();
    writer.into_bytes()
}
