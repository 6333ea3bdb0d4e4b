//! A map with bodies and triggers linked into it.

use quake_collision::{TriggerCursor, World};

use super::body::{QuakeBody, QuakeMove};
use super::map::QuakeCollisionMap;
use super::model::{self, QuakeBrushModel};
use super::types::{QuakeBox, QuakeContents, QuakeTrace, number, vector};
use crate::pointer::{borrow, borrow_mut, free_handle, into_handle, output, slice_mut};
use crate::status::{Failure, QUAKE_ERROR_NOT_FOUND, QuakeError, QuakeStatus, guard, guard_explaining};

/// The bodies on a map, which is body 0. As in id's server, a body is found by the box and the kind (solid or trigger)
/// that it had when it was last linked, but collides by the fields that it has now.
pub struct QuakeCollisionWorld(pub(crate) World);

/// How far the search for a body's triggers has come. Start from zeros. It stays valid whatever happens to the world.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeTriggerCursor {
    /// Private.
    pub opaque: [u64; 2],
}

fn no_such_body() -> Failure {
    Failure::new(QUAKE_ERROR_NOT_FOUND, "no such body")
}

/// Makes a world that holds only the map. It shares the map's models, and the map may be freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_new(
    map: *const QuakeCollisionMap,
    out: *mut *mut QuakeCollisionWorld,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (out, world) = (output(out, "out")?, World::new(borrow(map, "map")?.0.models()));
        out.write(into_handle(QuakeCollisionWorld(world.map_err(Failure::argument)?)));
        Ok(())
    })
}

/// Frees a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_free(world: *mut QuakeCollisionWorld) {
    // SAFETY: the header's rules.
    unsafe { free_handle(world) }
}

/// Adds a model from another file, which may then be freed. `out` gets its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_add_model(
    world: *mut QuakeCollisionWorld,
    model: *const QuakeBrushModel,
    out: *mut u32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(out, "out")?.write(borrow_mut(world, "world")?.0.add_model(model::model(model)?.clone()));
        Ok(())
    })
}

/// Adds or replaces a body, and links it. `id` is from 1 to 1,048,575. It allocates only for a new highest `id`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_insert(
    world: *mut QuakeCollisionWorld,
    id: u32,
    body: *const QuakeBody,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            borrow_mut(world, "world")?.0.insert(id, borrow(body, "body")?.read()?).map_err(Failure::argument)
        })
    }
}

/// Replaces a body's fields without linking it, as game code does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_write(
    world: *mut QuakeCollisionWorld,
    id: u32,
    body: *const QuakeBody,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        *borrow_mut(world, "world")?.0.body_mut(id).ok_or_else(no_such_body)? = borrow(body, "body")?.read()?;
        Ok(())
    })
}

/// Moves a body to `origin` (3 floats) and links it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_link(
    world: *mut QuakeCollisionWorld,
    id: u32,
    origin: *const f32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let world = &mut borrow_mut(world, "world")?.0;
        world.body_mut(id).ok_or_else(no_such_body)?;
        vector(origin, "origin").map(|origin| world.link(id, origin))
    })
}

/// Takes a body out of collision until it is linked again. Its fields stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_unlink(world: *mut QuakeCollisionWorld, id: u32) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let world = &mut borrow_mut(world, "world")?.0;
        world.body_mut(id).ok_or_else(no_such_body)?;
        world.unlink(id);
        Ok(())
    })
}

/// A body's fields.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_body(
    world: *const QuakeCollisionWorld,
    id: u32,
    out: *mut QuakeBody,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(out, "out")?.write((*borrow(world, "world")?.0.body(id).ok_or_else(no_such_body)?).into());
        Ok(())
    })
}

/// The box that a body was last linked with: QuakeC's `absmin` and `absmax`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_reach(
    world: *const QuakeCollisionWorld,
    id: u32,
    out: *mut QuakeBox,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(out, "out")?.write(borrow(world, "world")?.0.reach(id).ok_or_else(no_such_body)?.into());
        Ok(())
    })
}

/// The next trigger that a linked body touches, in id's order, or `QUAKE_NONE`. Game code may change anything between
/// calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_next_trigger(
    world: *const QuakeCollisionWorld,
    id: u32,
    cursor: *mut QuakeTriggerCursor,
    out: *mut i32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (out, stored) = (output(out, "out")?, &mut borrow_mut(cursor, "cursor")?.opaque);
        let mut cursor = TriggerCursor { after: stored[0], links_made: stored[1] };
        out.write(number(borrow(world, "world")?.0.next_trigger(id, &mut cursor)));
        *stored = [cursor.after, cursor.links_made];
        Ok(())
    })
}

/// Writes up to `capacity` of the linked bodies, solid or trigger, that touch `bounds`, in no particular order.
/// `count` gets how many there are, which may be more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_bodies_in_box(
    world: *const QuakeCollisionWorld,
    bounds: *const QuakeBox,
    bodies: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (world, bounds) = (&borrow(world, "world")?.0, *borrow(bounds, "bounds")?);
        let (bodies, count) = (slice_mut(bodies, capacity, "bodies")?, output(count, "count")?.write(0));
        world.for_each_in(bounds.into(), |id| {
            if let Some(place) = bodies.get_mut(*count) {
                *place = id;
            }
            *count += 1;
        });
        Ok(())
    })
}

/// What the map has at `point` (3 floats). Currents count as water.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_contents(
    world: *const QuakeCollisionWorld,
    point: *const f32,
    out: *mut QuakeContents,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(out, "out")?.write(borrow(world, "world")?.0.contents(vector(point, "point")?).0);
        Ok(())
    })
}

/// Moves a box through the map and its solid bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_collision_world_trace(
    world: *const QuakeCollisionWorld,
    query: *const QuakeMove,
    out: *mut QuakeTrace,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        output(out, "out")?.write(borrow(world, "world")?.0.trace(&borrow(query, "query")?.read()?).into());
        Ok(())
    })
}
