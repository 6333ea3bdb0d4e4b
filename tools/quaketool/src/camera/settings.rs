//! The options that `shot`, `bench` and `tour` share.

use anyhow::{Result, ensure};
use clap::value_parser;
use quake_renderer_soft::{Atmosphere, Features, Options, Perspective, Rect, SimdLevel, View, Window};

use super::parse;
use super::switches::Switches;
use crate::scene::SceneArguments;

const IN_32_BITS_ONLY: Features = Features::FOG.union(Features::COLORED_LIGHT);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Bits {
    #[value(name = "8")]
    Indexed = 8,
    #[value(name = "32")]
    Direct = 32,
}

/// How to draw. Flatten it into a command's arguments.
#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct Settings {
    /// The picture's width and height
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse::size)]
    pub size: [u32; 2],
    /// Draw only this part of the picture
    #[arg(long, value_name = "WxH+X+Y", value_parser = parse::rect)]
    window: Option<Rect>,
    /// The horizontal field of view [default: 90, or 60 for a lone model]
    #[arg(long, value_name = "DEGREES", value_parser = parse::fov)]
    fov: Option<f32>,
    /// The moment, for everything that animates
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = parse::seconds)]
    pub time: f64,
    /// Start from id's picture: no features, in 8 bits
    #[arg(long)]
    classic: bool,
    /// Bits a pixel [default: 32, or 8 with --classic]
    #[arg(long, value_enum)]
    bits: Option<Bits>,
    /// Pixels between points of exact perspective: exact, 4, 8, 16, 32 or 64
    #[arg(long, value_name = "PIXELS", default_value = "8", value_parser = parse::perspective)]
    perspective: Perspective,
    /// Show each pixel as a square of this size
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pixel_scale: u32,
    /// Mip levels by which textures are blurrier, or sharper if negative
    #[arg(long, value_name = "LEVELS", default_value = "0", value_parser = parse::mip_bias)]
    mip_bias: f32,
    /// The fog's density, in place of the map's; 0.05 is typical
    #[arg(long, value_name = "0..1", value_parser = parse::share)]
    fog_density: Option<f32>,
    /// The fog's colour, in place of the map's
    #[arg(long, value_name = "R,G,B", value_parser = parse::color)]
    fog_color: Option<[f32; 3]>,
    /// How much of the sky the fog hides, in place of the map's
    #[arg(long, value_name = "0..1", value_parser = parse::share)]
    sky_fog: Option<f32>,
    /// The opacity of water and slime, in place of the map's
    #[arg(long, value_name = "0..1", value_parser = parse::share)]
    water_opacity: Option<f32>,
    /// Put a burst of this many particles before the eye
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=1_000_000))]
    pub particles: u32,
    /// How many threads draw [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// The instruction set: auto, baseline, avx2 or avx512
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = parse::simd)]
    simd: SimdLevel,
    #[command(flatten)]
    pub scene: SceneArguments,
    #[command(flatten)]
    switches: Switches,
}

impl Settings {
    /// The features that the user turned on, by name or by giving them a value.
    fn asked_for(&self) -> Features {
        let implied = [
            (Features::FOG, self.fog_density.or(self.sky_fog).is_some() || self.fog_color.is_some()),
            (Features::TRANSLUCENCY, self.water_opacity.is_some()),
            (Features::SKYBOX, self.scene.sky.is_some()),
            (Features::BLENDED_POSES, self.scene.pose.from_frame.is_some()),
        ];
        let implied: Features = implied.into_iter().filter_map(|(feature, given)| given.then_some(feature)).collect();
        (implied | self.switches.on) - self.switches.off
    }

    pub fn options(&self) -> Options {
        let preset = if self.classic { Options::classic() } else { Options::default() };
        let Self { perspective, pixel_scale, mip_bias, simd, .. } = *self;
        let features = (preset.features | self.asked_for()) - self.switches.off;
        Options { features, perspective, pixel_scale, mip_bias, simd, ..preset }
    }

    pub fn bits(&self) -> Result<Bits> {
        let needs_32 = self.asked_for().intersects(IN_32_BITS_ONLY);
        ensure!(!needs_32 || self.bits != Some(Bits::Indexed), "fog and coloured light need --bits 32");
        Ok(self.bits.unwrap_or(if self.classic && !needs_32 { Bits::Indexed } else { Bits::Direct }))
    }

    pub fn view(&self, usual_fov: f32) -> View {
        let whole = View { fov_x: self.fov.unwrap_or(usual_fov), ..View::new(self.size[0], self.size[1]) };
        self.window.map_or(whole, |Rect { x, y, width, height }| View {
            screen: [width, height],
            rect: Rect::new(0, 0, width, height),
            window: Some(Window { projection: self.size, offset: [x, y] }),
            ..whole
        })
    }

    pub fn atmosphere(&self, mut atmosphere: Atmosphere) -> Atmosphere {
        let Atmosphere { fog, water_opacity, slime_opacity, .. } = &mut atmosphere;
        fog.density = self.fog_density.unwrap_or(fog.density);
        fog.color = self.fog_color.unwrap_or(fog.color);
        fog.sky = self.sky_fog.unwrap_or(fog.sky);
        if let Some(opacity) = self.water_opacity {
            (*water_opacity, *slime_opacity) = (opacity, opacity);
        }
        atmosphere
    }
}
