//! Large maps for tests and benchmarks, made by repeating a small one.

use quake_formats::bsp::{
    Bsp, BspWriter, Child, ClipChild, ClipNode, Edge, Face, Leaf, Lump, Model, Node, Record, SurfaceEdge, Table,
    TexInfo, Variant,
};

/// A map of the given variant that holds `copies` of every record, texture, sample and entity of `bsp`.
pub fn repeat(bsp: &Bsp<'_>, variant: Variant, copies: u32) -> quake_formats::Result<Vec<u8>> {
    fn copy<T: Record>(table: Table<'_, T>, copies: u32, shift: impl Fn(T, u32) -> T) -> Vec<T> {
        let all = (0..copies).flat_map(|n| table.iter().map(move |record| (record, n)));
        all.map(|(record, n)| shift(record, n)).collect()
    }
    let (planes, faces) = (bsp.planes().len() as u32, bsp.faces().len() as u32);
    let shift = |index: u32, count: usize, n: u32| index + count as u32 * n;
    let child = |child, n| match child {
        Child::Node(node) => Child::Node(shift(node, bsp.nodes().len(), n)),
        Child::Leaf(leaf) => Child::Leaf(shift(leaf, bsp.leaves().len(), n)),
    };
    let clip_child = |child, n| match child {
        ClipChild::Node(node) => ClipChild::Node(shift(node, bsp.clip_nodes().len(), n)),
        contents => contents,
    };

    let mut writer = BspWriter::new(variant);
    writer
        .set_lump(Lump::Entities, [bsp.entity_text().repeat(copies as usize), vec![0]].concat())
        .set_textures(&bsp.textures().iter().collect::<Vec<_>>().repeat(copies as usize))?
        .set_records(&copy(bsp.planes(), copies, |plane, _| plane))?
        .set_records(&copy(bsp.vertices(), copies, |vertex, _| vertex))?
        .set_records(&copy(bsp.leaf_faces(), copies, |face, n| face + faces * n))?
        .set_records(&copy(bsp.edges(), copies, |edge, n| Edge {
            vertices: edge.vertices.map(|vertex| shift(vertex, bsp.vertices().len(), n)),
        }))?
        .set_records(&copy(bsp.surface_edges(), copies, |side, n| SurfaceEdge {
            edge: shift(side.edge, bsp.edges().len(), n),
            ..side
        }))?
        .set_records(&copy(bsp.texinfos(), copies, |texinfo, n| TexInfo {
            texture: texinfo.texture.map(|texture| shift(texture, bsp.textures().len(), n)),
            ..texinfo
        }))?
        .set_records(&copy(bsp.faces(), copies, |face, n| Face {
            plane: face.plane + planes * n,
            first_edge: shift(face.first_edge, bsp.surface_edges().len(), n),
            texinfo: shift(face.texinfo, bsp.texinfos().len(), n),
            light_offset: face.light_offset.map(|offset| shift(offset, bsp.lighting().len(), n)),
            ..face
        }))?
        .set_records(&copy(bsp.nodes(), copies, |node, n| Node {
            plane: node.plane + planes * n,
            children: node.children.map(|side| child(side, n)),
            first_face: node.first_face + faces * n,
            ..node
        }))?
        .set_records(&copy(bsp.leaves(), copies, |leaf, n| Leaf {
            first_leaf_face: shift(leaf.first_leaf_face, bsp.leaf_faces().len(), n),
            ..leaf
        }))?
        .set_records(&copy(bsp.clip_nodes(), copies, |node, n| ClipNode {
            plane: node.plane + planes * n,
            children: node.children.map(|side| clip_child(side, n)),
        }))?
        .set_records(&copy(bsp.models(), copies, |model, n| Model {
            root: child(model.root, n),
            clip_roots: model.clip_roots.map(|root| clip_child(root, n)),
            first_face: model.first_face + faces * n,
            ..model
        }))?;
    for lump in [Lump::Lighting, Lump::Visibility] {
        writer.set_lump(lump, bsp.lump(lump).repeat(copies as usize));
    }
    writer.to_bytes()
}
