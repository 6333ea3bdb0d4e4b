//! Vector files: gzip'd JSON Lines that start with a header.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub struct VectorFile {
    pub path: PathBuf,
    pub kind: String,
    text: String,
}

impl VectorFile {
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            kind: String,
        }
        let text = std::io::read_to_string(MultiGzDecoder::new(read(path)?.as_slice()))
            .with_context(|| format!("{} is not gzip'd text", path.display()))?;
        let file = Self { path: path.to_owned(), kind: String::new(), text };
        let Header { kind } = file.header().with_context(|| path.display().to_string())?;
        Ok(Self { kind, ..file })
    }

    pub fn header<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(self.text.lines().next().unwrap_or_default()).context("line 1")
    }

    /// Every line after the header. The first of them is line 2.
    pub fn lines<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        let numbered = self.text.lines().zip(1..).skip(1);
        numbered.map(|(line, number)| serde_json::from_str(line).with_context(|| format!("line {number}"))).collect()
    }

    /// The bytes of a file that lies beside this one.
    pub fn read_beside(&self, relative: &str) -> Result<Vec<u8>> {
        read(&self.path.with_file_name(relative))
    }
}
