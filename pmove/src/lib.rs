//! Quake's player movement, bit for bit.
#![no_std]

pub mod quake2;
