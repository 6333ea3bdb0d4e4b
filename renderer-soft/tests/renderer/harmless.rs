//! Any scene at all is drawn, in full, and with the same bits every way.

use std::cell::RefCell;
use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use quake_math::Vec3;
use quake_renderer_soft::{
    Atmosphere, Entity, Features, Fog, Frame, LIGHT_STYLES, Light, Options, Particle, Perspective, Rect, SimdLevel,
    Statics, View, Warp, Window,
};

use crate::support::abbey::{self, MAP, MODELS, PLAYER_COLORS, SKYBOX, Scene};
use crate::support::room::{self, Room};
use crate::support::{Format, Reversed, Shot, presets, seeded};

pub const ODD_FLOATS: &[f32] =
    &[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 0.0, -1.0, 1e-40, 1e-6, 4e4, -1e7, 3e9, -1e20];

/// Mostly from `usual`.
fn float(usual: Range<f32>) -> impl Strategy<Value = f32> + Clone {
    prop_oneof![9 => usual, 1 => select(ODD_FLOATS)]
}

fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(float(-reach..reach)).prop_map(Vec3::from)
}

fn number(usual: Range<i32>) -> impl Strategy<Value = i32> {
    prop_oneof![6 => usual, 1 => select(&[i32::MIN, -1, 256, i32::MAX][..]), 1 => any::<i32>()]
}

prop_compose! {
    /// Its origin is an offset from the eye.
    fn entity()(
        model in any::<Index>(),
        (origin, angles) in (vector(80.0), vector(360.0)),
        [frame, previous_frame, skin] in [number(0..2), number(0..2), number(0..2)],
        [sync, blend, opacity, scale] in [float(0.0..1.0), float(0.0..1.0), float(0.0..3.0), float(0.1..3.0)],
        has_colors in any::<bool>(),
        skin_pixels in prop::option::of(select(&[0, 7, 16 * 32, 64 * 40][..])),
    ) -> Entity<'static> {
        let (colors, skin_pixels) = (has_colors.then_some(&*PLAYER_COLORS), skin_pixels.map(|len| &quake_sample::MAP[..len]));
        let model = model.get(&MODELS);
        Entity { model, origin, angles, frame, skin, sync, previous_frame, blend, opacity, scale, colors, skin_pixels }
    }
}

prop_compose! {
    fn light()(origin in vector(200.0), [radius, min] in [float(0.0..400.0), float(0.0..40.0)], color in vector(1.0)) -> Light {
        Light { origin, radius, min, color: color.into() }
    }
}

prop_compose! {
    fn atmosphere()(density in float(0.0..0.2), color in vector(1.0), opacities in prop::array::uniform5(float(0.0..1.5))) -> Atmosphere {
        let [sky, water_opacity, slime_opacity, lava_opacity, teleporter_opacity] = opacities;
        let fog = Fog { density, color: color.into(), sky };
        Atmosphere { fog, water_opacity, slime_opacity, lava_opacity, teleporter_opacity }
    }
}

prop_compose! {
    fn view()(
        [width, height] in prop::array::uniform2(prop_oneof![1 => Just(1), 1 => 1..9u32, 4 => 9..80u32]),
        [aspect, warp_aspect, fov_x] in [float(0.5..2.0), float(0.5..2.0), float(10.0..170.0)],
        warp in prop::option::of([0..9u32, 0..9u32, 1..90u32, 1..90u32]),
        margins in prop::option::weighted(0.2, prop::array::uniform4(0..100u32)),
    ) -> View {
        let warp = warp.map(|[x, y, width, height]| Warp { rect: Rect { x, y, width, height }, aspect: warp_aspect });
        let window = margins.map(|[left, top, right, bottom]| {
            Window { projection: [left + width + right, top + height + bottom], offset: [left, top] }
        });
        View { aspect, fov_x, warp, window, ..View::new(width, height) }
    }
}

