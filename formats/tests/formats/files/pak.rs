use quake_formats::pak::{self, Directory, Layout, Pak};

use super::{field, message, patched};

pub fn archive(files: &[(&str, &str)]) -> Vec<u8> {
    let (mut contents, mut directory) = (Vec::new(), Vec::new());
    for (name, text) in files {
        directory.extend(bytes![field(name, 56), 12 + contents.len() as i32, text.len() as i32]);
        contents.extend(text.bytes());
    }
    bytes!["PACK", 12 + contents.len() as i32, directory.len() as i32, contents, directory]
}

fn read(files: &[(&str, &str)], name: &str) -> Option<String> {
    let bytes = archive(files);
    let pak = Pak::parse(&bytes).unwrap();
    Some(String::from_utf8(pak.read(pak.directory().find(name)?).unwrap().into()).unwrap())
}

#[test]
fn an_exact_name_wins_and_then_the_first_in_any_case() {
    let files = [("Sound.WAV", "mixed"), ("sound.wav", "lower")];
    assert_eq!(read(&files, "sound.wav").unwrap(), "lower");
    assert_eq!(read(&files, "SOUND.WAV").unwrap(), "mixed");
    assert_eq!(read(&[files[1], files[0]], "SOUND.WAV").unwrap(), "lower");
    assert_eq!(read(&files, "sound"), None);
}

#[test]
fn separators_and_dots_do_not_matter() {
    for stored in [r"maps\e1m1.bsp", "./maps//e1m1.bsp", "progs/../maps/e1m1.bsp", "/maps/e1m1.bsp"] {
        assert_eq!(read(&[(stored, "map")], "maps/e1m1.bsp").unwrap(), "map", "{stored}");
        assert_eq!(read(&[("maps/e1m1.bsp", "map")], stored).unwrap(), "map", "{stored}");
    }
    assert_eq!(read(&[("../x", "outside")], "x"), None);
}

#[test]
fn the_first_of_two_equal_names_wins() {
    let files = [("b", "other"), ("a", "first"), ("a", "second")];
    assert_eq!(read(&files, "a").unwrap(), "first");
    assert_eq!(Pak::parse(&archive(&files)).unwrap().directory().warnings().count(), 1);
}

#[test]
fn a_name_can_fill_its_field() {
    let name = "n".repeat(56);
    assert_eq!(read(&[(&name, "full")], &name).unwrap(), "full");
}

#[test]
fn empty_and_ragged_directories_only_warn() {
    let empty = archive(&[]);
    assert_eq!(Pak::parse(&empty).unwrap().directory().warnings().count(), 1);
    let ragged = patched(&bytes![archive(&[("a", "x")]), "odd"], 8, &bytes![67]);
    let pak = Pak::parse(&ragged).unwrap();
    assert_eq!((pak.directory().entries().len(), pak.directory().warnings().count()), (1, 1));
}

#[test]
fn there_can_be_more_files_than_engines_allow() {
    let names: Vec<_> = (0..5000).map(|number| number.to_string()).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), name.as_str())).collect();
    assert_eq!(read(&files, "4999").unwrap(), "4999");
    let too_many = Directory::locate(&bytes!["PACK", 12, 64 * (1 << 20) + 64], 1 << 30);
    assert_eq!(message(too_many), "PAK directory: the number of files is 1048577, over the limit of 1048576");
}

#[test]
fn an_entry_outside_the_archive_spoils_only_itself() {
    let bytes = patched(&archive(&[("a", "x"), ("b", "y")]), 14 + 60, &bytes![999]);
    let pak = Pak::parse(&bytes).unwrap();
    let read = |name| pak.read(pak.directory().find(name).unwrap());
    assert_eq!(message(read("a")), "PAK entry 0: cut short: needs 1011 bytes, but there are 142");
    assert_eq!(read("b").unwrap(), b"y");
}

#[test]
fn the_header_and_directory_are_enough() {
    let length = (3 << 30) + 64;
    assert_eq!(Directory::locate(&bytes!["PACK", 3 << 30, 64], length).unwrap(), 3 << 30..length);
    let records = bytes![field("far", 56), 2 << 30, 5];
    let directory = Directory::parse(&records, length).unwrap();
    assert_eq!(directory.find("far").unwrap().place(length).unwrap(), 2 << 30..(2 << 30) + 5);
}

#[test]
fn the_writer_lays_files_out_in_order() {
    let files = [("maps/a.bsp", "odd"), ("empty", ""), ("b", "more")];
    assert_eq!(pak::write(&files).unwrap(), archive(&files));
    assert!(message(pak::write(&[("n".repeat(57), "")])).contains("longer than 56 bytes"));
    assert!(message(Layout::new([("big", 1 << 31)])).contains("over the limit of 2147483647"));
}
