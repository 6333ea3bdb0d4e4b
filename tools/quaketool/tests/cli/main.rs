//! quaketool, run as a user runs it.

mod archives;
mod convert;
mod drawing;
mod inspect;
mod mix;
mod quake2;
mod scenes;
mod shots;
mod trace;
mod workspace;
