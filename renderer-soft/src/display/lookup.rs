//! Looks bytes up in tables of 256. Where a vector has 64 bytes, two permutes search a whole table for 64 pixels.
//! Narrower permutes lose to plain loads, which also serve the ends of rows.

use core::array::from_fn;

use bytemuck::{Pod, bytes_of, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use quake_simd::{SimdLevel, dispatch};

use crate::kernel::{load, store};

/// The pixels that are permuted at once.
const BLOCK: usize = 64;

/// A table of bytes, in vectors.
type Quarters<S> = [u8x64<S>; 4];

/// How many of a row's pixels are left to the permutes.
#[inline(always)]
fn in_blocks<S: Simd>(pixels: usize) -> usize {
    if S::u8s::LEN == BLOCK { pixels - pixels % BLOCK } else { 0 }
}

#[inline(always)]
fn quarters<S: Simd>(simd: S, bytes: &[u8]) -> Quarters<S> {
    [load(simd, bytes, 0), load(simd, bytes, BLOCK), load(simd, bytes, 2 * BLOCK), load(simd, bytes, 3 * BLOCK)]
}

#[inline(always)]
fn permute<S: Simd>(simd: S, table: &[u8; 256], indices: u8x64<S>) -> u8x64<S> {
    let (table, within_half) = (quarters(simd, table), indices & 127);
    let low = table[0].concat_swizzle_dyn(table[1], within_half);
    let high = table[2].concat_swizzle_dyn(table[3], within_half);
    indices.simd_lt(128).select(low, high)
}

/// From a vector for each byte of a pixel, two or four of them, to a block of pixels.
#[inline(always)]
fn store_interleaved<S: Simd>(mut planes: Quarters<S>, block: &mut [u8]) {
    let count = block.len() / BLOCK;
    for _ in 0..count.ilog2() {
        let before = planes;
        for pair in 0..count / 2 {
            (planes[2 * pair], planes[2 * pair + 1]) = before[pair].interleave(before[pair + count / 2]);
        }
    }
    for (index, plane) in planes.into_iter().enumerate().take(count) {
        store(plane, block, index * BLOCK);
    }
}

/// From a block of 32-bit pixels to a vector for each byte of a pixel.
#[inline(always)]
fn load_planes<S: Simd>(simd: S, block: &[u8]) -> Quarters<S> {
    let mut planes = quarters(simd, block);
    for _ in 0..2 {
        let (first, second) = (planes[0].deinterleave(planes[1]), planes[2].deinterleave(planes[3]));
        planes = [first.0, second.0, first.1, second.1];
    }
    planes
}

/// Sets each pixel of each row to the colour of its index. Pixels have two bytes or four.
pub fn expand<'a, P: Pod>(level: SimdLevel, colors: &[P; 256], rows: impl Iterator<Item = (&'a [u8], &'a mut [P])>) {
    let tables: [[u8; 256]; 4] = from_fn(|byte| from_fn(|index| bytes_of(&colors[index])[byte % size_of::<P>()]));
    dispatch!(level, simd => for (indices, pixels) in rows {
        expand_row(simd, colors, &tables, indices, pixels);
    });
}

#[inline(always)]
fn expand_row<S: Simd, P: Pod>(simd: S, colors: &[P; 256], tables: &[[u8; 256]; 4], indices: &[u8], pixels: &mut [P]) {
    let (blocks, rest) = pixels.split_at_mut(in_blocks::<S>(pixels.len()));
    for (block, indices) in blocks.as_chunks_mut::<BLOCK>().0.iter_mut().zip(indices.as_chunks::<BLOCK>().0) {
        let indices = u8x64::load_array_ref(simd, indices);
        let mut planes = [indices; 4];
        for (plane, table) in planes.iter_mut().zip(tables).take(size_of::<P>()) {
            *plane = permute(simd, table, indices);
        }
        store_interleaved(planes, cast_slice_mut(block));
    }
    for (pixel, &index) in rest.iter_mut().zip(&indices[blocks.len()..]) {
        *pixel = colors[usize::from(index)];
    }
}

/// Sends the first three bytes of each pixel through their curves.
pub fn map_channels<'a>(level: SimdLevel, curves: &[[u8; 256]; 3], rows: impl Iterator<Item = &'a mut [u32]>) {
    dispatch!(level, simd => for pixels in rows {
        map_row(simd, curves, pixels);
    });
}

#[inline(always)]
fn map_row<S: Simd>(simd: S, curves: &[[u8; 256]; 3], pixels: &mut [u32]) {
    let (blocks, rest) = pixels.split_at_mut(in_blocks::<S>(pixels.len()));
    for block in blocks.as_chunks_mut::<BLOCK>().0 {
        let block = cast_slice_mut(block);
        let mut planes = load_planes(simd, block);
        for (plane, curve) in planes.iter_mut().zip(curves) {
            *plane = permute(simd, curve, *plane);
        }
        store_interleaved(planes, block);
    }
    for pixel in cast_slice_mut::<u32, [u8; 4]>(rest) {
        for (level, curve) in pixel.iter_mut().zip(curves) {
            *level = curve[usize::from(*level)];
        }
    }
}
