//! The arithmetic that all three games share.

use quake_collision::Contents;
use quake_math::{Axes, Bounds, Vec3};

/// The highest step that can be climbed.
pub(crate) const STEP_HEIGHT: f32 = 18.0;
pub(crate) const JUMP_SPEED: f32 = 270.0;
/// In the air, acceleration along the wish stops at this speed. Speed across it is free, hence bunny hopping.
pub(crate) const AIR_SPEED: f32 = 30.0;
pub(crate) const EYE_HEIGHT: f32 = 22.0;

#[inline]
pub(crate) fn is_floor(normal: Vec3) -> bool {
    normal.z > 0.7
}

/// The lesser of two, with C's choice where they are equal or unordered.
#[inline]
pub(crate) fn at_most(value: f32, limit: f32) -> f32 {
    if value > limit { limit } else { value }
}

/// The greater of two, likewise.
#[inline]
pub(crate) fn at_least(value: f32, limit: f32) -> f32 {
    if value < limit { limit } else { value }
}

#[inline]
pub(crate) fn raised(point: Vec3, height: f32) -> Vec3 {
    Vec3 { z: point.z + height, ..point }
}

#[inline]
pub(crate) fn flat(vector: Vec3) -> Vec3 {
    Vec3 { z: 0.0, ..vector }
}

#[inline]
pub(crate) fn horizontal_square(vector: Vec3) -> f32 {
    vector.x * vector.x + vector.y * vector.y
}

#[inline]
pub(crate) fn horizontal_speed(velocity: Vec3) -> f32 {
    libm::sqrtf(horizontal_square(velocity))
}

/// Takes from `velocity` its part along `normal`, `bounce` times.
#[inline]
pub(crate) fn clip(velocity: Vec3, normal: Vec3, bounce: f32) -> Vec3 {
    (velocity - normal * (velocity.dot(normal) * bounce)).map(|speed| if speed.abs() < 0.1 { 0.0 } else { speed })
}

/// Adds up to `gain` along `direction`, but not beyond `target` in that direction. Says whether there was room.
#[inline]
pub(crate) fn accelerate(velocity: &mut Vec3, direction: Vec3, target: f32, gain: f32) -> bool {
    let room = target - velocity.dot(direction);
    if room > 0.0 {
        *velocity += direction * at_most(gain, room);
    }
    room > 0.0
}

/// The velocity that a command's inputs ask for, without its `up`.
#[inline]
pub(crate) fn wish(view: &Axes, forward: f32, side: f32) -> Vec3 {
    view.forward * forward + view.right * side
}

/// The same for a swimmer, who sinks when idle.
#[inline]
pub(crate) fn swimming_wish(view: &Axes, forward: f32, side: f32, up: f32) -> Vec3 {
    raised(wish(view, forward, side), if [forward, side, up] == [0.0; 3] { -60.0 } else { up })
}

#[inline]
pub(crate) fn swimming_speed(speed: f32) -> f32 {
    (f64::from(speed) * 0.7) as f32
}

/// The upward speed of a swimmer who holds jump.
#[inline]
pub(crate) fn rising_speed(liquid: Contents) -> f32 {
    match liquid {
        Contents::WATER => 100.0,
        Contents::SLIME => 80.0,
        _ => 50.0,
    }
}

/// Quirk: sky counts as a liquid.
#[inline]
pub(crate) fn is_liquid(contents: Contents) -> bool {
    contents.0 <= Contents::WATER.0
}

/// How many of feet, waist and eyes are in liquid, and what the feet are in.
#[inline]
pub(crate) fn immersion(origin: Vec3, size: Bounds, eyes: f32, contents: impl Fn(Vec3) -> Contents) -> (u8, Contents) {
    let at_feet = contents(raised(raised(origin, size.min.z), 1.0));
    if !is_liquid(at_feet) {
        return (0, Contents::EMPTY);
    }
    let above = [(size.min.z + size.max.z) * 0.5, eyes];
    (1 + above.into_iter().take_while(|&height| is_liquid(contents(raised(origin, height)))).count() as u8, at_feet)
}

/// The line below the leading edge of a mover's feet. If nothing stops it, the mover is at a brink.
#[inline]
pub(crate) fn brink_probe(origin: Vec3, feet: f32, velocity: Vec3, speed: f32) -> quake_collision::Segment {
    let top = Vec3::new(origin.x + velocity.x / speed * 16.0, origin.y + velocity.y / speed * 16.0, origin.z + feet);
    quake_collision::Segment::new(top, raised(top, -34.0))
}

/// How far a slide along a wall can leave the box between the ends of the move: a quarter of its length at most.
#[inline]
pub(crate) fn swerve_along_wall(velocity: Vec3, dt: f32) -> f32 {
    (velocity.x.abs() + velocity.y.abs()) * dt * 0.25
}
