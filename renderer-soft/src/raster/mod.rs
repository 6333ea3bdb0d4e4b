//! Stage 4: pixels. Everything that is drawn is cut into runs of up to eight pixels, along which every quantity is
//! linear. Batches of runs then get their colours from a [`Material`] and are laid into the band.

mod depth;
mod fetch;
mod fog;
mod lay;
mod liquid;
mod material;
mod paint;
mod perspective;
mod runs;
mod sky;
mod triangles;

pub use depth::write_depth;
pub use fetch::Image;
pub use liquid::{Liquid, LiquidLight, Ripples};
pub use material::{Material, Skin};
pub use paint::{Finish, Painter, PainterScratch};
pub use perspective::TextureMapping;
pub use sky::SkyMapping;
pub use triangles::{Corner, Triangle};

use core::ops::Range;

/// Kernels read and write whole vectors, so a band's rows must be at least this wide.
pub const NARROWEST_ROW: i32 = 32;

/// Some rows of a buffer.
pub struct Rows<'a, T> {
    /// From column 0 of the first row.
    pub values: &'a mut [T],
    pub stride: usize,
    pub rows: Range<i32>,
    /// The columns that may be touched. Those outside a span are written back as they were.
    pub columns: Range<i32>,
}

impl<T> Rows<'_, T> {
    /// The part of a row from column `x` on, and all after it.
    #[inline(always)]
    pub fn starting_at(&mut self, x: i32, y: i32) -> &mut [T] {
        &mut self.values[(y - self.rows.start) as usize * self.stride + x as usize..]
    }

    /// Part of a row.
    #[inline(always)]
    pub fn get(&self, columns: Range<i32>, y: i32) -> &[T] {
        &self.values[(y - self.rows.start) as usize * self.stride..][columns.start as usize..columns.end as usize]
    }

    /// Bands of `height` rows, from the top.
    pub fn bands(&mut self, height: usize) -> impl ExactSizeIterator<Item = Rows<'_, T>> {
        let (stride, bottom, columns) = (self.stride, self.rows.end, self.columns.clone());
        let chunks = self.values.chunks_mut(height.saturating_mul(stride));
        chunks.zip(self.rows.clone().step_by(height)).map(move |(values, top)| Rows {
            values,
            stride,
            rows: top..bottom.min(top + height as i32),
            columns: columns.clone(),
        })
    }
}
