//! Quake II's movement, through the public API.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quake_collision::quake2::{Body, Contents, Impact, Map, Obstacle, Rule, Scene, Shape, Sweep, Vicinity};
use quake_math::{Bounds, Vec3};
use quake_pmove::quake2::{Command, Flags, Mode, Options, Report, State, World, advance};

const EAST: i16 = 0;
const NORTH: i16 = 0x4000;
const WEST: i16 = i16::MIN;

fn yard() -> Map {
    Map::load(quake_sample::quake2::YARD).unwrap()
}

/// A player whose feet are an eighth above `[x, y, z]`.
fn standing([x, y, z]: [i16; 3]) -> State {
    State { origin: [x * 8, y * 8, (z + 24) * 8 + 1], gravity: 800, ..State::default() }
}

fn command(yaw: i16, forward: i16, up: i16) -> Command {
    Command { msec: 20, angles: [0, yaw, 0], forward, side: 0, up }
}

fn run(state: &mut State, command: Command, times: usize) -> Report<Obstacle> {
    let map = yard();
    let mut world = Vicinity::new(Scene::<Body> { map: &map, bodies: &[], rule: Rule::Client }, Contents::MASK_PLAYER);
    (0..times).map(|_| advance(&mut world, state, &command, Options::default())).reduce(|_, last| last).unwrap()
}

#[test]
fn a_player_runs_at_300_until_a_wall() {
    let mut state = standing([-200, 0, 0]);
    assert_eq!(run(&mut state, command(EAST, 400, 0), 25).ground, Some(Obstacle::World));
    assert_eq!(state.velocity, [300 * 8, 0, 0]);
    run(&mut state, command(EAST, 400, 0), 100);
    assert_eq!(state.origin[0], 240 * 8 - 1);
}

#[test]
fn a_player_walks_up_a_step_and_ducks() {
    let mut state = standing([-128, 80, 0]);
    run(&mut state, command(NORTH, 400, 0), 20);
    assert_eq!(state.origin[2], standing([0, 0, 16]).origin[2]);
    let report = run(&mut state, command(NORTH, 0, -200), 1);
    assert_eq!((report.bounds.max.z, report.view_height, state.flags.contains(Flags::DUCKED)), (4.0, -2.0, true));
}

#[test]
fn one_press_is_one_jump() {
    let mut state = standing([-100, 0, 0]);
    run(&mut state, command(EAST, 0, 200), 1);
    assert_eq!(state.velocity[2], (270 - 16) * 8);
    run(&mut state, command(EAST, 0, 200), 60);
    assert_eq!(state.flags, Flags::JUMP_HELD | Flags::ON_GROUND);
}

#[test]
fn ice_has_no_friction() {
    let speed_left = |x| {
        let mut state = State { velocity: [0, 800, 0], ..standing([x, -50, 0]) };
        run(&mut state, command(EAST, 0, 0), 20);
        state.velocity[1]
    };
    assert_eq!([-100, 100].map(speed_left), [0, 800]);
}

#[test]
fn conveyors_carry_ladders_lift_and_water_sinks() {
    let mut state = standing([-384, -400, 8]);
    run(&mut state, command(EAST, 0, 0), 30);
    assert_eq!(state.velocity, [0, 100 * 8, 0]);

    let mut state = State { origin: [-240 * 8 + 1, 0, 400], ..state };
    run(&mut state, command(WEST, 100, 200), 20);
    assert!(state.velocity[2] > 190 * 8, "{state:?}");

    let mut state = standing([200, -300, 40]);
    let report = run(&mut state, command(EAST, 0, 0), 20);
    assert_eq!((report.water_level, report.water_type, state.velocity[2]), (3, Contents::WATER, -30 * 8));
}

#[test]
fn spectators_pass_walls_and_the_dead_and_the_frozen_ignore_commands() {
    let x_after = |mode| {
        let mut state = State { mode, ..standing([200, 0, 0]) };
        run(&mut state, command(EAST, 400, 0), 50);
        state.origin[0] / 8
    };
    assert!(x_after(Mode::Spectator) > 400);
    assert_eq!([Mode::Dead, Mode::Gib, Mode::Frozen].map(x_after), [200; 3]);
}

/// A host that has only the two required methods.
struct Plain<'a>(Scene<'a>);

impl World for Plain<'_> {
    type Entity = Obstacle;

    fn trace(&mut self, start: Vec3, end: Vec3, bounds: Bounds) -> (Impact, Option<Obstacle>) {
        let (trace, obstacle) = self.0.trace(&Sweep { start, end, bounds, mask: Contents::MASK_PLAYER });
        (trace.into(), obstacle)
    }

    fn contents(&mut self, point: Vec3) -> Contents {
        self.0.contents(point)
    }
}

#[test]
fn neither_commands_nor_their_traces_allocate() {
    let (map, mut state) = (yard(), standing([-200, 0, 0]));
    let door = Body { shape: Shape::Model(1), origin: Vec3::ZERO, angles: Vec3::new(0.0, 30.0, 0.0) };
    let scene = Scene { map: &map, bodies: &[door], rule: Rule::Server };
    let (run, options) = (command(EAST, 400, 0), Options::default());
    let allocations = allocation_counter::measure(|| {
        for _ in 0..100 {
            advance(&mut Vicinity::new(scene, Contents::MASK_PLAYER), &mut state, &run, options);
            advance(&mut Plain(scene), &mut state, &run, options);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

fn any_state() -> impl Strategy<Value = State> {
    let modes =
        prop::sample::select(&[Mode::Normal, Mode::Normal, Mode::Normal, Mode::Spectator, Mode::Dead, Mode::Gib][..]);
    let origin = prop_oneof![9 => [-4000..4000i16, -4000..4000, 150..900], 1 => any::<[i16; 3]>()];
    (modes, origin, any::<([i16; 3], u8, i16, [i16; 3])>(), 0..3u8).prop_map(
        |(mode, origin, (velocity, flags, gravity, delta_angles), timer)| State {
            mode,
            origin,
            velocity,
            flags: Flags::from_bits_retain(flags) - Flags::TELEPORTED,
            timer,
            gravity,
            delta_angles,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(38), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn our_world_moves_any_player_as_a_plain_host_does(
        mut state in any_state(),
        commands in prop::collection::vec(any::<(u8, [i16; 3], [i16; 3], [bool; 2])>(), 20),
    ) {
        let (map, place) = (yard(), Vec3::from(state.origin.map(f32::from)) * 0.125 + Vec3::new(50.0, 0.0, -30.0));
        let bodies = [Body { shape: Shape::Model(1), origin: place, angles: Vec3::new(10.0, 30.0, 0.0) }];
        let scene = Scene { map: &map, bodies: &bodies, rule: Rule::Server };
        let mut ours = Vicinity::new(scene, Contents::MASK_PLAYER);
        for (msec, angles, [forward, side, up], [air_accelerate, snap_initial]) in commands {
            let command = Command { msec, angles, forward, side, up };
            let options = Options { air_accelerate, snap_initial };
            let mut expected = state;
            let plain = advance(&mut Plain(scene), &mut expected, &command, options);
            let report = advance(&mut ours, &mut state, &command, options);
            prop_assert_eq!((state, report.ground, report.water_level), (expected, plain.ground, plain.water_level));
            prop_assert!(report.touches.iter().eq(plain.touches.iter()));
        }
    }
}
