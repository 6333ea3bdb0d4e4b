use proptest::prelude::*;
use quake_collision::quake2::{
    Body, Contents, Impact, Map, Obstacle, Rule, Scene, Shape, SurfaceFlags, Sweep, Trace, Vicinity,
};
use quake_math::{Bounds, Vec3};
use quake_sample::quake2::{self as sample, Layout};

use super::{PLAYER, seeded, walk, yard};

fn player_at(origin: [f32; 3]) -> Body {
    Body { shape: Shape::Box(PLAYER), origin: origin.into(), angles: Vec3::ZERO }
}

#[test]
fn a_box_stops_just_short_of_a_wall_in_either_layout() {
    for layout in [Layout::Ibsp, Layout::Qbsp] {
        let map = Map::load(&sample::compile(&sample::yard(), layout)).unwrap();
        let trace = map.trace(&walk([176.0, 0.0, 40.0], [304.0, 0.0, 40.0]));
        assert_eq!((trace.end.x, trace.contents), (240.0 - 1.0 / 32.0, Contents::SOLID));
        assert_eq!(
            (trace.plane.normal, trace.plane.dist, trace.plane.sign_bits),
            (Vec3::new(-1.0, 0.0, 0.0), -256.0, 1)
        );
        assert_eq!(trace.surface.name(), b"yard/wall_with_");
    }
}

#[test]
fn the_mask_chooses_what_stops_a_move() {
    let (map, dive) = (yard(), walk([200.0, -300.0, 200.0], [200.0, -300.0, -56.0]));
    assert_eq!(map.trace(&dive).surface.flags, SurfaceFlags::SLICK);
    assert_eq!(map.trace(&Sweep { mask: Contents::MASK_LIQUID, ..dive }).contents, Contents::WATER);
    assert_eq!(map.trace(&Sweep { mask: Contents::LAVA, ..dive }), Trace { end: dive.end, ..Trace::default() });
}

#[test]
fn being_inside_shortens_only_a_test_of_position() {
    let map = yard();
    let facts = |end| {
        let trace = map.trace(&walk([272.0, 0.0, 64.0], end));
        (trace.start_solid, trace.all_solid, trace.fraction)
    };
    assert_eq!(facts([400.0, 0.0, 64.0]), (true, false, 1.0));
    assert_eq!(facts([272.0, 8.0, 64.0]), (true, true, 1.0));
    assert_eq!(facts([272.0, 0.0, 64.0]), (true, true, 0.0));
}

#[test]
fn a_turned_model_turns_its_normal_but_not_its_distance() {
    let door = Body { shape: Shape::Model(1), origin: Vec3::new(0.0, 100.0, 0.0), angles: Vec3::new(0.0, 90.0, 0.0) };
    let map = yard();
    let trace = map.trace_body(&door, &walk([0.0, 0.0, 40.0], [0.0, 128.0, 40.0]));
    assert_eq!((trace.end.y, trace.plane.normal.y, trace.plane.dist), (76.0 - 1.0 / 32.0, -1.0, 8.0));
    assert_eq!(map.body_contents(&door, Vec3::new(60.0, 100.0, 40.0)), Contents::SOLID);
    assert_eq!(map.body_contents(&Body { shape: Shape::Model(9), ..door }, door.origin), Contents::empty());
}

#[test]
fn a_scene_names_the_nearest_obstacle_by_its_rule() {
    let (map, bodies) = (yard(), [player_at([200.0, 0.0, 40.0]), player_at([100.0, 0.0, 40.0])]);
    let scene = |rule| Scene { map: &map, bodies: &bodies, rule };
    let (trace, obstacle) = scene(Rule::Server).trace(&walk([0.0, 0.0, 40.0], [512.0, 0.0, 40.0]));
    assert_eq!((obstacle, trace.contents, trace.plane.kind), (Some(Obstacle::Body(1)), Contents::MONSTER, 3));
    let rise = walk([0.0, 0.0, 40.0], [0.0, 0.0, 80.0]);
    assert_eq!([Rule::Server, Rule::Client].map(|rule| scene(rule).trace(&rise).1), [Some(Obstacle::World), None]);
    assert_eq!(
        [Rule::Server, Rule::Client].map(|rule| scene(rule).contents(bodies[0].origin)),
        [Contents::MONSTER, Contents::empty()]
    );
}

