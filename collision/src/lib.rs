//! Quake's collision detection, bit for bit.
#![no_std]
