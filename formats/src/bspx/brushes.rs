//! `BRUSHLIST`: the brushes that a map was compiled from, for collision with boxes of any size.

use alloc::format;
use alloc::vec::Vec;

use quake_math::{Bounds, Plane, Vec3};
use zerocopy::little_endian::{F32, I16, U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use crate::bsp::{Bsp, Contents};
use crate::{Part, Result, read};

#[derive(FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct ModelHeader {
    version: U32,
    model: U32,
    brush_count: U32,
    plane_count: U32,
}

#[derive(Debug, FromBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct BrushHeader {
    bounds: [[F32; 3]; 2],
    contents: I16,
    plane_count: U16,
}

/// A convex solid: a box, cut by planes.
#[derive(Clone, Copy, Debug)]
pub struct Brush<'a> {
    header: &'a BrushHeader,
    planes: &'a [[F32; 4]],
}

impl<'a> Brush<'a> {
    /// The box, whose six sides are sides of the brush too.
    pub fn bounds(&self) -> Bounds {
        let [min, max] = self.header.bounds.map(|corner| Vec3::from(corner.map(F32::get)));
        Bounds::new(min, max)
    }

    /// What it is made of. Beside the usual contents, -8 stops all but points and -16 is a ladder.
    pub fn contents(&self) -> Contents {
        Contents(self.header.contents.get().into())
    }

    /// The sides that do not lie along an axis, facing outwards.
    pub fn planes(&self) -> impl ExactSizeIterator<Item = Plane> + use<'a> {
        self.planes.iter().map(|plane| {
            let [x, y, z, dist] = plane.map(F32::get);
            Plane { normal: Vec3::new(x, y, z), dist }
        })
    }
}

/// The brushes of one model.
#[derive(Clone, Debug)]
pub struct ModelBrushes<'a> {
    /// The model, which exists.
    pub model: usize,
    /// Its brushes.
    pub brushes: Vec<Brush<'a>>,
}

impl<'a> Bsp<'a> {
    /// Parses the BSPX lump `BRUSHLIST`. The list is empty if the map has none.
    pub fn brushes(&self) -> Result<Vec<ModelBrushes<'a>>> {
        let mut rest = self.bspx().get("BRUSHLIST").unwrap_or_default();
        let mut models = Vec::new();
        while !rest.is_empty() {
            let part = Part::new("BRUSHLIST entry").at(models.len());
            let header: &ModelHeader = read::take(&mut rest, part)?;
            if header.version != 1 {
                return Err(part.unsupported(format!("its version is {}, not 1", header.version)));
            }
            let model = part.check_index("model", header.model.get(), self.models().len())?;
            let mut brushes = Vec::new();
            for _ in 0..header.brush_count.get() {
                let header: &BrushHeader = read::take(&mut rest, part)?;
                let planes = read::take_many(&mut rest, header.plane_count.get().into(), part)?;
                brushes.push(Brush { header, planes });
            }
            models.push(ModelBrushes { model, brushes });
        }
        Ok(models)
    }
}
