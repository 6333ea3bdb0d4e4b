use quake_formats::mdl::{Flags, Mdl, NORMALS};
use quake_formats::spr::{Blend, Orientation, PixelFormat, Sprite};
use quake_formats::{Animated, SyncType};

use super::{field, message, patched};

const TRIANGLES: usize = 84 + 4 + 6 + 8 + 8 + 12 + 36;

fn pose(name: &str, lift: u8) -> Vec<u8> {
    bytes![[1u8, 2, 3, 0, 4, 5, 6, 0], field(name, 16), [0, 0, lift, 5], [10, 0, lift, 0], [0, 20, lift, 200]]
}

/// Skins of 6x1, a single one and a group; a front and a back triangle; a single frame and a group.
pub fn model(group_type: i32) -> Vec<u8> {
    bytes![
        bytes![
            "IDPO",
            6,
            [0.5f32, 1.0, 2.0, -1.0, -2.0, -3.0, 9.0, 4.0, 5.0, 6.0],
            [2, 6, 1, 3, 2, 2, 1, 0x4008],
            7.5f32
        ],
        bytes![0, "skin-a", group_type, 2, [0.1f32, 0.3], "skin-b", "skin-c"],
        [0x20, 1, 0, 1, 2, 0, 0, 2, 1],
        [0x10, 0, 1, 2, 0, 0, 1, 2],
        bytes![0, pose("stand", 0), group_type, 2, [7u8, 8, 9, 0, 10, 11, 12, 0], [0.25f32, 1.0]],
        bytes![pose("run1", 1), pose("sixteen_letters_", 2)],
    ]
}

#[test]
fn a_model_gives_its_header_groups_and_boxes() {
    let bytes = model(1);
    let model = Mdl::parse(&bytes).unwrap();
    let header = model.properties();
    assert_eq!((header.radius, header.size, header.sync), (9.0, 7.5, SyncType::Random));
    assert_eq!((header.eye_position.to_array(), header.flags), ([4.0, 5.0, 6.0], Flags::ROTATE | Flags::CUT_OUT));
    assert_eq!(model.skins()[0], Animated::Single(&b"skin-a"[..]));
    assert_eq!(model.skins()[1].members(), [b"skin-b", b"skin-c"]);
    assert_eq!(Vec::from_iter(model.poses().map(|pose| pose.name)), [&b"stand"[..], b"run1", b"sixteen_letters_"]);
    assert_eq!([0, 1].map(|frame| model.frames()[frame].bounds.max.position), [[4, 5, 6], [10, 11, 12]]);
    assert_eq!([model.bounds().min, model.bounds().max].map(<[f32; 3]>::from), [[-1.0, -2.0, -3.0], [4.0, 18.0, 1.0]]);
    assert!(model.warnings().is_empty());
}

#[test]
fn back_faces_move_seam_vertices_by_half_the_skin() {
    let bytes = model(1);
    let model = Mdl::parse(&bytes).unwrap();
    assert_eq!(model.corner_texels(&model.triangles()[0]), [[1, 0], [2, 0], [2, 1]]);
    assert_eq!(model.corner_texels(&model.triangles()[1]), [[4, 0], [5, 0], [2, 1]]);
}

#[test]
fn any_type_but_zero_is_a_group_and_trailing_bytes_are_ignored() {
    assert_eq!(Mdl::parse(&bytes![model(7), "left over"]).unwrap(), Mdl::parse(&model(1)).unwrap());
}

#[test]
fn a_group_plays_by_its_intervals() {
    let bytes = model(1);
    let model = Mdl::parse(&bytes).unwrap();
    let at = |time| model.frames()[1].poses.index_at(time);
    assert_eq!([0.0, 0.24, 0.25, 0.99, 3.1, f32::NAN, f32::INFINITY].map(at), [0, 0, 1, 1, 0, 1, 1]);
}

#[test]
fn normals_are_unit_vectors_even_past_the_table() {
    assert!(NORMALS.iter().all(|normal| (normal.length() - 1.0).abs() < 1e-5));
    let bytes = model(1);
    let vertices = Mdl::parse(&bytes).unwrap().poses().next().unwrap().vertices;
    assert_eq!([0, 2].map(|vertex| vertices[vertex].normal_vector().to_array()), [[0.0, 0.0, 1.0]; 2]);
}

