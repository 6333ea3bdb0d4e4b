//! Turns a function from position to colour and height into palette indices.

use crate::palette::{Colour, GLOWING, LIT, Palette, TRANSPARENT};

/// What a texture shows at one place.
#[derive(Clone, Copy)]
pub enum Texel {
    /// A colour, and a height in texels from which highlights and shadows are drawn.
    Matte(Colour, f32),
    Glow(Colour),
    Hole,
}

/// A place on a canvas: a texel's centre in texels, and as fractions of the canvas.
#[derive(Clone, Copy)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
    pub uv: [f32; 2],
}

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    texels: Vec<Texel>,
}

impl Canvas {
    /// Paints every texel, then lights the relief from the top left.
    pub fn paint(width: usize, height: usize, painter: impl Fn(Spot) -> Texel) -> Self {
        let places = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let spot = |x: f32, y: f32| Spot { x, y, uv: [x / width as f32, y / height as f32] };
        let flat: Vec<_> = places().map(|(x, y)| painter(spot(x as f32 + 0.5, y as f32 + 0.5))).collect();
        let at = |x: usize, y: usize| flat[y % height * width + x % width];
        let relief = |x, y| if let Texel::Matte(_, relief) = at(x, y) { relief } else { 0.0 };
        let embossed = places().map(|(x, y)| match at(x, y) {
            Texel::Matte(colour, level) => {
                let across = relief(x + 1, y) - relief(x + width - 1, y);
                let down = relief(x, y + 1) - relief(x, y + height - 1);
                Texel::Matte(colour * (1.0 + 0.09 * across + 0.17 * down).clamp(0.45, 1.5), level)
            }
            other => other,
        });
        Self { width, height, texels: embossed.collect() }
    }

    /// A wall texture as maps and WADs store it: a name, a size, and four mip levels after their offsets.
    pub fn to_mip_texture(&self, name: &str, palette: &Palette) -> Vec<u8> {
        let area = self.width * self.height;
        let offsets = [0, area, area + area / 4, area + area / 4 + area / 16].map(|before| 40 + before);
        let mut bytes = format!("{name:\0<16}").into_bytes();
        bytes.extend([self.width, self.height].iter().chain(&offsets).flat_map(|&word| (word as u32).to_le_bytes()));
        bytes.extend((0..4).flat_map(|mip| self.indices(mip, palette)));
        bytes
    }

    /// The picture shrunk by 2 to the power of `mip`. Each texel is of the kind that covers most of it.
    pub fn indices(&self, mip: usize, palette: &Palette) -> Vec<u8> {
        let step = 1 << mip;
        let shrink = |left: usize, top: usize| {
            let (mut matte, mut glow, mut sum) = (0, 0, Colour::ZERO);
            for texel in (top..top + step).flat_map(|y| &self.texels[y * self.width + left..][..step]) {
                match *texel {
                    Texel::Matte(colour, _) => (matte, sum) = (matte + 1, sum + colour),
                    Texel::Glow(colour) => (glow, sum) = (glow + 1, sum + colour),
                    Texel::Hole => {}
                }
            }
            if 2 * (matte + glow) < step * step {
                return TRANSPARENT;
            }
            palette.nearest(sum * (1.0 / (matte + glow) as f32), if glow >= matte { GLOWING } else { LIT })
        };
        let corners = (0..self.height).step_by(step).flat_map(|y| (0..self.width).step_by(step).map(move |x| (x, y)));
        corners.map(|(x, y)| shrink(x, y)).collect()
    }
}
