//! The sky's layers, and skyboxes.

use quake_math::Vec3;
use quake_renderer_soft::{Atmosphere, Error, Features, Fog, Frame, Map, Options, Rect, Skybox, View};

use crate::support::room::{self, PROP, Room, Texture};
use crate::support::{Format, Shot, without};

const FRONT: u32 = 0;
const BACK: u32 = 1;

/// All sky, with squares of `side` texels in one layer and nothing in the other. The texture is `size` times id's.
fn chequered(layer: u32, side: u32, size: u32) -> Map {
    let texel = |_, place: [u32; 2]| {
        let [s, t] = place.map(|at| at / size);
        if s / 128 == layer { (64 + s / side % 8 + 8 * (t / side % 8)) as u8 } else { 0 }
    };
    Room::of(Texture::new("sky1", [256 * size, 128 * size], texel)).map()
}

fn look_up(options: Options, map: &Map, view: View, time: f64) -> Shot {
    room::shoot(
        options,
        &Frame { view, time, angles: Vec3::new(-70.0, 20.0, 0.0), ..room::frame(map) },
        Format::Indexed,
    )
}

#[test]
fn the_front_layer_moves_by_fractions_of_a_texel() {
    // It moves twice as fast as the back layer, which always did.
    let (front, back, view) = (chequered(FRONT, 1, 1), chequered(BACK, 1, 1), View::new(160, 120));
    let likeness =
        |options, time| look_up(options, &front, view, time).likeness(&look_up(options, &back, view, 2.0 * time));
    for texels in [0.25, 0.5, 1.0, 3.75] {
        assert!(likeness(Options::default(), texels / 8.0) > 0.99, "{texels}");
    }
    assert!(likeness(without(Features::SMOOTH_SKY), 1.0 / 8.0) > 0.99);
    assert!(likeness(without(Features::SMOOTH_SKY), 0.5 / 8.0) < 0.5);
}

#[test]
fn the_sky_is_seen_through_the_worlds_lens() {
    // Half the screen at half the spread is the middle of the same picture.
    let (map, zoomed) =
        (chequered(BACK, 16, 1), View { fov_x: 2.0 * 0.5f32.atan().to_degrees(), ..View::new(320, 240) });
    let likeness = |options| {
        let middle = look_up(options, &map, View::new(640, 480), 1.0).crop(Rect::new(160, 120, 320, 240));
        middle.likeness(&look_up(options, &map, zoomed, 1.0))
    };
    assert!(likeness(Options::default()) > 0.97);
    assert!(likeness(without(Features::PROJECTED_SKY)) < 0.5);
}

#[test]
fn a_large_sky_texture_is_shown_whole() {
    let shoot = |options, size| look_up(options, &chequered(BACK, 4, size), View::new(160, 120), 1.0);
    shoot(Options::default(), 2).assert_same(&shoot(Options::default(), 1), "the same picture at two sizes");
    let unfitted = without(Features::FITTED_TEXTURES);
    assert!(shoot(unfitted, 2).likeness(&shoot(unfitted, 1)) < 0.5);
}

#[test]
fn each_side_of_a_skybox_is_upright_in_its_place() {
    let level = |side: usize, quarter: usize| (10 + 32 * side + 8 * quarter) as u8;
    let sides = [0, 1, 2, 3, 4, 5].map(|side| [0, 1, 2, 3].map(|quarter| [level(side, quarter); 4]));
    let skybox = Skybox::new(sides.each_ref().map(|side| (2, 2, &side[..])), &room::palette()).unwrap();
    let map = Room::of(Texture::new("sky1", [256, 128], |_, _| 255)).map();
    let views = [("rt", 0, 0), ("bk", 0, 90), ("lf", 0, 180), ("ft", 0, 270), ("up", -90, 0), ("dn", 90, 0)];
    for (suffix, pitch, yaw) in views {
        let side = Skybox::SUFFIXES.iter().position(|&known| known == suffix).unwrap();
        let angles = Vec3::new(pitch as f32, yaw as f32, 0.0);
        let frame = Frame { angles, skybox: Some(&skybox), ..Frame::new(&map, View::new(64, 64)) };
        for format in Format::ALL {
            let shot = room::shoot(Options::default(), &frame, format);
            let is_right = |[x, y]: [u32; 2]| shot.level([x, y]) == level(side, (y / 32 * 2 + x / 32) as usize);
            assert_eq!(shot.share(is_right), 1.0, "{suffix}, {format:?}");
        }
        assert_eq!(room::shoot(without(Features::SKYBOX), &frame, Format::Indexed).showing(255).len(), 64 * 64);
    }
}

#[test]
fn a_skybox_side_of_the_wrong_size_is_an_error() {
    for (width, height, length) in [(2, 2, 3), (0, 0, 0), (u32::MAX, u32::MAX, 1)] {
        let result = Skybox::new([(width, height, &[[0; 4]; 3][..length]); 6], &room::palette());
        assert_eq!(result.unwrap_err(), Error::PictureSize { width, height, length });
    }
}

#[test]
fn fog_hides_its_own_share_of_the_sky() {
    let map = Room::of(Texture::new("sky1", [256, 128], |_, _| PROP)).map();
    let level = |sky| {
        let atmosphere = Atmosphere { fog: Fog { density: 5.0, color: [0.0; 3], sky }, ..Atmosphere::default() };
        room::shoot(Options::default(), &Frame { atmosphere, ..room::frame(&map) }, Format::Rgba).center()[0]
    };
    assert_eq!([0.0, 0.25, 1.0].map(level), [PROP, PROP / 4 * 3, 0]);
}
