use proptest::prelude::*;
use quake_collision::*;

use crate::{hostile_point, point, sample_at, seeded, segment};

fn empty_world() -> World {
    World::new(sample_at(SimdLevel::best()).models()).unwrap()
}

pub fn cube(solidity: Solidity, origin: Vec3, radius: f32) -> Body {
    Body { solidity, origin, size: POINT_SIZE.grown(radius), ..Body::default() }
}

#[test]
fn thousands_of_bodies_are_found_as_by_testing_each() {
    let bodies = prop::collection::vec((point(), prop::sample::select(vec![1.0, 16.0, 16.0, 200.0, 900.0])), 3000);
    proptest!(seeded(3), |(bodies in bodies, boxes in prop::collection::vec(segment(), 50))| {
        let mut world = empty_world();
        for (id, &(origin, radius)) in (1..).zip(&bodies) {
            world.insert(id, cube(Solidity::Box, origin * 9.0, radius)).unwrap();
            world.link(id / 2 + 1, origin * -7.0);
        }
        (1..=3000).step_by(3).for_each(|id| world.unlink(id));
        for bounds in boxes.iter().map(|it| Segment::new(it.start * 5.0, it.end * 5.0).envelope()) {
            let touches = |it: Bounds| (0..3).all(|at| it.min[at] <= bounds.max[at] && it.max[at] >= bounds.min[at]);
            let expected: Vec<_> = (1..=3000).filter(|&id| id % 3 != 1 && touches(world.reach(id).unwrap())).collect();
            let mut found = Vec::new();
            world.for_each_in(bounds, |id| found.push(id));
            found.sort_unstable();
            prop_assert_eq!(found, expected);
        }
    });
}

#[test]
fn a_list_keeps_the_trace_that_going_through_it_in_order_does() {
    let map = sample_at(SimdLevel::best());
    // Far from zero, rounding is coarser than the clearance that a trace keeps.
    let shifts = prop::sample::select(vec![0.0, 0.0, 15_000.0, 3e6]).prop_map(Vec3::splat);
    let places = prop::collection::vec((0.0..1.0f32, point(), 0..map.models().len()), 12);
    proptest!(seeded(6000), |(segment in segment(), places in places, shift in shifts, spread in 0.0..0.3f32)| {
        let segment = segment.relative_to(-shift);
        let others = places.iter().map(|&(share, aside, model)| {
            let place = segment.start + (segment.end - segment.start) * share + aside * spread;
            match (model, &map.models()[model]) {
                (0, _) => Obstacle::solid_box(PLAYER_SIZE, place),
                (_, brush) => Obstacle::brush(brush, place - brush.bounds().min),
            }
        });
        let obstacles = [Obstacle::brush(map.world(), shift)].into_iter().chain(others);
        let candidates = (0..).zip(obstacles).map(|(id, obstacle)| Candidate { id, obstacle, mover_size: PLAYER_SIZE });
        let traces = candidates.clone().map(|Candidate { id, obstacle, .. }| {
            let trace = obstacle.trace(segment, PLAYER_SIZE);
            Trace { body: (trace.fraction < 1.0 || trace.start_solid).then_some(id), ..trace }
        });
        let wins = |next: &Trace, kept: &Trace| !kept.all_solid && (next.start_solid || next.fraction < kept.fraction);
        let expected = traces.reduce(|kept, next| match wins(&next, &kept) {
            true => Trace { start_solid: kept.start_solid || next.start_solid, ..next },
            false => kept,
        });
        prop_assert_eq!(Some(trace_among(segment, candidates)), expected);
    });
}

