//! `.vis` files, which replace the visibility of BSP29 maps, mostly so that water can be seen through.

use alloc::format;
use alloc::vec::Vec;

use zerocopy::little_endian::I32;

use crate::bsp::{Bsp, Lump, Variant};
use crate::{Part, Result, Warnings, read};

/// New visibility for one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VisPatch<'a> {
    /// The map's file name without a folder, such as `e1m1.bsp`.
    pub map: &'a [u8],
    /// Its new visibility lump.
    pub visibility: &'a [u8],
    /// Its new leaf lump, which points into that.
    pub leaves: &'a [u8],
}

/// A `.vis` file, with patches for any number of maps.
#[derive(Clone, Debug)]
pub struct VisFile<'a> {
    patches: Vec<VisPatch<'a>>,
    warnings: Warnings,
}

impl<'a> VisFile<'a> {
    /// Reads the patches. As in engines, those before a damaged one can still be used.
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self> {
        let mut file = Self { patches: alloc::vec![take_patch(&mut bytes, 0)?], warnings: Warnings::new() };
        while !bytes.is_empty() && file.warnings.is_empty() {
            match take_patch(&mut bytes, file.patches.len()) {
                Ok(patch) => file.patches.push(patch),
                Err(error) => file.warnings.add(|| error),
            }
        }
        Ok(file)
    }

    /// The patches in order.
    pub fn patches(&self) -> &[VisPatch<'a>] {
        &self.patches
    }

    /// The first patch for a map, given as `e1m1.bsp` or `maps/e1m1.bsp` in any case.
    pub fn find(&self, map: impl AsRef<[u8]>) -> Option<VisPatch<'a>> {
        let name = map.as_ref().rsplit(|byte| matches!(byte, b'/' | b'\\')).next()?;
        self.patches.iter().find(|patch| patch.map.eq_ignore_ascii_case(name)).copied()
    }

    /// The damage that was worked around.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

fn take_patch<'a>(bytes: &mut &'a [u8], index: usize) -> Result<VisPatch<'a>> {
    let part = Part::new(".vis patch").at(index);
    let take_sized = |bytes: &mut &'a [u8]| {
        let length = part.check_count("a length", read::take::<I32>(bytes, part)?.get(), usize::MAX)?;
        read::take_many::<u8>(bytes, length, part)
    };
    let map = read::until_nul(read::take::<[u8; 32]>(bytes, part)?);
    let mut body = take_sized(bytes)?;
    Ok(VisPatch { map, visibility: take_sized(&mut body)?, leaves: take_sized(&mut body)? })
}

impl<'a> Bsp<'a> {
    /// This map with a patch's visibility and leaves, checked again. Fails if the patch is for another build of the
    /// map; engines then carry on without it.
    pub fn with_vis_patch(&self, patch: VisPatch<'a>) -> Result<Self> {
        let part = Part::new(".vis patch");
        if !matches!(self.variant(), Variant::Bsp29 | Variant::Hexen2) {
            return Err(part.unsupported(format!("it is for BSP29, but the map is {}", self.variant())));
        }
        let (found, expected) = (patch.leaves.len(), self.lump(Lump::Leaves).len());
        if found != expected {
            return Err(part.invalid(format!("it has {found} bytes of leaves, but the map has {expected}")));
        }
        self.with_lumps([(Lump::Visibility, patch.visibility), (Lump::Leaves, patch.leaves)])
    }
}
