//! Quake II's player movement, on its grid of eighths of a unit.
//!
//! [`advance`] is a pure function of a [`State`], a [`Command`] and a [`World`], so a client can replay it to predict.
//! The world is a [`Vicinity`](quake_collision::quake2::Vicinity) of ours, or the host's own traces.

mod mover;
mod position;
mod slide;
mod snap;
mod state;
mod steer;
mod world;

pub use mover::advance;
pub use state::{Command, Flags, MAX_TOUCHES, Mode, Options, Report, State, Touches};
pub use world::World;
