//! What a host uses to fill in a frame.

use quake_formats::mdl::Flags;
use quake_formats::palette::Colormap;
use quake_math::Vec3;
use quake_renderer_soft::{
    Fog, LIGHT_STYLES, Layout, Model, ModelKind, Options, Rect, Step, gliding_style_value, player_colors, style_value,
};

use crate::support::room::Room;

fn layout(screen: [u32; 2], view_size: f32, status_bar: u32) -> Layout {
    Layout { screen, view_size, status_bar, aspect: 1.0 }
}

#[test]
fn the_view_is_a_share_of_the_screen_centred_above_the_status_bar() {
    assert_eq!(layout([320, 200], 100.0, 48).rect(), Rect::new(0, 0, 320, 152));
    assert_eq!(layout([320, 200], 120.0, 0).rect(), Rect::new(0, 0, 320, 200));
    assert_eq!(layout([640, 480], 50.0, 48).rect(), Rect::new(160, 96, 320, 240));
    // 1024.5 by 577.5, cut to a multiple of 8 and of 2.
    assert_eq!(layout([1366, 770], 75.0, 24).rect(), Rect::new(171, 85, 1024, 576));
    // Never narrower than 96, which here is a quarter.
    assert_eq!(layout([384, 240], 10.0, 48).rect(), Rect::new(144, 66, 96, 60));
}

#[test]
fn any_layout_stays_on_the_screen() {
    for screen in [[0, 0], [1, 1], [50, 900], [900, 7], [u32::MAX; 2]] {
        for (view_size, status_bar) in [(f32::NAN, 0), (-5.0, 48), (f32::INFINITY, u32::MAX), (100.0, 0)] {
            let (rect, warp) =
                (layout(screen, view_size, status_bar).rect(), layout(screen, view_size, status_bar).warp());
            assert!(rect.right() <= screen[0] && rect.bottom() <= screen[1], "{rect} in {screen:?}");
            assert!(warp.rect.right() <= 320 && warp.rect.bottom() <= 200, "{warp:?}");
        }
    }
}

#[test]
fn the_underwater_picture_is_the_view_of_a_screen_shrunk_to_320x200() {
    for (screen, rect, aspect) in [
        ([320, 200], Rect::new(0, 0, 320, 152), 1.0),
        // The bar shrinks with the height, to 24, 20 and 8 rows.
        ([640, 400], Rect::new(0, 0, 320, 176), 1.0),
        ([640, 480], Rect::new(0, 0, 320, 180), 200.0 / 240.0),
        ([1920, 1080], Rect::new(0, 0, 320, 172), 1.0),
    ] {
        let warp = layout(screen, 100.0, 48).warp();
        assert!(warp.rect == rect && (warp.aspect - aspect).abs() < 1e-6, "{screen:?}: {warp:?}");
    }
}

#[test]
fn a_style_steps_ten_times_a_second() {
    assert_eq!([0.0, 0.09, 0.15, 0.25, 0.35].map(|time| style_value(b"amz", time)), [0, 0, 264, 550, 0]);
    assert_eq!(style_value(b"", 5.0), 256);
    assert_eq!(Options::classic().style_value(b"am", 0.05), 0);
}

#[test]
fn a_gliding_style_passes_through_its_steps() {
    assert_eq!([0.0, 0.025, 0.1, 0.15, 0.25].map(|time| gliding_style_value(b"amz", time)), [0, 66, 264, 407, 275]);
    assert_eq!(Options::default().style_value(b"am", 0.05), 132);
    for time in [f64::NAN, f64::INFINITY, f64::MIN, f64::MAX, -0.05] {
        assert_eq!([style_value(b"mm", time), gliding_style_value(b"mm", time)], [264; 2]);
    }
}

#[test]
fn a_players_colours_replace_two_ramps() {
    let table = Colormap(std::array::from_fn(|level| std::array::from_fn(|index| (index + level) as u8)));
    for (own, shades) in player_colors(&table, 4, 13).0.iter().zip(&table.0) {
        for (index, &shade) in own.iter().enumerate() {
            let source = match index / 16 {
                1 => 4 * 16 + index % 16,
                6 => 13 * 16 + 15 - index % 16,
                _ => index,
            };
            assert_eq!(shade, shades[source]);
        }
    }
}

#[test]
fn a_step_is_blended_the_short_way_round_unless_it_is_a_teleport() {
    let step = |x, yaw| Step { origin: Vec3::new(x, 0.0, 0.0), angles: Vec3::new(0.0, yaw, 0.0) };
    let (from, to) = (step(10.0, 350.0), step(30.0, 30.0));
    assert_eq!(
        [-1.0, 0.0, 0.125, 1.0, 2.0].map(|blend| from.towards(to, blend)),
        [from, from, step(12.5, 355.0), to, to]
    );
    assert_eq!(from.towards(step(200.0, 0.0), 0.1), step(200.0, 0.0));
}

#[test]
fn the_light_at_a_point_is_that_of_the_floor_below() {
    let map =
        Room { light: |point| [if point.z < 0.0 && point.x > 0.0 { 200 } else { 50 }; 3], ..Room::default() }.map();
    let light = |x, style| map.light_at(Vec3::new(x, 0.0, 100.0), &[style; LIGHT_STYLES]);
    assert_eq!([light(40.0, 256), light(40.0, 128), light(-40.0, 256), light(f32::NAN, 256)], [200, 100, 50, 0]);
}

#[test]
fn a_map_gives_its_start_and_atmosphere() {
    let entities = r#"{ "classname" "worldspawn" "_fog" "0.05 1 0.5 0" "wateralpha" ".6" "lavaalpha" "1" "sky" "dusk" }
        { "classname" "info_player_start" "origin" "1 2 3" "angle" "90" }"#;
    let map = Room { entities, ..Room::default() }.map();
    let air = map.atmosphere();
    assert_eq!(map.start(), (Vec3::new(1.0, 2.0, 25.0), Vec3::new(0.0, 90.0, 0.0)));
    assert_eq!(air.fog, Fog { density: 0.05, color: [1.0, 0.5, 0.0], sky: 0.5 });
    assert_eq!([air.water_opacity, air.slime_opacity, air.lava_opacity], [0.6, 0.6, 1.0]);
    assert_eq!(map.skybox_name(), Some(&b"dusk"[..]));
    assert_eq!([0.0, 200.0].map(|x| map.contents(Vec3::new(x, 0.0, 0.0))), [-1, -2]);
    assert!(map.model_count() == 2 && map.model(2).is_none());
}

#[test]
fn a_model_of_any_kind_is_loaded_and_described() {
    let room = Room::default().to_bytes();
    let models = [&room, quake_sample::MODEL, quake_sample::SPRITE].map(|file| Model::load(file).unwrap());
    assert_eq!(
        models.each_ref().map(|model| (model.kind(), model.frame_count(), model.skin_count(), model.flags())),
        [
            (ModelKind::Brush, 2, 0, Flags::empty()),
            (ModelKind::Alias, 2, 1, Flags::CUT_OUT),
            (ModelKind::Sprite, 1, 0, Flags::empty())
        ]
    );
    assert_eq!(models[0].bounds().max, Vec3::splat(129.0));
    assert!(Model::load(quake_sample::PALETTE).is_err());
}
