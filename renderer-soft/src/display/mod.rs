//! Showing a finished picture: palette flashes, gamma, and the screen's format.

mod lookup;

use quake_formats::palette::Palette;
use quake_simd::SimdLevel;

use crate::pixel::ChannelOrder;
use crate::{Error, Pixels, Rect};

/// A colour laid over the whole screen, for a liquid, damage, a pickup or a power-up. id's game applies those four,
/// in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Flash {
    /// Red, green and blue.
    pub color: [u8; 3],
    /// How far every colour moves towards it, in 256ths. id calls this `percent`.
    pub strength: u8,
}

/// The buffer that an indexed picture is converted into, from the screen's top left pixel on.
#[derive(Debug)]
pub enum DisplayPixels<'a> {
    /// Red, green, blue and 255, in that order in memory.
    Rgba(&'a mut [u32]),
    /// Blue, green, red and 255, in that order in memory.
    Bgra(&'a mut [u32]),
    /// The top 5 bits of red, 6 of green and 5 of blue, from the high bits down.
    Rgb565(&'a mut [u16]),
}

/// The colours on the screen: the game's palette after flashes and gamma. It allocates nothing, and takes some
/// microseconds to make, so make one for every frame.
///
/// ```
/// use quake_formats::palette::Palette;
/// use quake_renderer_soft::{DisplayPalette, DisplayPixels, Flash, Rect};
///
/// let damage = Flash { color: [255, 0, 0], strength: 128 };
/// let display = DisplayPalette::new(Palette::parse(quake_sample::PALETTE)?, &[damage], 1.0);
///
/// let (indexed, mut screen) = ([0; 320 * 200], vec![0; 320 * 200]);
/// display.convert(&indexed, 320, DisplayPixels::Rgba(&mut screen), 320, Rect::new(0, 0, 320, 200))?;
/// assert_eq!(screen[0].to_ne_bytes(), [127, 0, 0, 255]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DisplayPalette {
    colors: Palette,
    /// What each level of red, green and blue becomes.
    curves: [[u8; 256]; 3],
    simd: SimdLevel,
}

impl DisplayPalette {
    /// Applies `flashes` in order and then `gamma`, with id's arithmetic. A gamma of 1 changes nothing, and less is
    /// brighter. NaN counts as 1.
    pub fn new(palette: &Palette, flashes: &[Flash], gamma: f32) -> Self {
        let ramp = gamma_ramp(gamma);
        let curves = [0, 1, 2].map(|channel| {
            let flashed = flashes.iter().fold(UNCHANGED, |levels, flash| {
                let (goal, strength) = (i32::from(flash.color[channel]), i32::from(flash.strength));
                levels.map(|level| (i32::from(level) + ((strength * (goal - i32::from(level))) >> 8)) as u8)
            });
            flashed.map(|level| ramp[usize::from(level)])
        });
        let colors = palette.0.map(|rgb| [0, 1, 2].map(|channel| curves[channel][usize::from(rgb[channel])]));
        Self { colors: Palette(colors), curves, simd: SimdLevel::best() }
    }

    /// The same colours, converted on another instruction set than the best.
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// The 256 colours, for a screen that has a palette of its own.
    pub fn colors(&self) -> &Palette {
        &self.colors
    }

    /// Converts `rect` of an indexed picture into the same rectangle of `screen`. Strides are in pixels.
    pub fn convert(
        &self,
        indexed: &[u8],
        indexed_stride: usize,
        screen: DisplayPixels,
        screen_stride: usize,
        rect: Rect,
    ) -> Result<(), Error> {
        let from = rect.rows("indexed", indexed, indexed_stride)?;
        let (screen, order) = match screen {
            DisplayPixels::Rgba(screen) => (screen, ChannelOrder::Rgb),
            DisplayPixels::Bgra(screen) => (screen, ChannelOrder::Bgr),
            DisplayPixels::Rgb565(screen) => {
                let to = rect.rows_mut("screen", screen, screen_stride)?;
                lookup::expand(self.simd, &self.colors.0.map(rgb565), from.zip(to));
                return Ok(());
            }
        };
        let to = rect.rows_mut("screen", screen, screen_stride)?;
        lookup::expand(self.simd, &self.colors.0.map(|rgb| order.opaque(rgb)), from.zip(to));
        Ok(())
    }

    /// Applies the flashes and gamma, in place, to `rect` of a picture that was drawn in 32 bits. An indexed picture
    /// stays as it is: it gets them from [`convert`](Self::convert).
    pub fn tint(&self, picture: Pixels, stride: usize, rect: Rect) -> Result<(), Error> {
        let (pixels, order) = match picture {
            Pixels::Indexed(pixels) => return rect.rows("colour", pixels, stride).map(drop),
            Pixels::Rgba(pixels) => (pixels, ChannelOrder::Rgb),
            Pixels::Bgra(pixels) => (pixels, ChannelOrder::Bgr),
        };
        let rows = rect.rows_mut("colour", pixels, stride)?;
        if self.curves != [UNCHANGED; 3] {
            lookup::map_channels(self.simd, &order.arrange(self.curves), rows);
        }
        Ok(())
    }
}

const UNCHANGED: [u8; 256] = {
    let (mut levels, mut level) = ([0; 256], 0);
    while level < levels.len() {
        levels[level] = level as u8;
        level += 1;
    }
    levels
};

fn gamma_ramp(gamma: f32) -> [u8; 256] {
    if gamma == 1.0 || gamma.is_nan() {
        return UNCHANGED;
    }
    UNCHANGED.map(|level| (255.0 * libm::pow((f64::from(level) + 0.5) / 255.5, gamma.into()) + 0.5) as u8)
}

fn rgb565(rgb: [u8; 3]) -> u16 {
    let [red, green, blue] = rgb.map(u16::from);
    (red >> 3 << 11) | (green >> 2 << 5) | (blue >> 3)
}
