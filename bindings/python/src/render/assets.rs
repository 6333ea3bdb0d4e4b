//! What is prepared once for drawing.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use quake_formats::bsp::Bsp;
use quake_formats::entities::Entities;
use quake_formats::lit::Lit;
use quake_formats::palette::Palette;
use quake_formats::tga::Tga;
use quake_renderer_soft::{self as soft, MapExtras, ModelKind};

use crate::convert::{Dict, Result, Text, check_index, invalid, triple};

type Triple = (f32, f32, f32);

#[pyclass(frozen, module = "libquake._native")]
pub struct RenderMap(pub(super) soft::Map);

#[pymethods]
impl RenderMap {
    #[new]
    fn new(py: Python, data: &[u8], entity_text: &[u8], palette: &[u8], lit: Option<&[u8]>) -> Result<Self> {
        py.detach(|| {
            let (bsp, entities) = (Bsp::parse(data)?, Entities::parse(entity_text)?);
            let lightmaps = lit.map(|lit| bsp.lightmaps().with_lit(Lit::parse(lit)?)).transpose()?;
            let (lightmaps, palette) = (lightmaps.as_ref(), Some(Palette::parse(palette)?));
            Ok(Self(soft::Map::with_extras(&bsp, MapExtras { lightmaps, entities: Some(&entities), palette })))
        })
    }

    fn start(&self) -> (Triple, Triple) {
        let (origin, angles) = self.0.start();
        (triple(origin), triple(angles))
    }

    fn skybox_name(&self) -> Option<Text<&[u8]>> {
        self.0.skybox_name().map(Text)
    }

    fn model(&self, index: i64) -> Result<Model> {
        let model = self.0.model(check_index("model", index, self.0.model_count())?);
        model.map(Model).ok_or_else(|| invalid("there is no such model"))
    }
}

#[pyclass(frozen, module = "libquake._native")]
pub struct Model(pub(super) soft::Model);

#[pymethods]
impl Model {
    #[new]
    fn new(py: Python, data: &[u8]) -> Result<Self> {
        Ok(Self(py.detach(|| soft::Model::load(data))?))
    }

    fn info<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let kind = match self.0.kind() {
            ModelKind::Brush => "brush",
            ModelKind::Alias => "alias",
            ModelKind::Sprite => "sprite",
        };
        Ok(dict!(
            py,
            kind = kind,
            mins = triple(self.0.bounds().min),
            maxs = triple(self.0.bounds().max),
            frame_count = self.0.frame_count(),
            skin_count = self.0.skin_count(),
        ))
    }
}

#[pyclass(frozen, module = "libquake._native")]
pub struct Skybox(pub(super) soft::Skybox);

#[pymethods]
impl Skybox {
    #[classattr]
    const SUFFIXES: [&str; 6] = soft::Skybox::SUFFIXES;

    #[new]
    fn new(py: Python, sides: [PyBackedBytes; 6], palette: &[u8]) -> Result<Self> {
        py.detach(|| {
            let sides = sides.iter().map(|side| Tga::decode(side)).collect::<quake_formats::Result<Vec<_>>>()?;
            let sides = std::array::from_fn(|side| (sides[side].width, sides[side].height, &sides[side].pixels[..]));
            Ok(Self(soft::Skybox::new(sides, Palette::parse(palette)?)?))
        })
    }
}
