//! Telling the kinds of map apart, and reading them alike.

use quake_formats::bsp::{Bsp, Child, ClipChild, Contents, Face, Lump, Variant};
use quake_math::{Bounds, Vec3};

use super::fixture::{Map, VARIANTS, ints, warnings};

#[test]
fn quirk_every_variant_reads_alike_from_unaligned_lumps() {
    for variant in VARIANTS {
        let bsp = Map::new(variant).parse();
        assert_eq!((bsp.variant(), warnings(&bsp)), (variant, vec![]));

        let face = bsp.faces().at(0);
        assert_eq!(face, Face { edge_count: 4, styles: [0, 255, 255, 255], light_offset: Some(0), ..Face::default() });
        assert_eq!(bsp.face_vertex_indices(&face).collect::<Vec<_>>(), [0, 1, 2, 3]);
        assert_eq!(bsp.face_vertices(&face).nth(2), Some(Vec3::new(64.0, 32.0, 0.0)));
        assert_eq!(bsp.face_texture(&face).unwrap().name(), b"floor");
        assert_eq!(bsp.planes().at(0).axis(), Some(2));

        let (node, leaf) = (bsp.nodes().at(0), bsp.leaves().at(1));
        let bounds = Bounds::new(Vec3::splat(-8.0), Vec3::new(72.0, 40.0, 8.0));
        assert_eq!((node.children, node.bounds, node.faces()), ([Child::Leaf(1), Child::Leaf(0)], bounds, 0..1));
        assert_eq!((leaf.contents, leaf.bounds, leaf.leaf_faces()), (Contents::EMPTY, bounds, 0..1));
        assert_eq!(leaf.ambient, [1, 2, 3, 4]);
        assert_eq!(bsp.clip_nodes().at(0).children, [Contents::EMPTY, Contents::SOLID].map(ClipChild::Contents));

        let world = bsp.world();
        assert_eq!((world.root, world.clip_roots[0]), (Child::Node(0), ClipChild::Node(0)));
        assert_eq!((world.visible_leaves, world.faces()), (1, 0..1));
        assert_eq!((bsp.node_depth(), bsp.clip_depth()), (1, 1));
        assert_eq!(bsp.entities().unwrap()[0].classname(), b"worldspawn");
    }
}

#[test]
fn lumps_are_borrowed() {
    let bytes = Map::default().bytes();
    let bsp = Bsp::parse(&bytes).unwrap();
    assert!(Lump::ALL.iter().all(|&lump| bytes.as_ptr_range().contains(&bsp.lump(lump).as_ptr())));
}

#[test]
fn quirk_other_signatures_are_read_or_named() {
    let with_signature = |signature: &[u8]| {
        let bytes = [signature, &Map::default().bytes()[4..]].concat();
        Bsp::parse(&bytes).map(|bsp| bsp.variant()).map_err(|error| error.to_string())
    };
    assert_eq!(with_signature(&ints(&[28])), Ok(Variant::Bsp29));
    assert!(with_signature(b" 46Q").unwrap_err().contains("Quake 64"));
    assert!(with_signature(b"IBSP").unwrap_err().contains("Quake II"));
    assert!(with_signature(b"\x1B[2J").unwrap_err().contains(r#"starts with "\x1b[2J""#));
}

#[test]
fn quirk_hexen2_is_found_when_both_model_sizes_divide_the_lump() {
    for (variant, models) in [(Variant::Bsp29, 5), (Variant::Hexen2, 4)] {
        let mut map = Map::new(variant);
        map[Lump::Models] = [map.model(0, 1, [0, 1]), map.model(0, 0, [1, 0]).repeat(models - 1)].concat();
        assert_eq!(map[Lump::Models].len(), 320);
        assert_eq!((map.parse().variant(), map.parse().models().len()), (variant, models));
    }
}

#[test]
fn quirk_blue_shift_swaps_entities_and_planes() {
    let map = Map::new(Variant::HalfLife);
    let mut bytes = map.bytes();
    bytes[4..20].rotate_left(8);
    let bsp = Bsp::parse(&bytes).unwrap();
    assert_eq!((bsp.lump(Lump::Entities), bsp.lump(Lump::Planes)), (&map[Lump::Entities][..], &map[Lump::Planes][..]));

    let written = quake_formats::bsp::BspWriter::from(&bsp).to_bytes().unwrap();
    assert_eq!(written[8..12], ints(&[20]), "the planes still come first");
}
