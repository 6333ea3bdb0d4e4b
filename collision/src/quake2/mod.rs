//! Quake II's collision: boxes swept through brushes, contents, visibility and areas.
//!
//! A [`Map`] is prepared once and never changes, so any number of threads can query it. Results have the bits of
//! Quake II 3.21's.
//!
//! ```
//! use quake_collision::quake2::{Contents, Map, Sweep};
//!
//! let map = Map::load(quake_sample::quake2::YARD)?;
//! let (start, end) = ([0.0, 0.0, 64.0].into(), [512.0, 0.0, 64.0].into());
//! let shot = map.trace(&Sweep { start, end, mask: Contents::MASK_SHOT, ..Sweep::default() });
//! assert_eq!(shot.end.x, 256.0 - 1.0 / 32.0);
//! # Ok::<(), quake_formats::Error>(())
//! ```

mod areas;
mod body;
mod map;
mod scene;
mod sweep;
mod trace;
mod vicinity;

pub use areas::Portals;
pub use body::{Body, Shape};
pub use map::{BoxLeaves, Leaf, Map, Model};
pub use quake_formats::quake2::bsp::{Child, Sense};
pub use quake_formats::quake2::{Contents, SurfaceFlags};
pub use scene::{Obstacle, Rule, Scene};
pub use trace::{Impact, Surface, Sweep, Trace, TracePlane};
pub use vicinity::Vicinity;
