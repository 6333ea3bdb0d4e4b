//! Sliding, and climbing the step that the slide ran into.

use quake_math::Vec3;

use super::ground::found_floor;
use super::{Player, Surroundings};
use crate::Blocked;
use crate::physics::{STEP_HEIGHT, raised};

impl<W: Surroundings> Player<'_, W> {
    /// Slides, and if that is blocked, slides again a step higher. The one that gets further stands.
    pub(super) fn slide_with_step(&mut self, in_air: bool) -> Blocked {
        let mover = &mut self.mover;
        let start = mover.motion();
        let blocked = mover.slide();
        if blocked.is_empty() || in_air && !blocked.contains(Blocked::WALL) {
            return blocked;
        }
        let low = mover.motion();
        let falling = in_air && start.velocity.z < 0.0;
        let mut step = STEP_HEIGHT;
        if in_air {
            // A step in the air is no higher above the floor below than one taken from that floor.
            let above = if falling { low.origin } else { start.origin };
            let floor = mover.trace(above, raised(above, -STEP_HEIGHT));
            if !found_floor(&floor) {
                return blocked;
            }
            step -= above.z - floor.end.z;
        }

        mover.begin_step(start, step);
        if falling {
            mover.velocity.z = 0.0;
        }
        mover.slide();
        let landing = mover.shift_vertically(-step);
        let too_steep = landing.fraction != 1.0 && !found_floor(&landing);
        if too_steep || mover.origin.z < start.origin.z || low.progress(&start) >= mover.motion().progress(&start) {
            mover.restore(low);
        } else if !self.state.on_ground && !mover.is_swimming() && blocked.contains(Blocked::WALL) {
            let toll = (1.0 - 0.01 * f64::from(mover.origin.z - start.origin.z)) as f32;
            mover.velocity = Vec3 { z: low.velocity.z, ..mover.velocity * toll };
        } else {
            mover.velocity.z = low.velocity.z;
        }
        blocked
    }
}
