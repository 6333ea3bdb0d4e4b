//! Draws a scene as the user's options say, and times it.

mod overlay;
pub mod parse;
mod settings;
mod switches;

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use quake_math::{Axes, Bounds, Vec3};
use quake_renderer_soft::{Canvas, Entity, Features, Frame, Particle, Pixels, Rayon, Renderer, Target, View};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::picture::{Colors, Picture};
use crate::scene::Scene;
pub use overlay::Overlay;
use settings::Bits;
pub use settings::Settings;

/// The seconds from one frame of a moving camera to the next: Quake's shortest.
pub const FRAME_TIME: f64 = 1.0 / 72.0;
/// A lone model is seen from in front, a little above and to one side.
const PORTRAIT_ANGLES: Vec3 = Vec3::new(15.0, 210.0, 0.0);

#[derive(Clone, Copy)]
pub struct Eye {
    pub origin: Vec3,
    pub angles: Vec3,
}

#[derive(clap::Args)]
pub struct EyeArguments {
    /// Where the eye is [default: at the player's start]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse::point)]
    pub eye: Option<Vec3>,
    /// Where it looks, in degrees: positive pitch is down, and yaw 90 is along +y
    #[arg(long, value_name = "PITCH,YAW[,ROLL]", allow_hyphen_values = true, value_parser = parse::angles)]
    angles: Option<Vec3>,
}

enum Buffer {
    Indexed(Vec<u8>),
    Direct(Vec<u32>),
}

impl Buffer {
    fn pixels(&mut self) -> Pixels<'_> {
        match self {
            Self::Indexed(pixels) => Pixels::Indexed(pixels),
            Self::Direct(pixels) => Pixels::Rgba(pixels),
        }
    }
}

pub struct Camera<'a> {
    scene: &'a Scene,
    settings: &'a Settings,
    view: View,
    renderer: Renderer,
    pool: ThreadPool,
    color: Buffer,
    depth: Vec<u16>,
}

impl<'a> Camera<'a> {
    pub fn new(scene: &'a Scene, settings: &'a Settings) -> Result<Self> {
        let view = settings.view(if scene.world.subject.is_some() { 60.0 } else { 90.0 });
        let pixels = view.rect.width as usize * view.rect.height as usize;
        let pool = ThreadPoolBuilder::new().num_threads(settings.threads.unwrap_or(0).into());
        Ok(Self {
            scene,
            settings,
            view,
            renderer: Renderer::new(&scene.palette, &scene.colormap, settings.options()),
            pool: pool.build().context("cannot start the threads")?,
            color: match settings.bits()? {
                Bits::Indexed => Buffer::Indexed(vec![0; pixels]),
                Bits::Direct => Buffer::Direct(vec![0; pixels]),
            },
            depth: vec![0; pixels],
        })
    }

    /// The eye that the user gave. What is left out comes from the player's start, or frames a lone model.
    pub fn aim(&self, arguments: &EyeArguments) -> Eye {
        let (origin, angles) = self.scene.world.subject.map_or(self.scene.world.map.start(), |subject| {
            let angles = arguments.angles.unwrap_or(PORTRAIT_ANGLES);
            let back = Axes::from_angles(angles).forward * -self.distance_to_frame(subject);
            ((subject.min + subject.max) * 0.5 + back, angles)
        });
        Eye { origin: arguments.eye.unwrap_or(origin), angles: arguments.angles.unwrap_or(angles) }
    }

    /// From how far the sphere around a box just fits into the picture.
    fn distance_to_frame(&self, subject: Bounds) -> f32 {
        // Models are cut off nearer than 5 units.
        const LEAST_GAP: f32 = 6.0;
        let [width, height] = self.settings.size.map(|side| side as f32);
        let shortest = if self.renderer.options().features.contains(Features::WIDE_VIEW) { 0.75 } else { 0.0 };
        let slope = (self.view.fov_x / 2.0).to_radians().tan() * (height / width).clamp(shortest, 1.0);
        let radius = (subject.max - subject.min).length() / 2.0;
        (radius / slope.atan().sin()).max(radius + LEAST_GAP)
    }

