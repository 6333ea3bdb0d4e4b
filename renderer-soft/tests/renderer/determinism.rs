//! Nothing but the frame and the options decides the bits.

use quake_formats::bsp::Contents;
use quake_math::Vec3;
use quake_renderer_soft::{
    Entity, Features, Frame, Jobs, LIGHT_STYLES, Light, OneThread, Options, Particle, Perspective, SimdLevel, View,
};

use crate::support::abbey::{self, SKYBOX, Scene};
use crate::support::room::{self, Room, Texture};
use crate::support::{Format, Reversed, Shot, Threads, presets, props};

fn view() -> View {
    View::new(203, 151)
}

/// Draws the tour in both presets and every format in each of these ways, each way with one renderer that keeps its
/// cache, and compares with a cold renderer on the baseline and one thread.
fn assert_all_agree(ways: &[(&str, SimdLevel, Option<usize>, &dyn Jobs)]) {
    let mut plain = abbey::renderer(Options::default());
    let mut renderers: Vec<_> = ways.iter().map(|_| abbey::renderer(Options::default())).collect();
    for (preset, format) in presets().into_iter().flat_map(|preset| Format::ALL.map(|format| (preset, format))) {
        plain.set_options(Options { simd: SimdLevel::BASELINE, ..preset });
        for (number, scene) in Scene::tour().enumerate() {
            let frame = Frame { skybox: (number % 2 == 1).then_some(&SKYBOX), ..scene.frame(view()) };
            plain.clear_cache();
            let expected = Shot::take(&mut plain, &frame, format);
            for (renderer, &(name, simd, cache_bytes, jobs)) in renderers.iter_mut().zip(ways) {
                renderer.set_options(Options { simd, cache_bytes, ..preset });
                let shot = Shot::take_with(renderer, &frame, format, jobs, 0xAB);
                shot.assert_same(&expected, (name, simd, cache_bytes, scene.stop.name, format, preset.features));
            }
        }
    }
}

#[test]
fn every_simd_level_draws_the_same() {
    assert_all_agree(&SimdLevel::available().map(|simd| ("level", simd, None, &OneThread as _)).collect::<Vec<_>>());
}

#[test]
fn any_number_of_threads_in_any_order_draws_the_same() {
    let simd = SimdLevel::best();
    assert_all_agree(&[
        ("1 thread", simd, None, &Threads(1)),
        ("2 threads", simd, None, &Threads(2)),
        ("3 threads", simd, None, &Threads(3)),
        ("8 threads", simd, None, &Threads(8)),
        ("reversed", simd, None, &Reversed(5)),
    ]);
}

#[cfg(feature = "rayon")]
#[test]
fn rayon_draws_the_same() {
    assert_all_agree(&[("rayon", SimdLevel::best(), None, &quake_renderer_soft::Rayon)]);
}

#[test]
fn a_small_cache_costs_no_pixels() {
    let simd = SimdLevel::best();
    assert_all_agree(&[
        ("none", simd, Some(0), &OneThread),
        ("tiny", simd, Some(20_000), &Reversed(3)),
        ("small", simd, Some(150_000), &OneThread),
    ]);
}

#[test]
fn every_option_draws_the_same_on_every_level_and_thread_count() {
    let scene = Scene::named("forge");
    let (frame, mut renderer) = (scene.frame(view()), abbey::renderer(Options::default()));
    for (pixels, pixel_scale) in [(1, 1), (4, 2), (16, 1), (32, 3), (64, 1)] {
        let perspective = Perspective::every(pixels).unwrap();
        let options =
            Options { features: Features::all(), perspective, pixel_scale, mip_bias: 0.5, ..Options::default() };
        for format in [Format::Indexed, Format::Bgra] {
            renderer.set_options(options);
            let expected = Shot::take(&mut renderer, &frame, format);
            for simd in SimdLevel::available() {
                renderer.set_options(Options { simd, ..options });
                renderer.clear_cache();
                Shot::take_with(&mut renderer, &frame, format, &Threads(3), 1).assert_same(&expected, (pixels, simd));
            }
        }
    }
}

