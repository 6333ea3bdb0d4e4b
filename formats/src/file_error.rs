//! Failures of the parts that open files themselves.

use std::io;
use std::path::{Path, PathBuf};

/// A file or folder on disk that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    /// Which one.
    pub path: PathBuf,
    /// Why. Damage has the kind [`io::ErrorKind::InvalidData`] and holds an [`Error`](crate::Error).
    pub cause: io::Error,
}

impl FileError {
    /// Runs `work`, and blames `path` if it fails.
    pub(crate) fn blame<T>(path: &Path, work: impl FnOnce() -> io::Result<T>) -> Result<T, Self> {
        work().map_err(|cause| Self { path: path.into(), cause })
    }
}

impl From<crate::Error> for io::Error {
    fn from(error: crate::Error) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}
