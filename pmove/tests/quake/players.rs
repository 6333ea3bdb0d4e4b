use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quake_collision::{Contents, Obstacle, PLAYER_SIZE, Segment, Trace, TraceRule, Vec3, World};
use quake_pmove::netquake::{self, Clock, Event, Player};
use quake_pmove::quakeworld::{BUTTON_JUMP, Command, Obstacles, Surroundings};
use quake_pmove::{mvdsv, quakeworld};

use crate::{STANDING, sample};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1996), failure_persistence: None, ..Config::default() }
}

/// Runs the commands in all three games, with a box 80 ahead, and gives `check` each game's origin after each.
fn play(origin: Vec3, commands: &[Command], mut check: impl FnMut([Vec3; 3], [Option<u32>; 3])) {
    let (map, mut world) = sample();
    let other = netquake::Entity::new(1, netquake::MoveType::None, STANDING + Vec3::new(80.0, 0.0, 0.0), PLAYER_SIZE);
    let obstacles = [Obstacle::solid_box(other.size, other.origin)];
    let scene = Obstacles::new(map.world(), &obstacles);
    let mut id = quakeworld::State { origin, ..Default::default() };
    let mut modern = mvdsv::State { origin, ..Default::default() };
    let mut player = Player::new(2, origin);
    [other, player.entity].iter().for_each(|entity| world.insert(entity.body, entity.to_body()).unwrap());
    let settings = mvdsv::Settings { airstep: true, rampjump: true, bunnyspeedcap: 1.2, ..Default::default() };
    let was_free = origin.is_finite() && scene.is_free(origin);

    for command @ &Command { msec, buttons, angles, forward, side, up } in commands {
        let frame = netquake::Command { angles, forward, side, up, jump: buttons != 0, fix_angle: false };
        let clock = Clock { time: 1.0, dt: f64::from(msec) / 1000.0 };
        let mut touched = [None; 3];
        id.angles = angles;
        let allocations = allocation_counter::measure(|| {
            touched[0] = quakeworld::run(&mut id, command, &settings.base, &scene).touches.iter().copied().max();
            touched[1] = mvdsv::run(&mut modern, command, &settings, &scene).touches.iter().copied().max();
            player.run(&frame, &Default::default(), clock, &mut world, |event, _, _| {
                if let Event::Impact { other, .. } = event {
                    touched[2] = touched[2].max(Some(other));
                }
            });
        });
        assert_eq!(allocations.count_total, 0);
        assert!(!was_free || !modern.origin.is_finite() || scene.is_free(modern.origin));
        check([id.origin, modern.origin, player.entity.origin], touched);
    }
}

#[test]
fn a_runner_stops_just_short_of_a_box_and_touches_it() {
    let mut last = Default::default();
    play(STANDING, &[Command { msec: 13, forward: 400.0, ..Command::default() }; 60], |at, by| last = (at, by));
    assert!(last.0.iter().all(|origin| (origin.x - (STANDING.x + 48.0 - 1.0 / 32.0)).abs() < 0.001), "{last:?}");
    assert_eq!(last.1, [Some(1); 3]);
}

#[test]
fn an_earlier_outcome_leaves_nothing_in_the_next() {
    let (map, settings) = (sample().0, mvdsv::Settings::default());
    let beneath = [Obstacle::solid_box(PLAYER_SIZE, STANDING)];
    let (on_a_box, alone) = (Obstacles::new(map.world(), &beneath), Obstacles::new(map.world(), &[]));
    let (origin, command) = (STANDING + Vec3::new(0.0, 0.0, 56.5), Command { msec: 13, ..Command::default() });
    let id = || quakeworld::State { origin, ..Default::default() };
    let modern = || mvdsv::State { origin, ..Default::default() };
    let earlier = quakeworld::run(&mut id(), &command, &settings.base, &on_a_box);
    assert!(!earlier.touches.is_empty());

    let mut outcomes = [earlier; 2];
    quakeworld::run_into(&mut id(), &command, &settings.base, &alone, &mut outcomes[0]);
    mvdsv::run_into(&mut modern(), &command, &settings, &alone, &mut outcomes[1]);
    assert_eq!(outcomes, [quakeworld::Outcome::default(); 2]);
}

#[test]
fn a_jump_rises_about_44_units_and_is_not_repeated_while_held() {
    let (mut peaks, mut last) = ([0.0f32; 3], [0.0; 3]);
    play(STANDING, &[Command { msec: 13, buttons: BUTTON_JUMP, ..Command::default() }; 70], |origins, _| {
        last = origins.map(|origin| origin.z - STANDING.z);
        peaks = [0, 1, 2].map(|game| peaks[game].max(last[game]));
    });
    assert!(peaks.iter().all(|peak| (43.0..45.0).contains(peak)), "{peaks:?}");
    assert!(last.iter().all(|height| height.abs() < 0.01), "{last:?}");
}

/// A host that offers only what it must, and so takes none of the short cuts.
struct Plain<'a>(Obstacles<'a>);

