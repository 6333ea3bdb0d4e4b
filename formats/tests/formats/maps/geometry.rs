//! Trees, faces and visibility.

use quake_formats::bsp::{Child, ClipChild, Contents, Lump, decompress_visibility};
use quake_math::{Bounds, Vec3};

use super::fixture::{Map, floats, ints, warnings};

#[test]
fn quirk_node_children_pass_32767() {
    let mut map = Map::default();
    map[Lump::Nodes] = [map.node([40_000, -2], [0, 1]), map.node([-1, -1], [0, 0]).repeat(40_000)].concat();
    assert_eq!(map.parse().nodes().at(0).children, [Child::Node(40_000), Child::Leaf(1)]);

    map[Lump::Nodes] = map.node([65_535 - 40_000, -2], [0, 1]);
    map[Lump::Leaves] = map.leaf(-1, -1, [0, 0]).repeat(40_001);
    assert_eq!(map.parse().nodes().at(0).children[0], Child::Leaf(40_000));
}

#[test]
fn quirk_a_leaf_that_does_not_exist_is_solid() {
    let bsp = Map::with(Lump::Nodes, Map::default().node([-9, -2], [0, 1])).parse();
    assert_eq!(bsp.nodes().at(0).children[0], Child::Leaf(0));
    assert_eq!(warnings(&bsp), ["node 0: leaf 8 is out of range (there are 2)"]);
}

#[test]
fn quirk_clip_node_children_pass_32767() {
    let mut map = Map::default();
    map[Lump::ClipNodes] = [map.clip_node([40_000, -3]), map.clip_node([-1, -2]).repeat(40_000)].concat();
    assert_eq!(
        map.parse().clip_nodes().at(0).children,
        [ClipChild::Node(40_000), ClipChild::Contents(Contents::WATER)]
    );
}

#[test]
fn quirk_narrow_indices_are_unsigned() {
    let mut map = Map::default();
    map[Lump::Vertices].resize(12 * 40_001, 0);
    map[Lump::Edges] = map.indices(&[0, 40_000].repeat(5));
    map[Lump::Faces] = map[Lump::Faces].repeat(40_001);
    map[Lump::SurfaceEdges].resize(4 * 40_001, 0);
    map[Lump::Nodes] = map.node([-2, -1], [40_000, 1]);
    map[Lump::LeafFaces] = map.indices(&[40_000; 40_001]);
    map[Lump::Leaves] = map.leaf(-1, -1, [40_000, 1]).repeat(2);
    let bsp = map.parse();
    assert_eq!((bsp.edges().at(1).vertices, bsp.leaf_faces().at(0)), ([0, 40_000], 40_000));
    assert_eq!((bsp.nodes().at(0).faces(), bsp.leaves().at(1).leaf_faces()), (40_000..40_001, 40_000..40_001));
}

#[test]
fn quirk_faces_of_under_three_edges_only_warn() {
    let bsp = Map::with(Lump::Faces, Map::default().face([0, 2], [255; 4], -1)).parse();
    assert_eq!(warnings(&bsp), ["face 0: it has only 2 edges"]);
    assert!(bsp.mesh().unwrap().triangles.is_empty());
}

#[test]
fn quirk_a_hull_that_was_not_built_is_empty() {
    let bsp = Map::with(Lump::Models, Map::default().model(1, 1, [0, 1])).parse();
    assert_eq!(bsp.world().clip_roots[0], ClipChild::Contents(Contents::EMPTY));
    assert_eq!(warnings(&bsp)[0], "model 0: clip node 1 is out of range (there are 1)");
}

#[test]
fn quirk_model_bounds_grow_and_currents_are_water() {
    let expected = Bounds::new(Vec3::new(0.0, 0.0, -8.0), Vec3::new(64.0, 32.0, 8.0));
    assert_eq!(Map::default().parse().world().bounds(), expected);

    let contents =
        Map::with(Lump::Leaves, Map::default().leaf(-14, -1, [0, 0]).repeat(2)).parse().leaves().at(1).contents;
    assert_eq!((contents.current(), contents.without_current()), (Some(Vec3::new(0.0, 0.0, -1.0)), Contents::WATER));
    assert_eq!((Contents::LAVA.current(), Contents::LAVA.without_current()), (None, Contents::LAVA));
}

#[test]
fn quirk_no_visibility_means_everything_is_visible() {
    let row = |map: &Map, leaf| {
        let mut row = [0x55];
        map.parse().visible_from(leaf, &mut row);
        row[0]
    };
    let map = Map::default();
    assert_eq!([0, 1, 2].map(|leaf| row(&map, leaf)), [0xFF, 0x01, 0xFF]);
    assert_eq!(row(&Map::with(Lump::Visibility, vec![]), 1), 0xFF);
    for offset in [-1, 1] {
        assert_eq!(row(&Map::with(Lump::Leaves, map.leaf(-1, offset, [0, 0]).repeat(2)), 1), 0xFF);
    }
}

#[test]
fn quirk_a_run_of_zeros_can_overshoot_its_row() {
    let row = |compressed: &[u8]| {
        let mut row = [0x55; 5];
        decompress_visibility(compressed, &mut row);
        row
    };
    assert_eq!(row(&[7, 0, 2, 9, 0, 200, 1]), [7, 0, 0, 9, 0]);
    assert_eq!(row(&[7, 0, 1]), [7, 0, 0xFF, 0xFF, 0xFF]);
}

#[test]
fn quirk_a_row_has_a_bit_for_each_of_the_worlds_leaves() {
    let mut map = Map::default();
    map[Lump::Leaves] = map.leaf(-1, 0, [0, 0]).repeat(10_000);
    map[Lump::Models] = map.model(0, 9001, [0, 1]);
    assert_eq!(map.parse().visibility_row_len(), 1126);
}

#[test]
fn a_map_without_faces_loads() {
    let mut map = Map::default();
    for lump in [Lump::Vertices, Lump::Faces, Lump::SurfaceEdges, Lump::LeafFaces, Lump::TexInfos, Lump::Textures] {
        map[lump].clear();
    }
    map[Lump::Edges] = ints(&[0]);
    map[Lump::Nodes] = map.node([-2, -1], [0, 0]);
    map[Lump::Leaves] = map.leaf(-1, -1, [0, 0]).repeat(2);
    map[Lump::Models] = map.model(0, 1, [0, 0]);
    assert!(map.parse().edges().is_empty() && map.parse().mesh().unwrap().surfaces.is_empty());
}

#[test]
fn numbers_that_are_not_finite_only_warn() {
    let mut map = Map::default();
    map[Lump::Vertices][..4].copy_from_slice(&floats(&[f32::NAN]));
    assert_eq!(warnings(&map.parse()), ["vertex 0: it holds a number that is not finite"]);
    assert!(map.parse().mesh().unwrap().vertices.is_empty());
}
