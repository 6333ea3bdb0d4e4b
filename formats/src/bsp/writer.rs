//! Writing maps.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use alloc::{format, vec};

use zerocopy::{FromZeros, IntoBytes};

use super::{Bsp, Lump, Record, Variant, disk};
use crate::entities::Entities;
use crate::texture::MipTexture;
use crate::write::name_field;
use crate::{Part, Result, bspx};

/// A map that is being put together, from nothing or from another map.
#[derive(Clone, Debug)]
pub struct BspWriter<'a> {
    variant: Variant,
    blue_shift: bool,
    lumps: [Cow<'a, [u8]>; 15],
    bspx: Vec<(&'a [u8], Cow<'a, [u8]>)>,
    trailer: &'a [u8],
}

impl<'a> From<&Bsp<'a>> for BspWriter<'a> {
    /// Starts with all that a map holds, unknown BSPX lumps and whatever follows them included.
    fn from(bsp: &Bsp<'a>) -> Self {
        Self {
            variant: bsp.variant(),
            blue_shift: bsp.header.blue_shift,
            lumps: bsp.header.lumps.map(Cow::Borrowed),
            bspx: bsp.bspx().lumps().iter().map(|lump| (lump.name, Cow::Borrowed(lump.bytes))).collect(),
            trailer: bsp.bspx().trailer(),
        }
    }
}

impl<'a> BspWriter<'a> {
    /// Starts with every lump empty.
    pub fn new(variant: Variant) -> Self {
        Self { variant, blue_shift: false, lumps: Default::default(), bspx: Vec::new(), trailer: &[] }
    }

    /// Replaces a lump's bytes.
    pub fn set_lump(&mut self, lump: Lump, bytes: impl Into<Cow<'a, [u8]>>) -> &mut Self {
        self.lumps[lump as usize] = bytes.into();
        self
    }

    /// Replaces the lump that holds records of this type: `Vec3` for vertices, and `u32` for leaf faces. Fails if a
    /// value does not fit the variant's fields.
    pub fn set_records<T: Record>(&mut self, records: &[T]) -> Result<&mut Self> {
        Ok(self.set_lump(T::LUMP, T::encode(records, self.variant)?))
    }

    /// Replaces the entities.
    pub fn set_entities(&mut self, entities: &Entities<'_>) -> Result<&mut Self> {
        let mut text = entities.to_text()?;
        text.push(0);
        Ok(self.set_lump(Lump::Entities, text))
    }

    /// Replaces the textures. `None` leaves a slot empty.
    pub fn set_textures(&mut self, textures: &[Option<MipTexture<'_>>]) -> Result<&mut Self> {
        let mut lump = vec![0; size_of::<u32>() * (1 + textures.len())];
        let mut table = vec![textures.len() as u32];
        for texture in textures {
            table.push(texture.map_or(Ok(u32::MAX), |texture| append(&mut lump, texture.as_bytes()))?);
        }
        lump.as_chunks_mut().0.iter_mut().zip(table).for_each(|(field, value)| *field = value.to_le_bytes());
        Ok(self.set_lump(Lump::Textures, lump))
    }

    /// Adds or replaces a BSPX lump. An empty one is left out of the file.
    pub fn set_bspx_lump(
        &mut self,
        name: &'a (impl AsRef<[u8]> + ?Sized),
        bytes: impl Into<Cow<'a, [u8]>>,
    ) -> &mut Self {
        match self.bspx.iter_mut().find(|(old, _)| *old == name.as_ref()) {
            Some((_, old)) => *old = bytes.into(),
            None => self.bspx.push((name.as_ref(), bytes.into())),
        }
        self.bspx.retain(|(_, bytes)| !bytes.is_empty());
        self
    }

    /// The file's bytes. Fails if [`Bsp::parse`] would not read them as a map of this variant.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut header = disk::Header { signature: self.variant.signature(), ..FromZeros::new_zeroed() };
        let lumps = self.lumps.iter().chain(self.bspx.iter().map(|(_, bytes)| bytes));
        let room: usize = lumps.map(|lump| lump.len() + 4 + size_of::<bspx::Entry>()).sum();
        let mut file = Vec::with_capacity(size_of_val(&header) + room + self.trailer.len());
        file.extend(header.as_bytes());
        for (span, lump) in header.lumps.iter_mut().zip(&self.lumps) {
            *span = disk::Span { offset: append(&mut file, lump)?.into(), length: (lump.len() as u32).into() };
        }
        if self.blue_shift {
            header.lumps.swap(0, 1);
        }
        file[..size_of_val(&header)].copy_from_slice(header.as_bytes());
        self.append_bspx(&mut file)?;
        file.extend(self.trailer);

        match Bsp::parse(&file)?.variant() {
            variant if variant == self.variant => Ok(file),
            other => Err(Lump::Models.part().invalid(format!("its size makes the map {other}, not {}", self.variant))),
        }
    }

    fn append_bspx(&self, file: &mut Vec<u8>) -> Result<()> {
        if self.bspx.is_empty() {
            return Ok(());
        }
        file.extend(bspx::SIGNATURE);
        file.extend((self.bspx.len() as u32).to_le_bytes());
        let directory = file.len();
        file.resize(directory + self.bspx.len() * size_of::<bspx::Entry>(), 0);
        for (index, (name, bytes)) in self.bspx.iter().enumerate() {
            let name = name_field(name, Part::new("BSPX lump").at(index))?;
            let entry = bspx::Entry { name, offset: append(file, bytes)?.into(), length: (bytes.len() as u32).into() };
            file[directory + index * size_of_val(&entry)..][..size_of_val(&entry)].copy_from_slice(entry.as_bytes());
        }
        Ok(())
    }
}

/// Appends `bytes`, padded to a multiple of four, and returns where they start.
fn append(file: &mut Vec<u8>, bytes: &[u8]) -> Result<u32> {
    let start = file.len();
    Part::new("map").check_limit("its size in bytes", start as u64 + bytes.len() as u64, i32::MAX as u64)?;
    file.extend(bytes);
    file.resize(file.len().next_multiple_of(4), 0);
    Ok(start as u32)
}
