use quake_formats::doom::{self, WadKind};
use quake_formats::pak;
use quake_formats::wad::{self, LumpType, Version};

use crate::workspace::Workspace;

#[test]
fn a_pak_survives_extracting_and_packing() {
    let here = Workspace::new();
    here.ok("pak extract id1/PAK0.PAK -o loose");
    here.ok("pak create loose -o loose/again.pak");
    here.ok("pak create loose -o loose/again.pak");
    let mut files = quake_sample::FILES.to_vec();
    files.sort();
    assert!(here.read("loose/again.pak") == pak::write(&files).unwrap());
    assert!(here.ok("pak list loose/again.pak").contains("768  gfx/palette.lmp\n"));
}

#[test]
fn extracting_stays_inside_its_folder() {
    let here = Workspace::new();
    let files = [("../up", "x"), (r"a\..\..\up", "x"), ("/root", "kept"), ("twice", "first"), ("twice", "second")];
    here.write("odd.pak", pak::write(&files).unwrap());
    assert!(here.fails("pak extract odd.pak -o out").contains("skipped ../up: the name leads out of the folder"));
    assert!(!here.path("up").exists());
    assert_eq!([here.read("out/root"), here.read("out/twice")], [&b"kept"[..], b"first"]);
}

#[cfg(unix)]
#[test]
fn extracting_follows_no_link() {
    let here = Workspace::new();
    here.write("links.pak", pak::write(&[("folder/new", "x"), ("file", "new")]).unwrap());
    here.write("elsewhere/file", "old");
    here.write("out/other", "");
    std::os::unix::fs::symlink(here.path("elsewhere"), here.path("out/folder")).unwrap();
    std::os::unix::fs::symlink(here.path("elsewhere/file"), here.path("out/file")).unwrap();
    here.fails("pak extract links.pak -o out");
    assert!(!here.path("elsewhere/new").exists());
    assert_eq!([here.read("elsewhere/file"), here.read("out/file")], [b"old", b"new"]);
}

#[test]
fn a_failure_leaves_the_old_file() {
    let here = Workspace::new();
    here.write(&format!("loose/{}", "n".repeat(56)), "");
    here.write("old.pak", "old");
    assert!(here.fails("pak create loose -o old.pak").contains("longer than 55 bytes"));
    assert_eq!(here.read("old.pak"), b"old");
}

#[test]
fn names_cannot_steer_the_terminal() {
    let here = Workspace::new();
    here.write("loud.pak", pak::write(&[(&b"\x1b[2J\x9b\n.mdl"[..], "x")]).unwrap());
    for text in [here.ok("pak list loud.pak"), here.fails("check loud.pak")] {
        assert!(text.contains(r"\u{1b}[2J") && !text.contains('\x1b'), "{text}");
    }
}

#[test]
fn every_kind_of_wad_survives_extracting_and_packing() {
    let here = Workspace::new();
    let lumps = [
        ("z*", LumpType::TEXTURE, "1"),
        ("../a~2", LumpType(9), "22"),
        ("Z*", LumpType::TEXTURE, ""),
        ("", LumpType::NONE, "4"),
    ];
    let doom = doom::write(WadKind::Patch, &[("THINGS", "1"), (r"VILE\1", ""), ("THINGS", "2")]);
    for (index, bytes) in
        [wad::write(Version::Wad2, &lumps), wad::write(Version::Wad3, &lumps), doom].into_iter().enumerate()
    {
        here.write("in.wad", bytes.unwrap());
        here.ok(&format!("wad extract in.wad -o {index}"));
        here.ok(&format!("wad create {index} -o out.wad"));
        assert_eq!(here.read("out.wad"), here.read("in.wad"));
    }
    assert!(here.ok("wad list in.wad").contains("0  lmp    VILE\\1\n"));
}
