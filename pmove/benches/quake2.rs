//! Quake II's commands on the small built-in map. For real maps, time the reference vectors with `conformance`.

use criterion::{Criterion, Throughput};
use quake_collision::quake2::{Body, Contents, Map, Rule, Scene, Vicinity};
use quake_pmove::quake2::{Command, Options, State, advance};

const COMMANDS: i16 = 4096;

fn main() {
    let map = Map::load(quake_sample::quake2::YARD).expect("the built-in map loads");
    let mut world = Vicinity::new(Scene::<Body> { map: &map, bodies: &[], rule: Rule::Server }, Contents::MASK_PLAYER);
    let mut run_in_circles = || {
        let mut state = State { origin: [-1600, 0, 200], gravity: 800, ..State::default() };
        for tick in 0..COMMANDS {
            let (angles, up) = ([0, tick.wrapping_mul(400), 0], if tick % 97 == 0 { 200 } else { 0 });
            advance(
                &mut world,
                &mut state,
                &Command { msec: 16, angles, forward: 400, side: 0, up },
                Options::default(),
            );
        }
        state
    };
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("quake2");
    group
        .throughput(Throughput::Elements(COMMANDS as u64))
        .bench_function("command", |bencher| bencher.iter(&mut run_in_circles));
    group.finish();
    criterion.final_summary();
}
