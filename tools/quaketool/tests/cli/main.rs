//! quaketool, run as a user runs it.

mod archives;
mod convert;
mod inspect;
mod quake2;
mod workspace;
