//! What `shot` finds in the game, and where it puts it.

use quake_formats::bsp::{Bsp, BspWriter};
use quake_formats::texture::MipTexture;
use quake_formats::wad::{self, LumpType, Version};

use crate::shots::{SAMPLE, Shot};
use crate::workspace::Workspace;

/// The built-in level with only these entities after the world. The armillary sphere plays the soldier.
fn with_entities(entities: &str, options: &str) -> Shot {
    let here = Workspace::new();
    here.write("id1/maps/own.bsp", quake_sample::MAP);
    here.write("id1/maps/own.ent", format!(r#"{{ "classname" "worldspawn" }} {entities}"#));
    here.write("id1/progs/soldier.mdl", quake_sample::MODEL);
    here.shot(&format!("own --game id1 --size 160x90 {options}"))
}

#[test]
fn a_map_and_its_light_are_found_inside_a_pak() {
    let here = Workspace::new();
    let files = [("maps/e1m1.bsp", quake_sample::MAP), ("maps/e1m1.lit", quake_sample::LIT)];
    here.write("id1/pak1.pak", quake_formats::pak::write(&files).unwrap());
    let expected = here.shot(SAMPLE);
    assert!(here.shot("e1m1 --game id1 --size 160x90") == expected);
    assert!(here.shot("id1/maps/E1M1.bsp --size 160X90") == expected);

    here.write("id1/maps/grey.bsp", quake_sample::MAP);
    let grey = here.shot("id1/maps/grey.bsp --size 160x90");
    assert!(grey != expected && grey == here.shot(&format!("{SAMPLE} --no-colored-light")));
}

#[test]
fn textures_that_a_map_only_names_come_from_its_wad() {
    let (here, bsp) = (Workspace::new(), Bsp::parse(quake_sample::MAP).unwrap());
    let textures = || bsp.textures().iter().flatten();
    let lumps = Vec::from_iter(textures().map(|texture| (texture.name(), LumpType::TEXTURE, texture.as_bytes())));
    let headers = Vec::from_iter(textures().map(|texture| [&texture.as_bytes()[..24], &[0; 16]].concat()));
    let named = Vec::from_iter(headers.iter().map(|header| MipTexture::parse(header).ok()));
    here.write("id1/maps/bare.bsp", BspWriter::from(&bsp).set_textures(&named).unwrap().to_bytes().unwrap());
    let expected = here.shot(&format!("{SAMPLE} --classic"));
    assert!(here.shot("bare --game id1 --size 160x90 --classic") != expected);
    here.write("id1/sample.wad", wad::write(Version::Wad2, &lumps).unwrap());
    assert!(here.shot("bare --game id1 --size 160x90 --classic") == expected);
}

#[test]
fn a_monster_falls_to_the_floor_at_the_skills_that_have_it() {
    const VIEW: &str = "--eye 100,-170,40 --angles 0,180";
    let soldier = |height: u32, flags: u32, skill: &str| {
        let entity = format!(r#"{{ "classname" "monster_army" "origin" "0 -170 {height}" "spawnflags" "{flags}" }}"#);
        with_entities(&entity, &format!("{VIEW} --skill {skill}"))
    };
    let (nobody, standing) = (with_entities("", VIEW), soldier(30, 0, "normal"));
    assert!(standing != nobody && soldier(70, 0, "normal") == standing);
    assert!(soldier(30, 512, "normal") == nobody && soldier(30, 512, "hard") == standing);
    assert!(soldier(30, 0, "deathmatch") == nobody);
}

#[test]
fn brush_entities_rest_where_the_game_puts_them() {
    let brush = |view: &str, class: &str, number: u32, keys: &str| {
        with_entities(&format!(r#"{{ "classname" "{class}" "model" "*{number}" {keys} }}"#), view)
    };
    let door = |class, keys| brush("--eye 110,290,70 --angles 0,125", class, 3, keys);
    let shut = door("func_door", r#""angle" "90""#);
    assert!(shut == door("func_wall", "") && shut != door("trigger_once", ""));
    assert!(door("trigger_once", "") == door("func_wall", r#""origin" "0 0 9999""#));
    assert!(door("func_door", r#""angle" "-1" "spawnflags" "1""#) != shut);
    assert!(door("func_wall", r#""alpha" "0.5""#) != shut);

    let lift = |class, keys| brush("--eye -448,-150,330 --angles 35,270", class, 1, keys);
    let lowered = lift("func_plat", r#""height" "40""#);
    assert!(lowered == lift("func_wall", r#""origin" "0 0 -40""#) && lowered != lift("func_wall", ""));
    assert!(lift("func_plat", r#""targetname" "up""#) == lift("func_wall", ""));
}

#[test]
fn a_lone_model_or_sprite_is_framed() {
    let here = Workspace::new();
    for (name, size) in [("armillary.mdl", "160x90"), ("flame.mdl", "60x200"), ("s_light.spr", "90x90")] {
        here.shot(&format!("{name} --game id1 --size {size} --depth depth.png"));
        let depth = here.picture("depth.png");
        let covered = Vec::from_iter(depth.places().filter(|&(x, y)| depth.pixel(x, y) != [255, 255]));
        let is_inside = |place: usize, axis: usize| (1..depth.size[axis] - 1).contains(&place);
        assert!(covered.len() > 50 && covered.iter().all(|&(x, y)| is_inside(x, 0) && is_inside(y, 1)), "{name}");
    }
}

#[test]
fn a_lone_model_blends_between_its_frames() {
    let here = Workspace::new();
    let pose = |options: &str| here.shot(&format!("armillary.mdl --game id1 --size 90x90 --eye 50,30,10 {options}"));
    let (first, second, between) = (pose(""), pose("--frame 1"), pose("--from-frame 0 --frame 1"));
    assert!(first != second && between != first && between != second);
    assert!(pose("--from-frame 0 --frame 1 --blend 0") == first);
    assert!(pose("--from-frame 0 --frame 1 --no-blended-poses") == second);
    assert!(here.fails("shot armillary.mdl --game id1 --frame 2 -o a.png").contains("the last is 1"));
}

#[test]
fn what_cannot_be_drawn_gets_its_cause() {
    let here = Workspace::new();
    here.write("id1/maps/base1.bsp", [&b"IBSP\x26\0\0\0"[..], &[0; 152]].concat());
    here.write("id1/maps/cut.bsp", &quake_sample::MAP[..5000]);
    here.write("far/away/maps/lost.bsp", quake_sample::MAP);
    for (map, cause) in [
        ("base1 --game id1", "Quake II's, and drawing its maps and models is not supported"),
        ("cut --game id1", "cut.bsp"),
        ("e9m9 --game id1", "there is no file e9m9"),
        ("far/away/maps/lost.bsp", "gfx/palette.lmp"),
    ] {
        assert!(here.fails(&format!("shot {map} -o a.png")).contains(cause), "{map}");
    }
    assert!(!here.path("a.png").exists());
}