    /// Draws the scene `elapsed` seconds after the user's moment, and returns how long the renderer took.
    pub fn draw(&mut self, eye: Eye, elapsed: f64) -> Result<Duration> {
        let (Scene { world, skybox, weapon, .. }, time) = (self.scene, self.settings.time + elapsed);
        // An alias model's pitch is the other way round.
        let held = |model| Entity { angles: Vec3 { x: -eye.angles.x, ..eye.angles }, ..Entity::new(model, eye.origin) };
        let frame = Frame {
            origin: eye.origin,
            angles: eye.angles,
            time,
            styles: &self.renderer.options().style_values(&world.map, time),
            entities: &world.entities(time),
            weapon: weapon.as_ref().map(held),
            particles: &burst(eye, self.settings.particles),
            atmosphere: self.settings.atmosphere(world.map.atmosphere()),
            skybox: skybox.as_ref(),
            ..Frame::new(&world.map, self.view)
        };
        let mut target = Target::new(self.color.pixels(), &mut self.depth, self.view.rect.width as usize);
        self.pool.install(|| {
            let start = Instant::now();
            self.renderer.draw_with(&frame, &mut target, &Rayon)?;
            Ok(start.elapsed())
        })
    }

    /// Makes the next frame light all of its surfaces, as the first after a teleport does.
    pub fn forget_surfaces(&mut self) {
        self.renderer.clear_cache();
    }

    /// For drawing over the last frame.
    pub fn canvas(&mut self) -> Result<Canvas<'_>> {
        Ok(Canvas::new(self.color.pixels(), self.view.rect.width as usize, self.view.rect, &self.scene.palette)?)
    }

    /// The last frame.
    pub fn picture(&self) -> Picture<'_> {
        let [width, height] = self.view.screen;
        match &self.color {
            Buffer::Indexed(pixels) => Picture::new(width, height, pixels, Colors::indexed(&self.scene.palette, &[])),
            Buffer::Direct(pixels) => {
                let rgb =
                    pixels.iter().map(|pixel| pixel.to_ne_bytes()).map(|[red, green, blue, _]| [red, green, blue]);
                Picture::new(width, height, Vec::from_iter(rgb).into_flattened(), Colors::Rgb)
            }
        }
    }

    /// The last frame's distances along the view, in sixteenths of a unit. Empty space is white.
    pub fn depth_picture(&self) -> Picture<'_> {
        let distance = |nearness: i16| u16::try_from(16 * 32_768 / i32::from(nearness.max(1))).unwrap_or(u16::MAX);
        let distances = self.depth.iter().map(|nearness| distance(nearness.cast_signed()).to_be_bytes());
        let [width, height] = self.view.screen;
        Picture::new(width, height, Vec::from_iter(distances).into_flattened(), Colors::Grey16)
    }
}

/// How it draws, as in `1280x720, 32 bits, SIMD level AVX2, 8 threads`.
impl fmt::Display for Camera<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([width, height], simd) = (self.view.screen, self.renderer.options().simd);
        let bits = if matches!(self.color, Buffer::Indexed(_)) { 8 } else { 32 };
        let threads = self.pool.current_num_threads();
        let plural = if threads == 1 { "" } else { "s" };
        write!(formatter, "{width}x{height}, {bits} bits, SIMD level {simd}, {threads} thread{plural}")
    }
}

/// Sparks spread evenly over a sphere in front of the eye.
fn burst(eye: Eye, count: u32) -> Vec<Particle> {
    const GOLDEN_ANGLE: f64 = 137.507_764;
    const FIRE: u32 = 232;
    let center = eye.origin + Axes::from_angles(eye.angles).forward * 96.0;
    let spark = |number: u32| {
        let pitch = ((2 * number + 1) as f32 / count as f32 - 1.0).asin().to_degrees();
        let yaw = (f64::from(number) * GOLDEN_ANGLE % 360.0) as f32;
        let outwards = Axes::from_angles(Vec3::new(pitch, yaw, 0.0)).forward;
        Particle { origin: center + outwards * 32.0, color: FIRE + number % 8 }
    };
    (0..count).map(spark).collect()
}
