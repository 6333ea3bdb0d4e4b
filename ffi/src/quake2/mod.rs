//! Quake II.
