//! Which picture is drawn for a view, and how it gets from there to the target.

use crate::camera::Lens;
use crate::raster::{NARROWEST_ROW, Ripples};
use crate::{Features, Options, Rect, View, Warp};

/// The warp's amplitude in pixels, at a height of 200.
const SWAY: u32 = 3;

pub struct Framing {
    /// The picture that the scene is drawn in, and the screen around it.
    pub rect: Rect,
    pub screen: [u32; 2],
    aspect: f32,
    /// How much wider than 4:3 the view is made.
    widening: f32,
    pub fov_x: f32,
    /// `None` if the picture is the target's own rectangle.
    pub stretch: Option<Stretch>,
}

/// The way from a picture to the target.
pub struct Stretch {
    /// The size of the whole result, and where the target's rectangle is in it.
    pub whole: [u32; 2],
    pub offset: [u32; 2],
    pub pixel_scale: u32,
    pub wave: Wave,
    /// Whether the picture is resampled to cover the result and the wave's margin, rather than drawn at that size.
    pub resamples: bool,
}

/// How far each row is moved by its column's number, and each column by its row's.
#[derive(Clone, Copy, Default)]
pub struct Wave {
    pub amplitude: u32,
    pub phase: f64,
    pub phase_per_pixel: f64,
}

impl Framing {
    pub fn new(options: &Options, view: &View, warp: Option<Warp>, time: f64) -> Self {
        let (screen, rect, offset) = match view.window {
            Some(window) => {
                (window.projection, Rect::new(0, 0, window.projection[0], window.projection[1]), window.offset)
            }
            None => (view.screen, view.rect, [0; 2]),
        };
        let aspect = within(view.aspect, 1.0 / 16.0, 16.0, 1.0);
        let wideness = screen[0] as f32 * aspect / screen[1] as f32 / (4.0 / 3.0);
        let widening = if options.has(Features::WIDE_VIEW) { wideness.clamp(1.0, 16.0) } else { 1.0 };
        let direct =
            Self { rect, screen, aspect, widening, fov_x: within(view.fov_x, 1.0, 179.0, 90.0), stretch: None };
        let (whole, pixel_scale) = ([rect.width, rect.height], options.pixel_scale.clamp(1, rect.width));
        let plain = Stretch { whole, offset, pixel_scale, wave: Wave::default(), resamples: false };

        match warp {
            Some(warp) if !options.has(Features::FULL_SIZE_WARP) => {
                let wave = Wave { amplitude: SWAY, phase: Ripples::phase(time) as f64, phase_per_pixel: 1.0 };
                let stretch = Some(Stretch { pixel_scale: 1, wave, resamples: true, ..plain });
                Self { rect: warp.rect, aspect: within(warp.aspect, 1.0 / 16.0, 16.0, 1.0), stretch, ..direct }
            }
            None if pixel_scale == 1 => {
                let is_direct = view.window.is_none() && rect.width >= NARROWEST_ROW as u32;
                Self { stretch: (!is_direct).then_some(plain), ..direct }
            }
            _ => {
                let magnification = f64::from(screen[1].div_ceil(pixel_scale)) / 200.0;
                let amplitude = if warp.is_some() { (f64::from(SWAY) * magnification + 0.5) as u32 } else { 0 };
                let wave = Wave { amplitude, phase: time * Ripples::SPEED, phase_per_pixel: 1.0 / magnification };
                let screen = whole.map(|side| side.div_ceil(pixel_scale) + 2 * amplitude);
                Self {
                    rect: Rect::new(0, 0, screen[0], screen[1]),
                    screen,
                    stretch: Some(Stretch { wave, ..plain }),
                    ..direct
                }
            }
        }
    }

    pub fn lens(&self, fov_x: f32) -> Lens {
        Lens::new(self.rect, self.aspect, Lens::spread_of(fov_x), self.widening)
    }
}

/// `value` held to a range, or `usual` for NaN.
pub fn within(value: f32, least: f32, most: f32, usual: f32) -> f32 {
    if value.is_nan() { usual } else { value.clamp(least, most) }
}
