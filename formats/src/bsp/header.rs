//! The directory of lumps, and telling the variants apart.

use alloc::format;
use core::fmt;

use zerocopy::FromBytes;

use super::table::record_size;
use super::{Face, disk};
use crate::bspx::Bspx;
use crate::{Error, Part, Result, Warnings, read};

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Quake's own, with 16-bit indices. The pre-release version 28 has the same layout.
    Bsp29,
    /// With 32-bit indices, and floats for the boxes of nodes and leaves.
    Bsp2,
    /// 2PSB, from RemakeQuake: 32-bit indices, but 16-bit boxes.
    Rmq,
    /// Hexen II's: BSP29 with eight hulls a model.
    Hexen2,
    /// BSP2 with eight hulls a model.
    Hexen2Bsp2,
    /// 2PSB with eight hulls a model.
    Hexen2Rmq,
    /// Half-Life's BSP30: BSP29 with coloured light, a palette for each texture, and other hull sizes.
    HalfLife,
}

impl Variant {
    /// The variant that a file's first four bytes stand for. Hexen II's maps look like Quake's there.
    pub fn from_signature(bytes: &[u8]) -> Option<Self> {
        match bytes.first_chunk()? {
            [28 | 29, 0, 0, 0] => Some(Self::Bsp29),
            [30, 0, 0, 0] => Some(Self::HalfLife),
            b"BSP2" => Some(Self::Bsp2),
            b"2PSB" => Some(Self::Rmq),
            _ => None,
        }
    }

    pub(super) const fn signature(self) -> [u8; 4] {
        match self {
            Self::Bsp29 | Self::Hexen2 => 29u32.to_le_bytes(),
            Self::HalfLife => 30u32.to_le_bytes(),
            Self::Bsp2 | Self::Hexen2Bsp2 => *b"BSP2",
            Self::Rmq | Self::Hexen2Rmq => *b"2PSB",
        }
    }

    /// Whether a model has eight hulls rather than four.
    #[inline]
    pub const fn is_hexen2(self) -> bool {
        matches!(self, Self::Hexen2 | Self::Hexen2Bsp2 | Self::Hexen2Rmq)
    }

    /// How many of [`Model::clip_roots`](super::Model::clip_roots) every map of this kind fills in.
    pub const fn clip_hulls(self) -> usize {
        if matches!(self, Self::HalfLife) { 3 } else { 2 }
    }

    /// The bytes in a sample of the lighting lump: 1 for grey, 3 for red, green and blue.
    pub const fn light_channels(self) -> usize {
        if matches!(self, Self::HalfLife) { 3 } else { 1 }
    }

    const fn with_hexen2_models(self) -> Self {
        match self {
            Self::Bsp29 => Self::Hexen2,
            Self::Bsp2 => Self::Hexen2Bsp2,
            Self::Rmq => Self::Hexen2Rmq,
            other => other,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Bsp29 => "BSP29",
            Self::Bsp2 => "BSP2",
            Self::Rmq => "2PSB",
            Self::Hexen2 => "Hexen II BSP29",
            Self::Hexen2Bsp2 => "Hexen II BSP2",
            Self::Hexen2Rmq => "Hexen II 2PSB",
            Self::HalfLife => "BSP30",
        })
    }
}

/// One of the fifteen parts of a map, numbered as in its directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Lump {
    Entities,
    Planes,
    Textures,
    Vertices,
    Visibility,
    Nodes,
    TexInfos,
    Faces,
    Lighting,
    ClipNodes,
    Leaves,
    LeafFaces,
    Edges,
    SurfaceEdges,
    Models,
}

impl Lump {
    /// All of them, in the directory's order.
    pub const ALL: [Self; 15] = {
        use Lump::*;
        [
            Entities,
            Planes,
            Textures,
            Vertices,
            Visibility,
            Nodes,
            TexInfos,
            Faces,
            Lighting,
            ClipNodes,
            Leaves,
            LeafFaces,
            Edges,
            SurfaceEdges,
            Models,
        ]
    };

    /// The lump as a place in messages.
    pub const fn part(self) -> Part {
        Part::new(match self {
            Self::Entities => "entity lump",
            Self::Planes => "plane lump",
            Self::Textures => "texture lump",
            Self::Vertices => "vertex lump",
            Self::Visibility => "visibility lump",
            Self::Nodes => "node lump",
            Self::TexInfos => "texinfo lump",
            Self::Faces => "face lump",
            Self::Lighting => "lighting lump",
            Self::ClipNodes => "clip node lump",
            Self::Leaves => "leaf lump",
            Self::LeafFaces => "leaf face lump",
            Self::Edges => "edge lump",
            Self::SurfaceEdges => "surface edge lump",
            Self::Models => "model lump",
        })
    }