#[test]
fn a_model_can_pass_the_engines_limits() {
    let (vertices, poses) = (40_000, 2);
    let pose = bytes![[0; 7], vec![0; 4 * vertices as usize]];
    let header = bytes!["IDPO", 6, [1f32; 10], [1, 3, 1000, vertices, 1, poses, 0, 0], 0f32];
    let bytes = bytes![header, 0, vec![0; 3000], vec![0; 12 * vertices as usize], [1, 0, 1, vertices - 1], pose, pose];
    assert_eq!(Mdl::parse(&bytes).unwrap().tex_coords().len(), 40_000);
}

#[test]
fn a_damaged_model_says_where() {
    let damaged = |offset, value: i32| message(Mdl::parse(&patched(&model(1), offset, &bytes![value])));
    assert_eq!(damaged(4, 7), "MDL header: version 7 is not Quake's, 6");
    assert_eq!(damaged(52, 0), "MDL header: the skins are 0x1");
    assert_eq!(damaged(TRIANGLES + 20, 3), "MDL triangle 1: vertex 3 is out of range (there are 3)");
    assert_eq!(damaged(68, i32::MAX), "MDL frame 2: cut short: needs 4 bytes, but there are 0");
}

#[test]
fn an_edited_model_is_checked_again() {
    let bytes = model(1);
    assert_eq!(Mdl::parse(&bytes).unwrap().to_bytes().unwrap(), bytes);
    let mut parts = Mdl::parse(&bytes).unwrap().into_parts();
    parts.skins[0] = Animated::Single(b"short");
    assert_eq!(message(Mdl::new(parts)), "MDL skin 0: has 5 texels instead of 6");
}

/// A single picture of 2x1 and a group of two of 1x1.
pub fn sprite(version: i32, orientation: i32) -> Vec<u8> {
    let pixels = |count: usize| vec![1; if version == 32 { 4 * count } else { count }];
    let (blend, palette) = if version == 2 { (bytes![3], bytes![2u16, "redblu"]) } else { Default::default() };
    let member = bytes![[0, 0, 1, 1], pixels(1)];
    bytes![
        bytes!["IDSP", version, orientation, blend, 1.5f32, [2, 1, 2], 8f32, 1, palette],
        bytes![0, [-3, 4, 2, 1], pixels(2)],
        bytes![1, 2, [0.1f32, 0.2], member, member],
    ]
}

#[test]
fn sprites_come_in_three_layouts() {
    let half_life = PixelFormat::HalfLife { blend: Blend::AlphaTest, palette: &[*b"red", *b"blu"] };
    for (version, format) in [(1, PixelFormat::Indexed), (2, half_life), (32, PixelFormat::Rgba)] {
        let bytes = sprite(version, 2);
        let sprite = Sprite::parse(&bytes).unwrap();
        let first = sprite.frames()[0].members()[0];
        assert_eq!((sprite.format(), sprite.properties().beam_length), (format, 8.0));
        assert_eq!((first.left, first.top, first.width, first.pixels.len()), (-3, 4, 2, 2 * format.bytes_per_pixel()));
        assert_eq!(sprite.frames()[1].intervals(), [0.1, 0.2]);
        assert_eq!(sprite.to_bytes(), bytes);
    }
    assert_eq!(message(Sprite::parse(&sprite(3, 0))), "SPR header: version 3 is not 1, 2 or 32");
}

#[test]
fn there_are_five_orientations_and_others_face_the_screen() {
    use Orientation::*;
    let read =
        |number| Sprite::parse(&sprite(1, number)).map(|it| (it.properties().orientation, it.warnings().count()));
    for (number, orientation) in (0..).zip([ParallelUpright, FacingUpright, Parallel, Oriented, ParallelOriented]) {
        assert_eq!(read(number), Ok((orientation, 0)));
    }
    assert_eq!(read(5), Ok((Parallel, 1)));
}
