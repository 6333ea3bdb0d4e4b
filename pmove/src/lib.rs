//! Quake's movement, bit for bit: the player of [`quakeworld`], of [`mvdsv`] and of [`netquake`], and NetQuake's
//! tossed bodies, monsters and lifts.
//!
//! - `no_std`, with no allocation and no `unsafe`.
//! - The same bits as each game's own code, on every CPU.
//! - State is plain and `Copy`, so a command can be replayed, and a move under way can be dropped at any point.
//! - The world is `quake-collision`'s, or the host's own behind a trait.
//! - No input panics or hangs: not a NaN, a start in solid or a command of 255 ms.
//!
//! ```
//! use quake_collision::CollisionMap;
//! use quake_pmove::quakeworld::{self, Command, Obstacles, Settings, State};
//!
//! let map = CollisionMap::load(quake_sample::MAP)?;
//! let world = Obstacles::new(map.world(), &[]);
//! let mut player = State { origin: quake_sample::START.into(), ..State::default() };
//!
//! let stand_still = Command { msec: 13, ..Command::default() };
//! let landed = (0..77).any(|_| quakeworld::run(&mut player, &stand_still, &Settings::default(), &world).ground.is_some());
//! assert!(landed);
//! # Ok::<(), quake_collision::Error>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]

pub mod mvdsv;
pub mod netquake;
mod physics;
pub mod quake2;
pub mod quakeworld;
mod slide;

pub use slide::Blocked;
