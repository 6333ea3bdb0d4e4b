//! glTF 2.0 files, with everything embedded. Lengths stay in Quake's units; its z axis becomes glTF's y.

mod map;
mod model;

use std::io::Write;

use anyhow::{Result, ensure};
use base64::Engine;
use quake_math::Vec3;
use serde_json::{Map, Value, json};

pub use map::map;
pub use model::{Model, animated_model};

use crate::picture::Picture;

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;
const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const NEAREST_MIPMAP_LINEAR: u32 = 9986;
/// Well inside the 4 GiB that the binary container can state.
const MAX_BUFFER_SIZE: usize = 1 << 31;

/// A document being built: its top-level lists, and the one buffer that they point into.
#[derive(Default)]
pub struct Gltf {
    lists: Map<String, Value>,
    buffer: Vec<u8>,
}

fn y_up(Vec3 { x, y, z }: Vec3) -> [f32; 3] {
    [x, z, -y]
}

impl Gltf {
    /// Adds to a top-level list, and gives the index there.
    fn add(&mut self, list: &str, item: Value) -> usize {
        let list = self.lists.entry(list).or_insert(json!([])).as_array_mut().expect("only lists are stored");
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> Result<usize> {
        ensure!(self.buffer.len() + bytes.len() < MAX_BUFFER_SIZE, "the glTF file would pass 2 GiB");
        let mut view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        Ok(self.add("bufferViews", view))
    }

    fn floats<const N: usize>(&mut self, values: &[[f32; N]], target: Option<u32>) -> Result<usize> {
        ensure!(
            values.as_flattened().iter().all(|value| value.is_finite()),
            "a coordinate is infinite or not a number"
        );
        let bytes: Vec<_> = values.as_flattened().iter().map(|value| value.to_le_bytes()).collect();
        let view = self.view(bytes.as_flattened(), target)?;
        let extreme = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter((0..N).map(|axis| values.iter().map(|value| value[axis]).reduce(pick)))
        };
        let shape = ["SCALAR", "VEC2", "VEC3"][N - 1];
        let accessor = json!({
            "bufferView": view, "componentType": FLOAT, "type": shape, "count": values.len(),
            "min": extreme(f32::min), "max": extreme(f32::max),
        });
        Ok(self.add("accessors", accessor))
    }

    fn attribute<const N: usize>(&mut self, values: impl IntoIterator<Item = [f32; N]>) -> Result<usize> {
        self.floats(&Vec::from_iter(values), Some(VERTEX_BUFFER))
    }

    /// Triangles, anticlockwise from the front.
    fn indices(&mut self, triangles: &[[u32; 3]]) -> Result<usize> {
        let bytes: Vec<_> = triangles.as_flattened().iter().map(|index| index.to_le_bytes()).collect();
        let view = self.view(bytes.as_flattened(), Some(INDEX_BUFFER))?;
        let accessor =
            json!({"bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": bytes.len()});
        Ok(self.add("accessors", accessor))
    }

    fn texture(&mut self, name: &str, picture: &Picture, [magnify, minify]: [u32; 2]) -> Result<usize> {
        let mut png = Vec::new();
        picture.encode(&mut png)?;
        let view = self.view(&png, None)?;
        let image = self.add("images", json!({"name": name, "mimeType": "image/png", "bufferView": view}));
        let sampler = self.add("samplers", json!({"magFilter": magnify, "minFilter": minify}));
        Ok(self.add("textures", json!({"source": image, "sampler": sampler})))
    }

    /// A matt material with crisp texels, not yet added.
    fn material(&mut self, name: &str, picture: Option<&Picture>) -> Result<Value> {
        let mut material = json!({"name": name, "pbrMetallicRoughness": {"metallicFactor": 0}});
        if let Some(picture) = picture {
            let texture = self.texture(name, picture, [NEAREST, NEAREST_MIPMAP_LINEAR])?;
            material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": texture});
            material["alphaMode"] = if picture.has_holes() { "MASK" } else { "OPAQUE" }.into();
        }
        Ok(material)
    }

    /// The JSON, with every node in one scene.
    fn document(lists: Map<String, Value>, buffer: Value) -> Result<Value> {
        let nodes = lists.get("nodes").and_then(Value::as_array).map_or(0, Vec::len);
        ensure!(nodes > 0, "there are no triangles to convert");
        let mut document = Value::Object(lists);
        document["asset"] = json!({"version": "2.0", "generator": "quaketool"});
        document["scene"] = 0.into();
        document["scenes"] = json!([{"nodes": Vec::from_iter(0..nodes)}]);
        document["buffers"] = Value::Array(vec![buffer]);
        Ok(document)
    }

    /// Writes a `.gltf` file.
    pub fn write_text(self, out: impl Write) -> Result<()> {
        let mut uri = String::from("data:application/octet-stream;base64,");
        base64::engine::general_purpose::STANDARD.encode_string(&self.buffer, &mut uri);
        let mut buffer = json!({"byteLength": self.buffer.len()});
        buffer["uri"] = uri.into();
        Ok(serde_json::to_writer(out, &Self::document(self.lists, buffer)?)?)
    }

    /// Writes a `.glb` file.
    pub fn write_binary(self, mut out: impl Write) -> Result<()> {
        let mut text = serde_json::to_vec(&Self::document(self.lists, json!({"byteLength": self.buffer.len()}))?)?;
        text.resize(text.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| u32::try_from(bytes).map(u32::to_le_bytes);
        out.write_all([*b"glTF", 2u32.to_le_bytes(), length(28 + text.len() + self.buffer.len())?].as_flattened())?;
        for (kind, chunk) in [(*b"JSON", &text), (*b"BIN\0", &self.buffer)] {
            out.write_all([length(chunk.len())?, kind].as_flattened())?;
            out.write_all(chunk)?;
        }
        Ok(())
    }
}
