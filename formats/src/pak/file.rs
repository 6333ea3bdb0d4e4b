//! An archive on disk.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Take};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::vec;
use std::vec::Vec;

use super::{Directory, Entry, HEADER_SIZE};
use crate::FileError;

/// An archive on disk, of which only the directory is in memory. Threads can share it: each read opens it anew.
#[derive(Clone, Debug)]
pub struct PakFile {
    path: PathBuf,
    length: u64,
    directory: Directory<'static>,
}

impl PakFile {
    /// Reads the header and directory.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        FileError::blame(path, || {
            let length = path.metadata()?.len();
            let header = read_all(open_range(path, 0..length.min(HEADER_SIZE as u64))?)?;
            let directory = read_all(open_range(path, Directory::locate(&header, length)?)?)?;
            Ok(Self { path: path.into(), length, directory: Directory::parse(&directory, length)?.into_owned() })
        })
    }

    /// Where the archive is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The list of files.
    pub fn directory(&self) -> &Directory<'static> {
        &self.directory
    }

    /// A file's bytes as a stream.
    pub fn stream(&self, entry: Entry) -> Result<Take<File>, FileError> {
        FileError::blame(&self.path, || open_range(&self.path, entry.place(self.length)?))
    }

    /// A file's bytes.
    pub fn read(&self, entry: Entry) -> Result<Vec<u8>, FileError> {
        let stream = self.stream(entry)?;
        FileError::blame(&self.path, || read_all(stream))
    }
}

fn open_range(path: &Path, range: Range<u64>) -> io::Result<Take<File>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(range.start))?;
    Ok(file.take(range.end - range.start))
}

fn read_all(mut stream: Take<File>) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; stream.limit() as usize];
    stream.read_exact(&mut bytes).map(|()| bytes)
}