    /// What messages call one of the lump's records.
    pub(super) fn record_name(self) -> &'static str {
        self.part().name.trim_end_matches(" lump")
    }
}

const HEADER: Part = Part::new("BSP header");

/// A map cut into lumps, whose contents are not yet checked.
#[derive(Clone)]
pub(super) struct Header<'a> {
    pub variant: Variant,
    pub lumps: [&'a [u8]; 15],
    pub bspx: Bspx<'a>,
    /// Whether the directory has the entities and the planes the other way round.
    pub blue_shift: bool,
    pub warnings: Warnings,
}

impl<'a> Header<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let signature = read::record::<[u8; 4]>(bytes, 0, HEADER)?;
        let variant = Variant::from_signature(signature).ok_or_else(|| unknown_signature(signature))?;
        let mut spans = read::record::<disk::Header>(bytes, 0, HEADER)?.lumps;

        // Quirk: Blue Shift swaps the first two lumps, and says so nowhere.
        let holds_text =
            |span: disk::Span| span.length != 0 && bytes.get(span.offset.get() as usize..).is_some_and(opens_an_entity);
        let blue_shift = variant == Variant::HalfLife && holds_text(spans[1]) && !holds_text(spans[0]);
        if blue_shift {
            spans.swap(0, 1);
        }

        let mut header =
            Self { variant, lumps: [&[]; 15], bspx: Bspx::default(), blue_shift, warnings: Warnings::new() };
        for (lump, span) in Lump::ALL.into_iter().zip(spans).filter(|(_, span)| span.length != 0) {
            let (offset, length) = (span.offset.get() as usize, span.length.get() as usize);
            header.lumps[lump as usize] = match read::records(bytes, offset, length, lump.part()) {
                Ok(contents) => contents,
                // Quirk: some maps' entity text claims to run past the end of the file.
                Err(error) if lump == Lump::Entities && offset < bytes.len() => {
                    header.warnings.add(|| error);
                    &bytes[offset..]
                }
                Err(error) => return Err(error),
            };
        }
        let ends = spans.iter().zip(header.lumps).map(|(span, lump)| span.offset.get() as usize + lump.len());
        let end = ends.filter(|&end| end <= bytes.len()).fold(size_of::<disk::Header>(), usize::max);
        header.bspx = Bspx::find(bytes, end, &mut header.warnings);
        if header.has_hexen2_models() {
            header.variant = variant.with_hexen2_models();
        }
        Ok(header)
    }

    #[inline]
    pub fn lump(&self, lump: Lump) -> &'a [u8] {
        self.lumps[lump as usize]
    }

    /// Quirk: Hexen II's maps differ from Quake's only in the size of a model.
    fn has_hexen2_models(&self) -> bool {
        let lump = self.lump(Lump::Models);
        let faces = self.lump(Lump::Faces).len() / record_size::<Face>(self.variant);
        match (<[disk::QuakeModel]>::ref_from_bytes(lump), <[disk::Hexen2Model]>::ref_from_bytes(lump)) {
            (Ok(quake), Ok(hexen2)) => misfit(hexen2, faces) < misfit(quake, faces),
            (_, hexen2) => hexen2.is_ok(),
        }
    }
}

impl fmt::Debug for Header<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} with lumps of {:?} bytes", self.variant, self.lumps.map(<[u8]>::len))
    }
}

/// How far models are from sharing out the faces between them, as they do when read with the right layout.
fn misfit<const CLIP_HULLS: usize>(models: &[disk::Model<CLIP_HULLS>], faces: usize) -> (usize, u64) {
    let ranges = models.iter().map(|model| (u64::from(model.first_face.get()), u64::from(model.face_count.get())));
    let outside = ranges.clone().filter(|&(first, count)| count > 0 && first + count > faces as u64).count();
    (outside, ranges.map(|(_, count)| count).sum::<u64>().abs_diff(faces as u64))
}

fn opens_an_entity(text: &[u8]) -> bool {
    text.trim_ascii_start().strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
}

fn unknown_signature(signature: &[u8; 4]) -> Error {
    match signature {
        b"IBSP" | b"QBSP" => HEADER.unsupported("this is a map for Quake II or a later game"),
        b" 46Q" => HEADER.unsupported("this is a Quake 64 map, which is not supported"),
        _ => HEADER.unsupported(format!(
            "not a map: it starts with \"{}\", not with version 29 or 30, \"BSP2\" or \"2PSB\"",
            signature.escape_ascii()
        )),
    }
}
