use std::fs::File;
use std::io::{Seek, SeekFrom, Write};

use quake_formats::bsp::{Bsp, Lump};
use quake_formats::lmp::Picture;
use serde_json::Value;

use crate::workspace::Workspace;

fn info(here: &Workspace, arguments: &str) -> Value {
    serde_json::from_str(&here.ok(&format!("info --json {arguments}"))).unwrap()
}

#[test]
fn a_map_is_found_however_it_is_named() {
    let here = Workspace::new();
    here.write("mod/readme.txt", "");
    let faces = Bsp::parse(quake_sample::MAP).unwrap().faces().len();
    for name in
        ["sample --game id1", r"Maps\SAMPLE.BSP --game id1", "sample.bsp --game mod", "id1/maps/sample.bsp", "sample"]
    {
        assert_eq!(info(&here, name)["faces"], faces, "{name}");
    }
    assert!(here.fails("info e1m1 --game id1").contains("there is no file e1m1"));
}

#[test]
fn content_decides_the_format_where_it_can() {
    let here = Workspace::new();
    let narrow = Picture::new(29, 9, &[0; 29 * 9]).unwrap().to_bytes();
    for (name, bytes, format) in [
        ("model.bsp", quake_sample::MODEL, "MDL"),
        ("sprite", quake_sample::SPRITE, "SPR"),
        ("sound", quake_sample::JUMP_SOUND, "WAV"),
        ("light", quake_sample::LIT, "LIT"),
        ("map.bak", quake_sample::MAP, "BSP29"),
        ("demo", b"-1\n\x01\0\0\0twelve bytes\x01", "DEM"),
        ("SKY.TGA", quake_sample::SKY_UP, "TGA"),
        ("starts-like-a-map.lmp", &narrow, "LMP"),
    ] {
        here.write(name, bytes);
        assert_eq!(info(&here, name)["format"], format);
    }
}

#[test]
fn a_huge_pak_is_not_read() {
    let here = Workspace::new();
    let size = 1u32 << 31;
    let mut file = File::create(here.path("huge.pak")).unwrap();
    file.write_all([*b"PACK", (12 + size).to_le_bytes(), 64u32.to_le_bytes()].as_flattened()).unwrap();
    file.seek(SeekFrom::Current(size.into())).unwrap();
    file.write_all(&[&[b'n'; 56][..], &12u32.to_le_bytes(), &size.to_le_bytes()].concat()).unwrap();
    assert_eq!(info(&here, "huge.pak")["content_bytes"], size);
    assert!(here.ok("check huge.pak").contains("1 skipped"));
}

#[test]
fn check_counts_skips_warns_and_fails() {
    let here = Workspace::new();
    here.write("id1/readme.txt", "1\nline");
    let clean = here.ok("check --strict id1");
    assert!(
        clean.contains("3  MDL\n") && clean.contains("readme.txt\n") && clean.ends_with("0 unusable, 1 skipped\n"),
        "{clean}"
    );

    here.write("id1/maps/old.bsp", quake_sample::MAP);
    here.write("id1/maps/OLD.LIT", &quake_sample::LIT[..11]);
    assert!(here.ok("check id1").contains("1 with warnings"));
    here.fails("check --strict id1");

    here.write("id1/progs/cut.mdl", &quake_sample::MODEL[..100]);
    assert!(here.fails("check id1").contains("cut.mdl: MDL skin 0: cut short"));
    assert!(here.fails("check absent").contains("error: absent"));
}

#[test]
fn entities_are_printed_and_replaced() {
    let here = Workspace::new();
    let original = Bsp::parse(quake_sample::MAP).unwrap();
    assert_eq!(here.ok("entities sample --game id1").as_bytes(), original.entity_text());

    here.write("my.bsp", quake_sample::MAP);
    here.write("new.ent", "\u{feff}// mine\r\n{\r\n\t\"classname\" \"worldspawn\"\r\n}");
    here.ok("entities my.bsp --replace new.ent -o my.bsp");
    assert_eq!(here.ok("entities my.bsp"), "{\n\"classname\" \"worldspawn\"\n}\n");
    let replaced = here.read("my.bsp");
    assert!(Bsp::parse(&replaced).unwrap().lump(Lump::Lighting) == original.lighting());

    here.write("bad.ent", "{\n\"key\"\n}");
    assert!(here.fails("entities my.bsp --replace bad.ent -o my.bsp").contains("line"));
    here.fails("entities my.bsp -o my.bsp");
    assert!(here.read("my.bsp") == replaced);
}
