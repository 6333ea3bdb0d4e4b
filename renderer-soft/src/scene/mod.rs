//! What the host describes: the frame, its view, the buffers to fill and the options.

mod entity;
mod frame;
mod options;
mod styles;
mod target;
mod view;

pub use entity::{Entity, Step, player_colors};
pub use frame::{Atmosphere, Fog, Frame, Light, Outcome, Particle};
pub use options::{Features, Options, Perspective};
pub use styles::{LIGHT_STYLES, gliding_style_value, style_value};
pub use target::{Pixels, Target};
pub use view::{Layout, MAX_SCREEN_SIZE, MAX_STRIDE, Rect, View, Warp, Window};
