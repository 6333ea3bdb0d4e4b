//! The projection, and the options that change it.

use quake_formats::bsp::Contents;
use quake_math::Vec3;
use quake_renderer_soft::{Entity, Features, Frame, Options, Particle, Perspective, Rect, View, Window};

use crate::support::abbey::{self, SKYBOX, Scene};
use crate::support::room::{self, FIRST_GLOWING, PROP, Room, Texture, WALL};
use crate::support::{Format, Shot, presets, props, without};

/// Differs between neighbouring texels, and does not repeat within 512.
fn pattern([s, t]: [u32; 2]) -> u8 {
    FIRST_GLOWING + ((s + 13 * t) % 191) as u8
}

/// The share of the pixels that show the texel and depth that a ray cast finds, in a room of `reach`.
fn agreement(options: Options, view: View, focal: f32, reach: f32) -> f32 {
    let room = Room { reach, ..Room::of(Texture::new("wall", [512; 2], |_, place| pattern(place))) };
    let (map, origin) = (room.map(), Vec3::new(-0.61, 0.73, -0.52) * reach);
    let frame = Frame { view, origin, angles: Vec3::new(8.0, -9.0, 12.0), ..room::frame(&map) };
    let shot = room::shoot(Options { mip_bias: -8.0, ..options }, &frame, Format::Indexed);
    shot.share(|place| {
        let (distance, texel) = room.cast(origin, room::ray(&frame, focal, place));
        shot.level(place) == pattern(texel.map(|at| at.rem_euclid(512.0) as u32))
            && (f32::from(shot.at(place).1) - 32768.0 / distance).abs() < 1.5
    })
}

fn exact(options: Options) -> Options {
    Options { perspective: Perspective::Exact, ..options }
}

#[test]
fn exact_perspective_agrees_with_a_ray_cast_and_each_coarser_one_less() {
    let shares = [1, 4, 8, 16, 32, 64].map(|pixels| {
        let options = Options { perspective: Perspective::every(pixels).unwrap(), ..Options::default() };
        agreement(options, View::new(320, 240), 160.0, 128.0)
    });
    assert!(shares[0] > 0.995 && shares.is_sorted_by(|finer, coarser| finer > coarser), "{shares:?}");
}

#[test]
fn faces_and_textures_beyond_ids_sizes_agree_with_a_ray_cast() {
    for preset in presets() {
        let share = agreement(exact(preset), View::new(320, 240), 160.0, 512.0);
        assert!(share > 0.99, "{share}");
    }
}

#[test]
fn a_wide_screen_sees_more_at_the_sides() {
    let (wide, narrow) = (View::new(320, 180), View::new(200, 200));
    // The focal length of a 4:3 screen of the same height, and then of the screen's own width.
    assert!(agreement(exact(Options::default()), wide, 120.0, 128.0) > 0.99);
    assert!(agreement(exact(without(Features::WIDE_VIEW)), wide, 160.0, 128.0) > 0.99);
    assert!(agreement(exact(Options::default()), narrow, 100.0, 128.0) > 0.99);
}

#[test]
fn a_window_equals_the_crop_of_the_whole() {
    let whole_view = View::new(240, 150);
    for preset in presets() {
        let mut renderer = abbey::renderer(preset);
        for (number, scene) in Scene::tour().enumerate() {
            let (frame, format) = (Frame { skybox: Some(&SKYBOX), ..scene.frame(whole_view) }, Format::ALL[number % 3]);
            let whole = Shot::take(&mut renderer, &frame, format);
            for part in [Rect::new(0, 0, 120, 75), Rect::new(101, 67, 139, 83), Rect::new(77, 40, 3, 1)] {
                let window = Some(Window { projection: whole_view.screen, offset: [part.x, part.y] });
                let rect = Rect { x: 5, y: 3, ..part };
                let view = View { screen: [150, 90], rect, window, ..whole_view };
                let shot = Shot::take(&mut renderer, &Frame { view, ..frame }, format);
                shot.crop(rect).assert_same(&whole.crop(part), (scene.stop.name, part, preset.features));
            }
        }
    }
}

