//! The built-in level keeps its promises, and holds everything that other crates' tests look for in it.

use quake_formats::bsp::{Bsp, BspWriter, Child, Contents, Face, Leaf};
use quake_formats::lightmap::{Lightmap, Samples};
use quake_formats::lit::Lit;
use quake_formats::mdl::{Flags, Mdl};
use quake_formats::spr::Sprite;
use quake_formats::wav::Wav;
use quake_math::Vec3;
use quake_sample::{FILES, FLAME, LIT, MAP, MODEL, SPRITE, START, TORCH, TOUR};

fn map() -> Bsp<'static> {
    Bsp::parse(MAP).unwrap()
}

fn leaf_at(map: &Bsp, point: Vec3) -> (usize, Leaf) {
    let mut child = map.world().root;
    loop {
        match child {
            Child::Leaf(index) => return (index as usize, map.leaves().at(index as usize)),
            Child::Node(index) => {
                let node = map.nodes().at(index as usize);
                let plane = map.planes().at(node.plane as usize).plane;
                child = node.children[usize::from(plane.distance(point) < 0.0)];
            }
        }
    }
}

fn stop(name: &str) -> Vec3 {
    TOUR.iter().find(|stop| stop.name == name).unwrap().origin.into()
}

#[test]
fn the_data_is_under_500_kb() {
    let size: usize = FILES.iter().map(|(_, bytes)| bytes.len()).sum();
    assert!(size < 500_000, "{size} bytes");
}

#[test]
fn the_tour_keeps_clear_of_walls() {
    let map = map();
    for (from, to) in TOUR.iter().zip(TOUR.iter().cycle().skip(1)) {
        let (direction, length) = (Vec3::from(to.origin) - from.origin.into()).direction_and_length();
        for step in 0..=length as u32 {
            for corner in 0..8 {
                let margin = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -4.0 } else { 4.0 }));
                let point = Vec3::from(from.origin) + direction * step as f32 + margin;
                let contents = leaf_at(&map, point).1.contents;
                assert!(matches!(contents, Contents::EMPTY | Contents::WATER), "{point:?}, after {}", from.name);
            }
        }
    }
}

#[test]
fn the_files_are_sound() {
    assert!(map().warnings().is_empty(), "{:?}", map().warnings());
    map().lightmaps().with_lit(Lit::parse(LIT).unwrap()).unwrap();
    for model in [MODEL, TORCH, FLAME] {
        assert!(Mdl::parse(model).unwrap().warnings().is_empty());
    }
    assert!(Mdl::parse(MODEL).unwrap().properties().flags.contains(Flags::CUT_OUT));
    assert_eq!(Sprite::parse(SPRITE).unwrap().frames()[0].members().len(), 6);
}

#[test]
fn only_the_ambient_sounds_loop() {
    for (path, bytes) in FILES.iter().filter(|(path, _)| path.starts_with("sound/")) {
        let sound = Wav::parse(bytes).unwrap();
        let whole = path.contains("ambience").then_some((0, sound.pcm.frames()));
        assert_eq!(sound.looped.map(|looped| (looped.start, looped.end)), whole, "{path}");
        assert!(sound.warnings().is_empty(), "{path}");
    }
}

#[test]
fn the_entities_show_each_feature() {
    let entities = map().entities().unwrap();
    assert_eq!(entities.of_class("info_player_start").next().unwrap().origin(), START.into());
    for class in ["func_door", "func_plat", "light_globe", "light_torch_small_walltorch", "light_flame_large_yellow"] {
        assert!(entities.of_class(class).next().is_some(), "no {class}");
    }
    for key in ["fog", "sky", "wateralpha", "alpha", "scale"] {
        assert!(entities.0.iter().any(|entity| entity.get(key).is_some()), "no {key}");
    }
}

#[test]
fn the_faces_show_each_feature() {
    let map = map();
    let wears = |face: &Face, prefix: &str| map.face_texture(face).unwrap().name().starts_with(prefix.as_bytes());
    for prefix in ["sky", "*lava", "+0", "{"] {
        assert!(map.faces().iter().any(|face| wears(&face, prefix)), "no {prefix} texture");
    }
    let lit: Vec<_> = map.faces().iter().filter(|face| face.light_offset.is_some()).collect();
    assert!(lit.iter().any(|face| wears(face, "*water")), "no lit water");
    assert!(lit.iter().any(|face| face.styles.contains(&1)), "no flicker");
    assert!(lit.iter().any(|face| map.face_extents(face).size[0] > 256), "no large face");
}

#[test]
fn some_faces_have_a_finer_lightmap_beside_the_ordinary_one() {
    let map = map();
    let ordinary = BspWriter::from(&map).set_bspx_lump("LMSHIFT", &[]).set_bspx_lump("LMOFFSET", &[]).to_bytes();
    let ordinary = ordinary.unwrap();
    let ordinary = Bsp::parse(&ordinary).unwrap();
    assert!(ordinary.bspx().lumps().is_empty() && ordinary.warnings().is_empty(), "{:?}", ordinary.warnings());

    let mean = |lightmap: Lightmap| {
        let Samples::Grey(samples) = lightmap.samples() else { panic!("the map's own light is grey") };
        samples.iter().map(|&sample| f32::from(sample)).sum::<f32>() / samples.len() as f32
    };
    let mut finest = 1;
    for face in 0..map.faces().len() {
        let (fine, coarse) = (map.lightmaps().get(face), ordinary.lightmaps().get(face));
        assert_eq!(fine.is_some(), coarse.is_some(), "face {face}");
        let Some((fine, coarse)) = fine.zip(coarse) else { continue };
        assert!((mean(fine) - mean(coarse)).abs() < 12.0, "face {face} has other light");
        finest = finest.max(fine.samples().len() / coarse.samples().len());
    }
    assert!(finest > 9, "no face has a grid over three times as fine");
}

#[test]
fn the_court_sees_into_the_pool_and_hears_it() {
    let map = map();
    let seen_from = |name| {
        let mut row = vec![0; map.visibility_row_len()];
        map.visible_from(leaf_at(&map, stop(name)).0, &mut row);
        (1..=map.world().visible_leaves as usize).filter(move |leaf| row[(leaf - 1) / 8] >> ((leaf - 1) % 8) & 1 == 1)
    };
    let (pool, leaf) = leaf_at(&map, stop("pool"));
    assert_eq!(leaf.contents, Contents::WATER);
    assert!(seen_from("court").any(|leaf| leaf == pool));
    assert!(seen_from("shrine").count() < seen_from("court").count(), "walls hide nothing");
    let [water, sky, ..] = leaf_at(&map, stop("court")).1.ambient;
    assert!(water > 0 && sky > 0);
}
