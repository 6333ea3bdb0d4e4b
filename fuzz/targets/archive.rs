//! Archives, pictures and demos. Every parser sees every input; all but one usually stop at the signature.
#![no_main]

use std::hint::black_box;

use quake_formats::dem::{self, Demo};
use quake_formats::lmp::Lmp;
use quake_formats::pak::{self, Pak};
use quake_formats::texture::MIP_LEVELS;
use quake_formats::tga::Tga;
use quake_formats::{Result, doom, file_name, wad};

/// Lumps can share their bytes, so reading all of them is the caller's to bound.
const LUMPS: usize = 32;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for result in [pak(bytes), wad(bytes), doom(bytes), demo(bytes), tga(bytes)] {
        black_box(result.map_err(|error| error.to_string())).ok();
    }
    for name in ["gfx/palette.lmp", "gfx/colormap.lmp", "gfx/conchars.lmp", "gfx/pause.lmp"] {
        if let Ok(Lmp::Picture(picture) | Lmp::ConsoleFont(picture)) = Lmp::parse(name.as_bytes(), bytes) {
            assert_eq!(picture.pixels().len(), picture.width() as usize * picture.height() as usize);
        }
    }
});

fn pak(bytes: &[u8]) -> Result<()> {
    let pak = Pak::parse(bytes)?;
    let mut files = Vec::new();
    for entry in pak.directory().entries().take(LUMPS) {
        black_box(pak.directory().find(entry.name));
        for component in file_name::components(entry.name).unwrap_or_default() {
            assert!(!matches!(component, b"" | b"." | b"..") && !component.iter().any(|byte| b"/\\".contains(byte)));
        }
        files.extend(pak.read(entry).map(|contents| (entry.name, contents)));
    }
    let written = pak::write(&files)?;
    let again = Pak::parse(&written).unwrap();
    let contents = again.directory().entries().map(|entry| again.read(entry).unwrap());
    assert!(contents.eq(files.iter().map(|file| file.1)));
    Ok(())
}

fn wad(bytes: &[u8]) -> Result<()> {
    let wad = wad::Wad::parse(bytes)?;
    for lump in wad.lumps().take(LUMPS) {
        assert!(wad.find(lump.name).is_some());
        match wad.content(lump) {
            Ok(wad::Content::Texture(texture)) => {
                black_box((texture.as_bytes(), texture.palette()));
                for (level, mip) in (0..MIP_LEVELS).filter_map(|level| Some((level, texture.mip(level)?))) {
                    assert_eq!(mip.len() as u32, (texture.width() >> level) * (texture.height() >> level));
                }
            }
            Ok(wad::Content::Picture(picture)) => drop(black_box(picture.to_bytes())),
            other => drop(black_box(other)),
        }
    }
    Ok(())
}

fn doom(bytes: &[u8]) -> Result<()> {
    let wad = doom::Wad::parse(bytes)?;
    black_box(wad.palette());
    for &lump in wad.lumps().iter().take(LUMPS) {
        match wad.content(lump) {
            Ok(doom::Content::Patch(patch)) => drop(black_box(patch.to_image())),
            Ok(doom::Content::Sound(sound)) => _ = black_box(sound.played()),
            Ok(doom::Content::Map(map)) => _ = black_box((map.is_rejected(0, 1), map.is_rejected(!0, !0))),
            other => drop(black_box(other)),
        }
    }
    let textures = doom::Textures::parse(&[&wad])?;
    textures.definitions().iter().take(LUMPS).try_for_each(|texture| textures.compose(texture).map(drop))
}

fn demo(bytes: &[u8]) -> Result<()> {
    let demo = Demo::parse(bytes)?;
    let mut writer = dem::Writer::new(demo.track());
    let mut count = 0;
    for event in demo.messages() {
        let event = event?;
        writer.block(event.view_angles, &[event.message])?;
        count += 1;
    }
    assert_eq!(Demo::parse(&writer.into_bytes()).unwrap().messages().map(Result::unwrap).count(), count);
    Ok(())
}

fn tga(bytes: &[u8]) -> Result<()> {
    let picture = Tga::decode(bytes)?;
    assert_eq!(picture.pixels.len(), picture.width as usize * picture.height as usize);
    Ok(())
}
