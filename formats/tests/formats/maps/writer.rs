//! Writing maps.

use quake_formats::bsp::{Bsp, BspWriter, Child, Edge, Lump, Node, Variant};
use quake_formats::entities::Entities;

use super::fixture::{Map, VARIANTS};
use super::repeat::repeat;

fn lumps<'a>(bsp: &Bsp<'a>) -> [&'a [u8]; 15] {
    Lump::ALL.map(|lump| bsp.lump(lump))
}

#[test]
fn records_are_written_in_each_variants_layout() {
    for variant in VARIANTS {
        let bsp = Map::new(variant).parse();
        let written = repeat(&bsp, variant, 1).unwrap();
        assert_eq!(lumps(&Bsp::parse(&written).unwrap()), lumps(&bsp), "{variant}");
    }
}

#[test]
fn replacing_the_entities_keeps_everything_else() {
    let mut map = Map::new(Variant::Bsp2);
    map.bspx = vec![("UNKNOWN", vec![1, 2, 3]), ("OTHER", vec![4])];
    let bytes = [map.bytes(), b"PK\x03\x04".to_vec()].concat();
    let before = Bsp::parse(&bytes).unwrap();
    let entities = Entities::parse(b"\xEF\xBB\xBF{ message hello }\r\n").unwrap();
    let written = BspWriter::from(&before).set_entities(&entities).unwrap().to_bytes().unwrap();

    let after = Bsp::parse(&written).unwrap();
    assert_eq!(after.lump(Lump::Entities), b"{\n\"message\" \"hello\"\n}\n\0");
    assert_eq!(lumps(&after)[1..], lumps(&before)[1..]);
    assert_eq!((after.bspx().lumps(), after.bspx().trailer()), (before.bspx().lumps(), &b"PK\x03\x04"[..]));
    assert_eq!(BspWriter::from(&after).to_bytes().unwrap(), written);

    let edited = BspWriter::from(&after).set_bspx_lump("UNKNOWN", &[]).set_bspx_lump("OTHER", &[5]).to_bytes().unwrap();
    let edited = Bsp::parse(&edited).unwrap();
    assert_eq!((edited.bspx().lumps().len(), edited.bspx().get("OTHER")), (1, Some(&[5][..])));
}

#[test]
fn what_does_not_fit_or_add_up_is_refused() {
    let bsp = Map::default().parse();
    let mut writer = BspWriter::from(&bsp);
    let error = writer.set_records(&[Edge { vertices: [0, 70_000] }]).unwrap_err();
    assert_eq!(error.to_string(), "edge 0: a vertex number is 70000, over the limit of 65535");

    let node = bsp.nodes().at(0);
    for child in [Child::Node(1), Child::Leaf(65_535)] {
        assert!(writer.set_records(&[Node { children: [child; 2], ..node }]).is_err());
    }
    assert!(writer.set_records(&[Node { bounds: node.bounds.grown(40_000.0), ..node }]).is_err());
    let error = writer.set_lump(Lump::Planes, &[]).to_bytes().unwrap_err();
    assert_eq!(error.to_string(), "face 0: plane 0 is out of range (there are 0)");
}

#[test]
fn a_map_too_large_for_bsp29_fits_bsp2() {
    let bsp = Bsp::parse(quake_sample::MAP).unwrap();
    let copies = 65_536 / bsp.vertices().len() + 1;
    assert!(repeat(&bsp, Variant::Bsp29, copies as u32).is_err());
    let written = repeat(&bsp, Variant::Bsp2, copies as u32).unwrap();
    let large = Bsp::parse(&written).unwrap();
    assert_eq!(large.mesh().unwrap().triangles.len(), copies * bsp.mesh().unwrap().triangles.len());
    assert_eq!(large.warnings().count(), copies * bsp.warnings().count());
}