#[test]
fn threads_share_a_map_and_batches_match_single_traces() {
    let map = yard();
    let sweeps: Vec<_> =
        (0..64u8).map(|step| walk([0.0, 0.0, 60.0], [400.0, f32::from(step) * 8.0 - 256.0, 0.0])).collect();
    let mut traces = vec![Trace::default(); sweeps.len()];
    std::thread::scope(|scope| {
        for (sweeps, traces) in sweeps.chunks(16).zip(traces.chunks_mut(16)) {
            scope.spawn(|| map.trace_many(sweeps, traces));
        }
    });
    assert_eq!(traces, Vec::from_iter(sweeps.iter().map(|sweep| map.trace(sweep))));
}

fn near(reach: f32) -> impl Strategy<Value = Vec3> {
    [-reach..reach, -reach..reach, -reach..reach]
        .prop_map(|point| Vec3::from(point).map(|along| (along * 8.0).round() / 8.0))
}

fn anything() -> impl Strategy<Value = Vec3> {
    let number = || prop_oneof![4 => -600.0..600.0f32, 1 => prop::num::f32::ANY];
    [number(), number(), number()].prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_vicinity_gives_the_answers_of_its_scene(
        place in near(480.0),
        placings in prop::collection::vec((0..3u8, near(70.0), near(180.0)), 0..12),
        moves in prop::collection::vec((near(14.0), near(14.0)), 8),
    ) {
        let (map, place) = (yard(), Vec3 { z: 28.0, ..place });
        let bodies = Vec::from_iter(placings.into_iter().map(|(kind, offset, angles)| Body {
            shape: if kind == 0 { Shape::Box(PLAYER) } else { Shape::Model(1) },
            origin: place + offset,
            angles: angles * f32::from(kind / 2),
        }));
        let scene = Scene { map: &map, bodies: &bodies, rule: Rule::Client };
        let mut vicinity = Vicinity::new(scene, Contents::MASK_PLAYER);
        vicinity.focus(Bounds::new(place, place).grown(13.0), PLAYER);
        for (start, end) in moves.into_iter().map(|(start, end)| (place + start, place + end)) {
            let (trace, obstacle) = scene.trace(&walk(start.into(), end.into()));
            prop_assert_eq!(vicinity.trace(start, end, PLAYER), (Impact::from(trace), obstacle));
            let water = Some(scene.contents(start)).filter(|contents| contents.contains(Contents::WATER));
            prop_assert_eq!(vicinity.contents_with(start, Contents::WATER), water);
        }
    }

    #[test]
    fn any_numbers_give_a_fraction([start, end, min, max, origin, angles] in prop::array::uniform6(anything())) {
        let (map, bounds) = (yard(), Bounds::new(min, max));
        let shapes = [Shape::Model(1), Shape::Box(Bounds::new(angles, max))];
        let bodies = shapes.map(|shape| Body { shape, origin, angles });
        let scene = Scene { map: &map, bodies: &bodies, rule: Rule::Client };
        let (trace, _) = scene.trace(&Sweep { start, end, bounds, mask: Contents::all() });
        prop_assert!((0.0..=1.0).contains(&trace.fraction));
        let mut vicinity = Vicinity::new(scene, Contents::all());
        vicinity.focus(Bounds::new(start, end), bounds);
        prop_assert_eq!(vicinity.trace(start, end, bounds).0.fraction, trace.fraction);
        prop_assert!(map.leaf_at(start) < map.leaves().len());
    }
}
