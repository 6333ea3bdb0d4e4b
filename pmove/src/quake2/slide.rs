//! Moving along walls and up steps.

use quake_math::Vec3;

use super::World;
use super::mover::Mover;
use super::position::is_too_steep;

pub(super) const STEP_HEIGHT: f32 = 18.0;
const MAX_LEGS: usize = 4;

/// A velocity without its part into a plane, and with a little bounce.
#[inline]
fn deflected(velocity: Vec3, normal: Vec3) -> Vec3 {
    let deflected = velocity - normal * (velocity.dot(normal) * 1.01);
    deflected.map(|speed| if f64::from(speed.abs()) < 0.1 { 0.0 } else { speed })
}

/// A velocity that leads into none of the planes, if there is one.
#[inline]
fn along_planes(mut velocity: Vec3, normals: &[Vec3]) -> Option<Vec3> {
    for (index, &normal) in normals.iter().enumerate() {
        // Quirk: each attempt starts from the last one's result.
        velocity = deflected(velocity, normal);
        if !normals.iter().enumerate().any(|(other, &normal)| other != index && velocity.dot(normal) < 0.0) {
            return Some(velocity);
        }
    }
    let &[first, second] = normals else { return None };
    // Quirk: the crease is not normalised, so a sharp one slows the player.
    let crease = first.cross(second);
    Some(crease * crease.dot(velocity))
}

impl<W: World> Mover<'_, W> {
    fn slide(&mut self) {
        let first_velocity = self.velocity;
        let mut seconds_left = self.seconds;
        let (mut normals, mut count) = ([Vec3::ZERO; MAX_LEGS], 0);
        for _ in 0..MAX_LEGS {
            let (impact, entity) = self.trace_to(self.origin + self.velocity * seconds_left);
            if impact.all_solid {
                // Falling damage must not build up while the player is trapped.
                self.velocity.z = 0.0;
                return;
            }
            if impact.fraction > 0.0 {
                (self.origin, count) = (impact.end, 0);
            }
            if impact.fraction == 1.0 {
                break;
            }
            self.report.touches.note(entity);
            seconds_left -= seconds_left * impact.fraction;
            normals[count] = impact.normal;
            count += 1;
            // Turning back would make the player shake in a corner.
            let onward =
                along_planes(self.velocity, &normals[..count]).filter(|onward| onward.dot(first_velocity) > 0.0);
            self.velocity = onward.unwrap_or(Vec3::ZERO);
            if onward.is_none() {
                break;
            }
        }
        if self.state.timer != 0 {
            self.velocity = first_velocity;
        }
    }

    /// Slides, and again from a step higher, and keeps whichever gets further.
    pub(super) fn step_slide(&mut self) {
        let (start, start_velocity) = (self.origin, self.velocity);
        self.slide();
        let (low, low_velocity) = (self.origin, self.velocity);

        let raised = Vec3 { z: start.z + STEP_HEIGHT, ..start };
        if !self.fits_at(raised) {
            return;
        }
        (self.origin, self.velocity) = (raised, start_velocity);
        self.slide();
        let (step, _) = self.trace_to(Vec3 { z: self.origin.z - STEP_HEIGHT, ..self.origin });
        if !step.all_solid {
            self.origin = step.end;
        }

        let progress = |to: Vec3| (to.x - start.x) * (to.x - start.x) + (to.y - start.y) * (to.y - start.y);
        if progress(low) > progress(self.origin) || is_too_steep(step.normal) {
            (self.origin, self.velocity) = (low, low_velocity);
        } else {
            self.velocity.z = low_velocity.z;
        }
    }
}
