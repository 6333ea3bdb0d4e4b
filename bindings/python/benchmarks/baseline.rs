//! The work of `compare.py` in Rust alone. For each line `JOB BATCH` that it reads, it prints one pass's nanoseconds.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use quake_collision::{CollisionMap, Move, PLAYER_SIZE, Segment, Trace, TraceRule, Vec3, World, quake2};
use quake_formats::bsp::Bsp;
use quake_formats::palette::{Colormap, Palette};
use quake_mixer::{Config, Listener, Mixer, StaticSound};
use quake_pmove::quakeworld::{self, Obstacles};
use quake_pmove::{mvdsv, netquake, quake2 as pmove2};
use quake_renderer_soft::{Entity, Frame, Map, Model, Options, Pixels, Renderer, Target, View};

const PLAYERS: usize = 4096;
const STEPS: usize = 8;
const VIEWS: usize = 32;
const FRAMES_OF_SOUND: usize = 1 << 20;

fn timed(work: impl FnOnce()) -> u128 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos()
}

fn time_steps<P>(mut players: Vec<P>, mut step: impl FnMut(&mut P, Vec3), angles: &[Vec3]) -> u128 {
    timed(|| (0..STEPS).for_each(|_| players.iter_mut().zip(angles).for_each(|(it, &angles)| step(it, angles))))
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::path::PathBuf::from(std::env::args_os().nth(1).ok_or("run this through compare.py")?);
    let read = |name: &str| std::fs::read(folder.join(name));
    let vectors = |name| read(name).map(|bytes| bytemuck::pod_collect_to_vec::<u8, Vec3>(&bytes));
    let segments = |starts: &[Vec3], ends: Vec<Vec3>| -> Vec<_> {
        starts.iter().zip(ends).map(|(&start, end)| Segment::new(start, end)).collect()
    };
    let (points, points2, angles) = (vectors("points")?, vectors("points2")?, vectors("angles")?);
    let (segments, segments2) = (segments(&points, vectors("ends")?), segments(&points2, vectors("ends2")?));
    let (origins, origins2) = (&points[..PLAYERS], &points2[..PLAYERS]);

    let (bsp, map2) = (read("map")?, quake2::Map::load(&read("map2")?)?);
    let (solid, map) = (CollisionMap::load(&bsp)?, Map::new(&Bsp::parse(&bsp)?));
    let (hull, obstacles) = (&solid.world().hulls()[1], Obstacles::new(solid.world(), &[]));
    let scene: quake2::Scene = quake2::Scene { map: &map2, bodies: &[], rule: quake2::Rule::Server };
    let mut world = World::new(solid.models())?;
    // A host's settings are not constants, so they go through `black_box`.
    let (settings, netquake_settings) = (mvdsv::Settings::default(), netquake::Settings::default());
    let command = |angles| quakeworld::Command { msec: 13, angles, forward: 400.0, ..Default::default() };

    let (palette, colormap) = (Palette::parse(quake_sample::PALETTE)?, Colormap::parse(quake_sample::COLORMAP)?);
    let (mut renderer, model) =
        (Renderer::new(palette, colormap, Options::default()), Model::load(quake_sample::MODEL)?);
    let crowd: Vec<_> = points[VIEWS..][..50].iter().map(|&origin| Entity::new(&model, origin)).collect();
    let mut time_views = |[width, height]: [usize; 2], entities: &[Entity], batch: usize| {
        let (mut color, mut depth) = (vec![1; width * height * batch], vec![1; width * height * batch]);
        timed(|| {
            for view in 0..VIEWS {
                let bare = Frame { entities, ..Frame::new(&map, View::new(width as u32, height as u32)) };
                let first = view % batch * width * height;
                let target = &mut Target::new(Pixels::Rgba(&mut color[first..]), &mut depth[first..], width);
                renderer.draw(&Frame { origin: points[view], angles: angles[view], ..bare }, target).expect("it fits");
            }
        })
    };

    let mut mixer = Mixer::new(Config::new(44_100))?;
    for sample in 0..32 {
        mixer.load_sample(sample, quake_sample::FIRE_SOUND)?;
        mixer.add_static(StaticSound { sample, origin: Vec3::splat(sample as f32), level: 255, attenuation: 3.0 });
    }
    mixer.update(Listener::default(), 0.0);

    for line in std::io::stdin().lines() {
        let line = line?;
        let (job, batch) = line.rsplit_once(' ').ok_or("expected a job and a batch size")?;
        let batch: usize = batch.parse()?;
        let nanoseconds = match job {
            "trace" => {
                let mut traces = vec![Trace::default(); batch];
                let trace = |segments| hull.trace_many(TraceRule::Id, segments, black_box(&mut traces));
                timed(|| segments.chunks(batch).for_each(trace))
            }
            "contents" => timed(|| points.iter().for_each(|&point| _ = black_box(hull.contents(point)))),
            "world trace" => timed(|| {
                for &segment in &segments {
                    black_box(world.trace(&Move { segment, size: PLAYER_SIZE, ..Move::default() }));
                }
            }),
            "quake2 trace" => timed(|| {
                for &Segment { start, end } in &segments2 {
                    black_box(&scene.trace(&quake2::Sweep {
                        start,
                        end,
                        bounds: PLAYER_SIZE,
                        mask: quake2::Contents::MASK_PLAYER,
                    }));
                }
            }),
            "quakeworld" => {
                let players = origins.iter().map(|&origin| quakeworld::State { origin, ..Default::default() });
                let step = |player: &mut quakeworld::State, angles| {
                    player.angles = angles;
                    black_box(quakeworld::run(
                        player,
                        &command(angles),
                        black_box(&settings.base),
                        black_box(&obstacles),
                    ));
                };
                time_steps(players.collect(), step, &angles)
            }
            "mvdsv" => {
                let players = origins.iter().map(|&origin| mvdsv::State { origin, ..Default::default() });
                let step = |player: &mut _, angles| {
                    black_box(mvdsv::run(player, &command(angles), black_box(&settings), black_box(&obstacles)));
                };
                time_steps(players.collect(), step, &angles)
            }
            "netquake" => {
                let players: Vec<_> = origins.iter().map(|&origin| netquake::Player::new(1, origin)).collect();
                world.insert(1, players[0].entity.to_body())?;
                let step = |player: &mut netquake::Player, angles| {
                    let command = netquake::Command { angles, forward: 400.0, ..Default::default() };
                    let clock = netquake::Clock { time: 0.0, dt: 1.0 / 72.0 };
                    player.run(&command, black_box(&netquake_settings), clock, &mut world, |event, _, _| {
                        _ = black_box(event)
                    });
                };
                let nanoseconds = time_steps(players, step, &angles);
                world.unlink(1);
                nanoseconds
            }
            "quake2" => {
                let steps = |vector: Vec3, scale: f32| (vector * scale).to_array().map(|it| it.round() as i16);
                let player = |(&origin, &angles)| {
                    let command = pmove2::Command {
                        msec: 16,
                        angles: steps(angles, 65536.0 / 360.0),
                        forward: 400,
                        ..Default::default()
                    };
                    (pmove2::State { origin: steps(origin, 8.0), gravity: 800, ..Default::default() }, command)
                };
                let mut vicinity = quake2::Vicinity::new(scene, quake2::Contents::MASK_PLAYER);
                let step = |(state, command): &mut (_, _), _| {
                    black_box(pmove2::advance(&mut vicinity, state, command, black_box(Default::default())));
                };
                time_steps(origins2.iter().zip(&angles).map(player).collect(), step, &angles)
            }
            "84x84" => time_views([84, 84], &[], batch),
            "640x360, 50 actors" => time_views([640, 360], &crowd, batch),
            "mix" => {
                let mut out = vec![1_i16; 2 * batch];
                timed(|| (0..FRAMES_OF_SOUND / batch).for_each(|_| mixer.mix(black_box(&mut out))))
            }
            _ => return Err(format!("there is no job {job:?}").into()),
        };
        println!("{nanoseconds}");
    }
    Ok(())
}
