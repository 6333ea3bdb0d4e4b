//! Finding each face's lightmap, among the lumps and files that can hold or reshape it.

use alloc::format;

use zerocopy::FromBytes;
use zerocopy::little_endian::{I32, U16};

use super::{Bsp, Face, Lump};
use crate::lightmap::{Decoupled, Grid, Lightmap, MAX_TEXEL, Samples, Styles, covered_cells};
use crate::lit::Lit;
use crate::read::Disk;
use crate::{Part, Result, Warnings};

/// The rectangle of texture space that a face covers, grown to multiples of 16 texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extents {
    /// The least s and t, within ±[`Extents::LIMIT`].
    pub min: [i32; 2],
    /// The width and height, at most twice [`Extents::LIMIT`]. Lit faces seldom pass 256, but sky and liquids do.
    pub size: [u32; 2],
}

impl Extents {
    /// Texture coordinates are held to this many texels either side of zero.
    pub const LIMIT: i32 = MAX_TEXEL;

    /// The samples across and down a lightmap, which has one every 16 texels.
    pub fn lightmap_size(&self) -> [u32; 2] {
        self.size.map(|size| size / 16 + 1)
    }
}

impl<'a> Bsp<'a> {
    /// The lighting lump: [`Variant::light_channels`](super::Variant::light_channels) bytes a sample.
    pub fn lighting(&self) -> &'a [u8] {
        self.lump(Lump::Lighting)
    }

    /// The extents of one of this map's faces.
    pub fn face_extents(&self, face: &Face) -> Extents {
        let cells = covered_cells(self.texinfos().at(face.texinfo as usize).axes, self.face_vertices(face), 16.0);
        Extents { min: cells.clone().map(|cells| cells.start * 16), size: cells.map(|cells| cells.len() as u32 * 16) }
    }

    /// The best light that the map holds: BSPX's if it has any, else the lighting lump's.
    pub fn lightmaps(&self) -> Lightmaps<'_> {
        Lightmaps::new(self, &mut Warnings::new())
    }
}

/// The lightmaps of a map's faces.
#[derive(Clone, Copy, Debug)]
pub struct Lightmaps<'a> {
    bsp: &'a Bsp<'a>,
    samples: Samples<'a>,
    // Each of these is empty, or has the same number of elements for every face.
    decoupled: &'a [Decoupled],
    shifts: &'a [u8],
    offsets: &'a [I32],
    styles: &'a [u8],
    wide_styles: &'a [U16],
}

impl<'a> Lightmaps<'a> {
    pub(super) fn new(bsp: &'a Bsp<'a>, warnings: &mut Warnings) -> Self {
        let faces = bsp.faces().len();
        let one_a_face = |count: usize| count == faces;
        let some_a_face = |count: usize| count.is_multiple_of(faces);
        let stored = match bsp.variant().light_channels() {
            1 => Samples::Grey(bsp.lighting()),
            _ => Samples::Rgb(bsp.lighting().as_chunks().0),
        };
        // Quirk: a map with light in BSPX may leave the ordinary lump empty.
        let one_a_sample = |count: usize| stored.is_empty() || count == stored.len();
        let hdr = Samples::Hdr(extension(bsp, "LIGHTING_E5BGR9", one_a_sample, warnings));
        let rgb = Samples::Rgb(extension(bsp, "RGBLIGHTING", one_a_sample, warnings));
        Self {
            bsp,
            samples: [hdr, rgb].into_iter().find(|samples| !samples.is_empty()).unwrap_or(stored),
            decoupled: extension(bsp, "DECOUPLED_LM", one_a_face, warnings),
            shifts: extension(bsp, "LMSHIFT", one_a_face, warnings),
            offsets: extension(bsp, "LMOFFSET", one_a_face, warnings),
            styles: extension(bsp, "LMSTYLE", some_a_face, warnings),
            wide_styles: extension(bsp, "LMSTYLE16", some_a_face, warnings),
        }
    }

    /// The same lightmaps with the colours of a `.lit` file. Fails if that was made for another build of the map;
    /// engines then carry on without it.
    pub fn with_lit(self, lit: Lit<'a>) -> Result<Self> {
        let (found, expected) = (lit.samples.len(), self.samples.len());
        if found != expected {
            let cause = format!("it is out of date: it has {found} samples, but the map has {expected}");
            return Err(Part::new(".lit file").invalid(cause));
        }
        Ok(Self { samples: lit.samples, ..self })
    }

    /// The map.
    pub fn bsp(&self) -> &'a Bsp<'a> {
        self.bsp
    }

    /// Every sample. A map without any is drawn at full brightness.
    pub fn samples(&self) -> Samples<'a> {
        self.samples
    }

    /// The lightmap of face number `face`, unless it has none or its samples are not all there.
    pub fn get(&self, face: usize) -> Option<Lightmap<'a>> {
        self.read(face).ok()?
    }

    pub(super) fn read(&self, index: usize) -> Result<Option<Lightmap<'a>>> {
        let Some(face) = self.bsp.faces().get(index).filter(|_| !self.samples.is_empty()) else { return Ok(None) };
        let decoupled = self.decoupled.get(index);
        let offset = match (decoupled, self.offsets.get(index)) {
            (Some(decoupled), _) => decoupled.light_offset(),
            (None, Some(offset)) => offset.get().try_into().ok(),
            (None, None) => face.light_offset,
        };
        let Some(offset) = offset else { return Ok(None) };
        let grid = decoupled.map(Decoupled::grid).unwrap_or_else(|| {
            let shift = self.shifts.get(index).copied().unwrap_or(Grid::STANDARD_SHIFT);
            Grid::aligned(self.bsp.texinfos().at(face.texinfo as usize).axes, self.bsp.face_vertices(&face), shift)
        });
        // Quirk: Half-Life's offsets count bytes, not samples.
        let first = offset as usize / self.bsp.variant().light_channels();
        Lightmap::new(index, grid, self.face_styles(index, &face), self.samples, first)
    }

    fn face_styles(&self, index: usize, face: &Face) -> Styles {
        fn share<T>(all: &[T], index: usize, faces: usize) -> &[T] {
            &all[all.len() / faces * index..][..all.len() / faces]
        }
        let faces = self.bsp.faces().len();
        match (self.wide_styles, self.styles) {
            ([], []) => Styles::from_bytes(&face.styles),
            ([], styles) => Styles::from_bytes(share(styles, index, faces)),
            (wide, _) => share(wide, index, faces).iter().map(|style| style.get()).take_while(|&s| s != !0).collect(),
        }
    }
}

/// The records of a BSPX lump, or none if their number does not fit the map.
fn extension<'a, T: Disk>(bsp: &Bsp<'a>, name: &str, fits: impl Fn(usize) -> bool, warnings: &mut Warnings) -> &'a [T] {
    let Some(bytes) = bsp.bspx().get(name) else { return &[] };
    <[T]>::ref_from_bytes(bytes).ok().filter(|records| fits(records.len())).unwrap_or_else(|| {
        let cause = || format!("the {} bytes of \"{name}\" do not fit this map, so it is ignored", bytes.len());
        warnings.add(|| Part::new("BSPX lump").invalid(cause()));
        &[]
    })
}
