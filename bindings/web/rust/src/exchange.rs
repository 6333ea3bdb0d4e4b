//! Records cross to and from JavaScript as numbers in one buffer, which costs no allocation and no call for a field.
//! One side writes a record's fields, and the other reads them in the same order.

use std::cell::Cell;

use libquake::math::{Bounds, Vec3};
use wasm_bindgen::prelude::*;

/// More numbers than any record has.
const LENGTH: usize = 128;

thread_local! {
    static NUMBERS: [Cell<f64>; LENGTH] = const { [const { Cell::new(0.0) }; LENGTH] };
}

#[wasm_bindgen]
pub fn exchange_address() -> *const f64 {
    NUMBERS.with(|numbers| numbers.as_ptr().cast())
}

/// Reads the record that JavaScript wrote before the call.
#[derive(Default)]
pub struct Input(usize);

impl Input {
    pub fn double(&mut self) -> f64 {
        self.0 += 1;
        NUMBERS.with(|numbers| numbers[self.0 - 1].get())
    }

    pub fn float(&mut self) -> f32 {
        self.double() as f32
    }

    pub fn flag(&mut self) -> bool {
        self.double() != 0.0
    }

    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.float(), self.float(), self.float())
    }

    pub fn bounds(&mut self) -> Bounds {
        Bounds::new(self.vector(), self.vector())
    }
}

/// Writes a record for JavaScript to read after the call.
#[derive(Default)]
pub struct Output(usize);

impl Output {
    pub fn number(&mut self, value: impl Into<f64>) -> &mut Self {
        NUMBERS.with(|numbers| numbers[self.0].set(value.into()));
        self.0 += 1;
        self
    }

    /// `None` is -1.
    pub fn index(&mut self, index: Option<u32>) -> &mut Self {
        self.number(index.map_or(-1.0, f64::from))
    }

    pub fn vector(&mut self, vector: Vec3) -> &mut Self {
        self.number(vector.x).number(vector.y).number(vector.z)
    }

    pub fn bounds(&mut self, bounds: Bounds) -> &mut Self {
        self.vector(bounds.min).vector(bounds.max)
    }
}
