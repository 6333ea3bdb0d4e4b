//! Quake II's collision: boxes swept through brushes, contents, visibility and areas.
//!
//! A [`Map`] is prepared once and never changes, so any number of threads can query it. Results have the bits of
//! Quake II 3.21's.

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
