//! Pictures on their way to PNG.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use quake_formats::palette::Palette;

use crate::output;

/// Rows from the top down, with no padding.
#[derive(Clone)]
pub struct Picture<'a> {
    pub width: u32,
    pub height: u32,
    pub pixels: Cow<'a, [u8]>,
    pub colors: Colors,
}

/// What a picture's bytes mean.
#[derive(Clone)]
pub enum Colors {
    /// Each is an index into these 256 colours, with alpha.
    Indexed(Arc<[[u8; 4]; 256]>),
    Rgb,
    Rgba,
    /// Each pair is a grey, with its high byte first.
    Grey16,
}

impl Colors {
    /// Indices into `palette`, all opaque but those in `transparent`.
    pub fn indexed(palette: &Palette, transparent: &[u8]) -> Self {
        let mut colors = palette.0.map(|[red, green, blue]| [red, green, blue, 255]);
        transparent.iter().for_each(|&index| colors[usize::from(index)] = [0; 4]);
        Self::Indexed(Arc::new(colors))
    }
}

impl<'a> Picture<'a> {
    pub fn new(width: u32, height: u32, pixels: impl Into<Cow<'a, [u8]>>, colors: Colors) -> Self {
        Self { width, height, pixels: pixels.into(), colors }
    }

    /// Whether any of its colours is not opaque.
    pub fn has_holes(&self) -> bool {
        let colors = match &self.colors {
            Colors::Indexed(colors) => &colors[..],
            Colors::Rgb | Colors::Grey16 => &[],
            Colors::Rgba => self.pixels.as_chunks().0,
        };
        colors.iter().any(|color| color[3] != 255)
    }

    /// Writes a PNG file, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        output::write_with(path, |file| self.encode(file))
    }

    /// Writes a PNG stream. An indexed picture keeps its indices.
    pub fn encode(&self, out: impl Write) -> Result<()> {
        ensure!(self.width > 0 && self.height > 0, "a picture of {}x{} has no pixels", self.width, self.height);
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_compression(png::Compression::Fast);
        match &self.colors {
            Colors::Indexed(colors) => {
                encoder.set_color(png::ColorType::Indexed);
                encoder.set_deflate_compression(png::DeflateCompression::Level(2));
                encoder.set_filter(png::Filter::NoFilter);
                encoder.set_palette(colors.iter().flat_map(|color| &color[..3]).copied().collect::<Vec<_>>());
                if self.has_holes() {
                    encoder.set_trns(colors.map(|color| color[3]).to_vec());
                }
            }
            Colors::Rgb => encoder.set_color(png::ColorType::Rgb),
            Colors::Rgba => encoder.set_color(png::ColorType::Rgba),
            Colors::Grey16 => {
                encoder.set_color(png::ColorType::Grayscale);
                encoder.set_depth(png::BitDepth::Sixteen);
            }
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        Ok(writer.finish()?)
    }
}
