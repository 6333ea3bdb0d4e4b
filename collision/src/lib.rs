//! Quake's collision detection, bit for bit.
#![no_std]

extern crate alloc;

pub mod quake2;
