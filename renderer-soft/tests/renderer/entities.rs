//! Brush models, alias models and sprites.

use quake_formats::mdl::Flags;
use quake_formats::palette::Colormap;
use quake_formats::spr::Orientation;
use quake_math::Vec3;
use quake_renderer_soft::{Entity, Features, Frame, Map, Options, Statics, View};

use crate::support::abbey::{self, Scene};
use crate::support::props::{self, CARD_TRAVEL};
use crate::support::room::{self, PROP, Room, Texture, WALL};
use crate::support::{Format, Shot, presets, without};

/// Where a unit is a pixel.
const AHEAD: Vec3 = Vec3::new(80.0, 0.0, 0.0);

fn shoot(options: Options, map: &Map, entity: Entity) -> Shot {
    room::shoot(options, &Frame { entities: &[entity], ..room::frame(map) }, Format::Indexed)
}

/// Asserts that the prop fills a square of `side` pixels, this far left of the middle, give or take a pixel.
#[track_caller]
fn assert_square(shot: &Shot, side: u32, left: u32) {
    let places = shot.showing(PROP);
    let corners = [places[0], places[places.len() - 1].map(|at| at + 1)];
    let expected = [80 - left - side / 2, 60 - side / 2, 80 - left + side / 2, 60 + side / 2];
    assert!(corners.as_flattened().iter().zip(expected).all(|(got, want)| got.abs_diff(want) <= 1), "{corners:?}");
    assert_eq!(places.len() as u32, (corners[1][0] - corners[0][0]) * (corners[1][1] - corners[0][1]));
}

#[test]
fn every_kind_has_its_size_and_depth_and_can_be_scaled() {
    let map = Room::default().map();
    for model in &props::one_of_each_kind(&map) {
        for (scale, side) in [(0.5, 16), (1.0, 32), (2.5, 80)] {
            let entity = Entity { scale, ..Entity::new(model, AHEAD) };
            let shot = shoot(Options::default(), &map, entity);
            assert_square(&shot, side, 0);
            assert!(shot.at([80, 60]).1.abs_diff(32768 / 80) <= 1, "{model:?}");
            assert_square(&shoot(without(Features::ENTITY_SCALE), &map, entity), 32, 0);
        }
    }
}

#[test]
fn sprites_of_every_orientation_face_an_eye_straight_ahead() {
    let map = Room::default().map();
    for orientation in Orientation::ALL {
        assert_square(&shoot(Options::classic(), &map, Entity::new(&props::sprite(orientation), AHEAD)), 32, 0);
    }
}

#[test]
fn every_kind_is_hidden_by_a_wall() {
    let map = Room { pane: Some(Texture::plain("pane", WALL)), ..Room::default() }.map();
    for model in &props::one_of_each_kind(&map) {
        assert!(shoot(Options::default(), &map, Entity::new(model, AHEAD)).showing(PROP).is_empty());
        assert_square(&shoot(Options::default(), &map, Entity::new(model, AHEAD * 0.5)), 64, 0);
    }
}

#[test]
fn every_kind_mixes_with_what_is_behind_by_its_opacity() {
    let (map, mut renderer) = (Room::default().map(), room::renderer(Options::default()));
    for model in &props::one_of_each_kind(&map) {
        let solid = shoot(Options::default(), &map, Entity::new(model, AHEAD));
        for (opacity, mixed) in [(0.0, WALL), (0.25, 110), (0.75, 170), (1.0, PROP)] {
            let entity = Entity { opacity, ..Entity::new(model, AHEAD) };
            for format in Format::ALL {
                let shot = Shot::take(&mut renderer, &Frame { entities: &[entity], ..room::frame(&map) }, format);
                let is_right = |place| shot.level(place) == if solid.level(place) == PROP { mixed } else { WALL };
                assert_eq!(shot.share(is_right), 1.0, "{model:?} at {opacity}, {format:?}");
            }
            shoot(without(Features::TRANSLUCENCY), &map, entity).assert_same(&solid, model);
        }
    }
}

#[test]
fn translucent_entities_mix_from_back_to_front_in_any_order() {
    let (map, near, far) = (Room::default().map(), props::plain_card(), props::card(&[[240; 256]], Flags::empty()));
    let [near, far] =
        [(&near, AHEAD * 0.5), (&far, AHEAD)].map(|(model, at)| Entity { opacity: 0.5, ..Entity::new(model, at) });
    for entities in [&[near, far], &[far, near]] {
        let shot = room::shoot(Options::default(), &Frame { entities, ..room::frame(&map) }, Format::Rgba);
        assert_eq!(shot.center()[0], PROP.midpoint(WALL.midpoint(240)));
    }
}

