//! Maps that cannot be used, and maps with any bytes changed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quake_formats::bsp::limits::MAX_DEPTH;
use quake_formats::bsp::{Bsp, BspWriter, Lump, Variant};

use super::fixture::{Map, VARIANTS, ints, texture};

#[test]
fn errors_name_the_part_and_the_cause() {
    let map = Map::new(Variant::Bsp2);
    let twice_a_child = [map.node([1, 1], [0, 0]), map.node([-1, -1], [0, 0])].concat();
    let cycle = [map.clip_node([1, -1]), map.clip_node([-1, 0])].concat();
    for (lump, bytes, expected) in [
        (Lump::Planes, vec![0; 21], "plane lump: its 21 bytes are not a whole number of 20-byte records"),
        (Lump::Models, vec![], "model lump: it is empty"),
        (Lump::Textures, ints(&[-1]), "texture lump: the number of textures is negative (-1)"),
        (Lump::Textures, ints(&[1000]), "texture lump: cut short: needs 4004 bytes, but there are 4"),
        (Lump::Edges, ints(&[0, 0, 1, 4]), "edge 1: vertex 4 is out of range (there are 4)"),
        (Lump::SurfaceEdges, ints(&[1, i32::MIN]), "surface edge 1: edge 2147483648 is out of range (there are 5)"),
        (Lump::Faces, map.face([2, 3], [0; 4], 0), "face 0: surface edge 4 is out of range (there are 4)"),
        (Lump::TexInfos, vec![], "face 0: texinfo 0 is out of range (there are 0)"),
        (Lump::LeafFaces, ints(&[1]), "leaf face 0: face 1 is out of range (there are 1)"),
        (Lump::LeafFaces, vec![], "leaf 1: leaf face 0 is out of range (there are 0)"),
        (Lump::Nodes, map.node([-1, -1], [1, 1]), "node 0: face 1 is out of range (there are 1)"),
        (Lump::Nodes, map.node([1, -1], [0, 0]), "node 0: child 1 is out of range (there are 1)"),
        (Lump::Nodes, map.node([0, -1], [0, 0]), "node 0: it is its own descendant"),
        (Lump::Nodes, twice_a_child, "node 1: it has more than one parent"),
        (Lump::Nodes, vec![], "model 0: node 0 is out of range (there are 0)"),
        (Lump::ClipNodes, cycle, "clip node 1: it is its own descendant"),
        (Lump::Models, map.model(0, 1, [0, -1]), "model 0: face 4294967294 is out of range (there are 1)"),
    ] {
        let mut map = map.clone();
        map[lump] = bytes;
        assert_eq!(map.error(), expected);
    }
}

#[test]
fn a_file_cut_short_before_its_entities_is_refused() {
    let map = Map::default();
    let bytes = map.bytes();
    for length in 0..=bytes.len() - map[Lump::Entities].len() {
        assert!(Bsp::parse(&bytes[..length]).unwrap_err().to_string().contains("cut short"));
    }
}

/// A map whose clip nodes each lead to the next, on one side or on both.
fn chain(length: usize, both_sides: bool, backwards: bool) -> Map {
    let mut map = Map::default();
    let next =
        |node: i32| if backwards { node - 1 } else { Some(node + 1).filter(|&n| n < length as i32).unwrap_or(-1) };
    let nodes = (0..length as i32).map(|node| [next(node), if both_sides { next(node) } else { -2 }]);
    map[Lump::ClipNodes] = nodes.flat_map(|children| map.clip_node(children)).collect();
    map
}

#[test]
fn depth_is_limited_in_either_order() {
    for backwards in [false, true] {
        assert_eq!(chain(MAX_DEPTH, false, backwards).parse().clip_depth(), MAX_DEPTH);
        assert!(chain(MAX_DEPTH + 1, false, backwards).error().contains("depth of its tree"));
        assert!(chain(60_000, false, backwards).error().contains("depth of its tree"));
    }
}

#[test]
fn sharing_is_allowed_but_limited() {
    assert_eq!(chain(10, true, false).parse().clip_depth(), 10);
    assert!(chain(64, true, false).error().contains("shared subtrees"));

    let mut models = chain(2000, false, false);
    models[Lump::Models] = models.model(0, 1, [0, 0]).repeat(101);
    assert!(models.error().contains("overlapping trees"));

    let mut faces = Map::with(Lump::SurfaceEdges, ints(&[1; 1000]));
    faces[Lump::Faces] = faces.face([0, 1000], [0; 4], 0).repeat(1000);
    assert!(faces.error().contains("overlapping ranges"));

    let textures = [ints(&[1000]), ints(&[4004; 1000]), texture("again", 64, 64)].concat();
    assert!(Map::with(Lump::Textures, textures).error().contains("overlapping textures"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(29), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_parses_can_be_read_and_written_back(
        variant in prop::sample::select(&VARIANTS[..]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6),
    ) {
        let mut bytes = Map::new(variant).bytes();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(bsp) = Bsp::parse(&bytes) {
            bsp.warnings();
            if let Ok(mesh) = bsp.mesh() {
                prop_assert!(mesh.triangles.as_flattened().iter().all(|&index| (index as usize) < mesh.vertices.len()));
            }
            let written = BspWriter::from(&bsp).to_bytes().unwrap();
            let again = Bsp::parse(&written).unwrap();
            prop_assert!(Lump::ALL.iter().all(|&lump| again.lump(lump) == bsp.lump(lump)));
        }
    }
}
