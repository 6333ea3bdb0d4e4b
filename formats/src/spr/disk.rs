//! SPR's records as they lie in the file.

use zerocopy::little_endian::{F32, I32, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

pub(super) const QUAKE: u32 = 1;
pub(super) const HALF_LIFE: u32 = 2;
pub(super) const RGBA: u32 = 32;

/// The header up to where Half-Life inserts its blend mode.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(super) struct HeaderStart {
    pub magic: [u8; 4],
    pub version: U32,
    pub orientation: U32,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(super) struct HeaderEnd {
    pub radius: F32,
    pub max_width: I32,
    pub max_height: I32,
    pub frames: U32,
    pub beam_length: F32,
    pub sync: I32,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(super) struct PictureHeader {
    pub left: I32,
    pub top: I32,
    pub width: U32,
    pub height: U32,
}
