//! libquake's built-in level.
#![no_std]
