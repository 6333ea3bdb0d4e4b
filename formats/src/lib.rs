//! Checked zero-copy readers and writers for Quake's file formats.
#![no_std]
