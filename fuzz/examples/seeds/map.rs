//! Maps and the files that go with them.

use quake_formats::Result;
use quake_formats::bsp::{
    Bsp, BspWriter, Child, ClipChild, ClipNode, Contents, Edge, Face, Leaf, Lump, MapPlane, Model, Node, SurfaceEdge,
    TexInfo, Variant,
};
use quake_formats::texture::MipTexture;
use quake_math::{Bounds, Vec3};

use crate::bytes::{floats, ints, name, own_palette, ramp, shorts, texture};
use crate::room;

const ENTITIES: &str = "// note\r\n{\"classname\" \"worldspawn\" wad a\\n;b}/**/{\"angle\" \"-1.5e1\" model *1}";
const TEXTURES: [(&str, i32); 5] = [("+0wall", 16), ("sky", 32), ("*water", 16), ("{fence", 16), ("+awall", 16)];
/// Enough for two styles on any side, which all share them.
const SAMPLES: usize = 2 * 14 * 14;

pub fn seeds() -> Vec<Vec<u8>> {
    let plain = map(Variant::Bsp29, 4, &[]).unwrap();
    let sized = |bytes: &[u8]| [&ints(&[bytes.len() as i32]), bytes].concat();
    let leaves = Bsp::parse(&plain).unwrap().lump(Lump::Leaves);
    let vis = [name("room.bsp", 32), sized(&[sized(&[0, 1]), sized(leaves)].concat())].concat();
    let decoupled = [shorts(&[4, 4]), ints(&[0]), floats(&[0.01, 0.0, 0.0, 1.5, 0.0, 0.01, 0.0, 1.5])].concat();
    let brushes = [ints(&[1, 0, 1, 1]), floats(&[0.0; 6]), shorts(&[-2, 1]), floats(&[0.0, 0.6, 0.8, 1.0])].concat();
    let modern = [("DECOUPLED_LM", decoupled.repeat(5)), ("RGBLIGHTING", ramp(3 * SAMPLES)), ("BRUSHLIST", brushes)];
    let scaled = [("LMSHIFT", vec![5; 5]), ("LMOFFSET", ints(&[0; 5])), ("LMSTYLE", vec![1; 10])];
    let hdr = [("LIGHTING_E5BGR9", ramp(4 * SAMPLES)), ("LMSTYLE16", shorts(&[300; 5]))];
    let maps = [
        map(Variant::Bsp29, 18, &[]),
        map(Variant::Bsp29, 4, &[("VIS", vis.clone())]),
        map(Variant::Bsp2, 3, &modern),
        map(Variant::Rmq, 3, &scaled),
        map(Variant::Hexen2, 3, &hdr),
        map(Variant::HalfLife, 4, &[]),
    ];
    let lits = [1, 0x1_0001].map(|version| [b"QLIT".to_vec(), ints(&[version]), ramp(12)].concat());
    let steered = maps.into_iter().map(Result::unwrap).chain([plain]).flat_map(crate::with_controls);
    steered.chain(lits).chain([vis, ENTITIES.into()]).collect()
}

fn map(variant: Variant, walls: usize, bspx: &[(&'static str, Vec<u8>)]) -> Result<Vec<u8>> {
    let sides = room::sides(walls);
    let (count, edges) = (sides.len() as u32, room::edges(&sides));
    let bounds = Bounds::default().grown(room::SIZE);
    let stored = TEXTURES.map(|(name, width)| match variant {
        Variant::HalfLife => [texture(name, width, 16), own_palette()].concat(),
        _ => texture(name, width, 16),
    });
    let parse = if variant == Variant::HalfLife { MipTexture::parse_half_life } else { MipTexture::parse };

    let (mut planes, mut texinfos, mut faces, mut nodes, mut clip_nodes) = (vec![], vec![], vec![], vec![], vec![]);
    let mut first_edge = 0;
    for (index, side) in (0..).zip(&sides) {
        planes.push(MapPlane { plane: side.plane, kind: if index == 0 { 2 } else { 5 } });
        let t = if index < 2 { [0.0, 1.0, 0.0, 0.0] } else { [0.0, 0.0, 1.0, 0.0] };
        let texture = index % TEXTURES.len() as u32;
        let flags = u32::from(matches!(texture, 1 | 2));
        texinfos.push(TexInfo { axes: [[1.0, 0.0, 0.0, 0.0].into(), t.into()], texture: Some(texture), flags });
        let (edge_count, styles) = (side.corners.len() as u32, [0, 1, 255, 255]);
        faces.push(Face {
            plane: index,
            back: false,
            first_edge,
            edge_count,
            texinfo: index,
            styles,
            light_offset: Some(0),
        });
        first_edge += edge_count;
        let next = Some(index + 1).filter(|&next| next < count);
        let children = [next.map_or(Child::Leaf(1), Child::Node), Child::Leaf(if index == 2 { 2 } else { 0 })];
        nodes.push(Node { plane: index, children, bounds, first_face: index, face_count: 1 });
        let inside = next.map_or(ClipChild::Contents(Contents::EMPTY), ClipChild::Node);
        clip_nodes.push(ClipNode { plane: index, children: [inside, ClipChild::Contents(Contents::SOLID)] });
    }
    let leaves = [Contents::SOLID, Contents::EMPTY, Contents::WATER].map(|contents| Leaf {
        contents,
        visibility_offset: Some(0),
        bounds,
        first_leaf_face: 0,
        leaf_face_count: count,
        ambient: [9; 4],
    });
    let models = [(0, count), (count - 1, 1)].map(|(root, face_count)| Model {
        stored_bounds: bounds,
        origin: Vec3::ZERO,
        root: Child::Node(root),
        clip_roots: [ClipChild::Node(root); 7],
        visible_leaves: 2,
        first_face: root,
        face_count,
    });

    let mut writer = BspWriter::new(variant);
    for (name, lump) in bspx {
        writer.set_bspx_lump(name, lump);
    }
    writer
        .set_lump(Lump::Entities, ENTITIES.as_bytes())
        .set_lump(Lump::Visibility, &[3])
        .set_lump(Lump::Lighting, ramp(SAMPLES * variant.light_channels()))
        .set_textures(&stored.each_ref().map(|bytes| parse(bytes).ok()))?
        .set_records(&sides.iter().flat_map(|side| side.corners.clone()).collect::<Vec<_>>())?
        .set_records(&[[0, 0]].iter().chain(&edges).map(|&vertices| Edge { vertices }).collect::<Vec<_>>())?
        .set_records(&(1..=first_edge).map(|edge| SurfaceEdge { edge, reversed: false }).collect::<Vec<_>>())?
        .set_records(&(0..count).collect::<Vec<u32>>())?
        .set_records(&planes)?
        .set_records(&texinfos)?
        .set_records(&faces)?
        .set_records(&nodes)?
        .set_records(&clip_nodes)?
        .set_records(&leaves)?
        .set_records(&models)?
        .to_bytes()
}
