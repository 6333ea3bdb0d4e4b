//! Doors and lifts, and the entities that they push.

use core::cell::Cell;
use core::ffi::c_void;

use quake_pmove::netquake::{Entity, EntityTable, Motion, Push};

use super::entity::{QuakeNqEntity, invalid_entity};
use super::motion::{AnyMotion, QuakeNqEvent, QuakeNqMotion, begin, resume, wrong_kind};
use super::server::QuakeNqServer;
use crate::pointer::{borrow, output, slice_mut};
use crate::status::{Failure, QUAKE_ERROR_POINTER, QuakeStatus, guard};

/// All that a pusher may move, and the pusher itself, in the order that they are pushed: an array, or else a host's
/// functions. Those run on the calling thread, must return, and are never expected to run game code.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeNqEntities {
    /// How many there are. It may grow from one resumption to the next.
    pub count: usize,
    /// If not NULL, this is used in place of the fields below. A free slot is all zeros.
    pub array: *mut QuakeNqEntity,
    /// Passed to each function.
    pub context: *mut c_void,
    /// Writes the entity at `index` and returns 1, or returns 0 for a free slot or an entity that never moves.
    pub get: Option<unsafe extern "C" fn(context: *mut c_void, index: usize, out: *mut QuakeNqEntity) -> u32>,
    /// Stores an entity that `get` gave, without linking it.
    pub set: Option<unsafe extern "C" fn(context: *mut c_void, index: usize, entity: *const QuakeNqEntity)>,
}

/// An array, or a host whose functions the caller has promised to be safe to call.
enum Storage<'a> {
    Array(&'a mut [QuakeNqEntity]),
    Host {
        count: usize,
        context: *mut c_void,
        get: unsafe extern "C" fn(*mut c_void, usize, *mut QuakeNqEntity) -> u32,
        set: unsafe extern "C" fn(*mut c_void, usize, *const QuakeNqEntity),
    },
}

impl Storage<'_> {
    unsafe fn of(entities: *const QuakeNqEntities) -> Result<Self, Failure> {
        // SAFETY: the caller promises entities, or NULL.
        let QuakeNqEntities { count, array, context, get, set } = *unsafe { borrow(entities, "entities")? };
        if !array.is_null() {
            // SAFETY: the caller promises `count` of them.
            return unsafe { slice_mut(array, count, "array") }.map(Self::Array);
        }
        let (get, set) = get.zip(set).ok_or_else(|| {
            Failure::new(QUAKE_ERROR_POINTER, "the entities have neither an array nor both functions")
        })?;
        Ok(Self::Host { count, context, get, set })
    }

    #[inline]
    fn get(&self, index: usize) -> Option<QuakeNqEntity> {
        match *self {
            Self::Array(ref array) => array.get(index).copied(),
            Self::Host { count, context, get, .. } => (index < count).then(|| {
                let mut out = QuakeNqEntity::default();
                // SAFETY: see `Storage`.
                if unsafe { get(context, index, &raw mut out) } == 0 { QuakeNqEntity::default() } else { out }
            }),
        }
    }
}

struct Table<'a> {
    storage: Storage<'a>,
    met_invalid: Cell<bool>,
}

impl EntityTable for Table<'_> {
    #[inline]
    fn get(&self, index: usize) -> Option<Entity> {
        let entity = self.storage.get(index)?.to_entity();
        self.met_invalid.update(|met| met || entity.is_none());
        entity
    }

    fn set(&mut self, index: usize, entity: &Entity) {
        let Some(mut stored) = self.storage.get(index) else { return };
        stored.store(entity);
        match self.storage {
            Storage::Array(ref mut array) => array[index] = stored,
            // SAFETY: see `Storage`.
            Storage::Host { context, set, .. } => unsafe { set(context, index, &raw const stored) },
        }
    }
}

/// Begins a move of `time` seconds by the door or lift at index `pusher`, for `quake_nq_entities_resume`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_motion_push(pusher: usize, time: f32, out: *mut QuakeNqMotion) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { output(out, "out").map(|out| begin(out, AnyMotion::Push(Push::new(pusher, time)))) })
}

/// Goes on with a push, to its next event. If it comes to an invalid entity, it fails there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_entities_resume(
    entities: *const QuakeNqEntities,
    motion: *mut QuakeNqMotion,
    server: *const QuakeNqServer,
    out: *mut QuakeNqEvent,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        resume(motion, server, out, |motion, server| {
            let AnyMotion::Push(push) = motion else { return Err(wrong_kind()) };
            let mut table = Table { storage: Storage::of(entities)?, met_invalid: false.into() };
            let event = push.resume(&mut table, server);
            if table.met_invalid.get() { Err(invalid_entity()) } else { Ok(event) }
        })
    }
}
