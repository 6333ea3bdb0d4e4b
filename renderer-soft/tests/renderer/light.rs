//! Lightmaps, styles, dynamic lights and flames.

use quake_formats::bsp::Bsp;
use quake_formats::lit::Lit;
use quake_math::Vec3;
use quake_renderer_soft::{Features, Frame, LIGHT_STYLES, Light, Map, MapExtras, Options};

use crate::support::room::{self, MATTE, NORMAL_LIGHT, Room, Texture};
use crate::support::{Format, without};

fn matte_room() -> Room {
    Room::of(Texture::plain("wall", MATTE))
}

/// Asserts that the first channels of a pixel are those of the matte colour in these lights, where 128 is normal.
#[track_caller]
fn assert_lit<const N: usize>(pixel: [u8; 4], lights: [u32; N]) {
    let expected = lights.map(|light| u32::from(MATTE) * light / 128);
    assert!(
        expected.iter().zip(pixel).all(|(&level, got)| level.abs_diff(got.into()) <= 2),
        "{pixel:?} for {expected:?}"
    );
}

#[test]
fn a_map_has_the_styles_that_its_game_code_would_start_with() {
    let entities = r#"{ "classname" "worldspawn" } { "classname" "light" "style" "32" }
        { "classname" "light_fluoro" "style" "33" "spawnflags" "1" } { "classname" "light" "style" "900" }"#;
    let map = Room { entities, ..matte_room() }.map();
    let [first, later] = [0.0, 0.15].map(|time| Options::classic().style_values(&map, time));
    assert_eq!([first[0], first[32], first[33], first[4], later[4]], [264, 264, 0, 264, 0]);

    let frame = room::frame(&map);
    let shots =
        [first, later].map(|styles| room::shoot(Options::default(), &Frame { styles: &styles, ..frame }, Format::Rgba));
    assert_eq!(shots[0].center(), shots[1].center(), "the room is lit by the steady style");
}

#[test]
fn a_style_scales_its_lightmap() {
    let map = matte_room().map();
    for (style, format) in [0, 100, 256, 400].into_iter().flat_map(|style| Format::ALL.map(|format| (style, format))) {
        let frame = Frame { styles: &[style; LIGHT_STYLES], ..room::frame(&map) };
        assert_lit(room::shoot(Options::default(), &frame, format).center(), [style as u32 / 2]);
    }
}

#[test]
fn light_has_the_colours_of_bspx_or_of_a_lit_file() {
    const ORANGE: [u8; 3] = [210, 120, 30];
    let room = Room { light: |_| ORANGE, ..matte_room() };
    let bytes = room.to_bytes();
    let bsp = Bsp::parse(&bytes).unwrap();
    let lit = [&b"QLIT\x01\0\0\0"[..], &ORANGE.repeat(bsp.lighting().len())].concat();
    let lightmaps = bsp.lightmaps().with_lit(Lit::parse(&lit).unwrap()).unwrap();
    let with_lit = Map::with_extras(&bsp, MapExtras { lightmaps: Some(&lightmaps), ..MapExtras::default() });
    for map in [with_lit, Room { has_bspx_colors: true, ..room }.map()] {
        let center = |options, format| room::shoot(options, &room::frame(&map), format).center();
        assert_lit(center(Options::default(), Format::Rgba), [210, 120, 30]);
        assert_lit(center(Options::default(), Format::Bgra), [30, 120, 210]);
        assert_lit(center(Options::default(), Format::Indexed), [120]);
        assert_lit(center(without(Features::COLORED_LIGHT), Format::Rgba), [120; 3]);
    }
}

#[test]
fn a_dynamic_light_adds_its_radius_less_its_distance_in_its_colour() {
    let map = Room { light: |_| [0; 3], ..matte_room() }.map();
    let light = Light { color: [1.0, 0.5, 0.0], ..Light::new(Vec3::new(88.0, 0.0, 0.0), 200.0) };
    let center = |options, light| {
        // From close by, so that the middle pixel is at the light's foot.
        let frame = Frame { origin: Vec3::new(120.0, 0.0, 0.0), lights: &[light], ..room::frame(&map) };
        room::shoot(options, &frame, Format::Rgba).center()
    };
    assert_lit(center(Options::default(), light), [160, 80, 0]);
    assert_lit(center(without(Features::COLORED_LIGHT), light), [160; 3]);
    assert_lit(center(Options::default(), Light { min: 161.0, ..light }), [0; 3]);
}

#[test]
fn a_liquid_with_a_lightmap_is_lit() {
    let light = |point: Vec3| [if point.y > 0.0 { 200 } else { 40 }; 3];
    let map = Room { pane: Some(Texture::plain("*water", MATTE)), light, ..Room::default() }.map();
    for format in Format::ALL {
        for (options, lights) in [(Options::default(), [200, 40]), (without(Features::LIT_LIQUIDS), [128, 128])] {
            let shot = room::shoot(options, &room::frame(&map), format);
            for (x, light) in [30, 130].into_iter().zip(lights) {
                assert_lit(shot.at([x, 60]).0.to_le_bytes(), [light]);
            }
        }
    }
}

#[test]
fn a_finer_lightmap_shows_what_lies_between_ids_samples() {
    let light = |point: Vec3| [if point.y.rem_euclid(16.0) == 0.0 { 30 } else { NORMAL_LIGHT }; 3];
    let map = Room { light, has_fine_light: true, ..matte_room() }.map();
    for format in Format::ALL {
        let center = |options, y| {
            room::shoot(options, &Frame { origin: Vec3::new(120.0, y, 0.0), ..room::frame(&map) }, format).center()
        };
        assert_lit(center(Options::default(), 24.0), [128]);
        assert!(center(Options::default(), 32.5)[0] < MATTE / 2);
        assert_lit(center(without(Features::LIGHTMAP_SCALES), 24.0), [30]);
    }
}

#[test]
fn flames_flicker_on_the_walls_near_them() {
    let entities = r#"{ "classname" "worldspawn" } { "classname" "light_torch_small_walltorch" "origin" "120 0 0" }"#;
    let map = Room { entities, ..matte_room() }.map();
    let levels = |features, place| {
        let shoot = |time| {
            room::shoot(Options { features, ..Options::default() }, &Frame { time, ..room::frame(&map) }, Format::Rgba)
        };
        [0.0, 0.1, 0.2, 0.3].map(|time| shoot(time).level(place))
    };
    let near = levels(Features::all(), [80, 60]);
    assert!(near.iter().all(|&level| level > MATTE) && near.iter().any(|&level| level != near[0]), "{near:?}");
    assert_eq!(levels(Features::all(), [0, 0]), [MATTE; 4]);
    assert_eq!(levels(Features::default(), [80, 60]), [MATTE; 4]);
}
