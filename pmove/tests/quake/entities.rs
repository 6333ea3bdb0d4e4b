use quake_collision::{Body, Bounds, PLAYER_SIZE, POINT_SIZE, Solidity, Vec3, World};
use quake_pmove::netquake::{Chase, Entity, Event, Goal, MoveType, Moved, Push, Settings, Toss, finish};

use crate::{STANDING, sample};

fn spawn(world: &mut World, body: u32, move_type: MoveType, origin: Vec3, size: Bounds) -> Entity {
    let entity = Entity::new(body, move_type, origin, size);
    world.insert(body, entity.to_body()).unwrap();
    entity
}

/// Runs two seconds.
fn toss(entity: &mut Entity, world: &mut World) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..100 {
        finish(Toss::new(entity.move_type, &Settings::default(), 0.02), entity, world, |event, _, _| {
            events.push(event)
        });
    }
    events
}

#[test]
fn a_grenade_bounces_before_it_rests_and_a_gib_does_not() {
    let impacts = |move_type| {
        let (_, mut world) = sample();
        let mut entity = spawn(&mut world, 1, move_type, STANDING + Vec3::new(0.0, 0.0, 16.0), POINT_SIZE);
        let events = toss(&mut entity, &mut world);
        assert!(
            entity.on_ground && entity.velocity == Vec3::ZERO && (entity.origin.z - STANDING.z + 24.0).abs() < 0.01
        );
        events.iter().filter(|&&event| event == Event::Impact { body: 1, other: 0 }).count()
    };
    assert_eq!(impacts(MoveType::Toss), 1);
    assert!(impacts(MoveType::Bounce) > 1);
}

#[test]
fn a_grenade_still_falls_in_the_frame_in_which_it_explodes() {
    let ((_, mut world), start) = (sample(), STANDING + Vec3::new(0.0, 0.0, 16.0));
    let mut explosion = spawn(&mut world, 1, MoveType::None, start, POINT_SIZE);
    finish(Toss::new(MoveType::Bounce, &Settings::default(), 0.05), &mut explosion, &mut world, |_, _, _| {});
    assert_eq!(explosion.origin.z, start.z - 2.0);
}

#[test]
fn a_monster_that_falls_far_lands_with_a_thud() {
    let thuds = |height| {
        let (_, mut world) = sample();
        let mut monster = spawn(&mut world, 1, MoveType::Step, STANDING + Vec3::new(0.0, 0.0, height), PLAYER_SIZE);
        toss(&mut monster, &mut world).contains(&Event::Thud { body: 1 })
    };
    assert_eq!([thuds(1.0), thuds(20.0)], [false, true]);
}

#[test]
fn a_blocked_monster_tries_the_diagonal_of_215_degrees() {
    let (_, mut world) = sample();
    let mut monster = spawn(&mut world, 1, MoveType::Step, STANDING, PLAYER_SIZE);
    (monster.on_ground, monster.ideal_yaw, monster.angles.y) = (true, 90.0, 210.0);
    spawn(&mut world, 2, MoveType::None, STANDING + Vec3::new(0.0, 33.0, 0.0), PLAYER_SIZE);
    let goal = Goal { origin: STANDING - Vec3::splat(100.0), ..Goal::default() };
    finish(Chase::new(goal, 4.0, || 0), &mut monster, &mut world, |event, _, _| panic!("{event:?}"));
    assert_eq!(monster.ideal_yaw, 215.0);
    assert!(monster.origin.x < STANDING.x - 3.0 && monster.origin.y < STANDING.y - 2.0, "{:?}", monster.origin);
}

#[test]
fn a_chase_rolls_only_when_it_has_a_choice_to_make() {
    let rolls = |blocked_at: &[[f32; 2]]| {
        let (_, mut world) = sample();
        let mut monster = spawn(&mut world, 1, MoveType::Step, STANDING, PLAYER_SIZE);
        monster.on_ground = true;
        for (body, &[x, y]) in (2..).zip(blocked_at) {
            spawn(&mut world, body, MoveType::None, STANDING + Vec3::new(x, y, 0.0), PLAYER_SIZE);
        }
        let (goal, mut rolls) = (Goal { origin: STANDING + Vec3::splat(100.0), ..Goal::default() }, 0);
        let dice = || {
            rolls += 1;
            0
        };
        finish(Chase::new(goal, 4.0, dice), &mut monster, &mut world, |_, _, _| {});
        rolls
    };
    let (east, north) = ([33.0, 0.0], [0.0, 33.0]);
    assert_eq!([rolls(&[]), rolls(&[east]), rolls(&[east, north])], [1, 2, 3]);
}

/// A lift far above the level's floor, with a rider, and a ceiling `headroom` above the rider. It rises by 10.
fn lift(rider_solidity: Solidity, headroom: f32, notes: usize) -> ([Entity; 2], Vec<Event>, f32) {
    let (map, mut world) = sample();
    let size = map.models()[1].bounds().grown(1.0);
    let top = Vec3 { z: size.max.z, ..(size.min + size.max) * 0.5 };
    let feet = Vec3::new(-200.0, 0.0, 280.0);
    let mut lift = Entity::new(1, MoveType::Push, feet - top, size);
    (lift.solidity, lift.velocity.z) = (Solidity::Brush, 100.0);
    world.insert(1, Body { model: 1, ..lift.to_body() }).unwrap();
    let start = feet + Vec3::new(0.0, 0.0, 24.0 + 1.0 / 32.0);
    let mut rider = spawn(&mut world, 2, MoveType::Walk, start, PLAYER_SIZE);
    (rider.solidity, rider.on_ground, rider.ground) = (rider_solidity, true, 1);
    let above = Vec3::new(0.0, 0.0, size.max.z - size.min.z + 56.0 + headroom);
    world.insert(3, Body { model: 1, origin: lift.origin + above, ..lift.to_body() }).unwrap();

    let (mut entities, mut events) = ([lift, rider], Vec::new());
    finish(Push::new(0, 0.1, vec![Moved::default(); notes]), &mut entities[..], &mut world, |event, _, _| {
        events.push(event)
    });
    (entities, events, entities[0].origin.z - lift.origin.z)
}

#[test]
fn a_lift_carries_its_rider() {
    let ([_, rider], events, rise) = lift(Solidity::Box, 20.0, 1);
    assert_eq!((rise, rider.origin.z, events), (10.0, 314.03125, vec![]));
}

#[test]
fn a_lift_goes_back_rather_than_crush_a_solid_rider() {
    let ([_, rider], events, rise) = lift(Solidity::Box, 4.0, 1);
    assert_eq!((rise, rider.origin.z), (0.0, 304.03125));
    assert_eq!(events, [Event::Impact { body: 2, other: 3 }, Event::Blocked { body: 1, other: 2 }]);
}

#[test]
fn a_lift_squashes_a_corpse() {
    let ([_, corpse], _, rise) = lift(Solidity::Not, 4.0, 1);
    assert_eq!((rise, corpse.size), (10.0, POINT_SIZE.translated(Vec3::new(0.0, 0.0, -24.0))));
}

#[test]
fn a_lift_is_blocked_by_a_rider_that_it_has_no_note_for() {
    let ([_, rider], events, rise) = lift(Solidity::Box, 20.0, 0);
    assert_eq!((rise, rider.origin.z, events), (0.0, 304.03125, vec![Event::Blocked { body: 1, other: 2 }]));
}
