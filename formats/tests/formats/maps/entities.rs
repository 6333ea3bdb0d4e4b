//! Entity text.

use quake_formats::bsp::{Bsp, Lump};
use quake_formats::entities::{Entities, Entity};
use quake_math::Vec3;

use super::fixture::{Map, ints};

fn entity(text: &[u8]) -> Entity<'_> {
    Entities::parse(text).unwrap().remove(0)
}

#[test]
fn quirk_the_lump_can_lack_its_nul_or_run_past_the_file() {
    let mut bytes = Map::with(Lump::Entities, br#"{"a" "b"}"#.to_vec()).bytes();
    for (length, warnings) in [(9, 0), (5000, 1)] {
        bytes[8..12].copy_from_slice(&ints(&[length]));
        let bsp = Bsp::parse(&bytes).unwrap();
        assert_eq!((bsp.entities().unwrap()[0].get("a"), bsp.warnings().count()), (Some(&b"b"[..]), warnings));
    }
    assert_eq!(Entities::parse(b"{}\0{ junk").unwrap().len(), 1);
}

#[test]
fn quirk_text_is_bytes() {
    assert_eq!(entity(b"{\"message\" \"\xD4\xE8\xE5\"}").get("message").unwrap(), b"\xD4\xE8\xE5");
}

#[test]
fn quirk_values_hold_braces_and_newlines_and_no_escaped_quote() {
    let entity = entity(b"{\"a\" \"}{\n// x\" \"wad\" \"c:\\new\\\" \"b\" \"{\"}");
    assert_eq!(["a", "wad", "b"].map(|key| entity.get(key).unwrap()), [&b"}{\n// x"[..], br"c:\new\", b"{"]);
}

#[test]
fn quirk_backslashes_change_only_in_game_strings() {
    let entity = entity(br#"{"message" "a\nb\\c\qd\" "wad" "gfx\new.wad; c:\id1\b.wad;"}"#);
    assert_eq!(*entity.text("message").unwrap(), *b"a\nb\\c\\d\\");
    assert_eq!(entity.wads().collect::<Vec<_>>(), [&br"gfx\new.wad"[..], br"c:\id1\b.wad"]);
}

#[test]
fn quirk_comments_and_bare_words_are_accepted() {
    let loose = Entities::parse(b"// {\n{ /* \"x\" } */ classname light // y\n style 2}").unwrap();
    assert_eq!(loose, Entities::parse(br#"{"classname" "light" "style" "2"}"#).unwrap());
}

#[test]
fn quirk_keys_are_trimmed_renamed_and_hidden() {
    let entity = entity(br#"{"wait  " "1" "angles" "1 2 3" "angle" "90" "light" "200" "_color" "1 0 0" "wait" "2"}"#);
    assert_eq!((entity.number("wait"), entity.angles()), (Some(2.0), Vec3::new(0.0, 90.0, 0.0)));
    let fields =
        entity.game_fields().map(|field| format!("{}={}", field.key.escape_ascii(), field.value.escape_ascii()));
    assert_eq!(fields.collect::<Vec<_>>(), ["wait=1", "angles=1 2 3", "angles=0 90 0", "light_lev=200", "wait=2"]);
}

#[test]
fn quirk_values_can_be_long_and_vectors_short() {
    let text = format!(r#"{{"wad" "{}" "origin" "8 -1.5"}}"#, "textures.wad;".repeat(500));
    let entity = entity(text.as_bytes());
    assert_eq!((entity.wads().count(), entity.origin()), (500, Vec3::new(8.0, -1.5, 0.0)));
}

#[test]
fn numbers_are_read_as_c_reads_them() {
    let cases = [("1.5x", 1.5), (" +.5", 0.5), ("-2.", -2.0), ("1e2", 100.0), ("3e", 3.0), ("1,5", 1.0), ("x", 0.0)];
    for (text, expected) in cases {
        assert_eq!(entity(format!(r#"{{"n" "{text}"}}"#).as_bytes()).number("n"), Some(expected), "{text}");
    }
    let door = entity(br#"{"spawnflags" "16777217.9" "model" "*12"}"#);
    assert_eq!(
        (door.integer("spawnflags"), door.brush_model(), door.number("lip")),
        (Some(16_777_217), Some(12), None)
    );
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let clean = "// note\n{\n\"message\" \"two\nlines\"\n}\n{\n\"origin\" \"1 2 3\"\n}\n";
    let saved = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace("\" \"", "\"\t\""),
        format!("\u{FEFF}{clean}"),
        format!("{clean}\x1A"),
        clean.trim_end().to_owned(),
    ];
    for text in saved {
        assert_eq!(Entities::parse(text.as_bytes()), Entities::parse(clean.as_bytes()), "{text:?}");
    }
}

#[test]
fn errors_give_the_line() {
    for (text, expected) in [
        ("{\n}\n\x1B\u{7F}word", r#"3: expected { but found "\x7fword""#),
        ("{\n\"a\" \"b\"\n{", r#"3: expected a key or } but found "{""#),
        ("{}\n{\n\"a\" \"b\"\n", "2: the entity that opens here has no }"),
        ("{\n\"a\"\n}", r#"2: the key "a" has no value"#),
        ("{\n\"a\" \"b\n}", "2: a quote is not closed"),
        ("\n\n/* {}", "3: a comment has no */"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let error = Entities::parse(text.replace('\n', line_end).as_bytes()).unwrap_err();
            assert_eq!(error.to_string(), format!("entity text, line {expected}"));
        }
    }
    assert!(Entities::parse(b"\xFF\xFE{\0}\0").unwrap_err().to_string().contains("UTF-16"));
}

#[test]
fn edits_are_written() {
    let mut entities = Entities::parse(br#"{a 1 b 2 a 3 c 4}"#).unwrap();
    entities[0].set(b"a", b"5");
    entities[0].remove("c");
    assert_eq!(entities.to_text().unwrap(), b"{\n\"a\" \"5\"\n\"b\" \"2\"\n}\n");
    entities[0].set(b"say", b"\"hi\"");
    assert_eq!(entities.to_text().unwrap_err().to_string(), r#"entity 0: the field "say" holds a quote or a NUL"#);
}
