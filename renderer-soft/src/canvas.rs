//! The 2-D layer: what a status bar, a menu and a console are drawn with.

use core::iter::{once, repeat};
use core::ops::Range;

use quake_formats::lmp::Picture;
use quake_formats::palette::Palette;

use crate::pixel::{ChannelOrder, HOLE};
use crate::{Error, Pixels, Rect};

/// A sheet of characters has this many to a side.
const GLYPHS_A_SIDE: u32 = 16;

/// Draws flat things over a picture, and touches nothing outside its clipping rectangle.
///
/// Positions and sizes are in cells: squares of [`scale`](Self::scaled) pixels, counted from the
/// [origin](Self::with_origin). Any position and size is harmless. A canvas costs nothing to make.
///
/// ```
/// use quake_formats::palette::Palette;
/// use quake_renderer_soft::{Canvas, Pixels, Rect};
///
/// let (palette, mut pixels) = (Palette::parse(quake_sample::PALETTE)?, [0; 12]);
/// let mut canvas = Canvas::new(Pixels::Indexed(&mut pixels), 6, Rect::new(0, 0, 5, 2), palette)?.scaled(2);
/// canvas.fill([1, -3], [100, 100], 7);
/// assert_eq!(pixels, [0, 0, 7, 7, 7, 0, 0, 0, 7, 7, 7, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Canvas<'a> {
    pixels: Pixels<'a>,
    palette: &'a Palette,
    grid: Grid,
}

/// Where the cells lie in the buffer.
#[derive(Debug)]
struct Grid {
    stride: usize,
    clip: Rect,
    origin: [i64; 2],
    scale: i64,
}

impl<'a> Canvas<'a> {
    /// A canvas on `clip` of a buffer whose rows are `stride` pixels apart. 32-bit pixels get their colours from
    /// `palette`.
    pub fn new(pixels: Pixels<'a>, stride: usize, clip: Rect, palette: &'a Palette) -> Result<Self, Error> {
        let length = match &pixels {
            Pixels::Indexed(pixels) => pixels.len(),
            Pixels::Rgba(pixels) | Pixels::Bgra(pixels) => pixels.len(),
        };
        clip.check_buffer("colour", length, stride)?;
        Ok(Self { pixels, palette, grid: Grid { stride, clip, origin: [0; 2], scale: 1 } })
    }

    /// Makes each cell `scale` pixels wide and high. 0 counts as 1.
    pub fn scaled(mut self, scale: u32) -> Self {
        self.grid.scale = scale.max(1).into();
        self
    }

    /// Puts the corner of cell (0, 0) at this pixel instead of the buffer's first, as for centring a status bar.
    pub fn with_origin(mut self, pixel: [i32; 2]) -> Self {
        self.grid.origin = pixel.map(i64::from);
        self
    }

    /// Draws every pixel of a picture, with its top left at `at`.
    pub fn picture(&mut self, at: [i32; 2], picture: &Picture) {
        self.blit(at, picture, Some);
    }

    /// Draws a picture in which colour 255 is a hole.
    pub fn transparent_picture(&mut self, at: [i32; 2], picture: &Picture) {
        self.blit(at, picture, |index| (index != HOLE).then_some(index));
    }

    /// Draws a picture with holes, and each of its other colours as `colors` says, as for a player's portrait.
    pub fn recolored_picture(&mut self, at: [i32; 2], picture: &Picture, colors: &[u8; 256]) {
        self.blit(at, picture, |index| (index != HOLE).then(|| colors[usize::from(index)]));
    }

    /// Draws one line of text, a character for each byte. `font` is a sheet of 16 by 16 characters such as
    /// `conchars`, in which colours 0 and 255 are holes.
    pub fn text(&mut self, at: [i32; 2], font: &Picture, text: &[u8]) {
        let size = [font.width(), font.height()].map(|side| side / GLYPHS_A_SIDE);
        let mut corner = at.map(i64::from);
        for &character in text {
            let (column, row) = (u32::from(character) % GLYPHS_A_SIDE, u32::from(character) / GLYPHS_A_SIDE);
            let (left, top) = (i64::from(column * size[0]) - corner[0], i64::from(row * size[1]) - corner[1]);
            self.paint(corner, size, |x, y| {
                let indices = &row_of(font, top + y)[(left + x) as usize..];
                indices.iter().map(|&index| (index != 0 && index != HOLE).then_some(index))
            });
            corner[0] += i64::from(size[0]);
        }
    }

    /// Fills a rectangle with one colour.
    pub fn fill(&mut self, at: [i32; 2], size: [u32; 2], color: u8) {
        self.paint(at.map(i64::from), size, |_, _| repeat(Some(color)));
    }