#[test]
fn a_pixel_scale_magnifies_the_small_picture() {
    let mut renderer = abbey::renderer(Options::default());
    for (number, scene) in Scene::tour().enumerate() {
        let format = Format::ALL[number % 3];
        renderer.set_options(Options::default());
        let small = Shot::take(&mut renderer, &scene.frame(View::new(96, 54)), format);
        for pixel_scale in [2, 5] {
            renderer.set_options(Options { pixel_scale, ..Options::default() });
            let large = Shot::take(&mut renderer, &scene.frame(View::new(96 * pixel_scale, 54 * pixel_scale)), format);
            let magnified = small.resampled(large.size, |place| place.map(|at| at / pixel_scale));
            large.assert_same(&magnified, (scene.stop.name, pixel_scale));
        }
    }
}

#[test]
fn the_weapon_looks_at_any_field_of_view_as_it_does_at_90() {
    let (map, card) = (Room::default().map(), props::plain_card());
    let weapon = |options, fov_x| {
        let frame = Frame { weapon: Some(Entity::new(&card, Vec3::new(50.0, 0.0, -20.0))), ..room::frame(&map) };
        room::shoot(options, &Frame { view: View { fov_x, ..frame.view }, ..frame }, Format::Indexed).showing(PROP)
    };
    assert!(weapon(Options::default(), 90.0).len() > 1000);
    assert!(weapon(Options::default(), 130.0) == weapon(Options::default(), 90.0));
    assert!(weapon(without(Features::WEAPON_AT_ANY_FOV), 130.0).is_empty());
}

#[test]
fn the_weapon_shows_over_a_surface_that_is_within_one_unit_of_the_eye() {
    let (map, card) = (Room::default().map(), props::plain_card());
    let weapon = |x| {
        let origin = Vec3::new(x, 0.0, 0.0);
        let weapon = Some(Entity::new(&card, origin + Vec3::new(50.0, 0.0, -20.0)));
        room::shoot(Options::classic(), &Frame { origin, weapon, ..room::frame(&map) }, Format::Indexed).showing(PROP)
    };
    let wall = Room::default().reach;
    assert!(weapon(0.0).len() > 1000 && weapon(wall - 0.5) == weapon(0.0) && weapon(wall - 2.0).is_empty());
}

#[test]
fn particles_keep_their_proportions_and_are_cut_at_the_border() {
    let map = Room::default().map();
    let area = |options, size: u32, y| {
        let particles = &[Particle { origin: Vec3::new(120.0, y, 0.0), color: PROP.into() }];
        let frame = Frame { particles, ..Frame::new(&map, View::new(320 * size, 240 * size)) };
        room::shoot(options, &frame, Format::Indexed).showing(PROP).len()
    };
    assert_eq!(area(Options::default(), 1, 0.0), area(Options::classic(), 1, 0.0));
    // Its side is 256 / 120 pixels of 320.
    assert_eq!([1, 3, 7].map(|size| area(Options::default(), size, 0.0)), [2 * 2, 6 * 6, 15 * 15]);
    assert_eq!(area(Options::default(), 3, -120.0), 3 * 6);
    assert_eq!(area(without(Features::SCALED_PARTICLES), 3, -120.0), 0);
}

#[test]
fn the_warp_keeps_its_proportions() {
    let map = Room { far_wall: Texture::plain("far", PROP), contents: Contents::WATER, ..Room::default() }.map();
    for size in [1, 4] {
        let frame =
            Frame { origin: Vec3::new(-120.0, 0.0, 0.0), ..Frame::new(&map, View::new(264 * size, 200 * size)) };
        let shot = room::shoot(Options::default(), &frame, Format::Indexed);
        // The far wall's top edge is level, but for the wave, which is six rows high in 200.
        let edge = (68 * size..196 * size).map(|x| (0..).find(|&y| shot.level([x, y]) != WALL).unwrap());
        let wave = edge.clone().max().unwrap() - edge.min().unwrap();
        assert!(wave.abs_diff(6 * size) <= 1, "{wave} rows at size {size}");
    }
}

#[test]
fn the_warp_is_at_full_resolution() {
    let walls = Texture::new("wall", [512; 2], |_, place| pattern(place));
    let map = Room { reach: 512.0, contents: Contents::WATER, ..Room::of(walls) }.map();
    let repeats = |options| {
        let shot =
            room::shoot(Options { mip_bias: -8.0, ..options }, &Frame::new(&map, View::new(960, 720)), Format::Indexed);
        shot.share(|[x, y]| x > 0 && shot.level([x, y]) == shot.level([x - 1, y]))
    };
    // A texel is about a pixel wide, and id's picture is stretched threefold.
    assert!(repeats(Options::default()) < 0.1);
    assert!(repeats(without(Features::FULL_SIZE_WARP)) > 0.6);
}
