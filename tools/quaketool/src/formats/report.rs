//! What was found in a file.

use std::fmt::Display;

use quake_formats::Warnings;
use quake_math::{Bounds, Vec3};
use serde_json::{Value, json};

use crate::terminal::{printable, warning_lines};

pub struct Report {
    /// The format, or its variant.
    pub format: String,
    /// In the order that they are shown. Keys are in snake case.
    pub facts: Vec<(&'static str, Value)>,
    /// Damage that engines tolerate.
    pub warnings: Vec<String>,
    /// Parts that cannot be used, in a file that can be opened.
    pub errors: Vec<String>,
}

/// Text from a file, as a fact.
pub fn text(bytes: impl AsRef<[u8]>) -> Value {
    printable(bytes).into()
}

impl Report {
    pub fn new(format: &str) -> Self {
        Self { format: format.into(), facts: Vec::new(), warnings: Vec::new(), errors: Vec::new() }
    }

    pub fn fact(&mut self, key: &'static str, value: impl Into<Value>) -> &mut Self {
        self.facts.push((key, value.into()));
        self
    }

    /// A fact that is a float, with no more digits than it has.
    pub fn float(&mut self, key: &'static str, value: f32) -> &mut Self {
        self.fact(key, shortest(value))
    }

    pub fn vector(&mut self, key: &'static str, vector: Vec3) -> &mut Self {
        self.fact(key, vector.to_array().map(shortest).to_vec())
    }

    pub fn bounds(&mut self, bounds: Bounds) -> &mut Self {
        self.fact("bounds", json!([bounds.min, bounds.max].map(|corner| corner.to_array().map(shortest))))
    }

    pub fn warnings(&mut self, warnings: &Warnings) -> &mut Self {
        self.warnings.extend(warning_lines(warnings));
        self
    }

    pub fn warn(&mut self, message: impl Display) {
        self.warnings.push(format!("{message:#}"));
    }

    /// The value of a part that could be read; otherwise notes why not.
    pub fn part<T>(&mut self, name: &[u8], result: quake_formats::Result<T>) -> Option<T> {
        result.map_err(|error| self.errors.push(format!("{}: {error}", printable(name)))).ok()
    }
}

fn shortest(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(f64::NAN)
}
