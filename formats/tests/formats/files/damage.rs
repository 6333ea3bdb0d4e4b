//! No damage makes a reader panic, and what still loads can be used and written back.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use quake_formats::dem::{Demo, Protocol};
use quake_formats::mdl::Mdl;
use quake_formats::pak::Pak;
use quake_formats::spr::Sprite;
use quake_formats::{doom, wad};

/// `bytes` with a few of them changed, and sometimes cut short.
fn damaged(bytes: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let value = prop_oneof![Just(0), Just(0x7f), Just(0x80), Just(0xff), any::<u8>()];
    let changes = prop::collection::vec((any::<Index>(), any::<bool>(), value), 0..6);
    (changes, prop::option::weighted(0.2, any::<Index>())).prop_map(move |(changes, cut)| {
        let mut bytes = bytes.clone();
        let length = bytes.len();
        for (place, in_directory, value) in changes {
            bytes[length - 1 - place.index(if in_directory { length.min(400) } else { length })] = value;
        }
        bytes.truncate(cut.map_or(length, |cut| cut.index(length)));
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn models(bytes in damaged(super::models::model(1))) {
        if let Ok(model) = Mdl::parse(&bytes) {
            let written = model.to_bytes().unwrap();
            prop_assert_eq!(Mdl::parse(&written).unwrap().to_bytes().unwrap(), &written[..]);
            for (pose, triangle) in model.poses().flat_map(|pose| model.triangles().iter().map(move |it| (pose, it))) {
                prop_assert!(triangle.indices().iter().all(|&vertex| vertex < pose.vertices.len()));
            }
        }
    }

    #[test]
    fn sprites(bytes in damaged(super::models::sprite(2, 0)), time: f32) {
        if let Ok(sprite) = Sprite::parse(&bytes) {
            prop_assert_eq!(Sprite::parse(&sprite.to_bytes()).unwrap().to_bytes(), sprite.to_bytes());
            prop_assert!(sprite.frames().iter().all(|frame| frame.index_at(time) < frame.members().len()));
        }
    }

    #[test]
    fn paks(bytes in damaged(super::pak::archive(&[("a/b", "one"), ("A\\c", "two")]))) {
        if let Ok(pak) = Pak::parse(&bytes) {
            for entry in pak.directory().entries() {
                prop_assert_eq!(pak.directory().find(entry.name).unwrap().name, entry.name);
                prop_assert!(pak.read(entry).is_ok() || !pak.directory().warnings().is_empty());
            }
        }
    }

    #[test]
    fn wads(bytes in damaged(super::pictures::half_life_wad())) {
        for wad in wad::Wad::parse(&bytes).iter() {
            for content in wad.lumps().flat_map(|lump| wad.content(lump)) {
                if let wad::Content::Picture(picture) = content {
                    prop_assert_eq!(picture.pixels().len() as u32, picture.width() * picture.height());
                }
            }
        }
    }

    #[test]
    fn doom_wads(bytes in damaged(super::doom::game())) {
        for wad in doom::Wad::parse(&bytes).iter() {
            for content in wad.lumps().iter().flat_map(|&lump| wad.content(lump)) {
                match content {
                    doom::Content::Patch(patch) => prop_assert_eq!(patch.to_image().width, patch.width()),
                    doom::Content::Map(map) => {
                        prop_assert!(map.sidedefs.iter().all(|side| usize::from(side.sector) < map.sectors.len()));
                    }
                    _ => {}
                }
            }
            for textures in doom::Textures::parse(&[wad]).iter() {
                for texture in textures.definitions() {
                    prop_assert_eq!(textures.compose(texture).is_ok(), textures.cost(texture).is_ok());
                }
            }
        }
    }

    #[test]
    fn demos(bytes in damaged(super::demos::demo())) {
        if let Ok(demo) = Demo::parse(&bytes) {
            prop_assert!(demo.messages().filter(Result::is_err).count() <= 1);
        }
    }

    #[test]
    fn any_message_survives_encoding(code in prop_oneof![0..57u8, 128..=255u8], body: [u8; 32], flags in 0..4u32) {
        let protocol = Protocol::Rmq(bitflags::Flags::from_bits_retain([0, 2, 8, 10][flags as usize]));
        let bytes = bytes![code, body];
        // A random time is sometimes not a number, and so not equal to itself.
        if let Some(message) = { protocol }.decode(&mut &bytes[..]).ok().filter(|_| code != 7) {
            let mut encoded = Vec::new();
            { protocol }.encode(&message, &mut encoded).unwrap();
            prop_assert_eq!({ protocol }.decode(&mut &encoded[..]).unwrap(), message);
        }
    }

    #[cfg(feature = "tga")]
    #[test]
    fn tgas(bytes in damaged(super::tga::compressed())) {
        if let Ok(tga) = quake_formats::tga::Tga::decode(&bytes) {
            prop_assert_eq!(tga.pixels.len() as u32, tga.width * tga.height);
        }
    }
}
