//! Maps and the files that go with them: load one, write it back, then trace, move and draw in it.
#![no_main]

use std::hint::black_box;

use quake_collision::{Body, CollisionMap, Move, Obstacle, Segment, Solidity, TraceRule, World};
use quake_formats::Result;
use quake_formats::bsp::{Bsp, BspWriter, Lump};
use quake_formats::entities::Entities;
use quake_formats::lit::Lit;
use quake_formats::vis::VisFile;
use quake_fuzz::{Controls, draw_map};
use quake_pmove::{mvdsv, netquake, quakeworld};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for result in [map(bytes), entities(bytes), lit(bytes), VisFile::parse(bytes).map(drop)] {
        black_box(result.map_err(|error| error.to_string())).ok();
    }
});

fn entities(bytes: &[u8]) -> Result<()> {
    let entities = Entities::parse(bytes)?;
    for entity in entities.iter() {
        black_box((entity.origin(), entity.angles(), entity.brush_model(), entity.wads().count()));
        black_box((entity.integer("spawnflags"), entity.game_fields().count()));
    }
    assert_eq!(Entities::parse(&entities.to_text().unwrap()).unwrap(), entities);
    Ok(())
}

fn lit(bytes: &[u8]) -> Result<()> {
    let lit = Lit::parse(bytes)?;
    lit.samples.to_rgb(&mut [[0; 3]; 16]);
    assert_eq!(lit.to_bytes(), bytes);
    Ok(())
}

fn map(bytes: &[u8]) -> Result<()> {
    let mut bsp = Bsp::parse(bytes)?;
    // An input is one file, so a patch travels inside the map.
    if let Some(file) = bsp.bspx().get("VIS") {
        bsp = bsp.with_vis_patch(VisFile::parse(file)?.patches()[0])?;
    }
    // One stage an input keeps runs short.
    let controls = &mut Controls::new(bytes);
    let level = controls.simd();
    match controls.byte() % 3 {
        0 => read(&bsp)?,
        1 => draw_map(&bsp, controls),
        _ => {
            if let Ok(map) = CollisionMap::new(&bsp, level) {
                locate(&map, controls);
                play(&map, controls);
            }
        }
    }
    Ok(())
}

fn read(bsp: &Bsp<'_>) -> Result<()> {
    black_box((bsp.warnings(), bsp.textures().animations()));
    bsp.textures().iter().flatten().for_each(|texture| drop(black_box((texture.mip(0), texture.mip(3)))));
    bsp.visible_from(1, &mut vec![0; bsp.visibility_row_len()]);

    let written = BspWriter::from(bsp).to_bytes()?;
    let again = Bsp::parse(&written).unwrap();
    assert!(Lump::ALL.iter().all(|&lump| again.lump(lump) == bsp.lump(lump)));
    assert_eq!(again.bspx().lumps(), bsp.bspx().lumps());

    let mesh = bsp.mesh()?;
    assert!(mesh.triangles.as_flattened().iter().all(|&index| (index as usize) < mesh.vertices.len()));
    assert!(mesh.vertices.iter().flat_map(|vertex| [vertex.texture, vertex.lightmap]).flatten().all(f32::is_finite));
    black_box(mesh.blended_atlas(f32::from));
    entities(bsp.lump(Lump::Entities))
}

fn locate(map: &CollisionMap, controls: &mut Controls<'_>) {
    let (point, mut row) = (controls.vector(), vec![0; map.row_len()]);
    map.phs(map.leaf_at(point), &mut row);
    map.fat_pvs(point, &mut row);
    black_box((map.contents(point), map.leaves_in_box(controls.size(), &mut [0; 4])));
    for hull in map.models().iter().take(2).flat_map(|model| model.hulls()) {
        let segment = Segment::new(controls.vector(), controls.vector());
        black_box([TraceRule::Id, TraceRule::Mvdsv].map(|rule| hull.trace_by(rule, segment)));
    }
}

fn play(map: &CollisionMap, controls: &mut Controls<'_>) {
    let Ok(mut world) = World::new(map.models()) else { return };
    for (id, solidity) in [(2, Solidity::Brush), (3, Solidity::Box), (4, Solidity::Trigger)] {
        let body = Body { solidity, origin: controls.vector(), size: controls.size(), model: 1, ..Body::default() };
        world.insert(id, body).ok();
    }
    let segment = Segment::new(controls.vector(), controls.vector());
    black_box(world.trace(&Move { segment, size: controls.size(), ..Move::default() }));

    let others = [Obstacle::solid_box(controls.size(), controls.vector())];
    let obstacles = quakeworld::Obstacles::new(map.world(), &others);
    let (origin, velocity) = (controls.vector(), controls.vector() * 8.0);
    let mut id_player = quakeworld::State { origin, velocity, ..Default::default() };
    let mut mvdsv_player = mvdsv::State { origin, velocity, ..Default::default() };
    let mut netquake_player = netquake::Player::new(1, origin);
    let [slidefix, airstep, pground, rampjump] = [(); 4].map(|()| controls.flag());
    let mvdsv_settings = mvdsv::Settings { slidefix, airstep, pground, rampjump, ..Default::default() };
    for _ in 0..3 {
        let (msec, jump, angles) = (controls.byte(), controls.flag(), controls.vector());
        let [forward, side, up] = (controls.vector() * 4.0).to_array();
        let buttons = if jump { quakeworld::BUTTON_JUMP } else { 0 };
        let command = quakeworld::Command { msec, buttons, angles, forward, side, up };
        black_box(quakeworld::run(&mut id_player, &command, &Default::default(), &obstacles));
        black_box(mvdsv::run(&mut mvdsv_player, &command, &mvdsv_settings, &obstacles));
        let command = netquake::Command { angles, forward, side, up, jump, fix_angle: false };
        let clock = netquake::Clock { time: 1.0, dt: f64::from(msec) / 1000.0 };
        netquake_player.run(&command, &Default::default(), clock, &mut world, |_, _, _| {});
    }
}
