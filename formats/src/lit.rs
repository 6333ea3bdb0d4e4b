//! `.lit` files, which give a map coloured light: see [`Lightmaps::with_lit`](crate::bsp::Lightmaps::with_lit).

use alloc::format;
use alloc::vec::Vec;

use crate::lightmap::Samples;
use crate::{Part, Result, read};

const RGB_VERSION: u32 = 1;
const HDR_VERSION: u32 = 0x1_0001;

/// A `.lit` file: a colour for each sample of a map's lighting lump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lit<'a> {
    /// The colours.
    pub samples: Samples<'a>,
}

impl<'a> Lit<'a> {
    /// The first bytes of the file.
    pub const SIGNATURE: [u8; 4] = *b"QLIT";

    /// Reads version 1 (RGB) or 0x10001 (HDR).
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self> {
        let part = Part::new(".lit file");
        let &[signature, version] = read::take::<[[u8; 4]; 2]>(&mut bytes, part)?;
        if signature != Self::SIGNATURE {
            return Err(part.unsupported(format!("it starts with \"{}\", not \"QLIT\"", signature.escape_ascii())));
        }
        let (samples, left_over) = match u32::from_le_bytes(version) {
            RGB_VERSION => (Samples::Rgb(bytes.as_chunks().0), bytes.len() % 3),
            HDR_VERSION => (Samples::Hdr(bytes.as_chunks().0), bytes.len() % 4),
            other => return Err(part.unsupported(format!("its version is {other:#x}, not 0x1 (RGB) or 0x10001 (HDR)"))),
        };
        if left_over != 0 {
            return Err(part.invalid(format!("it ends in the middle of sample {}", samples.len())));
        }
        Ok(Self { samples })
    }

    /// The file's bytes. Grey samples are written as RGB.
    pub fn to_bytes(&self) -> Vec<u8> {
        let file = |version: u32, samples: &[u8]| [&Self::SIGNATURE, &version.to_le_bytes(), samples].concat();
        match self.samples {
            Samples::Grey(samples) => {
                file(RGB_VERSION, &samples.iter().flat_map(|&grey| [grey; 3]).collect::<Vec<_>>())
            }
            Samples::Rgb(samples) => file(RGB_VERSION, samples.as_flattened()),
            Samples::Hdr(samples) => file(HDR_VERSION, samples.as_flattened()),
        }
    }
}
