//! Particles: squares of one colour.

use alloc::vec::Vec;

use crate::Features;
use crate::camera::Lens;
use crate::pipeline::Scene;
use crate::pixel::Pixel;
use crate::raster::Painter;

/// Nearer particles are dropped.
const NEAREST: f32 = 8.0;

#[derive(Clone, Copy)]
struct Square {
    columns: [i16; 2],
    rows: [i16; 2],
    depth: i16,
    color: u8,
}

#[derive(Default)]
pub struct Particles {
    squares: Vec<Square>,
}

impl Particles {
    pub fn project(&mut self, scene: &Scene) {
        let (lens, axes) = (&scene.lens, &scene.camera.axes);
        let is_scaled = scene.options.has(Features::SCALED_PARTICLES);
        // Quirk: id's particles are projected as if the view were six pixels narrower.
        let scale = if is_scaled { lens.scale[0] } else { (lens.width() - 6) as f32 / lens.spread };
        let (right, up) = (axes.right * scale, axes.up * (scale * lens.aspect));
        let classic = ClassicSizes::new(lens);

        self.squares.clear();
        self.squares.extend(scene.frame.particles.iter().filter_map(|particle| {
            let offset = particle.origin - scene.camera.eye;
            let nearness =
                1.0 / Some(offset.dot(axes.forward)).filter(|distance| (NEAREST..f32::MAX).contains(distance))?;
            let center = [lens.center[0] + nearness * offset.dot(right), lens.center[1] - nearness * offset.dot(up)];
            let depth = (nearness * 32768.0) as i32;
            let [columns, rows] =
                if is_scaled { scaled_square(lens, center, nearness) } else { classic.square(lens, center, depth) }?;
            let narrow = |sides: [i32; 2]| sides.map(|side| side as i16);
            Some(Square {
                columns: narrow(columns),
                rows: narrow(rows),
                depth: depth as i16,
                color: particle.color as u8,
            })
        }));
    }

    pub fn draw<P: Pixel>(&self, painter: &mut Painter<P>) {
        let band = painter.rows();
        let in_band = self
            .squares
            .iter()
            .filter(|square| i32::from(square.rows[0]) < band.end && i32::from(square.rows[1]) > band.start);
        painter.squares(
            in_band
                .map(|square| (square.columns.map(i32::from), square.rows.map(i32::from), square.depth, square.color)),
        );
    }
}

/// The square that id draws at 320x200 with a field of view of 90, magnified to this lens.
fn scaled_square(lens: &Lens, center: [f32; 2], nearness: f32) -> Option<[[i32; 2]; 2]> {
    let side = (256.0 * nearness).clamp(1.0, 4.0) / 160.0;
    let borders = [[lens.left, lens.right], [lens.top, lens.bottom]];
    let square = [0, 1].map(|axis| {
        let (side, [least, most]) = (((side * lens.scale[axis] + 0.5) as i32).max(1), borders[axis]);
        let first = libm::floorf(center[axis] - side as f32 * 0.5 + 1.0) as i32;
        [first.clamp(least, most), first.saturating_add(side).clamp(least, most)]
    });
    square.iter().all(|[first, end]| first < end).then_some(square)
}

struct ClassicSizes {
    smallest: i32,
    largest: i32,
    /// The side is the depth shifted left by this, and then right by 8.
    shift: u32,
    height_factor: i32,
}

impl ClassicSizes {
    fn new(lens: &Lens) -> Self {
        let width = lens.width();
        Self {
            smallest: (width / 320).max(1),
            largest: ((width + 40) / 80).max(1),
            shift: ((width + 160) / 320) as u32,
            height_factor: if lens.aspect > 1.4 { 2 } else { 1 },
        }
    }

    fn square(&self, lens: &Lens, center: [f32; 2], depth: i32) -> Option<[[i32; 2]; 2]> {
        let [x, y] = center.map(|place| (f64::from(place) + 0.5) as i32);
        // Quirk: the square hangs right and down, and is dropped if the largest one would not fit.
        let fits = (lens.left..=lens.right - self.largest).contains(&x)
            && (lens.top..=lens.bottom - self.largest * self.height_factor).contains(&y);
        let side = (i64::from(depth) << self.shift >> 8).clamp(self.smallest.into(), self.largest.into()) as i32;
        fits.then(|| [[x, x + side], [y, y + side * self.height_factor]])
    }
}
