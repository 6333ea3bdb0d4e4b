//! A player who runs and jumps about the built-in level, in each game.
#![allow(missing_docs)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quake_collision::{CollisionMap, Vec3, World};
use quake_pmove::quakeworld::{BUTTON_JUMP, Command, Obstacles};
use quake_pmove::{mvdsv, netquake, quakeworld};

fn commands(criterion: &mut Criterion) {
    let map = CollisionMap::load(quake_sample::MAP).unwrap();
    let (scene, origin, settings) =
        (Obstacles::new(map.world(), &[]), quake_sample::START.into(), mvdsv::Settings::default());
    let command = |frame: u16| {
        let angles = Vec3::new(5.0, 200.0 * (f32::from(frame) / 170.0).sin() + f32::from(frame) / 9.0, 0.0);
        Command {
            msec: 13,
            angles,
            forward: 400.0,
            buttons: BUTTON_JUMP * u8::from(frame % 150 < 9),
            ..Command::default()
        }
    };
    let commands: Vec<_> = (0..20_000).map(command).collect();
    let mut group = criterion.benchmark_group("command");
    group.throughput(Throughput::Elements(commands.len() as u64));

    group.bench_function("quakeworld", |bencher| {
        bencher.iter(|| {
            commands.iter().fold(quakeworld::State { origin, ..Default::default() }, |mut state, command| {
                state.angles = command.angles;
                quakeworld::run(&mut state, command, &settings.base, &scene);
                state
            })
        });
    });
    group.bench_function("mvdsv", |bencher| {
        bencher.iter(|| {
            commands.iter().fold(mvdsv::State { origin, ..Default::default() }, |mut state, command| {
                mvdsv::run(&mut state, command, &settings, &scene);
                state
            })
        });
    });
    let (mut world, start) = (World::new(map.models()).unwrap(), netquake::Player::new(1, origin));
    world.insert(1, start.entity.to_body()).unwrap();
    group.bench_function("netquake", |bencher| {
        bencher.iter(|| {
            commands.iter().fold(start, |mut player, &Command { angles, forward, buttons, .. }| {
                let command = netquake::Command { angles, forward, jump: buttons != 0, ..Default::default() };
                player.run(
                    &command,
                    &Default::default(),
                    netquake::Clock { time: 1.0, dt: 0.013 },
                    &mut world,
                    |_, _, _| (),
                );
                player
            })
        });
    });
}

criterion_group!(benches, commands);
criterion_main!(benches);
