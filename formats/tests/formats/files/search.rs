use std::fs;
use std::path::Path;

use quake_formats::search::{SearchPath, game_folder_around};
use tempfile::TempDir;

use super::pak::archive;

fn install(files: &[(&str, Vec<u8>)]) -> TempDir {
    let root = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    root
}

fn games(root: &TempDir, names: &[&str]) -> SearchPath {
    SearchPath::for_games(names.iter().map(|name| root.path().join(name))).unwrap()
}

fn read(path: &SearchPath, name: &str) -> Option<String> {
    path.read(name).unwrap().map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn later_archives_hide_earlier_ones_and_loose_files() {
    let root = install(&[
        ("id1/PAK0.PAK", archive(&[("a", "0"), ("b", "0"), ("c", "0")])),
        ("id1/pak2.pak", archive(&[("a", "2"), ("b", "2")])),
        ("id1/pak10.pak", archive(&[("a", "10")])),
        ("id1/zzz.pak", archive(&[("a", "zzz"), ("d", "zzz"), ("e", "zzz")])),
        ("id1/._pak0.pak", "not an archive".into()),
        ("id1/c", "loose".into()),
        ("id1/d", "loose".into()),
    ]);
    let path = games(&root, &["id1"]);
    assert_eq!(["a", "b", "c", "d", "e"].map(|name| read(&path, name).unwrap()), ["10", "2", "0", "loose", "zzz"]);
}

#[test]
fn mods_lie_over_the_base_game_beside_them() {
    for base in ["ID1", "baseq2"] {
        let root = install(&[
            (&format!("{base}/pak0.pak"), archive(&[("a", "base"), ("b", "base"), ("c", "base")])),
            ("rogue/pak0.pak", archive(&[("a", "rogue"), ("b", "rogue")])),
            ("mod/a", "mod".into()),
        ]);
        let path = games(&root, &["rogue", "mod"]);
        assert_eq!(["a", "b", "c"].map(|name| read(&path, name).unwrap()), ["mod", "rogue", "base"]);
        assert_eq!(read(&games(&root, &[""]), "a").unwrap(), "base");
    }
}

#[test]
fn loose_files_are_found_in_any_spelling_but_not_outside() {
    let root =
        install(&[("id1/Maps/E1M1.BSP", "one".into()), ("id1/maps/e1m2.bsp", "two".into()), ("x", "out".into())]);
    let path = games(&root, &["id1"]);
    assert_eq!(read(&path, "maps/e1m1.bsp").unwrap(), "one");
    assert_eq!(read(&path, r"Maps\E1M2.BSP").unwrap(), "two");
    for name in ["../x", "maps/../../x", root.path().join("x").to_str().unwrap(), "maps", ""] {
        assert_eq!(read(&path, name), None, "{name}");
    }
}

#[test]
fn a_companion_from_beneath_the_map_is_ignored() {
    let root = install(&[
        ("id1/pak0.pak", archive(&[("a.bsp", ""), ("a.lit", ""), ("b.bsp", "")])),
        ("mod/a.bsp", Vec::new()),
        ("mod/b.lit", Vec::new()),
    ]);
    let path = games(&root, &["mod"]);
    assert!(path.find_companion(&path.find("a.bsp").unwrap(), "a.lit").is_none());
    assert!(path.find_companion(&path.find("b.bsp").unwrap(), "b.lit").is_some());
}

#[test]
fn a_damaged_archive_is_named() {
    let root = install(&[("id1/pak0.pak", "PACK".into())]);
    let error = SearchPath::for_games([root.path().join("id1")]).unwrap_err().to_string();
    assert!(error.ends_with("pak0.pak: PAK header: cut short: needs 12 bytes, but there are 4"), "{error}");
}

#[test]
fn the_game_is_found_around_a_file() {
    let root = install(&[("a/MAPS/deep/x.bsp", Vec::new()), ("b/pak0.pak", Vec::new()), ("b/wads/x.wad", Vec::new())]);
    let around = |name: &str| game_folder_around(&root.path().join(name)).unwrap();
    assert_eq!(around("a/MAPS/deep/x.bsp").strip_prefix(&root).unwrap(), Path::new("a"));
    assert_eq!(around("b/wads/x.wad").strip_prefix(&root).unwrap(), Path::new("b"));
}
