//! The world and a list of bodies, traced as one.

use core::ffi::c_void;

use quake_collision::quake2::{Obstacle, Rule, Scene};

use super::map::{QuakeQ2Map, vector};
use super::trace::{QuakeQ2Body, QuakeQ2Sweep, QuakeQ2Trace, borrow_sweep};
use crate::pointer::{borrow, descriptor, output, slice};
use crate::status::{Failure, QuakeStatus, guard};

/// Whose way of combining the world and the bodies to follow: one of the `QUAKE_Q2_RULE_*` values.
pub type QuakeQ2Rule = u32;
/// A trace names the world even if it hits nothing, and ignores the bodies if the world stops it at once.
pub const QUAKE_Q2_RULE_SERVER: QuakeQ2Rule = 0;
/// That of prediction: a trace names the world only if it hits it, and boxes have no contents at a point.
pub const QUAKE_Q2_RULE_CLIENT: QuakeQ2Rule = 1;

/// The world, and the bodies in it. A descriptor; what it points to is borrowed for each call.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQ2Scene {
    /// The size of this struct, in bytes.
    pub size: u32,
    /// Default: `QUAKE_Q2_RULE_SERVER`.
    pub rule: QuakeQ2Rule,
    /// The world and the bodies' models. It must be set.
    pub map: *const QuakeQ2Map,
    /// The host's name for the world, which is handed back and never followed. Default: 1, as in the game's client.
    pub world_entity: *mut c_void,
    /// The bodies, whose order can decide a result.
    pub bodies: *const QuakeQ2Body,
    /// Default: 0.
    pub body_count: usize,
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

/// A scene with no map and no bodies.
#[unsafe(no_mangle)]
pub extern "C" fn quake_q2_scene_default() -> QuakeQ2Scene {
    QuakeQ2Scene {
        size: size_of::<QuakeQ2Scene>() as u32,
        rule: QUAKE_Q2_RULE_SERVER,
        map: core::ptr::null(),
        world_entity: core::ptr::without_provenance_mut(1),
        bodies: core::ptr::null(),
        body_count: 0,
        reserved: [0; 8],
    }
}

/// A checked scene.
pub(super) struct Borrowed<'a> {
    pub scene: Scene<'a, QuakeQ2Body>,
    world_entity: *mut c_void,
}

impl Borrowed<'_> {
    #[inline(always)]
    pub unsafe fn new(scene: *const QuakeQ2Scene) -> Result<Self, Failure> {
        // SAFETY: the caller passes on C's promises.
        let &QuakeQ2Scene { rule, map, world_entity, bodies, body_count, .. } = unsafe { descriptor(scene, "scene")? };
        // SAFETY: as above.
        let (QuakeQ2Map(map), bodies) = unsafe { (borrow(map, "map")?, slice(bodies, body_count, "bodies")?) };
        let rule = match rule {
            QUAKE_Q2_RULE_SERVER => Rule::Server,
            QUAKE_Q2_RULE_CLIENT => Rule::Client,
            _ => return Err(Failure::argument("`rule` is not one of the QUAKE_Q2_RULE_* values")),
        };
        Ok(Self { scene: Scene { map, bodies, rule }, world_entity })
    }

    #[inline(always)]
    pub fn entity(&self, obstacle: Obstacle) -> *mut c_void {
        match obstacle {
            Obstacle::World => self.world_entity,
            Obstacle::Body(index) => self.scene.bodies[index as usize].entity,
        }
    }
}

/// Sweeps a box through the world and every body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_scene_trace(
    scene: *const QuakeQ2Scene,
    sweep: *const QuakeQ2Sweep,
    trace: *mut QuakeQ2Trace,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (scene, sweep, output) = unsafe { (Borrowed::new(scene)?, borrow_sweep(sweep)?, output(trace, "trace")?) };
        let (trace, obstacle) = scene.scene.trace(sweep);
        let entity = obstacle.map_or(core::ptr::null_mut(), |obstacle| scene.entity(obstacle));
        output.write(QuakeQ2Trace { entity, ..trace.into() });
        Ok(())
    })
}

/// The contents of the world and the bodies at a point of three floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_scene_contents(
    scene: *const QuakeQ2Scene,
    point: *const f32,
    contents: *mut u32,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (scene, point, contents) =
            unsafe { (Borrowed::new(scene)?, vector(point)?, output(contents, "contents")?) };
        contents.write(scene.scene.contents(point).bits());
        Ok(())
    })
}
