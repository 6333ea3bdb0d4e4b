//! A map as a node for each of its models.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use anyhow::Result;
use quake_formats::entities::Entities;
use quake_formats::mesh::{Mesh, Surface, Vertex};
use quake_math::Vec3;
use serde_json::{Value, json};

use super::{Gltf, LINEAR, y_up};
use crate::picture::{Colors, Picture};
use crate::terminal::printable;

/// `textures` has a name and perhaps a picture for each slot, and `models` each model's range of faces.
///
/// glTF has no lightmaps, so the atlas is each material's occlusion texture, on the second coordinates.
pub fn map(
    mesh: &Mesh,
    textures: &[(String, Option<Picture>)],
    models: impl Iterator<Item = Range<usize>>,
    entities: &Entities,
) -> Result<Gltf> {
    let mut gltf = Gltf::default();
    // The atlas has normal brightness at half its range, and glTF at the top.
    let atlas = mesh.blended_atlas(|_| 1.0);
    let doubled = Vec::from_iter(atlas.pixels.as_flattened().iter().map(|channel| channel.saturating_mul(2)));
    let atlas = Picture::new(atlas.width, atlas.height, doubled, Colors::Rgb);
    let lightmap = gltf.texture("lightmap", &atlas, [LINEAR; 2])?;

    let owners: HashMap<_, _> = entities.iter().filter_map(|entity| Some((entity.brush_model()?, entity))).collect();
    let mut materials = HashMap::new();
    for (index, faces) in models.enumerate() {
        let mut by_texture = BTreeMap::<_, Vec<_>>::new();
        for surface in mesh.surfaces[faces].iter().filter(|surface| !surface.triangles.is_empty()) {
            by_texture.entry(surface.texture).or_default().push(surface);
        }
        let mut primitives = Vec::new();
        for (slot, surfaces) in by_texture {
            if let Entry::Vacant(vacant) = materials.entry(slot) {
                let texture = slot.and_then(|slot| textures.get(slot as usize));
                let (name, picture) = texture.map_or(("missing", None), |(name, picture)| (name, picture.as_ref()));
                let mut material = gltf.material(name, picture)?;
                material["occlusionTexture"] = json!({"index": lightmap, "texCoord": 1});
                vacant.insert(gltf.add("materials", material));
            }
            primitives.push(primitive(&mut gltf, mesh, &surfaces, materials[&slot])?);
        }
        if !primitives.is_empty() {
            let owner = owners.get(&index).filter(|_| index > 0);
            let name = match owner {
                Some(entity) => format!("*{index} {}", printable(entity.classname())),
                None if index == 0 => "world".into(),
                None => format!("*{index}"),
            };
            let origin = owner.map(|entity| entity.origin()).filter(|origin| origin.is_finite()).unwrap_or_default();
            let mesh = gltf.add("meshes", json!({"name": name, "primitives": primitives}));
            gltf.add("nodes", json!({"name": name, "mesh": mesh, "translation": y_up(origin)}));
        }
    }
    Ok(gltf)
}

fn primitive(gltf: &mut Gltf, mesh: &Mesh, surfaces: &[&Surface], material: usize) -> Result<Value> {
    let range = |range: &Range<u32>| range.start as usize..range.end as usize;
    let (mut vertices, mut triangles) = (Vec::<Vertex>::new(), Vec::new());
    for surface in surfaces {
        let renumber = |vertex| vertex - surface.vertices.start + vertices.len() as u32;
        triangles.extend(mesh.triangles[range(&surface.triangles)].iter().map(|triangle| triangle.map(renumber)));
        vertices.extend(&mesh.vertices[range(&surface.vertices)]);
    }
    let unit =
        |normal: Vec3| Some(normal.normalized()).filter(|unit| unit.length() > 0.5).unwrap_or(Vec3::new(0.0, 0.0, 1.0));
    let attributes = json!({
        "POSITION": gltf.attribute(vertices.iter().map(|vertex| y_up(vertex.position)))?,
        "NORMAL": gltf.attribute(vertices.iter().map(|vertex| y_up(unit(vertex.normal))))?,
        "TEXCOORD_0": gltf.attribute(vertices.iter().map(|vertex| vertex.texture))?,
        "TEXCOORD_1": gltf.attribute(vertices.iter().map(|vertex| vertex.lightmap))?,
    });
    Ok(json!({"attributes": attributes, "indices": gltf.indices(&triangles)?, "material": material}))
}
