use std::io::Cursor;

use quake_formats::bsp::Bsp;
use quake_formats::doom::{self, WadKind};
use quake_formats::mdl::Mdl;
use serde_json::Value;

use crate::workspace::Workspace;

/// The colours of a PNG file's pixels.
fn pixels(png: Vec<u8>) -> Vec<u8> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

fn triangles(gltf: &Value) -> usize {
    let primitives = gltf["meshes"].as_array().unwrap().iter().flat_map(|mesh| mesh["primitives"].as_array().unwrap());
    let indices =
        |primitive: &Value| gltf["accessors"][primitive["indices"].as_u64().unwrap() as usize]["count"].as_u64();
    primitives.map(|primitive| indices(primitive).unwrap() as usize / 3).sum()
}

#[test]
fn a_picture_takes_the_palette_of_the_game_around_it() {
    let here = Workspace::new();
    let picture = [2, 0, 0, 0, 1, 0, 0, 0, 40, 255];
    let expected = [&quake_sample::PALETTE[120..123], &[255, 0, 0, 0, 0]].concat();
    here.write("mod/gfx/dot.lmp", picture);
    here.ok("convert mod/gfx/dot.lmp -o dot.png");
    assert_eq!(pixels(here.read("dot.png")), expected);

    here.write("far/away/gfx/dot.lmp", picture);
    assert!(here.fails("convert far/away/gfx/dot.lmp -o far.png").contains("--palette"));
    here.write("colors.pal", quake_sample::PALETTE);
    here.ok("convert far/away/gfx/dot.lmp --palette colors.pal -o far.png");
    assert_eq!(pixels(here.read("far.png")), expected);
}

#[test]
fn a_map_gives_its_textures_or_its_triangles() {
    let here = Workspace::new();
    let bsp = Bsp::parse(quake_sample::MAP).unwrap();
    here.ok("convert sample --game id1 -o textures");
    assert_eq!(here.path("textures").read_dir().unwrap().count(), bsp.textures().iter().flatten().count());
    assert!(here.fails("convert sample --game id1 -o one.png").contains("--item"));

    here.ok("convert sample --game id1 -o map.gltf");
    assert_eq!(
        triangles(&serde_json::from_slice(&here.read("map.gltf")).unwrap()),
        bsp.mesh().unwrap().triangles.len()
    );
}

#[test]
fn a_model_keeps_every_pose() {
    let here = Workspace::new();
    here.ok("convert progs/flame.mdl --game id1 -o model.glb");
    let glb = here.read("model.glb");
    let word = |index: usize| u32::from_le_bytes(glb.as_chunks().0[index]) as usize;
    assert_eq!((&glb[..4], word(2)), (&b"glTF"[..], glb.len()));
    let gltf: Value = serde_json::from_slice(&glb[20..][..word(3)]).unwrap();
    let model = Mdl::parse(quake_sample::TORCH).unwrap();
    assert_eq!(triangles(&gltf), model.triangles().len());
    assert_eq!(gltf["meshes"][0]["primitives"][0]["targets"].as_array().unwrap().len(), model.poses().count());
}

#[test]
fn a_doom_patch_wad_borrows_its_games_palette() {
    let here = Workspace::new();
    let sound = [3, 0, 0x11, 0x2b, 3, 0, 0, 0, 0, 128, 255];
    let lumps = [("DSBEEP", &sound[..]), ("F_START", &[]), ("FLOOR", &[1; 4096]), ("F_END", &[])];
    here.write("mod.wad", doom::write(WadKind::Patch, &lumps).unwrap());
    here.write("game.wad", doom::write(WadKind::Game, &[("PLAYPAL", [7; 768])]).unwrap());

    here.ok("convert mod.wad --item dsbeep -o beep.wav");
    let mut wav = hound::WavReader::open(here.path("beep.wav")).unwrap();
    assert_eq!(wav.spec().sample_rate, 11_025);
    assert_eq!(Vec::from_iter(wav.samples::<i8>().map(Result::unwrap)), [-128, 0, 127]);

    assert!(here.fails("convert mod.wad -o all").contains("--iwad"));
    here.ok("convert mod.wad --iwad game.wad -o all");
    assert_eq!(pixels(here.read("all/flats/FLOOR.png")), [7; 3 * 4096]);
}

#[test]
fn an_impossible_conversion_writes_nothing() {
    let here = Workspace::new();
    assert!(here.fails("convert sample --game id1 -o map.obj").contains("cannot write .obj"));
    assert!(here.fails("convert progs/s_light.spr --game id1 -o sprite.glb").contains("no geometry"));
    assert_eq!(here.path("").read_dir().unwrap().count(), 1);
}
