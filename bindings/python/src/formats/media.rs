//! Pictures, colours and sounds.

use pyo3::prelude::*;
use quake_formats::lmp::{Lmp, Picture};
use quake_formats::palette::{Colormap, Palette};
use quake_formats::texture::{MIP_LEVELS, MipTexture};
use quake_formats::tga::Tga;
use quake_formats::wav::Wav;

use crate::convert::{Array, Dict, FormatError, Result, Text, array_of, messages, new_array};

/// Rows of pixels, with an axis for their channels if there are several.
pub fn pixels<'py>(
    py: Python<'py>,
    [width, height]: [u32; 2],
    channels: usize,
    bytes: &[u8],
) -> Result<Array<'py, u8>> {
    array_of(py, &[height as usize, width as usize, channels][..if channels == 1 { 2 } else { 3 }], bytes)
}

pub fn palette<'py>(py: Python<'py>, palette: Option<&Palette>) -> Result<Option<Array<'py, u8>>> {
    palette.map(|palette| array_of(py, &[256, 3], &palette.0)).transpose()
}

pub fn picture<'py>(py: Python<'py>, picture: Picture) -> Result<Dict<'py>> {
    let pixels = pixels(py, [picture.width(), picture.height()], 1, picture.pixels())?;
    Ok(dict!(py, pixels = pixels, palette = palette(py, picture.palette())?))
}

pub fn texture<'py>(py: Python<'py>, texture: MipTexture) -> Result<Dict<'py>> {
    let size = [texture.width(), texture.height()];
    let mip = |level| Some(pixels(py, size.map(|side| side >> level), 1, &texture.mip(level)?));
    Ok(dict!(
        py,
        name = Text(texture.name()),
        width = size[0],
        height = size[1],
        mips = (0..MIP_LEVELS).map_while(mip).collect::<Result<Vec<_>>>()?,
        palette = palette(py, texture.palette())?,
        data = texture.as_bytes(),
    ))
}

#[pyfunction]
pub fn read_palette<'py>(py: Python<'py>, data: &[u8]) -> Result<Array<'py, u8>> {
    array_of(py, &[256, 3], &Palette::parse(data)?.0)
}

#[pyfunction]
pub fn read_colormap<'py>(py: Python<'py>, data: &[u8]) -> Result<Array<'py, u8>> {
    array_of(py, &[Colormap::LEVELS, 256], &Colormap::parse(data)?.0)
}

#[pyfunction]
pub fn read_lmp<'py>(py: Python<'py>, data: &[u8], name: Text) -> Result<Dict<'py>> {
    let other = |what| Err(FormatError::new_err(format!("by its name or size, this is {what}")).into());
    match Lmp::parse(&name.0, data)? {
        Lmp::Picture(it) | Lmp::ConsoleFont(it) => picture(py, it),
        Lmp::Palette(_) => other("a palette, for read_palette"),
        Lmp::Colormap(_) => other("a light table, for read_colormap; the console's font needs its name"),
    }
}

#[pyfunction]
pub fn read_tga<'py>(py: Python<'py>, data: &[u8]) -> Result<Array<'py, u8>> {
    let tga = py.detach(|| Tga::decode(data))?;
    pixels(py, [tga.width, tga.height], 4, tga.pixels.as_flattened())
}

#[pyfunction]
pub fn read_wav<'py>(py: Python<'py>, data: &[u8]) -> Result<Dict<'py>> {
    let wav = Wav::parse(data)?;
    let samples = new_array(py, &[wav.pcm.frames(), wav.pcm.channels.into()], |samples| {
        py.detach(|| wav.pcm.encoding.decode(wav.pcm.data, samples));
        Ok(())
    });
    Ok(dict!(
        py,
        samples = samples?,
        rate = wav.pcm.rate,
        looped = wav.looped.map(|looped| (looped.start, looped.end)),
        warnings = messages(wav.warnings()),
    ))
}
