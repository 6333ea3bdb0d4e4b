//! The crates' errors as Python's exceptions.

use std::fmt::Display;
use std::io::ErrorKind;

use pyo3::exceptions::{PyIndexError, PyOSError, PyValueError};
use pyo3::prelude::*;
use quake_formats::FileError;

pyo3::create_exception!(libquake, FormatError, PyValueError, "A file cannot be read, or a value cannot be written.");

pub type Result<T> = std::result::Result<T, Error>;

/// An exception that `?` can make from any crate's error.
pub struct Error(PyErr);

/// A `ValueError`.
pub fn invalid(cause: impl Display) -> Error {
    Error(PyValueError::new_err(cause.to_string()))
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<quake_formats::Error> for Error {
    fn from(error: quake_formats::Error) -> Self {
        Self(FormatError::new_err(error.to_string()))
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self(match (error.cause.kind(), error.cause.raw_os_error()) {
            (ErrorKind::InvalidData, _) => FormatError::new_err(error.to_string()),
            // Python picks the subclass by the number.
            (_, Some(number)) if cfg!(unix) => {
                PyOSError::new_err((number, error.cause.kind().to_string(), error.path.into_os_string()))
            }
            (kind, _) => std::io::Error::new(kind, error.to_string()).into(),
        })
    }
}

impl From<quake_mixer::Error> for Error {
    fn from(error: quake_mixer::Error) -> Self {
        match error {
            quake_mixer::Error::Wav(error) => error.into(),
            error => invalid(error),
        }
    }
}

impl From<quake_renderer_soft::Error> for Error {
    fn from(error: quake_renderer_soft::Error) -> Self {
        invalid(error)
    }
}

/// `index`, if it is the number of one of `count` things called `what`.
pub fn check_index(what: &str, index: impl Into<i64>, count: usize) -> Result<usize> {
    let index = index.into();
    let missing = || Error(PyIndexError::new_err(format!("{what} {index} is out of range (there are {count})")));
    usize::try_from(index).ok().filter(|&index| index < count).ok_or_else(missing)
}
