//! Reading a model, and working around what exporters get wrong.

use alloc::borrow::Cow;
use alloc::format;
use alloc::vec::Vec;

use zerocopy::little_endian::{F32, I32, U32};

use super::disk::{FrameHeader, Header};
use super::{Frame, MAGIC, Md2, Strip, StripCorner, Triangle, Vertex};
use crate::mdl::NORMALS;
use crate::quake2::check_signature;
use crate::read::{Disk, record, records, take, take_many, until_nul};
use crate::{Part, Result, Warnings};

const HEADER: Part = Part::new("MD2 header");

fn table<'a, T: Disk>(bytes: &'a [u8], offset: U32, count: I32, name: &'static str) -> Result<&'a [T]> {
    match Part::new(name).check_count("their number", count.get(), usize::MAX)? {
        // The offset of nothing can be anything.
        0 => Ok(&[]),
        count => records(bytes, offset.get() as usize, count, Part::new(name)),
    }
}

impl<'a> Md2<'a> {
    /// Reads and checks a model.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let header: &Header = record(bytes, 0, HEADER)?;
        check_signature(HEADER, (header.magic, header.version), (MAGIC, 8))?;
        let vertex_count = HEADER.check_count("the number of vertices", header.vertex_count.get(), 1 << 16)?;
        let mut model = Self {
            skin_size: header.skin_size.map(U32::get),
            skins: table(bytes, header.skins, header.skin_count, "skins")?,
            vertex_count,
            tex_coords: table(bytes, header.tex_coords, header.tex_coord_count, "skin coordinates")?,
            triangles: Cow::Borrowed(table(bytes, header.triangles, header.triangle_count, "triangles")?),
            frames: frames(bytes, header, vertex_count)?,
            strips: Vec::new(),
            warnings: Warnings::new(),
        };
        model.drop_bad_triangles();
        match strips(bytes, header, vertex_count) {
            Ok(strips) => model.strips = strips,
            Err(error) => model.warnings.add(|| error),
        }
        model.note_oddities(header.end.get() as usize, bytes.len());
        Ok(model)
    }

    fn drop_bad_triangles(&mut self) {
        let check = |part: Part, triangle: &Triangle| {
            let highest = |indices: [u16; 3]| indices.into_iter().max().unwrap_or(0);
            part.check_index("vertex", highest(triangle.vertices()), self.vertex_count)?;
            part.check_index("skin coordinate", highest(triangle.tex_coords()), self.tex_coords.len())
        };
        let part = Part::new("dropped triangle");
        let faults =
            self.triangles.iter().enumerate().filter_map(|(index, triangle)| check(part.at(index), triangle).err());
        if faults.map(|fault| self.warnings.add(|| fault)).count() != 0 {
            self.triangles.to_mut().retain(|triangle| check(part, triangle).is_ok());
        }
    }

    fn note_oddities(&mut self, stated_size: usize, size: usize) {
        if stated_size != size {
            self.warnings.add(|| HEADER.invalid(format!("gives the file's size as {stated_size}, not {size}")));
        }
        if self.triangles.is_empty() || self.frames.is_empty() {
            self.warnings.add(|| HEADER.invalid("there are no triangles or no frames, so nothing is drawn"));
        }
        if self.skins.is_empty() {
            self.warnings.add(|| HEADER.invalid("names no skin, so the game must choose one"));
        }
        let [width, height] = self.skin_size;
        let on_skin = |texel: i16, side: u32| u32::try_from(texel).is_ok_and(|texel| texel <= side);
        let texels = self.tex_coords.iter().map(|place| place.texel());
        let outside = texels.filter(|&[column, row]| !(on_skin(column, width) && on_skin(row, height))).count();
        if outside != 0 {
            let part = Part::new("skin coordinates");
            self.warnings.add(|| part.invalid(format!("{outside} lie outside the skin of {width}x{height}")));
        }
        let highest_normal =
            |frame: &Frame| frame.vertices.iter().fold(0, |highest, vertex| vertex.normal.max(highest));
        if let Some(frame) = self.frames.iter().position(|frame| usize::from(highest_normal(frame)) >= NORMALS.len()) {
            self.warnings.add(|| Part::new("frame").at(frame).invalid("has normals past the table, which point up"));
        }
    }
}

fn frames<'a>(bytes: &'a [u8], header: &Header, vertex_count: usize) -> Result<Vec<Frame<'a>>> {
    let count = HEADER.check_count("the number of frames", header.frame_count.get(), usize::MAX)?;
    // Quirk: frames may be padded.
    let (stride, needed) =
        (header.frame_size.get() as usize, size_of::<FrameHeader>() + vertex_count * size_of::<Vertex>());
    if count != 0 && stride < needed {
        return Err(HEADER.invalid(format!("a frame of {vertex_count} vertices needs {needed} bytes, not {stride}")));
    }
    let frame = |index: usize| {
        let (part, offset) = (Part::new("frame").at(index), index.saturating_mul(stride));
        let mut rest = records::<u8>(bytes, offset.saturating_add(header.frames.get() as usize), needed, part)?;
        let FrameHeader { scale, origin, name } = take(&mut rest, part)?;
        let (scale, origin) = (scale.map(F32::get).into(), origin.map(F32::get).into());
        let frame = Frame { name: until_nul(name), scale, origin, vertices: take_many(&mut rest, vertex_count, part)? };
        let is_finite = frame.position(Vertex { position: [u8::MAX; 3], normal: 0 }).is_finite();
        if is_finite { Ok(frame) } else { Err(part.invalid("its scale or origin is not finite")) }
    };
    (0..count).map(frame).collect()
}

fn strips<'a>(bytes: &'a [u8], header: &Header, vertex_count: usize) -> Result<Vec<Strip<'a>>> {
    let (part, mut strips) = (Part::new("ignored GL commands"), Vec::new());
    let mut rest = match header.command_words.get() as usize {
        0 => &[],
        words => records::<[u8; 4]>(bytes, header.commands.get() as usize, words, part)?.as_flattened(),
    };
    // A count of 0 ends them, but some exporters leave that out.
    while let Some(count) = take::<I32>(&mut rest, part).ok().map(|count| count.get()).filter(|&count| count != 0) {
        let corners: &[StripCorner] = take_many(&mut rest, count.unsigned_abs() as usize, part)?;
        corners.iter().try_for_each(|corner| part.check_index("vertex", corner.vertex(), vertex_count).map(drop))?;
        strips.push(Strip { is_fan: count < 0, corners });
    }
    Ok(strips)
}
