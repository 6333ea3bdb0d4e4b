//! The software renderer.

mod assets;
mod crew;
mod scene;

pub use assets::{Model, RenderMap, Skybox};

use std::sync::Mutex;

use numpy::prelude::*;
use pyo3::prelude::*;
use quake_formats::palette::{Colormap, Palette};
use quake_math::Vec3;
use quake_renderer_soft::{
    self as soft, Features, Frame, Layout, MAX_SCREEN_SIZE, Options, Pixels, Rect, Statics, Target, View,
};

use crate::convert::{Any, Result, choose, in_place, invalid, new_array, tuple, unpoisoned};
use crew::Crew;
use scene::{Actor, Scene, Wardrobe};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Indexed,
    Rgba,
    Bgra,
}

impl Format {
    const ALL: [(&str, Self); 3] = [("rgba", Self::Rgba), ("bgra", Self::Bgra), ("indexed", Self::Indexed)];

    /// A pixel's own axis, if it has one.
    fn shape(self) -> &'static [usize] {
        if self == Self::Indexed { &[] } else { &[4] }
    }

    fn pixels(self, bytes: &mut [u8]) -> Result<Pixels<'_>> {
        let words =
            |bytes| bytemuck::try_cast_slice_mut(bytes).map_err(|_| invalid("color must be aligned to 4 bytes"));
        Ok(match self {
            Self::Indexed => Pixels::Indexed(bytes),
            Self::Rgba => Pixels::Rgba(words(bytes)?),
            Self::Bgra => Pixels::Bgra(words(bytes)?),
        })
    }
}

/// The arguments of Python's `Renderer`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Setup {
    width: i64,
    height: i64,
    format: String,
    fov: f32,
    aspect: f32,
    warp: bool,
    classic: bool,
    disable: Vec<String>,
    threads: i64,
    statics: Vec<Actor>,
    skybox: Option<Py<Skybox>>,
}

impl Setup {
    fn view(&self) -> Result<View> {
        let side = |side: i64| u32::try_from(side).ok().filter(|side| (1..=MAX_SCREEN_SIZE).contains(side));
        let &Self { width, height, aspect, fov: fov_x, .. } = self;
        let Some((width, height)) = side(width).zip(side(height)) else {
            return Err(invalid(format_args!(
                "width and height must be 1 to {MAX_SCREEN_SIZE}, not {width} and {height}"
            )));
        };
        let layout = Layout { screen: [width, height], view_size: 100.0, status_bar: 0, aspect };
        let view = View::from_layout(layout);
        Ok(View { rect: Rect::new(0, 0, width, height), fov_x, warp: view.warp.filter(|_| self.warp), ..view })
    }

    fn options(&self) -> Result<Options> {
        let mut options = if self.classic { Options::classic() } else { Options::default() };
        for name in &self.disable {
            let feature = Features::from_name(&name.to_uppercase());
            options.features -= feature.ok_or_else(|| invalid(format_args!("there is no feature {name:?}")))?;
        }
        Ok(options)
    }
}

/// Colour, depth and the contents at the eye.
type Buffers<'py> = (Any<'py>, Any<'py>, Any<'py>);

#[pyclass(frozen, module = "libquake._native")]
pub struct Renderer {
    map: soft::Map,
    view: View,
    format: Format,
    options: Options,
    statics: Statics,
    skybox: Option<Py<Skybox>>,
    state: Mutex<(Crew, Wardrobe)>,
}

impl Renderer {
    /// The shapes of the [`Buffers`] for a batch of views.
    fn shapes(&self, batch: &[usize]) -> [Vec<usize>; 3] {
        let size = [self.view.rect.height as usize, self.view.rect.width as usize];
        [[batch, &size, self.format.shape()].concat(), [batch, &size].concat(), batch.into()]
    }
}

#[pymethods]
impl Renderer {
    #[new]
    fn new(map: &RenderMap, palette: &[u8], colormap: &[u8], setup: Setup) -> Result<Self> {
        let (view, options, format) = (setup.view()?, setup.options()?, choose("format", &setup.format, &Format::ALL)?);
        let (palette, colormap) = (Palette::parse(palette)?, Colormap::parse(colormap)?);
        let crew = Crew::new(setup.threads, || soft::Renderer::new(palette, colormap, options))?;
        let (mut statics, wardrobe) = (Statics::new(&map.0), Wardrobe::new(colormap));
        setup.statics.iter().for_each(|actor| statics.add(&wardrobe.entity(actor)));
        let state = Mutex::new((crew, wardrobe));
        Ok(Self { map: map.0.clone(), view, format, options, statics, skybox: setup.skybox, state })
    }

    fn draw<'py>(
        &self,
        origin: &Any<'py>,
        angles: &Any,
        time: &Any,
        scene: Scene,
        out: Option<Buffers<'py>>,
    ) -> Result<Buffers<'py>> {
        let py = origin.py();
        broadcast!(let batch; origin: Vec3, angles: Vec3, time: f64);
        let shapes = self.shapes(&batch);
        let buffers = match out {
            Some(buffers) => buffers,
            None => (
                new_array::<u8>(py, &shapes[0], |_| Ok(()))?.into_any(),
                new_array::<i16>(py, &shapes[1], |_| Ok(()))?.into_any(),
                new_array::<i32>(py, &shapes[2], |_| Ok(()))?.into_any(),
            ),
        };
        let mut color = in_place::<u8>("color", &buffers.0)?;
        let (mut depth, mut contents) =
            (in_place::<i16>("depth", &buffers.1)?, in_place::<i32>("contents", &buffers.2)?);
        let given = [("color", color.shape()), ("depth", depth.shape()), ("contents", contents.shape())];
        if let Some(((name, given), wanted)) = given.iter().zip(&shapes).find(|(given, wanted)| given.1 != *wanted) {
            return Err(invalid(format_args!("{name} must have shape {}, not {}", tuple(wanted), tuple(given))));
        }
        scene.check(contents.len())?;

        let [width, height] = self.view.screen.map(|side| side as usize);
        let colors = color.as_slice_mut().map_err(invalid)?.chunks_mut(self.shapes(&[])[0].iter().product());
        let depths = bytemuck::cast_slice_mut(depth.as_slice_mut().map_err(invalid)?).chunks_mut(width * height);
        let views = colors.zip(depths).zip(contents.as_slice_mut().map_err(invalid)?).enumerate();
        py.detach(|| {
            let (crew, wardrobe) = &mut *unpoisoned(self.state.lock());
            let cast = wardrobe.dress(&scene);
            crew.share(views, |renderer, jobs, (index, ((color, depth), contents))| {
                let (bare, time) = (Frame::new(&self.map, self.view), time.at(index));
                let frame = Frame {
                    origin: origin.at(index),
                    angles: angles.at(index),
                    time,
                    styles: &scene.style_values(&self.map, &self.options, time),
                    entities: cast.actors(index),
                    statics: Some(&self.statics).filter(|statics| !statics.is_empty()),
                    weapon: cast.weapon,
                    lights: &scene.lights,
                    particles: &scene.particles,
                    skybox: self.skybox.as_ref().map(|skybox| &skybox.get().0),
                    ..bare
                };
                let mut target = Target::new(self.format.pixels(color)?, depth, width);
                *contents = renderer.draw_with(&frame, &mut target, jobs)?.contents;
                Ok(())
            })
        })?;
        Ok(buffers)
    }
}
