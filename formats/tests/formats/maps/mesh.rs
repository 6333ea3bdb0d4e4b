//! Triangles and the lightmap atlas.

use quake_formats::bsp::{Bsp, Lump};
use quake_formats::mesh::{Atlas, Mesh, Vertex};

use super::fixture::{Map, floats, ints};

fn light_at(atlas: &Atlas, vertex: &Vertex) -> [u8; 3] {
    let (x, y) = (vertex.lightmap[0] * atlas.width as f32, vertex.lightmap[1] * atlas.height as f32);
    atlas.pixels[y as usize * atlas.width as usize + x as usize]
}

fn corner_light(mesh: &Mesh, atlas: &Atlas) -> Vec<u8> {
    mesh.vertices.iter().map(|vertex| light_at(atlas, vertex)[0]).collect()
}

#[test]
fn a_face_becomes_a_fan_with_both_coordinates() {
    let mesh = Map::default().parse().mesh().unwrap();
    assert_eq!(mesh.triangles, [[0, 2, 1], [0, 3, 2]]);
    assert_eq!((mesh.vertices[2].texture, mesh.surfaces[0].texture), ([2.0, 2.0], Some(0)));
    assert_eq!(corner_light(&mesh, &mesh.atlas), [0, 10, 14, 4]);
}

#[test]
fn styles_lie_side_by_side_and_blend() {
    let mut map = Map::default();
    map[Lump::Faces] = map.face([0, 4], [0, 7, 255, 255], 0);
    map[Lump::Lighting].extend([100; 15]);
    let mesh = map.parse().mesh().unwrap();
    let blended = mesh.blended_atlas(|style| if style == 7 { 0.5 } else { 2.0 });
    assert_eq!(corner_light(&mesh, &blended), [50, 70, 78, 58]);
}

#[test]
fn faces_without_lightmaps_are_dark_unless_special_or_the_map_is_unlit() {
    let mut map = Map::with(Lump::Faces, Map::default().face([0, 4], [255; 4], -1));
    let light = |map: &Map| map.parse().mesh().map(|mesh| corner_light(&mesh, &mesh.atlas)).unwrap();
    assert_eq!(light(&map), [0; 4]);
    map[Lump::TexInfos] = Map::texinfo(0, 1);
    assert_eq!(light(&map), [128; 4]);
    assert_eq!(light(&Map::with(Lump::Lighting, vec![])), [128; 4]);
}

#[test]
fn the_built_in_level_faces_outwards_and_its_tiles_hold_its_light() {
    let bsp = Bsp::parse(quake_sample::MAP).unwrap();
    let (mesh, lightmaps) = (bsp.mesh().unwrap(), bsp.lightmaps());
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize]);
        assert!((b.position - a.position).cross(c.position - a.position).dot(a.normal) > -1.0);
    }
    let lit: Vec<_> = mesh.surfaces.iter().enumerate().filter(|(_, surface)| !surface.styles.is_empty()).collect();
    assert!(lit.len() > 100);
    for (face, surface) in lit {
        let (tile, samples) = (surface.tile, lightmaps.get(face).unwrap().samples());
        let mut expected = vec![[0; 3]; samples.len()];
        samples.to_rgb(&mut expected);
        let columns = (0..surface.styles.len() as u32).map(|style| tile.x + style * tile.width);
        let rows = columns.flat_map(|x| (tile.y..tile.y + tile.height).map(move |y| y * mesh.atlas.width + x));
        assert!(rows.flat_map(|start| &mesh.atlas.pixels[start as usize..][..tile.width as usize]).eq(&expected));

        for vertex in &mesh.vertices[surface.vertices.start as usize..surface.vertices.end as usize] {
            let x = vertex.lightmap[0] * mesh.atlas.width as f32 - tile.x as f32;
            let y = vertex.lightmap[1] * mesh.atlas.height as f32 - tile.y as f32;
            assert!((0.49..tile.width as f32 - 0.49).contains(&x) && (0.49..tile.height as f32 - 0.49).contains(&y));
        }
    }
}

#[test]
fn a_small_map_cannot_ask_for_a_large_atlas() {
    let mut map = Map::default();
    map[Lump::TexInfos] = [floats(&[24.0, 0.0, 0.0, 0.0, 0.0, 48.0, 0.0, 0.0]), ints(&[0, 0])].concat();
    map[Lump::Lighting] = vec![0; 97 * 97];
    map[Lump::Faces] = map[Lump::Faces].repeat(1000);
    assert!(map.parse().mesh().unwrap_err().to_string().starts_with("lightmap atlas: the number of samples"));
}
