//! Quake's sound mixer, sample for sample.
#![no_std]