#[test]
fn a_flagged_models_holes_show_what_is_behind() {
    let (map, skin) = (Room::default().map(), std::array::from_fn(|at| if at % 4 < 2 { 255 } else { PROP }));
    let (flagged, unflagged) = (props::card(&[skin], Flags::CUT_OUT), props::card(&[skin], Flags::empty()));
    let solid = shoot(Options::default(), &map, Entity::new(&unflagged, AHEAD));
    assert!(solid.showing(255).len() > 400 && solid.showing(PROP).len() > 400);
    shoot(without(Features::HOLES), &map, Entity::new(&flagged, AHEAD)).assert_same(&solid, "holes are off");

    let behind = room::shoot(Options::default(), &room::frame(&map), Format::Indexed);
    let holed = shoot(Options::default(), &map, Entity::new(&flagged, AHEAD));
    assert_eq!(
        holed.share(|place| holed.at(place) == if solid.level(place) == 255 { &behind } else { &solid }.at(place)),
        1.0
    );
}

#[test]
fn blending_at_0_and_1_equals_the_two_frames() {
    let (scene, mut renderer) = (Scene::named("court"), abbey::renderer(Options::default()));
    for distance in [20.0, 70.0, 300.0] {
        let mut shoot = |previous_frame, frame, blend| {
            let origin = abbey::ahead_of(scene.stop, distance, 0.0, 0.0);
            let entities = &[Entity { previous_frame, frame, blend, ..Entity::new(&abbey::MODELS[0], origin) }];
            Shot::take(&mut renderer, &Frame { entities, ..scene.bare_frame(View::new(320, 240)) }, Format::Rgba)
        };
        let (first, second) = (shoot(0, 0, 1.0), shoot(1, 1, 1.0));
        assert!(first.likeness(&second) < 1.0);
        shoot(0, 1, 0.0).assert_same(&first, distance);
        shoot(0, 1, 1.0).assert_same(&second, distance);
    }
}

#[test]
fn a_blended_pose_lies_its_share_of_the_way() {
    let (map, card) = (Room::default().map(), props::plain_card());
    for quarters in 0..=4 {
        let entity = Entity { frame: 1, blend: quarters as f32 / 4.0, ..Entity::new(&card, AHEAD) };
        assert_square(&shoot(Options::default(), &map, entity), 32, u32::from(CARD_TRAVEL) * quarters / 4);
        assert_square(&shoot(without(Features::BLENDED_POSES), &map, entity), 32, CARD_TRAVEL.into());
    }
}

#[test]
fn a_frame_group_moves_between_its_poses() {
    let map = Room::default().map();
    let torch = Entity::new(&abbey::MODELS[1], AHEAD * 0.5);
    let likeness = |options| {
        shoot(options, &map, Entity { sync: 0.11, ..torch }).likeness(&shoot(
            options,
            &map,
            Entity { sync: 0.18, ..torch },
        ))
    };
    assert!(likeness(Options::default()) < 1.0);
    assert_eq!(likeness(without(Features::BLENDED_POSES)), 1.0);
}

#[test]
fn a_missing_frame_or_skin_is_the_first() {
    let (map, card) = (Room::default().map(), props::card(&[[PROP; 256], [210; 256]], Flags::empty()));
    let entity = Entity::new(&card, AHEAD);
    assert_eq!(shoot(Options::default(), &map, Entity { skin: 1, ..entity }).center()[0], 210);
    for number in [i32::MIN, -1, 2, i32::MAX] {
        let shot = shoot(Options::default(), &map, Entity { frame: number, skin: number, ..entity });
        shot.assert_same(&shoot(Options::default(), &map, entity), number);
    }
}

#[test]
fn an_entity_can_bring_its_own_skin_and_colours() {
    let (map, card) = (Room::default().map(), props::plain_card());
    let (entity, colors) = (Entity::new(&card, AHEAD), Colormap([[230; 256]; 64]));
    for format in Format::ALL {
        let level = |entity| {
            room::shoot(Options::default(), &Frame { entities: &[entity], ..room::frame(&map) }, format).center()[0]
        };
        assert_eq!(level(Entity { skin_pixels: Some(&[220; 256]), ..entity }), 220);
        assert_eq!(level(Entity { skin_pixels: Some(&[220; 255]), ..entity }), PROP);
        assert_eq!(level(Entity { colors: Some(&colors), ..entity }), 230);
    }
}

#[test]
fn a_static_entity_looks_like_a_listed_one() {
    let map = Room::default().map();
    for model in &props::one_of_each_kind(&map) {
        let (entity, mut statics) = (Entity::new(model, AHEAD), Statics::new(&map));
        statics.add(&entity);
        for preset in presets() {
            let shot = room::shoot(preset, &Frame { statics: Some(&statics), ..room::frame(&map) }, Format::Indexed);
            shot.assert_same(&shoot(preset, &map, entity), model);
        }
    }
}

#[test]
fn a_sprite_within_one_unit_of_the_eye_is_not_seen() {
    let (map, sprite) = (Room::default().map(), props::sprite(Orientation::Parallel));
    let is_seen = |distance| {
        let entities = &[Entity::new(&sprite, Vec3::new(distance, 0.0, 0.0))];
        !room::shoot(Options::classic(), &Frame { entities, ..room::frame(&map) }, Format::Indexed)
            .showing(PROP)
            .is_empty()
    };
    assert_eq!([is_seen(0.9), is_seen(1.1)], [false, true]);
}
