//! Single values, in both directions.

use std::sync::{LockResult, PoisonError};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use quake_formats::Warnings;
use quake_math::Vec3;

use super::{Result, invalid};

pub type Any<'py> = Bound<'py, PyAny>;
pub type Dict<'py> = Bound<'py, PyDict>;

/// A dictionary of keyword arguments.
macro_rules! dict {
    ($py:expr $(, $key:ident = $value:expr)* $(,)?) => {{
        let dict = pyo3::types::PyDict::new($py);
        $(dict.set_item(pyo3::intern!($py, stringify!($key)), $value)?;)*
        dict
    }};
}

/// Binds each of these attributes of `$object` to a variable of its name.
macro_rules! attributes {
    ($object:expr => $($name:ident: $type:ty),+) => {
        $(
            let $name = $object.getattr(pyo3::intern!($object.py(), stringify!($name)))?;
            let $name: $type = $crate::convert::named(stringify!($name), &$name)?;
        )+
    };
}

/// Converts a value. If that fails, the error starts with `name`.
pub fn named<'py, T: FromPyObjectOwned<'py>>(name: &str, value: &Any<'py>) -> PyResult<T> {
    value.extract().map_err(|error: T::Error| {
        let (py, error): (_, PyErr) = (value.py(), error.into());
        let message = format!("{name}: {}", error.value(py));
        if error.is_instance_of::<PyTypeError>(py) {
            PyTypeError::new_err(message)
        } else {
            PyValueError::new_err(message)
        }
    })
}

/// The game's text: bytes here and `str` in Python, by UTF-8 with `surrogateescape` so that any bytes come back.
pub struct Text<B = Vec<u8>>(pub B);

impl<'py, B: AsRef<[u8]>> IntoPyObject<'py> for Text<B> {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyString::from_encoded_object(&PyBytes::new(py, self.0.as_ref()), Some(c"utf-8"), Some(c"surrogateescape"))
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        object.cast::<PyString>()?.call_method1("encode", ("utf-8", "surrogateescape"))?.extract().map(Self)
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// The choice that the argument `what` names.
pub fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let chosen = choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1);
    chosen.ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        invalid(format_args!("{what} must be one of {names:?}, not {name:?}"))
    })
}

pub fn messages(warnings: &Warnings) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}

pub fn triple(vector: Vec3) -> (f32, f32, f32) {
    (vector.x, vector.y, vector.z)
}

pub fn or_minus_one(index: Option<u32>) -> i32 {
    index.map_or(-1, u32::cast_signed)
}

/// A lock's guard. No holder of a lock waits for the GIL, so one can be taken with the GIL held.
pub fn unpoisoned<G>(guard: LockResult<G>) -> G {
    guard.unwrap_or_else(PoisonError::into_inner)
}
