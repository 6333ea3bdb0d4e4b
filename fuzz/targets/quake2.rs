//! Quake II: load a map, then trace and move in it; or load a model, a picture or a film and decode it.
#![no_main]

use std::hint::black_box;

use quake_collision::quake2::{Body, Contents, Map, Portals, Rule, Scene, Sense, Shape, Sweep, Vicinity};
use quake_formats::Result;
use quake_formats::quake2::{Bsp, Cin, Md2, Pcx, Sp2, Wal};
use quake_fuzz::Controls;
use quake_pmove::quake2::{Command, Flags, Mode, Options, State, advance};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for result in [
        map(bytes),
        model(bytes),
        picture(bytes),
        film(bytes),
        Sp2::parse(bytes).map(drop),
        Wal::parse(bytes).map(drop),
    ] {
        black_box(result.map_err(|error| error.to_string())).ok();
    }
});

fn model(bytes: &[u8]) -> Result<()> {
    let model = Md2::parse(bytes)?;
    let mesh = model.mesh();
    assert!(mesh.triangles.as_flattened().iter().all(|&corner| (corner as usize) < mesh.vertices.len()));
    assert!(mesh.vertices.iter().all(|&vertex| usize::from(vertex) < model.vertex_count()));
    assert!(model.frames().iter().all(|frame| frame.vertices.len() == model.vertex_count()));
    Ok(())
}

fn picture(bytes: &[u8]) -> Result<()> {
    let picture = Pcx::decode(bytes)?;
    assert_eq!(picture.pixels.len(), picture.width as usize * picture.height as usize * picture.layout.channels());
    Ok(())
}

fn film(bytes: &[u8]) -> Result<()> {
    let film = Cin::parse(bytes)?;
    // Building the 256 codes takes as long as hundreds of other runs.
    if film.frames().is_empty() || !bytes.len().is_multiple_of(8) {
        return Ok(());
    }
    let (decoder, mut pixels) = (film.decoder(), vec![0; film.area()]);
    film.frames().iter().try_for_each(|frame| decoder.decode(frame, &mut pixels))
}

fn map(bytes: &[u8]) -> Result<()> {
    let bsp = Bsp::parse(bytes)?;
    let controls = &mut Controls::new(bytes);
    let level = controls.simd();
    if controls.byte().is_multiple_of(3) {
        black_box((bsp.warnings(), bsp.entities().ok()));
        return bsp.mesh(|_| Some([16, 16])).map(drop);
    }
    let map = Map::new(&bsp)?.with_simd(level);
    let bodies = [Shape::Model(controls.byte().into()), Shape::Box(controls.size())];
    let bodies = bodies.map(|shape| Body { shape, origin: controls.vector(), angles: controls.vector() });
    let scene = Scene { map: &map, bodies: &bodies, rule: if controls.flag() { Rule::Server } else { Rule::Client } };
    locate(&map, controls);
    for _ in 0..4 {
        let sweep =
            Sweep { start: controls.vector(), end: controls.vector(), bounds: controls.size(), mask: Contents::all() };
        black_box((scene.trace(&sweep), scene.contents(sweep.end)));
    }
    play(scene, controls);
    Ok(())
}

fn locate(map: &Map, controls: &mut Controls<'_>) {
    let leaf = &map.leaves()[map.leaf_at(controls.vector())];
    let mut set = vec![0; map.cluster_set_size()];
    map.cluster_set(leaf.cluster, if controls.flag() { Sense::Sight } else { Sense::Hearing }, &mut set);
    black_box(map.any_leaf_in_set(map.world().head, &set));
    black_box(map.leaves_in_box(map.world().head, controls.size(), &mut [0; 4]));

    let mut portals = Portals::new(map);
    portals.set_open(controls.byte().into(), true);
    black_box(portals.connected(leaf.area as usize, controls.byte().into()));
    portals.area_bits(leaf.area as usize, &mut vec![0; portals.area_bits_size()]);
}

fn play(scene: Scene<'_>, controls: &mut Controls<'_>) {
    let modes = [Mode::Normal, Mode::Spectator, Mode::Dead, Mode::Gib, Mode::Frozen];
    let mut state = State {
        mode: modes[usize::from(controls.byte()) % modes.len()],
        origin: controls.vector().to_array().map(|units| (units * 8.0) as i16),
        velocity: [(); 3].map(|()| controls.short()),
        flags: Flags::from_bits_retain(controls.byte()),
        timer: controls.byte(),
        gravity: controls.short(),
        delta_angles: [0; 3],
    };
    let mut world = Vicinity::new(scene, Contents::MASK_PLAYER);
    for _ in 0..3 {
        let [pitch, yaw, forward, side, up] = [(); 5].map(|()| controls.short());
        let command = Command { msec: controls.byte(), angles: [pitch, yaw, 0], forward, side, up };
        let options = Options { air_accelerate: controls.flag(), snap_initial: controls.flag() };
        black_box(advance(&mut world, &mut state, &command, options));
    }
}