    /// Fills a rectangle with copies of a picture. They are laid from cell (0, 0), so that rectangles join up.
    pub fn tile(&mut self, at: [i32; 2], size: [u32; 2], picture: &Picture) {
        self.paint(at.map(i64::from), size, |x, y| {
            let row = row_of(picture, y.rem_euclid(picture.height().into()));
            let first = x.rem_euclid(picture.width().into()) as usize;
            row[first..].iter().chain(row.iter().cycle()).map(|&index| Some(index))
        });
    }

    /// Darkens the whole clipping rectangle as id's menus do, by setting three cells of every four to colour 0.
    pub fn fade(&mut self) {
        self.paint_cells([0, 1].map(|axis| self.grid.cells(axis)), |x, y| {
            (x..).map(move |x| (x & 3 != (y & 1) * 2).then_some(0))
        });
    }

    fn blit(&mut self, at: [i32; 2], picture: &Picture, ink: impl Fn(u8) -> Option<u8>) {
        let [left, top] = at.map(i64::from);
        self.paint([left, top], [picture.width(), picture.height()], |x, y| {
            row_of(picture, y - top)[(x - left) as usize..].iter().map(|&index| ink(index))
        });
    }

    /// Paints what can be seen of a rectangle.
    fn paint<R: Iterator<Item = Option<u8>>>(&mut self, at: [i64; 2], size: [u32; 2], row: impl Fn(i64, i64) -> R) {
        let seen = |axis: usize| {
            let cells = self.grid.cells(axis);
            cells.start.max(at[axis])..cells.end.min(at[axis] + i64::from(size[axis]))
        };
        self.paint_cells([0, 1].map(seen), row);
    }

    /// `row(x, y)` gives the colours of the cells from there rightwards, with `None` for those that stay as they are.
    fn paint_cells<R: Iterator<Item = Option<u8>>>(&mut self, cells: [Range<i64>; 2], row: impl Fn(i64, i64) -> R) {
        let (pixels, order) = match &mut self.pixels {
            Pixels::Indexed(pixels) => return self.grid.paint(pixels, cells, row, |index| index),
            Pixels::Rgba(pixels) => (pixels, ChannelOrder::Rgb),
            Pixels::Bgra(pixels) => (pixels, ChannelOrder::Bgr),
        };
        self.grid.paint(pixels, cells, row, |index| order.opaque(self.palette.rgb(index)));
    }
}

fn row_of<'a>(picture: &Picture<'a>, y: i64) -> &'a [u8] {
    let width = picture.width() as usize;
    &picture.pixels()[y as usize * width..][..width]
}

impl Grid {
    /// The clipping rectangle's columns (axis 0) or rows (axis 1).
    fn bounds(&self, axis: usize) -> [i64; 2] {
        [[self.clip.x, self.clip.right()], [self.clip.y, self.clip.bottom()]][axis].map(i64::from)
    }

    /// The cells along an axis that reach into the clipping rectangle.
    fn cells(&self, axis: usize) -> Range<i64> {
        let [start, end] = self.bounds(axis).map(|pixel| pixel - self.origin[axis]);
        if start == end { 0..0 } else { start.div_euclid(self.scale)..(end - 1).div_euclid(self.scale) + 1 }
    }

    /// The pixels of some of those cells, clipped.
    fn pixels(&self, axis: usize, cells: Range<i64>) -> Range<usize> {
        let [start, end] = self.bounds(axis);
        let pixel = |cell: i64| (self.origin[axis] + cell * self.scale).clamp(start, end) as usize;
        pixel(cells.start)..pixel(cells.end)
    }

    fn paint<P: Copy, R: Iterator<Item = Option<u8>>>(
        &self,
        buffer: &mut [P],
        [columns, rows]: [Range<i64>; 2],
        row: impl Fn(i64, i64) -> R,
        pixel_of: impl Fn(u8) -> P,
    ) {
        if columns.is_empty() {
            return;
        }
        let (left, span) = (columns.start, self.pixels(0, columns));
        let first_width = self.pixels(0, left..left + 1).len();
        for y in rows {
            for line in self.pixels(1, y..y + 1) {
                let pixels = &mut buffer[line * self.stride..][span.clone()];
                self.spread(pixels, first_width, row(left, y).map(|index| index.map(&pixel_of)));
            }
        }
    }

    /// Gives each cell of a line its colour. The first may have been clipped.
    fn spread<P: Copy>(&self, pixels: &mut [P], first_width: usize, colors: impl Iterator<Item = Option<P>>) {
        if self.scale == 1 {
            return pixels.iter_mut().zip(colors).for_each(|(pixel, color)| *pixel = color.unwrap_or(*pixel));
        }
        let (first, rest) = pixels.split_at_mut(first_width);
        for (cell, color) in once(first).chain(rest.chunks_mut(self.scale as usize)).zip(colors) {
            if let Some(color) = color {
                cell.fill(color);
            }
        }
    }
}
