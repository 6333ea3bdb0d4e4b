//! Quake's collision detection, bit for bit: traces, contents, visibility, and a world of bodies and triggers.
//!
//! - `no_std` with `alloc`, and no `unsafe`. Prepared data owns its memory, and is `Send + Sync`.
//! - The same bits as id's code (or mvdsv's, by [`TraceRule`]) on every CPU and at every [`SimdLevel`].
//! - No trace, query or link allocates.
//! - No input panics or hangs. A tree with a cycle or too many levels is refused when it is prepared.
//!
//! Each layer can be used alone: a [`Hull`], one [`Obstacle`], a list of them ([`trace_among`]), or a [`World`].
//!
//! ```
//! use quake_collision::{CollisionMap, Move, PLAYER_SIZE, Segment, Vec3, World};
//!
//! let map = CollisionMap::load(quake_sample::MAP)?;
//! let world = World::new(map.models())?;
//!
//! let start = Vec3::from(quake_sample::START);
//! let fall = Segment::new(start, start - Vec3::new(0.0, 0.0, 1000.0));
//! let trace = world.trace(&Move { segment: fall, size: PLAYER_SIZE, ..Move::default() });
//! assert!(trace.fraction < 1.0 && trace.plane.normal.z > 0.7);
//! # Ok::<(), quake_collision::Error>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod candidates;
mod error;
mod hull;
mod lanes;
mod map;
mod model;
mod obstacle;
pub mod quake2;
mod trace;
mod vicinity;
mod world;

pub use candidates::{Candidate, trace_among};
pub use error::Error;
pub use hull::{Hull, HullNode, MAX_DEPTH};
pub use map::{Checksums, CollisionMap};
pub use model::{HullSizes, Model, PLAYER_SIZE, POINT_SIZE};
pub use obstacle::{GrownObstacle, Obstacle, Shape};
pub use quake_formats::bsp::{Contents, MapPlane};
pub use quake_math::{Bounds, Plane, Vec3};
pub use quake_simd::SimdLevel;
pub use trace::{Hit, Segment, Side, Trace, TraceRule};
pub use vicinity::Vicinity;
pub use world::{Body, BodyId, MAX_BODIES, Move, MoveMode, Revision, Solidity, TriggerCursor, WORLD_BODY, World};
