//! A file of frames, with every line expanded and every file that it names read.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::options::Options;
use crate::vectors::VectorFile;

#[derive(Deserialize)]
struct Header {
    frames: usize,
    data: String,
    map: String,
    common: String,
    colormap: String,
    palette: String,
    models: Vec<String>,
    statics: Vec<Entity>,
    views: Vec<View>,
}

#[derive(Clone, Deserialize)]
pub struct View {
    pub screen: [u32; 2],
    pub rect: [u32; 4],
    pub aspect: f32,
    pub fov_x: f32,
    pub warp: Option<Warp>,
}

#[derive(Clone, Deserialize)]
pub struct Warp {
    pub rect: [u32; 4],
    pub aspect: f32,
}

#[derive(Deserialize)]
pub struct Entity {
    pub model: usize,
    pub origin: [f32; 3],
    #[serde(default)]
    pub angles: [f32; 3],
    #[serde(default)]
    pub frame: i32,
    #[serde(default)]
    pub skin: i32,
    #[serde(default)]
    pub sync: f32,
    pub colors: Option<[u8; 2]>,
}

#[derive(Deserialize)]
pub struct Light {
    pub origin: [f32; 3],
    pub radius: f32,
    #[serde(default)]
    pub min: f32,
}

#[derive(Deserialize)]
pub struct Expect {
    pub color: u32,
    pub depth: Option<u32>,
    pub contents: i32,
    pub color_png: Option<String>,
}

#[derive(Deserialize)]
pub struct Frame {
    #[serde(skip)]
    pub line: usize,
    pub view: usize,
    pub time: f64,
    pub origin: [f32; 3],
    pub angles: [f32; 3],
    pub styles: Vec<i32>,
    pub entities: Vec<Entity>,
    pub weapon: Option<Entity>,
    pub lights: Vec<Light>,
    pub particles: Vec<(f32, f32, f32, u8)>,
    pub note: Option<String>,
    pub expect: Option<Expect>,
}

pub enum ModelSource {
    Submodel(usize),
    File(Vec<u8>),
}

pub struct Script {
    pub map: Vec<u8>,
    /// The map's coloured light, if it has any beside it.
    pub lit: Option<Vec<u8>>,
    pub colormap: Vec<u8>,
    pub palette: Vec<u8>,
    pub models: Vec<ModelSource>,
    pub statics: Vec<Entity>,
    pub views: Vec<View>,
    /// Those that `--view` keeps.
    pub frames: Vec<Frame>,
}

impl Script {
    pub fn read(file: &VectorFile, options: &Options) -> Result<Self> {
        let header: Header = file.header()?;
        let lines: Vec<Map<String, Value>> = file.lines()?;
        ensure!(
            lines.len() == header.frames,
            "the header promises {} frames, but there are {}",
            header.frames,
            lines.len()
        );

        let (mut state, mut frames) = (Map::new(), Vec::new());
        for (keys, line) in lines.into_iter().zip(2..) {
            state.retain(|key, _| key != "note" && key != "expect");
            state.extend(keys);
            let frame = Frame { line, ..Frame::deserialize(&state).with_context(|| format!("line {line}"))? };
            let mut entities = frame.entities.iter().chain(&frame.weapon).chain(&header.statics);
            ensure!(entities.all(|entity| entity.model < header.models.len()), "line {line}: no such model");
            ensure!(frame.view < header.views.len(), "line {line}: no such view");
            frames.extend(options.view.is_none_or(|view| view == frame.view).then_some(frame));
        }

        let model = |path: &String| match path.strip_prefix('*') {
            Some(number) => Ok(ModelSource::Submodel(number.parse()?)),
            None if path.starts_with("./") => file.read_beside(path).map(ModelSource::File),
            None => options.read_data(&header.common, path).map(ModelSource::File),
        };
        Ok(Self {
            map: options.read_data(&header.data, &header.map)?,
            lit: options.read_data(&header.data, &header.map.replace(".bsp", ".lit")).ok(),
            colormap: options.read_data(&header.common, &header.colormap)?,
            palette: options.read_data(&header.common, &header.palette)?,
            models: header.models.iter().map(model).collect::<Result<_>>()?,
            statics: header.statics,
            views: header.views,
            frames,
        })
    }

    /// Each pair of player colours that occurs, once.
    pub fn player_colors(&self) -> std::collections::BTreeSet<[u8; 2]> {
        let entities = self.frames.iter().flat_map(|frame| frame.entities.iter().chain(&frame.weapon));
        entities.filter_map(|entity| entity.colors).collect()
    }
}
