//! Quake II's player movement, on its grid of eighths of a unit.
//!
//! [`advance`] is a pure function of a [`State`], a [`Command`] and a [`World`], so a client can replay it to predict.
//! The world is a [`Vicinity`](quake_collision::quake2::Vicinity) of ours, or the host's own traces.
//!
//! ```
//! use quake_collision::quake2::{Body, Contents, Map, Rule, Scene, Vicinity};
//! use quake_pmove::quake2::{Command, Options, State, advance};
//!
//! let map = Map::load(quake_sample::quake2::YARD)?;
//! let mut world = Vicinity::new(Scene::<Body> { map: &map, bodies: &[], rule: Rule::Server }, Contents::MASK_PLAYER);
//! let mut player = State { origin: [-800, 0, 193], gravity: 800, ..State::default() };
//! let run = Command { msec: 16, forward: 400, ..Command::default() };
//! let report = advance(&mut world, &mut player, &run, Options::default());
//! assert!(report.ground.is_some() && player.velocity[0] > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
