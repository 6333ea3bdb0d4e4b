use quake_formats::quake2::{Md2, Sp2};
use quake_math::Vec3;

use super::{lines, padded, survives_damage, with_word, words};

const TRIANGLES: usize = 68 + 64 + 16;

/// Two triangles that share an edge but not all its texels, in two padded frames.
fn md2() -> Vec<u8> {
    let halves = |halves: &[u16]| Vec::from_iter(halves.iter().flat_map(|half| half.to_le_bytes()));
    let frame = |name, scale: f32| {
        let grid = [scale, scale, scale, 0.0, 0.0, -1.0].map(f32::to_le_bytes).concat();
        [grid, padded(name, 16), vec![0, 0, 0, 5, 0, 9, 0, 5, 9, 0, 0, 5, 9, 9, 0, 5], vec![0xEE; 4]].concat()
    };
    let header = words(&[8, 16, 8, 60, 1, 4, 4, 2, 11, 2, 68, 132, 148, 172, 292, 336]);
    let (texels, triangles) = (halves(&[0, 0, 0, 7, 15, 0, 15, 7]), halves(&[0, 1, 2, 0, 1, 2, 2, 1, 3, 2, 0, 3]));
    let fan = words(&[-3, 0, 0, 0, 0, 0, 1, 0, 0, 2, 0]);
    [b"IDP2".to_vec(), header, padded("a/skin.pcx", 64), texels, triangles, frame("run1", 1.0), frame("run2", 2.0), fan]
        .concat()
}

#[test]
fn a_model_gives_its_frames_strips_and_mesh() {
    let file = md2();
    let model = Md2::parse(&file).unwrap();
    let frame = model.frames()[1];
    assert_eq!((frame.name, frame.position(frame.vertices[3])), (&b"run2"[..], Vec3::new(18.0, 18.0, -1.0)));
    assert_eq!((model.skins().next(), lines(model.warnings())), (Some(&b"a/skin.pcx"[..]), vec![]));
    assert_eq!((model.strips()[0].is_fan, model.strips()[0].corners[2].vertex()), (true, 2));
    let mesh = model.mesh();
    assert_eq!((mesh.vertices, mesh.triangles), (vec![0, 2, 1, 3, 1], vec![[0, 1, 2], [1, 3, 4]]));
    assert_eq!(mesh.tex_coords[3], [15.5 / 16.0, 7.5 / 8.0]);
}

#[test]
fn odd_models_load_with_a_warning() {
    let odd = |at, word| {
        let file = with_word(md2(), at, word);
        let model = Md2::parse(&file).unwrap();
        assert_eq!(model.warnings().count(), 1, "{:?}", model.warnings());
        (model.triangles().len(), model.strips().len(), model.frames().len())
    };
    assert_eq!(odd(TRIANGLES, 0xFFFF), (1, 1, 2), "a vertex that does not exist");
    assert_eq!(odd(36, 999), (2, 0, 2), "commands past the end");
    assert_eq!(odd(40, 0), (2, 1, 0), "no frames");
    assert_eq!([odd(64, 1), odd(20, 0), odd(132, 99), odd(212, 200 << 24)], [(2, 1, 2); 4]);
}

#[test]
fn unusable_models_are_refused() {
    let refusal = |at, word| Md2::parse(&with_word(md2(), at, word)).unwrap_err().to_string();
    assert_eq!(refusal(16, 50), "MD2 header: a frame of 4 vertices needs 56 bytes, not 50");
    assert_eq!(refusal(172, f32::NAN.to_bits() as i32), "frame 0: its scale or origin is not finite");
    assert!(refusal(40, i32::MAX).starts_with("frame "));
    survives_damage(&md2(), 2000, |file| Md2::parse(file).is_ok_and(|model| !model.mesh().triangles.is_empty()));
}

#[test]
fn a_sprite_names_its_pictures() {
    let file = [b"IDS2".to_vec(), words(&[2, 1, 32, 16, 8, -4]), padded("sprites/a.pcx", 64)].concat();
    let frame = &Sp2::parse(&file).unwrap().frames[0];
    assert_eq!((frame.size(), frame.origin(), frame.picture()), ([32, 16], [8, -4], &b"sprites/a.pcx"[..]));
    assert_eq!(Sp2::parse(&with_word(file.clone(), 8, 0)).unwrap().warnings().count(), 1);
    survives_damage(&file, 200, |file| Sp2::parse(file).is_ok());
}