#[test]
fn a_warm_cache_follows_every_change_of_light() {
    let scene = Scene::named("forge");
    let (lit, bare) = (scene.frame(view()), scene.bare_frame(view()));
    let flickering: [i32; LIGHT_STYLES] = std::array::from_fn(|style| if style == 0 { 264 } else { 90 });
    let frames = [
        bare,
        lit,
        Frame { lights: &lit.lights[1..], ..lit },
        bare,
        Frame { styles: &flickering, ..bare },
        Frame { styles: &[100; LIGHT_STYLES], time: 3.6, ..lit },
        bare,
    ];
    for preset in presets() {
        let roomy = Options { cache_bytes: Some(16 << 20), ..preset };
        let (mut warm, mut cold) = (abbey::renderer(roomy), abbey::renderer(preset));
        for format in Format::ALL {
            for (number, frame) in frames.iter().enumerate() {
                cold.clear_cache();
                Shot::take(&mut warm, frame, format)
                    .assert_same(&Shot::take(&mut cold, frame, format), (number, format));
            }
            assert_eq!(Shot::take(&mut warm, &bare, format).outcome.lit_faces, 0);
        }
    }
}

#[test]
fn a_renderer_forgets_a_map_that_was_dropped() {
    let mut renderer = room::renderer(Options::default());
    for color in 100..110 {
        let map = Room::of(Texture::plain("wall", color)).map();
        assert_eq!(Shot::take(&mut renderer, &room::frame(&map), Format::Indexed).center()[0], color);
    }
}

#[test]
fn one_map_serves_several_renderers_at_once() {
    let scenes: Vec<_> = Scene::tour().take(4).collect();
    let draw = |scene: &Scene| Shot::take(&mut abbey::renderer(Options::default()), &scene.frame(view()), Format::Rgba);
    let start = std::sync::Barrier::new(scenes.len());
    std::thread::scope(|scope| {
        for (scene, alone) in scenes.iter().zip(scenes.iter().map(draw).collect::<Vec<_>>()) {
            let (start, draw) = (&start, &draw);
            scope.spawn(move || {
                start.wait();
                (0..4).for_each(|_| draw(scene).assert_same(&alone, scene.stop.name));
            });
        }
    });
}

#[test]
fn bgra_is_rgba_with_red_and_blue_swapped() {
    let mut renderer = abbey::renderer(Options::default());
    for scene in Scene::tour() {
        let frame = Frame { skybox: Some(&SKYBOX), ..scene.frame(view()) };
        let mut swapped = Shot::take(&mut renderer, &frame, Format::Rgba);
        for pixel in &mut swapped.color {
            let [red, green, blue, _] = pixel.to_le_bytes();
            *pixel = u32::from_le_bytes([blue, green, red, 255]);
        }
        Shot::take(&mut renderer, &frame, Format::Bgra).assert_same(&swapped, scene.stop.name);
    }
}

/// The conformance suite compares with id's own frames, and needs the game's data. This checksum is of what the same
/// renderer drew, and catches any change of it, on any CPU, without them.
#[test]
fn the_classic_picture_never_changes() {
    let noise = |mip: u32, [x, y]: [u32; 2]| (x * 7 + y * y + mip) as u8;
    let light = |point: Vec3| [(point.x + 2.0 * point.y - point.z) as i32 as u8; 3];
    let mut checksum = crc32fast::Hasher::new();
    for (name, size, contents) in [("sky1", [256, 128], Contents::EMPTY), ("*water", [64, 64], Contents::WATER)] {
        let far_wall = Texture::new(name, size, noise);
        let map = Room { far_wall, light, contents, ..Room::of(Texture::new("wall", [32, 48], noise)) }.map();
        let [slab, _, sprite] = props::one_of_each_kind(&map);
        let card = props::card(&[std::array::from_fn(|at| at as u8)], Default::default());
        let place =
            |(model, y)| Entity { angles: Vec3::new(20.0, 30.0, 10.0), ..Entity::new(model, Vec3::new(70.0, y, 0.0)) };
        let frame = Frame {
            view: View::new(400, 300),
            origin: Vec3::new(-50.5, 20.25, 10.0),
            angles: Vec3::new(5.0, -15.0, 3.0),
            time: 1.7,
            entities: &[(&slab, 50.0), (&card, 0.0), (&sprite, -50.0)].map(place),
            lights: &[Light::new(Vec3::new(60.0, -90.0, -80.0), 200.0)],
            particles: &[Particle { origin: Vec3::new(10.0, 10.0, 30.0), color: 250 }],
            ..room::frame(&map)
        };
        let shot = room::shoot(Options::classic(), &frame, Format::Indexed);
        checksum.update(bytemuck::cast_slice(&shot.color));
        // id's warp leaves no depth of the view's size to match.
        if !shot.outcome.warped {
            checksum.update(bytemuck::cast_slice(&shot.depth));
        }
    }
    assert_eq!(checksum.finalize(), 0x91D9DCD4);
}
