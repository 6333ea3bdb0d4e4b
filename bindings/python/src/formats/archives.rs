//! PAK and WAD files, and the search path.

use std::borrow::Cow;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use quake_formats::pak::{self, Directory, PakFile};
use quake_formats::wad::{self, Content, LumpType, Version};
use quake_formats::{file_name, search};

use super::media::{palette, picture, texture};
use crate::convert::{Dict, Result, Text, choose, invalid, messages};

type PakView<'a> = pak::Pak<'a>;
type WadView<'a> = wad::Wad<'a>;
self_cell::self_cell!(
    struct PakInMemory {
        owner: PyBackedBytes,
        #[covariant]
        dependent: PakView,
    }
);
self_cell::self_cell!(
    struct WadInMemory {
        owner: PyBackedBytes,
        #[covariant]
        dependent: WadView,
    }
);

const VERSIONS: [(&str, Version); 2] = [("WAD2", Version::Wad2), ("WAD3", Version::Wad3)];

enum Archive {
    OnDisk(PakFile),
    InMemory(PakInMemory),
}

#[pyclass(frozen, module = "libquake._native")]
pub struct Pak(Archive);

impl Pak {
    fn directory(&self) -> &Directory<'_> {
        match &self.0 {
            Archive::OnDisk(file) => file.directory(),
            Archive::InMemory(pak) => pak.borrow_dependent().directory(),
        }
    }
}

#[pymethods]
impl Pak {
    #[new]
    fn new(py: Python, data: PyBackedBytes) -> Result<Self> {
        Ok(Self(Archive::InMemory(py.detach(|| PakInMemory::try_new(data, |data| PakView::parse(data)))?)))
    }

    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> Result<Self> {
        Ok(Self(Archive::OnDisk(py.detach(|| PakFile::open(path))?)))
    }

    fn names(&self) -> Vec<Text<&[u8]>> {
        self.directory().entries().map(|entry| Text(entry.name)).collect()
    }

    fn warnings(&self) -> Vec<String> {
        messages(self.directory().warnings())
    }

    fn size(&self, name: Text) -> Option<u32> {
        self.directory().find(name).map(|entry| entry.size)
    }

    fn read(&self, py: Python, name: Text) -> Result<Option<Cow<'_, [u8]>>> {
        let Some(entry) = self.directory().find(name) else { return Ok(None) };
        Ok(Some(match &self.0 {
            Archive::OnDisk(file) => py.detach(|| file.read(entry))?.into(),
            Archive::InMemory(pak) => pak.borrow_dependent().read(entry)?.into(),
        }))
    }
}

#[pyfunction]
pub fn write_pak(py: Python, files: Vec<(Text, PyBackedBytes)>) -> Result<Vec<u8>> {
    Ok(py.detach(|| pak::write(&files))?)
}

#[pyclass(frozen, module = "libquake._native")]
pub struct Wad(WadInMemory);

impl Wad {
    fn lump(&self, index: usize) -> Result<wad::Lump<'_>> {
        self.0.borrow_dependent().get(index).ok_or_else(|| invalid("there is no such lump"))
    }
}

#[pymethods]
impl Wad {
    #[new]
    fn new(py: Python, data: PyBackedBytes) -> Result<Self> {
        Ok(Self(py.detach(|| WadInMemory::try_new(data, |data| WadView::parse(data)))?))
    }

    fn version(&self) -> Text<[u8; 4]> {
        Text(self.0.borrow_dependent().version().magic())
    }

    fn lumps(&self) -> Vec<(Text<&[u8]>, u8)> {
        self.0.borrow_dependent().lumps().map(|lump| (Text(lump.name), lump.lump_type.0)).collect()
    }

    fn warnings(&self) -> Vec<String> {
        messages(self.0.borrow_dependent().warnings())
    }

    fn read(&self, index: usize) -> Result<&[u8]> {
        Ok(self.0.borrow_dependent().read(self.lump(index)?)?)
    }

    fn decode<'py>(&self, py: Python<'py>, index: usize) -> Result<(&str, Dict<'py>)> {
        Ok(match self.0.borrow_dependent().content(self.lump(index)?)? {
            Content::Texture(it) => ("texture", texture(py, it)?),
            Content::Picture(it) | Content::ConsoleFont(it) => ("picture", picture(py, it)?),
            Content::Font(font) => ("picture", picture(py, font.sheet)?),
            Content::Palette(it) => ("other", dict!(py, value = palette(py, Some(it))?)),
            Content::Other(bytes) => ("other", dict!(py, value = PyBytes::new(py, bytes))),
        })
    }
}

#[pyfunction]
pub fn write_wad(py: Python, version: &str, lumps: Vec<(Text, u8, PyBackedBytes)>) -> Result<Vec<u8>> {
    let version = choose("version", version, &VERSIONS)?;
    let lumps: Vec<_> = lumps.iter().map(|(name, kind, bytes)| (name, LumpType(*kind), bytes)).collect();
    Ok(py.detach(|| wad::write(version, &lumps))?)
}

#[pyclass(frozen, module = "libquake._native")]
pub struct SearchPath(search::SearchPath);

#[pymethods]
impl SearchPath {
    #[new]
    fn new(py: Python, folders: Vec<PathBuf>) -> Result<Self> {
        Ok(Self(py.detach(|| search::SearchPath::for_games(folders))?))
    }

    fn folders(&self) -> Vec<&std::path::Path> {
        self.0.folders().collect()
    }

    fn locate(&self, py: Python, name: Text) -> Option<String> {
        py.detach(|| self.0.find(name).map(|found| found.to_string()))
    }

    fn read(&self, py: Python, name: Text, companion_of: Option<Text>) -> Result<Option<Vec<u8>>> {
        let find = || match companion_of {
            Some(map) => self.0.find_companion(&self.0.find(map)?, name),
            None => self.0.find(name),
        };
        Ok(py.detach(|| find().map(|found| found.read()).transpose())?)
    }
}

#[pyfunction]
pub fn sample_file(name: Text) -> Option<&'static [u8]> {
    match str::from_utf8(&file_name::canonical(&name.0)?).ok()? {
        "maps/yard.bsp" => Some(quake_sample::quake2::YARD),
        name => quake_sample::file(name),
    }
}
