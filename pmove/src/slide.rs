//! Sliding along whatever is in the way: the part that all three games share.

use quake_collision::Segment;
use quake_math::Vec3;

use crate::physics::{clip, is_floor};

/// A slide ends after this many traces.
const MAX_TRACES: usize = 4;

bitflags::bitflags! {
    /// What a slide ran into.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Blocked: u8 {
        /// A surface that can be stood on.
        const FLOOR = 1;
        /// An upright surface.
        const WALL = 2;
        /// Any other.
        const OTHER = 4;
    }
}

impl Blocked {
    /// Quirk: a slide that starts in solid reports a floor and a wall.
    pub(crate) const TRAPPED: Self = Self::FLOOR.union(Self::WALL);

    #[inline]
    pub(crate) fn by(normal: Vec3) -> Self {
        if is_floor(normal) {
            Self::FLOOR
        } else if normal.z == 0.0 {
            Self::WALL
        } else {
            Self::OTHER
        }
    }
}

/// How a slide's velocity came out of a hit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Deflection {
    Along(Vec3),
    /// It would turn back, which would jitter in a corner.
    Reversed,
    /// Three or more planes leave no way.
    Cornered,
}

/// The time and the planes of a slide.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slider {
    pub(crate) initial_velocity: Vec3,
    /// The velocity that is clipped to each plane.
    pub(crate) base_velocity: Vec3,
    time_left: f32,
    traces: u8,
    /// The planes hit since the mover last got anywhere.
    planes: [Vec3; MAX_TRACES],
    plane_count: u8,
}

impl Slider {
    #[inline(always)]
    pub(crate) fn begin(&mut self, velocity: Vec3, time: f32) {
        (self.initial_velocity, self.base_velocity, self.time_left) = (velocity, velocity, time);
        (self.traces, self.plane_count) = (0, 0);
    }

    /// The next path to trace, if any is left.
    #[inline]
    pub(crate) fn next_segment(&mut self, origin: Vec3, velocity: Vec3) -> Option<Segment> {
        (usize::from(self.traces) < MAX_TRACES).then(|| {
            self.traces += 1;
            Segment::new(origin, origin + velocity * self.time_left)
        })
    }

    #[inline]
    pub(crate) fn forget_planes(&mut self) {
        self.plane_count = 0;
    }

    /// Turns the velocity at a hit. Between two planes it follows their crease, taking its speed from
    /// `crease_velocity` or else from the last clip that was tried.
    #[inline]
    pub(crate) fn deflect(&mut self, fraction: f32, normal: Vec3, crease_velocity: Option<Vec3>) -> Deflection {
        self.time_left -= self.time_left * fraction;
        self.planes[usize::from(self.plane_count) % MAX_TRACES] = normal;
        self.plane_count += 1;
        let planes = &self.planes[..usize::from(self.plane_count).min(MAX_TRACES)];

        let mut velocity = Vec3::ZERO;
        let along_one = planes.iter().enumerate().any(|(index, &plane)| {
            velocity = clip(self.base_velocity, plane, 1.0);
            !planes.iter().enumerate().any(|(other, &plane)| other != index && velocity.dot(plane) < 0.0)
        });
        if !along_one {
            let &[first, second] = planes else { return Deflection::Cornered };
            // Quirk: the crease is not normalised, so an acute corner also slows the mover.
            let crease = first.cross(second);
            velocity = crease * crease.dot(crease_velocity.unwrap_or(velocity));
        }
        if velocity.dot(self.initial_velocity) <= 0.0 { Deflection::Reversed } else { Deflection::Along(velocity) }
    }
}
