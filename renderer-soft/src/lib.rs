//! Quake's software renderer, pixel for pixel.
#![no_std]
