//! What the faces of a map look like: holes, liquids, mip levels and fog.

use quake_math::Vec3;
use quake_renderer_soft::{Atmosphere, Features, Fog, Frame, Options};

use crate::support::room::{self, PANE_X, PROP, Room, Texture, WALL};
use crate::support::{Format, without};

#[test]
fn a_fences_holes_show_what_is_behind() {
    let is_hole = |[s, t]: [u32; 2]| (s / 16 + t / 16) % 2 == 0;
    let open = Room::of(Texture::new("wall", [64; 2], |_, [s, t]| (64 + s + t) as u8));
    let fence = Texture::new("{fence", [32; 2], |_, place| if is_hole(place) { 255 } else { PROP });
    let (fenced, open) = (Room { pane: Some(fence), ..open.clone() }.map(), open.map());
    for format in Format::ALL {
        let frame = room::frame(&fenced);
        let [shot, behind] = [frame, room::frame(&open)].map(|frame| room::shoot(Options::default(), &frame, format));
        let unholed = room::shoot(without(Features::HOLES), &frame, format);
        for place in shot.places() {
            let point = room::ray(&frame, 80.0, place) * PANE_X;
            if is_hole([point.y, point.z].map(|at| at.rem_euclid(32.0) as u32)) {
                assert_eq!((shot.at(place), unholed.level(place)), (behind.at(place), 255), "{place:?}");
            } else {
                assert_eq!((shot.at(place), shot.level(place)), (unholed.at(place), PROP), "{place:?}");
            }
        }
    }
}

#[test]
fn each_liquid_has_its_own_opacity() {
    let atmosphere = Atmosphere {
        water_opacity: 0.25,
        slime_opacity: 0.5,
        lava_opacity: 0.75,
        teleporter_opacity: 0.0,
        ..Atmosphere::default()
    };
    for (name, opacity) in [("*04water", 0.25), ("*slime0", 0.5), ("*LAVA1", 0.75), ("*teleport", 0.0)] {
        let map = Room { pane: Some(Texture::plain(name, PROP)), ..Room::default() }.map();
        let (frame, mixed) =
            (Frame { atmosphere, ..room::frame(&map) }, WALL + (f32::from(PROP - WALL) * opacity) as u8);
        for format in Format::ALL {
            for (options, expected) in [(Options::default(), mixed), (without(Features::TRANSLUCENCY), PROP)] {
                let shot = room::shoot(options, &frame, format);
                assert_eq!(shot.share(|place| shot.level(place) == expected), 1.0, "{name}, {format:?}");
            }
        }
    }
}

#[test]
fn a_large_liquid_texture_is_shown_whole() {
    let shoot = |options, size: u32| {
        let liquid = Texture::new("*water", [64 * size; 2], |_, [s, t]| (64 + s / size + 2 * (t / size)) as u8);
        room::shoot(options, &room::frame(&Room::of(liquid).map()), Format::Indexed)
    };
    shoot(Options::default(), 4).assert_same(&shoot(Options::default(), 1), "the same picture at two sizes");
    let unfitted = without(Features::FITTED_TEXTURES);
    assert!(shoot(unfitted, 4).likeness(&shoot(unfitted, 1)) < 0.1);
}

#[test]
fn a_mip_bias_shifts_the_level() {
    let map = Room::of(Texture::new("wall", [64; 2], |mip, _| 100 + mip as u8)).map();
    let level = |mip_bias| {
        room::shoot(Options { mip_bias, ..Options::default() }, &room::frame(&map), Format::Indexed).center()[0] - 100
    };
    assert_eq!([-9.0, -1.0, 0.0, 1.0, 2.0, 9.0].map(level), [0, 0, 1, 2, 3, 3]);
}

#[test]
fn fog_follows_its_formula() {
    let (room, origin) =
        (Room { reach: 512.0, ..Room::of(Texture::plain("wall", PROP)) }, Vec3::new(-400.0, 0.0, -480.0));
    let (map, fog) = (room.map(), Fog { density: 0.12, color: [1.0, 0.2, 0.0], sky: 0.0 });
    let frame = Frame { origin, atmosphere: Atmosphere { fog, ..Atmosphere::default() }, ..room::frame(&map) };
    let shot = room::shoot(Options::default(), &frame, Format::Rgba);
    for place in shot.places() {
        let (distance, _) = room.cast(origin, room::ray(&frame, 80.0, place));
        let clear = (-(fog.density * distance / 64.0).powi(2)).exp();
        for (level, fog) in shot.at(place).0.to_le_bytes().into_iter().zip(fog.color) {
            let expected = clear * f32::from(PROP) + (1.0 - clear) * 255.0 * fog;
            assert!((f32::from(level) - expected).abs() < 6.0, "{level} for {expected} at {distance}");
        }
    }
    for (options, format) in [(without(Features::FOG), Format::Rgba), (Options::default(), Format::Indexed)] {
        assert_eq!(room::shoot(options, &frame, format).showing(PROP).len(), shot.color.len());
    }
}
