//! Files that are damaged but still parse are drawn like any other.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quake_formats::bsp::{Bsp, BspWriter, Face, Lump};
use quake_math::Vec3;
use quake_renderer_soft::{Entity, Frame, Light, Map, Model, Options, Renderer, SimdLevel, Statics, View};

use crate::harmless::ODD_FLOATS;
use crate::support::abbey::{self, Scene};
use crate::support::room::{self, Room, Texture};
use crate::support::{Format, Reversed, Shot, presets, seeded};

/// Overwrites a few bytes, half-words and words of `file`, each in one of its `parts`, and passes the result to `draw`,
/// which says whether it parsed. A good share must, or the test would show nothing.
fn with_damage(file: &[u8], parts: &[Range<usize>], cases: u32, draw: impl Fn(&[u8], &mut Renderer) -> bool) {
    let value = prop_oneof![
        select(ODD_FLOATS).prop_map(f32::to_bits),
        (-300f32..300.0).prop_map(f32::to_bits),
        select(&[0x7FFF, 0x8000, 0x7FFF_FFFF, 0x8000_0000, u32::MAX][..]),
        0..20u32,
        any::<u32>(),
    ];
    let edit = (any::<Index>(), any::<Index>(), select(&[1, 2, 4, 4, 4][..]), value);
    let (renderer, parsed) = (RefCell::new(abbey::renderer(Options::default())), Cell::new(0));
    proptest!(seeded(cases), |(edits in prop::collection::vec(edit, 1..5), preset in select(presets().to_vec()))| {
        let mut bytes = file.to_vec();
        for (part, place, width, value) in edits {
            let part = &mut bytes[part.get(parts).clone()];
            let at = place.index(part.len() / width) * width;
            part[at..at + width].copy_from_slice(&value.to_le_bytes()[..width]);
        }
        let renderer = &mut *renderer.borrow_mut();
        renderer.set_options(preset);
        parsed.set(parsed.get() + u32::from(draw(&bytes, renderer)));
    });
    assert!(parsed.get() > cases / 10, "only {} of {cases} parsed", parsed.get());
}

/// Every pixel must be written, and the same on the baseline.
fn assert_drawn_in_full(renderer: &mut Renderer, frame: &Frame, format: Format) {
    let (first, options) = (Shot::take(renderer, frame, format), *renderer.options());
    renderer.set_options(Options { simd: SimdLevel::BASELINE, ..options });
    renderer.clear_cache();
    Shot::take_with(renderer, frame, format, &Reversed(2), 0xAB).assert_same(&first, format);
    renderer.set_options(options);
}

/// Where the lumps that are drawn from lie in a map. The start of the textures is listed again, for its headers.
fn drawn_lumps(file: &[u8]) -> Vec<Range<usize>> {
    let bsp = Bsp::parse(file).unwrap();
    let place = |lump: &[u8]| lump.first().and_then(|first| file.element_offset(first)).map(|at| at..at + lump.len());
    let lumps = Lump::ALL.into_iter().filter(|&lump| lump != Lump::ClipNodes).map(|lump| bsp.lump(lump));
    let extensions = bsp.bspx().lumps().iter().map(|lump| lump.bytes);
    lumps.chain(extensions).chain([&bsp.lump(Lump::Textures)[..64]]).filter_map(place).collect()
}

fn draw_map(bytes: &[u8], renderer: &mut Renderer, eyes: &[(Vec3, Vec3)]) -> bool {
    let Ok(bsp) = Bsp::parse(bytes) else { return false };
    let map = Map::new(&bsp);
    let models: Vec<_> = (0..map.model_count()).filter_map(|index| map.model(index)).collect();
    for (&(origin, angles), format) in eyes.iter().zip(Format::ALL) {
        let mut entities: Vec<_> = models[1..].iter().map(|model| Entity::new(model, Vec3::ZERO)).collect();
        entities.push(Entity { angles, scale: 0.1, ..Entity::new(&models[0], origin + Vec3::new(40.0, 0.0, 0.0)) });
        let mut statics = Statics::new(&map);
        statics.add(&Entity::new(&abbey::MODELS[1], origin + Vec3::new(30.0, 10.0, 0.0)));
        let (lights, frame) = (&[Light::new(origin, 300.0)], Frame::new(&map, View::new(64, 48)));
        let frame = Frame { origin, angles, entities: &entities, statics: Some(&statics), lights, ..frame };
        assert_drawn_in_full(renderer, &frame, format);
    }
    true
}

#[test]
fn a_damaged_room_is_harmless() {
    let eyes =
        [(Vec3::new(-100.0, 10.0, 5.0), Vec3::ZERO), (Vec3::new(30.0, 90.0, -60.0), Vec3::new(-30.0, 250.0, 9.0))];
    for (far_wall, pane, has_fine_light) in [("sky1", "{fence", false), ("+0wall", "*water", true)] {
        let (far_wall, pane) = (Texture::plain(far_wall, 30), Some(Texture::plain(pane, 255)));
        let file = Room { far_wall, pane, has_fine_light, ..Room::default() }.to_bytes();
        with_damage(&file, &drawn_lumps(&file), 500, |bytes, renderer| draw_map(bytes, renderer, &eyes));
    }
}

#[test]
fn faces_with_fewer_than_three_edges_are_harmless() {
    let file = Room::default().to_bytes();
    let (bsp, mut renderer) = (Bsp::parse(&file).unwrap(), abbey::renderer(Options::default()));
    for edge_count in 0..3 {
        let faces: Vec<_> = bsp.faces().iter().map(|face| Face { edge_count, ..face }).collect();
        let bytes = BspWriter::from(&bsp).set_records(&faces).unwrap().to_bytes().unwrap();
        // From here the small copy of the world is cut by the pane's plane.
        assert!(draw_map(&bytes, &mut renderer, &[(Vec3::new(room::PANE_X - 40.0, 0.0, 0.0), Vec3::ZERO)]));
    }
}

#[test]
fn a_damaged_level_is_harmless() {
    let eyes = ["court", "roofs"].map(Scene::named).map(|scene| (scene.stop.origin.into(), scene.stop.angles.into()));
    let file = quake_sample::MAP;
    with_damage(file, &drawn_lumps(file), 60, |bytes, renderer| draw_map(bytes, renderer, &eyes));
}

#[test]
fn damaged_models_and_sprites_are_harmless() {
    let map = Room { reach: 512.0, ..Room::default() }.map();
    for file in [quake_sample::MODEL, quake_sample::TORCH, quake_sample::SPRITE] {
        // The header, then everything, then the frames.
        let parts = [8..88, 0..file.len(), file.len() / 8 * 4..file.len()];
        with_damage(file, &parts, 300, |bytes, renderer| {
            let Ok(model) = Model::load(bytes) else { return false };
            // Cut by the near plane, by a side, whole, and far away.
            let entities = [[8.0, 0.0], [40.0, 40.0], [90.0, -10.0], [500.0, 200.0]].map(|[x, y]| Entity {
                frame: 1,
                blend: x / 100.0,
                angles: Vec3::new(y, x, 0.0),
                ..Entity::new(&model, Vec3::new(x, y, 0.0))
            });
            let frame = Frame { view: View::new(64, 48), time: 0.25, entities: &entities, ..room::frame(&map) };
            assert_drawn_in_full(renderer, &Frame { weapon: Some(entities[0]), ..frame }, Format::Indexed);
            true
        });
    }
}