#[test]
fn being_stuck_or_alone_agrees_with_traces() {
    let (map, outcomes) = (sample_at(SimdLevel::best()), std::cell::Cell::new([0; 2]));
    proptest!(seeded(3000), |(segment in segment(), places in prop::collection::vec(point(), 3))| {
        let mut world = World::new(map.models()).unwrap();
        for (id, &place) in (1..).zip(&places) {
            world.insert(id, cube(Solidity::Box, segment.start + place * 0.2, 16.0)).unwrap();
        }
        let query = Move { segment, size: PLAYER_SIZE, mover: Some(1), ..Move::default() };
        let trace = world.trace(&query);
        let met_a_body = trace.body > Some(WORLD_BODY);
        let alone = world.is_alone(1, PLAYER_SIZE, segment.envelope());
        prop_assert_eq!(world.is_stuck(&query), trace.start_solid);
        prop_assert!(!(alone && met_a_body));
        outcomes.update(|[first, second]| [first + u32::from(alone), second + u32::from(met_a_body)]);
    });
    assert!(outcomes.get().iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn a_vicinity_and_the_dry_cells_change_no_result() {
    let (map, covered) = (sample_at(SimdLevel::best()), std::cell::Cell::new(0));
    let sizes = prop::sample::select(vec![POINT_SIZE, PLAYER_SIZE, PLAYER_SIZE.grown(-1.0)]);
    proptest!(seeded(6000), |(segment in segment(), size in sizes, margin in -1.0..30.0f32)| {
        let (obstacle, mut vicinity) = (Obstacle::brush(map.world(), Vec3::ZERO).grown_by(size), Vicinity::default());
        vicinity.focus(map.world(), size, segment.envelope().grown(margin));
        for rule in [TraceRule::Id, TraceRule::Mvdsv] {
            let (mut trace, expected) = (Trace::default(), obstacle.trace(rule, segment));
            if vicinity.trace_into(rule, segment, &mut trace) {
                covered.set(covered.get() + 1);
                prop_assert_eq!(trace, expected);
            }
            prop_assert!(!vicinity.is_open_along(segment) || expected == Trace::clear(segment.end));
        }
        prop_assert!(vicinity.holds(segment.end).is_none_or(|holds| holds == obstacle.holds(segment.end)));
        let liquid = Some(map.contents(segment.end)).filter(|it| ![Contents::EMPTY, Contents::SOLID].contains(it));
        prop_assert_eq!(map.world().hulls()[0].liquid(segment.end), liquid);
    });
    assert!(covered.get() > 2000);
}

#[test]
fn triggers_that_game_code_links_again_are_touched_once() {
    let (mut world, here) = (empty_world(), Vec3::from(quake_sample::START));
    (1..=3).for_each(|id| world.insert(id, cube(Solidity::Trigger, here, 8.0)).unwrap());
    world.insert(4, cube(Solidity::Box, here, 8.0)).unwrap();
    let (mut cursor, mut touched) = (TriggerCursor::default(), Vec::new());
    while let Some(trigger) = world.next_trigger(4, &mut cursor) {
        touched.push(trigger);
        world.link(trigger, here);
        world.unlink(2);
    }
    assert_eq!(touched, [1, 3]);
}

#[test]
fn a_body_that_a_trigger_kills_still_touches_the_rest() {
    let (mut world, here) = (empty_world(), Vec3::from(quake_sample::START));
    (1..=2).for_each(|id| world.insert(id, cube(Solidity::Trigger, here, 8.0)).unwrap());
    world.insert(3, cube(Solidity::Box, here, 8.0)).unwrap();
    let mut cursor = TriggerCursor::default();
    assert_eq!(world.next_trigger(3, &mut cursor), Some(1));
    world.insert(3, cube(Solidity::Not, here, 8.0)).unwrap();
    assert_eq!(world.next_trigger(3, &mut cursor), Some(2));
    assert_eq!(world.triggers(3).next(), None);
}

#[test]
fn bodies_of_any_floats_leave_the_others_as_they_were() {
    let (world, here) = (std::cell::RefCell::new(empty_world()), Vec3::from(quake_sample::START));
    world.borrow_mut().insert(2000, cube(Solidity::Trigger, here, 8.0)).unwrap();
    world.borrow_mut().insert(2001, cube(Solidity::Box, here, 8.0)).unwrap();
    proptest!(seeded(300), |(id in 1..20u32, origin in hostile_point(), min in hostile_point(), max in hostile_point())| {
        let (mut world, size) = (world.borrow_mut(), Bounds::new(min, max));
        world.insert(id, Body { size, ..cube(Solidity::Box, origin, 0.0) }).unwrap();
        world.trace(&Move { segment: Segment::new(origin, max), size, mover: Some(u32::MAX), ..Move::default() });
        prop_assert!(world.triggers(2001).eq([2000]));
    });
}

#[test]
fn unusable_bodies_are_refused() {
    let mut world = empty_world();
    assert_eq!(world.insert(0, Body::default()), Err(Error::BodyNumber { id: 0 }));
    assert_eq!(world.insert(u32::MAX, Body::default()), Err(Error::BodyNumber { id: u32::MAX }));
    let door = Body { solidity: Solidity::Brush, model: 999, ..Body::default() };
    assert!(matches!(world.insert(1, door), Err(Error::NoSuchModel { model: 999, .. })));
}
