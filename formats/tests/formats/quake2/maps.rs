use quake_formats::quake2::Bsp;
use quake_formats::quake2::bsp::{Child, Format, Sense, checksum};
use quake_sample::quake2::{Layout, YARD, compile, yard};

use super::{lines, padded, survives_damage, with_word, words};

const VISIBILITY: usize = 3;
const NODES: usize = 4;
const TEXINFOS: usize = 5;
const LIGHTING: usize = 7;
const MODELS: usize = 13;
const BRUSH_SIDES: usize = 15;

fn changed(lump: usize, offset: usize, word: i32) -> Vec<u8> {
    let start = u32::from_le_bytes(*YARD[8 + 8 * lump..].first_chunk().unwrap());
    with_word(YARD.to_vec(), start as usize + offset, word)
}

fn resized(lump: usize, length: i32) -> Vec<u8> {
    with_word(YARD.to_vec(), 12 + 8 * lump, length)
}

fn refusal(file: &[u8]) -> String {
    Bsp::parse(file).unwrap_err().to_string()
}

#[test]
fn the_committed_yard_is_what_its_source_compiles_to() {
    assert_eq!(compile(&yard(), Layout::Ibsp), YARD);
}

#[test]
fn both_layouts_hold_the_same_map() {
    let wide = compile(&yard(), Layout::Qbsp);
    let (narrow, wide) = (Bsp::parse(YARD).unwrap(), Bsp::parse(&wide).unwrap());
    assert_eq!((narrow.format(), wide.format()), (Format::Ibsp, Format::Qbsp));
    assert!(narrow.nodes().iter().eq(wide.nodes().iter()) && narrow.leaves().iter().eq(wide.leaves().iter()));
    assert!(narrow.brush_sides().iter().eq(wide.brush_sides().iter()));
    assert_eq!(narrow.mesh(|_| None), wide.mesh(|_| None));
    assert_eq!((narrow.entities().unwrap().len(), narrow.cluster_count(), lines(&narrow.warnings())), (1, 2, vec![]));
}

#[test]
fn triangles_face_out_and_take_their_texture_size_from_the_caller() {
    let mesh = Bsp::parse(YARD).unwrap().mesh(|_| Some([64, 32])).unwrap();
    for corners in &mesh.triangles {
        let [first, second, third] = corners.map(|corner| mesh.vertices[corner as usize]);
        assert!((second.position - first.position).cross(third.position - first.position).dot(first.normal) >= 0.0);
        assert_eq!(first.texture, [first.position.x / 64.0, first.position.y / 32.0]);
    }
    let tile = mesh.surfaces[0].tile;
    assert_eq!((tile.width, tile.height), (1, 65));
    assert_eq!(mesh.atlas.pixels[(tile.y * mesh.atlas.width + tile.x) as usize], [100; 3]);
}

#[test]
fn the_checksum_folds_md4() {
    // RFC 1320 gives a448017a af21d852 5fc10ae8 7aa6729d.
    assert_eq!(checksum(b"abc"), 0x7a01_48a4 ^ 0x52d8_21af ^ 0xe80a_c15f ^ 0x9d72_a67a);
}

#[test]
fn the_quirks_of_real_maps_are_read_as_the_game_reads_them() {
    assert_eq!(Bsp::parse(&changed(BRUSH_SIDES, 0, !0xFFFF)).unwrap().brush_sides().get(0).unwrap().texinfo, None);
    assert_eq!(Bsp::parse(&changed(MODELS, 48 + 36, -3)).unwrap().models().get(1).unwrap().head, Child::Leaf(2));
    assert_eq!(
        [0, 2].map(|next| Bsp::parse(&changed(TEXINFOS, 72, next)).unwrap().texinfos().get(0).unwrap().next),
        [None, Some(2)]
    );

    let unlit = resized(LIGHTING, 0);
    let unlit = Bsp::parse(&unlit).unwrap();
    assert_eq!((unlit.lightmap(0), unlit.warnings().count()), (None, 0));

    let mut row = [0];
    Bsp::parse(&resized(VISIBILITY, 0)).unwrap().visibility().unpack(Some(1), Sense::Sight, &mut row);
    assert_eq!(row, [0xFF]);

    let overrun = resized(0, 1 << 20);
    let overrun = Bsp::parse(&overrun).unwrap();
    assert_eq!((overrun.entities().unwrap().len(), overrun.warnings().count()), (1, 1));
}

#[test]
fn a_decoupled_lightmap_replaces_the_ordinary_one() {
    let faces = Bsp::parse(YARD).unwrap().faces().len();
    let mut file = YARD.to_vec();
    file.resize(file.len().next_multiple_of(4), 0);
    let lump = words(&[file.len() as i32 + 40, faces as i32 * 40]);
    file.extend([b"BSPX".to_vec(), words(&[1]), padded("DECOUPLED_LM", 24), lump].concat());
    file.extend(words(&[3 << 16 | 2, 0, 0, 0, 0, 0, 0, 0, 0, 0]).repeat(faces));
    assert_eq!(Bsp::parse(&file).unwrap().lightmap(0).unwrap().grid().size, [2, 3]);
}

#[test]
fn faults_are_named() {
    assert_eq!(refusal(&with_word(YARD.to_vec(), 4, 46)), "BSP header: version 46 is a Quake III map");
    assert_eq!(refusal(&resized(NODES, 29)), "node lump: 29 bytes are not a whole number of records");
    assert!(refusal(&changed(NODES, 0, 9999)).starts_with("node 0: plane 9999 is out of range"));
    assert_eq!(refusal(&changed(NODES, 4, 0)), "node lump: the nodes form a loop");
    assert_eq!(refusal(&changed(NODES, 8, 1)), "node 0: shares its child, node 1, with another parent");
}

#[test]
fn damage_never_panics() {
    survives_damage(YARD, 1000, |file| {
        Bsp::parse(file).is_ok_and(|bsp| bsp.warnings().is_empty() & bsp.mesh(|_| None).is_ok())
    });
}
