//! Textures that a map leaves to WADs.

use quake_formats::bsp::{Bsp, BspWriter};
use quake_formats::entities::Entities;
use quake_formats::texture::MipTexture;
use quake_formats::wad::{self, LumpType, Version, Wad, WadTextures};

fn sample_texture() -> MipTexture<'static> {
    Bsp::parse(quake_sample::MAP).unwrap().textures().iter().flatten().next().unwrap()
}

/// A map that names the sample texture in so many slots.
fn naming_map(slots: usize) -> Vec<u8> {
    let header = [&sample_texture().as_bytes()[..24], &[0; 16]].concat();
    let (bsp, named) = (Bsp::parse(quake_sample::MAP).unwrap(), vec![MipTexture::parse(&header).ok(); slots]);
    BspWriter::from(&bsp).set_textures(&named).unwrap().to_bytes().unwrap()
}

/// A WAD that has the sample texture in one colour, under its name in upper case.
fn wad_in(color: u8) -> Vec<u8> {
    let mut bytes = sample_texture().as_bytes().to_vec();
    bytes[40..].fill(color);
    wad::write(Version::Wad2, &[(sample_texture().name().to_ascii_uppercase(), LumpType::TEXTURE, bytes)]).unwrap()
}

fn complete(map: &[u8], wads: &[Vec<u8>]) -> quake_formats::Result<Vec<u8>> {
    let mut textures = WadTextures::default();
    wads.iter().for_each(|bytes| textures.add(&Wad::parse(bytes).unwrap()));
    textures.complete(&Bsp::parse(map).unwrap())
}

#[test]
fn files_are_sought_once_each_in_the_order_listed() {
    let entities = Entities::parse(br#"{"wad" "C:\maps\Zoo.WAD; /home/a.wad;zoo.wad"}"#).unwrap();
    let expected = ["zoo.wad", "wads/zoo.wad", "gfx/zoo.wad", "a.wad", "wads/a.wad", "gfx/a.wad"];
    assert_eq!(WadTextures::file_names(&entities[0]), expected.map(str::as_bytes));
}

#[test]
fn the_first_wad_with_a_name_fills_its_slot() {
    let map = naming_map(1);
    assert_eq!(Bsp::parse(&complete(&map, &[]).unwrap()).unwrap().textures().blank_count(), 1);

    let completed = complete(&map, &[wad_in(7), wad_in(9)]).unwrap();
    let textures = Bsp::parse(&completed).unwrap().textures();
    assert_eq!((textures.blank_count(), textures.get(0).unwrap().mip(0).unwrap()[0]), (0, 7));
}

#[test]
fn a_texture_that_is_named_in_thousands_of_slots_is_refused() {
    let error = complete(&naming_map(5000), &[wad_in(7)]).unwrap_err();
    assert!(error.to_string().contains("from WADs"), "{error}");
}
