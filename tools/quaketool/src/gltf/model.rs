//! A model whose poses become morph targets.

use anyhow::{Result, ensure};
use quake_math::Vec3;
use serde_json::json;

use super::{Gltf, UNSIGNED_BYTE, y_up};
use crate::picture::Picture;

/// Animations need a weight for every pose in every pose.
const MAX_POSES: usize = 4096;
const MAX_VERTICES_IN_ALL_POSES: usize = 1 << 24;
/// The rate at which game code steps through frames.
const POSES_A_SECOND: f32 = 10.0;

pub struct Model<'a> {
    pub name: &'a str,
    /// Each becomes a material, and the mesh wears the first.
    pub skins: Vec<(String, Picture<'a>)>,
    /// One for each vertex, from 0 to 1.
    pub tex_coords: Vec<[f32; 2]>,
    /// Anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// Neighbours whose names differ only in a final number make one animation.
    pub pose_names: Vec<String>,
    /// The position and unit normal, given a pose and a vertex.
    pub vertex: &'a dyn Fn(usize, usize) -> (Vec3, Vec3),
}

pub fn animated_model(model: &Model) -> Result<Gltf> {
    let (poses, vertices) = (model.pose_names.len(), model.tex_coords.len());
    ensure!(poses > 0 && !model.triangles.is_empty(), "there are no triangles to convert");
    ensure!(
        poses <= MAX_POSES && poses * vertices <= MAX_VERTICES_IN_ALL_POSES,
        "{poses} poses of {vertices} vertices are over the limit of {MAX_POSES} poses and {MAX_VERTICES_IN_ALL_POSES} vertices in all"
    );
    let mut gltf = Gltf::default();
    let rest: Vec<_> = (0..vertices).map(|vertex| (model.vertex)(0, vertex)).collect();
    let mut shape = |corners: &[(Vec3, Vec3)]| -> Result<_> {
        let positions = gltf.attribute(corners.iter().map(|corner| y_up(corner.0)))?;
        Ok(json!({"POSITION": positions, "NORMAL": gltf.attribute(corners.iter().map(|corner| y_up(corner.1)))?}))
    };
    let mut attributes = shape(&rest)?;
    let targets = (0..poses).filter(|_| poses > 1).map(|pose| {
        let moved = (0..vertices).map(|vertex| (model.vertex)(pose, vertex));
        shape(&Vec::from_iter(moved.zip(&rest).map(|(moved, rest)| (moved.0 - rest.0, moved.1 - rest.1))))
    });
    let targets = targets.collect::<Result<Vec<_>>>()?;
    attributes["TEXCOORD_0"] = gltf.attribute(model.tex_coords.iter().copied())?.into();

    let mut primitive = json!({"attributes": attributes, "indices": gltf.indices(&model.triangles)?});
    for (name, skin) in &model.skins {
        let material = gltf.material(name, Some(skin))?;
        gltf.add("materials", material);
        primitive["material"] = 0.into();
    }
    let mut mesh = json!({"name": model.name});
    if !targets.is_empty() {
        primitive["targets"] = targets.into();
        mesh["extras"] = json!({"targetNames": model.pose_names});
        add_animations(&mut gltf, &model.pose_names)?;
    }
    mesh["primitives"] = json!([primitive]);
    let mesh = gltf.add("meshes", mesh);
    gltf.add("nodes", json!({"name": model.name, "mesh": mesh}));
    Ok(gltf)
}

fn add_animations(gltf: &mut Gltf, pose_names: &[String]) -> Result<()> {
    fn stem(name: &str) -> &str {
        name.trim_end_matches(|character: char| character.is_ascii_digit())
    }
    let (poses, mut first) = (pose_names.len(), 0);
    for run in pose_names.chunk_by(|one, next| stem(one) == stem(next)) {
        let times = gltf.floats(&Vec::from_iter((0..run.len()).map(|key| [key as f32 / POSES_A_SECOND])), None)?;
        let mut weights = vec![0; run.len() * poses];
        (0..run.len()).for_each(|key| weights[key * poses + first + key] = u8::MAX);
        let accessor = json!({
            "bufferView": gltf.view(&weights, None)?, "componentType": UNSIGNED_BYTE, "normalized": true,
            "type": "SCALAR", "count": weights.len(),
        });
        let animation = json!({
            "name": stem(&run[0]),
            "samplers": [{"input": times, "output": gltf.add("accessors", accessor)}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}],
        });
        gltf.add("animations", animation);
        first += run.len();
    }
    Ok(())
}