prop_compose! {
    fn options()(
        features in prop_oneof![Just(0), Just(u32::MAX), any::<u32>()].prop_map(Features::from_bits_truncate),
        perspective in select(&[1, 4, 8, 16, 32, 64][..]).prop_map(|pixels| Perspective::every(pixels).unwrap()),
        pixel_scale in select(&[1, 1, 1, 1, 0, 2, 7, u32::MAX][..]),
        mip_bias in float(-2.0..2.0),
    ) -> Options {
        Options { features, perspective, pixel_scale, mip_bias, ..Options::default() }
    }
}

#[test]
fn any_scene_is_harmless() {
    let renderers = RefCell::new([(); 2].map(|()| abbey::renderer(Options::default())));
    let times =
        prop_oneof![4 => float(-10.0..1000.0).prop_map(f64::from), 1 => select(&[f64::MAX, f64::MIN, 1e18][..])];
    proptest!(seeded(1500), |(
        (view, options, format) in (view(), options(), select(&Format::ALL[..])),
        (stop, offset, angles, time) in (select(quake_sample::TOUR), vector(60.0), vector(180.0), times),
        (entities, fixed, weapon) in (vec(entity(), 0..8), vec(entity(), 0..3), prop::option::of(entity())),
        (lights, particles) in (vec(light(), 0..4), vec((vector(60.0), any::<u32>()), 0..20)),
        (styles, atmosphere, has_skybox) in ([number(0..600), number(0..600)], atmosphere(), any::<bool>()),
    )| {
        let origin = Vec3::from(stop.origin) + offset;
        let nearby = |entity: &Entity<'static>| Entity { origin: origin + entity.origin, ..*entity };
        let mut statics = Statics::new(&MAP);
        fixed.iter().for_each(|entity| statics.add(&nearby(entity)));
        let frame = Frame {
            map: &MAP,
            view,
            origin,
            angles,
            time,
            styles: &std::array::from_fn::<_, LIGHT_STYLES, _>(|style| styles[style % 2]),
            entities: &entities.iter().map(nearby).collect::<Vec<_>>(),
            statics: Some(&statics),
            weapon: weapon.as_ref().map(nearby),
            lights: &lights.iter().map(|&light| Light { origin: origin + light.origin, ..light }).collect::<Vec<_>>(),
            particles: &particles.iter().map(|&(at, color)| Particle { origin: origin + at, color }).collect::<Vec<_>>(),
            atmosphere,
            skybox: has_skybox.then_some(&SKYBOX),
        };
        let [first, second] = &mut *renderers.borrow_mut();
        first.set_options(options);
        second.set_options(Options { simd: SimdLevel::BASELINE, cache_bytes: Some(30_000), ..options });
        Shot::take(first, &frame, format).assert_same(&Shot::take_with(second, &frame, format, &Reversed(3), 0xAB), "");
    });
}

#[test]
fn an_eye_in_a_wall_or_outside_the_map_sees_empty_space() {
    let map = Room::default().map();
    for (preset, x) in presets().into_iter().flat_map(|preset| [128.1, 200.0, 1e6, 1e30].map(|x| (preset, x))) {
        let shot = room::shoot(preset, &Frame { origin: Vec3::new(x, 0.0, 0.0), ..room::frame(&map) }, Format::Indexed);
        assert_eq!((shot.outcome.contents, shot.outcome.visible_faces), (-2, 0));
        assert!(shot.depth.iter().all(|&depth| (depth as i16) < 0));
    }
}

#[test]
fn a_view_of_one_pixel_shows_what_is_ahead() {
    let map = Room::default().map();
    for preset in presets() {
        let (color, depth) = room::shoot(preset, &Frame::new(&map, View::new(1, 1)), Format::Indexed).at([0, 0]);
        assert_eq!(color, u32::from(room::WALL));
        assert!(depth.abs_diff(32768 / 128) <= 1);
        let mut renderer = abbey::renderer(preset);
        for scene in Scene::tour() {
            assert!(Shot::take(&mut renderer, &scene.frame(View::new(1, 1)), Format::Rgba).depth[0] as i16 > 0);
        }
    }
}
