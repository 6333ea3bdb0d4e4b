//! quaketool, run as a user runs it.

mod archives;
mod convert;
mod inspect;
mod workspace;
