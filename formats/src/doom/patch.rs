//! Pictures with holes, stored as columns of runs.

use alloc::vec::Vec;
use alloc::{format, vec};

use zerocopy::little_endian::{I16, U16, U32};

use crate::read::{take, take_many};
use crate::{Part, Result};

/// The greatest width or height of a patch or a composed texture.
pub const MAX_SIDE: u16 = 4096;

/// Columns can share their runs, but not so that drawing takes more than this many steps for each byte of the lump.
const MAX_STEPS_PER_BYTE: u64 = 512;
const END_OF_COLUMN: u8 = 255;
const PATCH: Part = Part::new("patch");
const COLUMN: Part = Part::new("patch column");

/// A checked picture in Doom's format, at least 1x1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch<'a> {
    bytes: &'a [u8],
    columns: &'a [U32],
    height: u16,
    offset: [i16; 2],
    /// How many runs and pixels it has.
    pub(super) steps: u64,
}

/// A run of opaque pixels in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Post<'a> {
    /// The row of its first pixel. It can reach below the picture.
    pub top: usize,
    /// Palette indices, downwards.
    pub pixels: &'a [u8],
}

impl<'a> Patch<'a> {
    /// Reads a lump, and checks that every column ends inside it.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut rest = bytes;
        let [width, height] = check_size(*take(&mut rest, PATCH)?, PATCH)?;
        let offset = take::<[I16; 2]>(&mut rest, PATCH)?.map(I16::get);
        let columns: &[U32] = take_many(&mut rest, width.into(), PATCH)?;
        let mut steps = 0;
        for (index, start) in columns.iter().enumerate() {
            let start = start.get() as usize;
            let mut posts = Posts::at(bytes, start);
            steps += posts.by_ref().map(|post| 1 + post.pixels.len() as u64).sum::<u64>();
            if start < bytes.len() - rest.len() || posts.rest.first() != Some(&END_OF_COLUMN) {
                return Err(COLUMN.at(index).invalid("does not lie between the header and the end of the lump"));
            }
            PATCH.check_limit("the number of runs and pixels", steps, MAX_STEPS_PER_BYTE * bytes.len() as u64)?;
        }
        Ok(Self { bytes, columns, height, offset, steps })
    }

    /// The width in pixels.
    pub fn width(&self) -> u16 {
        self.columns.len() as u16
    }

    /// The height in pixels.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// How far left and up from its position a sprite is drawn.
    pub fn offset(&self) -> [i16; 2] {
        self.offset
    }

    /// Each column's runs, from the left.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = Post<'a>> + use<'a>> + use<'a> {
        let bytes = self.bytes;
        self.columns.iter().map(move |start| Posts::at(bytes, start.get() as usize))
    }

    /// The picture as rows.
    pub fn to_image(&self) -> Image {
        let mut image = Image::empty([self.width(), self.height]);
        image.draw(self, [0, 0]);
        image
    }
}

pub(super) fn check_size(size: [U16; 2], part: Part) -> Result<[u16; 2]> {
    let [width, height] = size.map(U16::get);
    part.check_limit("its width or height", width.max(height).into(), MAX_SIDE.into())?;
    if width.min(height) == 0 { Err(part.invalid(format!("is {width}x{height}"))) } else { Ok([width, height]) }
}

struct Posts<'a> {
    rest: &'a [u8],
    last_top: Option<usize>,
}

impl<'a> Posts<'a> {
    fn at(bytes: &'a [u8], start: usize) -> Self {
        Self { rest: bytes.get(start..).unwrap_or_default(), last_top: None }
    }
}

impl<'a> Iterator for Posts<'a> {
    type Item = Post<'a>;

    fn next(&mut self) -> Option<Post<'a>> {
        // The pixels have a byte of padding on each side.
        let &[top @ 0..=254, length, _, ref rest @ ..] = self.rest else { return None };
        let (pixels, after) = rest.split_at_checked(length.into())?;
        self.rest = after.get(1..)?;
        // Quirk: a row that is not below the last run's counts from there, which lets patches pass 255 rows.
        let top = usize::from(top) + self.last_top.filter(|&last| usize::from(top) <= last).unwrap_or(0);
        self.last_top = Some(top);
        Some(Post { top, pixels })
    }
}

/// A picture as rows. Doom's use all 256 colours, so holes have no index of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The width in pixels.
    pub width: u16,
    /// The height in pixels.
    pub height: u16,
    /// A palette index or a hole for each pixel, from the top row down.
    pub pixels: Vec<Option<u8>>,
}

impl Image {
    pub(super) fn empty([width, height]: [u16; 2]) -> Self {
        Self { width, height, pixels: vec![None; usize::from(width) * usize::from(height)] }
    }

    /// Draws as much of `patch` as falls inside, with its top left corner at the given place.
    pub(super) fn draw(&mut self, patch: &Patch, [left, top]: [i16; 2]) {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        let inside = |at: usize, by: i16, limit| at.checked_add_signed(by.into()).filter(|&moved| moved < limit);
        for (column, posts) in patch.columns().enumerate() {
            let Some(x) = inside(column, left, width) else { continue };
            for (row, &index) in posts.flat_map(|post| (post.top..).zip(post.pixels)) {
                if let Some(y) = inside(row, top, height) {
                    self.pixels[y * width + x] = Some(index);
                }
            }
        }
    }
}