impl Surroundings for Plain<'_> {
    fn trace(&self, rule: TraceRule, segment: Segment) -> Trace {
        self.0.trace(rule, segment)
    }

    fn is_free(&self, origin: Vec3) -> bool {
        self.0.is_free(origin)
    }

    fn contents(&self, point: Vec3) -> Contents {
        self.0.contents(point)
    }
}

fn compare_with_plain_hosts(commands: &[Command]) {
    let (map, mut world) = sample();
    let other = netquake::Entity::new(2, netquake::MoveType::None, STANDING + Vec3::new(80.0, 0.0, 0.0), PLAYER_SIZE);
    let obstacles = [Obstacle::solid_box(other.size, other.origin)];
    let plain = Plain(Obstacles::new(map.world(), &obstacles));
    let mut id = quakeworld::State { origin: STANDING, ..Default::default() };
    let mut modern = mvdsv::State { origin: STANDING, ..Default::default() };
    let mut player = Player::new(1, STANDING);
    [other, player.entity].iter().for_each(|entity| world.insert(entity.body, entity.to_body()).unwrap());
    for &command in commands {
        let command @ Command { msec, buttons, angles, forward, side, up } =
            Command { msec: command.msec / 4, ..command };
        let (mut plain_id, mut plain_modern, mut staged, settings) = (id, modern, player, mvdsv::Settings::default());
        assert_eq!(
            quakeworld::run(&mut id, &command, &settings.base, &plain.0),
            quakeworld::run(&mut plain_id, &command, &settings.base, &plain)
        );
        assert_eq!(
            mvdsv::run(&mut modern, &command, &settings, &plain.0),
            mvdsv::run(&mut plain_modern, &command, &settings, &plain)
        );

        let frame = netquake::Command { angles, forward, side, up, jump: buttons != 0, fix_angle: false };
        let (settings, clock) = (netquake::Settings::default(), Clock { time: 1.0, dt: f64::from(msec) / 1000.0 });
        player.run(&frame, &settings, clock, &mut world, |_, _, _| ());
        staged.steer(&frame, &settings, clock, &world);
        staged.apply_rules(&frame, clock, &world);
        staged.entity.limit_velocity(&settings);
        netquake::finish(staged.prepare(&frame, &settings, clock, &world), &mut staged, &mut world, |_, _, _| ());
        assert_eq!((id, modern, player), (plain_id, plain_modern, staged));
    }
}

#[test]
fn a_body_that_game_code_moves_into_the_way_stops_the_rest_of_the_frame() {
    let (_, mut world) = sample();
    let mut player = Player::new(1, STANDING);
    let far_off = netquake::Entity::new(2, netquake::MoveType::None, STANDING * 100.0, PLAYER_SIZE);
    [player.entity, far_off].iter().for_each(|entity| world.insert(entity.body, entity.to_body()).unwrap());
    player.entity.velocity.x = 300.0;
    // The floor is hit first, and then the player slides along it.
    let block = |_, _: &mut Player, world: &mut World| world.link(2, STANDING + Vec3::new(34.0, 0.0, 0.0));
    player.run(&Default::default(), &Default::default(), Clock { time: 1.0, dt: 0.02 }, &mut world, block);
    assert!((player.entity.origin.x - (STANDING.x + 2.0 - 1.0 / 32.0)).abs() < 0.001, "{player:?}");
}

fn commands(value: impl Strategy<Value = f32> + Clone) -> impl Strategy<Value = Vec<Command>> {
    let command = (any::<u8>(), 0..4u8, prop::array::uniform6(value)).prop_map(|(msec, buttons, values)| {
        let [pitch, yaw, roll, forward, side, up] = values;
        Command { msec, buttons: buttons & BUTTON_JUMP, angles: Vec3::new(pitch, yaw, roll), forward, side, up }
    });
    prop::collection::vec(command, 200)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn random_play_stays_in_the_level_and_replays_alike(commands in commands(-400.0..400.0f32)) {
        let mut path = Vec::new();
        play(STANDING, &commands, |origins, _| path.push(origins));
        prop_assert!(path.iter().flatten().all(|origin| origin.length() < 2000.0));
        let mut replay = path.into_iter();
        play(STANDING, &commands, |origins, _| assert_eq!(Some(origins), replay.next()));
    }

    #[test]
    fn short_cuts_change_no_result(commands in commands(-400.0..400.0f32)) {
        compare_with_plain_hosts(&commands);
    }

    #[test]
    fn any_floats_and_any_start_end(
        start in prop::sample::select(vec![STANDING, Vec3::splat(f32::NAN), Vec3::splat(1e30), Vec3::splat(-3000.0)]),
        commands in commands(prop::sample::select(vec![f32::NAN, f32::INFINITY, -f32::MAX, 1e20, 0.0, 300.0])),
    ) {
        let mut frames = 0;
        play(start, &commands, |_, _| frames += 1);
        prop_assert_eq!(frames, commands.len());
    }
}
