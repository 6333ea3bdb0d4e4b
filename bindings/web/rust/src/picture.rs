//! Buffers to draw into, which JavaScript reads where they are.

use libquake::renderer::{MAX_SCREEN_SIZE, Pixels, Rect, Target};
use wasm_bindgen::prelude::*;

use crate::{Result, error};

enum Color {
    Indexed(Vec<u8>),
    Rgba(Vec<u32>),
}

#[wasm_bindgen]
pub struct Picture {
    rect: Rect,
    color: Color,
    depth: Vec<u16>,
}

fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| error("out of memory: free the pictures that are no longer used"))
}

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64, is_indexed: bool) -> Result<Self> {
        let is_side = |side: f64| side.fract() == 0.0 && (1.0..=MAX_SCREEN_SIZE.into()).contains(&side);
        if !is_side(width) || !is_side(height) {
            let size = format!("{width}x{height}");
            return Err(error(format!("a picture's sides are whole numbers from 1 to {MAX_SCREEN_SIZE}, not {size}")));
        }
        let len = (width * height) as usize;
        let color = if is_indexed { Color::Indexed(zeroed(len)?) } else { Color::Rgba(zeroed(len)?) };
        Ok(Self { rect: Rect::new(0, 0, width as u32, height as u32), color, depth: zeroed(len)? })
    }

    pub fn color_address(&self) -> *const u8 {
        match &self.color {
            Color::Indexed(pixels) => pixels.as_ptr(),
            Color::Rgba(pixels) => pixels.as_ptr().cast(),
        }
    }

    pub fn depth_address(&self) -> *const u16 {
        self.depth.as_ptr()
    }
}

impl Picture {
    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn target(&mut self) -> Target<'_> {
        let color = match &mut self.color {
            Color::Indexed(pixels) => Pixels::Indexed(pixels),
            Color::Rgba(pixels) => Pixels::Rgba(pixels),
        };
        Target::new(color, &mut self.depth, self.rect.width as usize)
    }
}
